"""The part of APOC core by which LangChain and neo4j-graphrag read a schema, and no more of it."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from semgraph.server.folder import StoreFolder

JAR_PREFIX = "apoc-"
PROCEDURES = "apoc.meta.data", "apoc.meta.graph", "apoc.schema.nodes", "apoc.schema.properties.distinct"
FUNCTIONS = ("apoc.any.property",)

_DECLARING_CLASSES = "apoc/meta/Meta", "apoc/schema/Schemas", "apoc/index/SchemaIndex", "apoc/nodes/Nodes"
_EXTENSIONS = "apoc.ApocConfigExtensionFactory", "apoc.PoolExtensionFactory"  # `Nodes` cannot be loaded without them


def settings() -> dict[str, str]:
    allowed = ",".join([*PROCEDURES, *FUNCTIONS])
    return {
        "server.directories.plugins": "run/plugins",
        "dbms.security.procedures.allowlist": allowed,
        "dbms.security.procedures.unrestricted": allowed,  # they read the kernel's counts and indexes
    }


def install(jars: Sequence[Path], store: StoreFolder) -> None:
    """Repack APOC's classes without the services that bring triggers, start-up queries and handlers of URLs.

    Neo4j loads every class of a plugin at each start. So the plugin has only the classes that declare what is allowed,
    and finds the others on the classpath.
    """
    store.apoc_plugin.parent.mkdir(exist_ok=True)
    # Not in the jar, since Java finds no resource in a jar below a folder whose name ends in `!`.
    services = store.apoc_services / "META-INF" / "services"
    services.mkdir(parents=True, exist_ok=True)
    (services / "org.neo4j.kernel.extension.ExtensionFactory").write_text("\n".join(_EXTENSIONS if jars else ()))
    with zipfile.ZipFile(store.apoc_classes, "w") as library, zipfile.ZipFile(store.apoc_plugin, "w") as plugin:
        for path in jars:
            with zipfile.ZipFile(path) as jar:
                for name in (name for name in jar.namelist() if name.endswith(".class")):
                    library.writestr(name, code := jar.read(name))
                    if name.startswith(_DECLARING_CLASSES) and "$" not in name:
                        plugin.writestr(name, code)
