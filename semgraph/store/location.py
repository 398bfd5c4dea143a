"""Where a store is, a folder or a URI, and the connection to it."""

import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from semgraph._util import progress
from semgraph._util.consent import agrees, can_ask
from semgraph._util.jit import interpreted
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection
from semgraph.graph.store_format import FORMAT, check_new_labels, check_server, inspect, is_outdated
from semgraph.server import LocalServer
from semgraph.vectors.resources import Resources

_SCHEMES = [f"{protocol}{security}" for protocol in ("neo4j", "bolt") for security in ("", "+s", "+ssc")]
_AURA_FREE = (
    "WordNet alone takes 264,965 nodes, and Aura Free holds 200,000: there, set-up would fill the database and fail. "
    "`semgraph drop-store` removes all that semgraph wrote."
)


class Location:
    """Connects on first use, and again if the local server was stopped meanwhile."""

    def __init__(
        self,
        store: str | os.PathLike[str] | None,
        username: str | None,
        password: str | None,
        database: str | None,
        resources: Resources,
    ) -> None:
        self.resources = resources
        self.name = os.fspath(store or os.environ.get("SEMGRAPH_STORE") or _default_folder())
        self.server = None if "://" in self.name else LocalServer(self.name)
        if self.server is None:
            _check_uri(self.name)
        else:
            self.name = str(self.server.folder)
        self.username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
        self.database = database or os.environ.get("NEO4J_DATABASE") or None
        self._password = password or os.environ.get("NEO4J_PASSWORD")
        self._connection: Connection | None = None
        self._pid: int | None = None
        self._lock = threading.RLock()

    def connect(self, meanwhile: Callable[[], object] | None = None) -> Connection:
        """A connection, whatever the state of the database. `meanwhile` is done if a server has to be waited for."""
        with self._lock:
            if self.server is None:
                auth = (self.username, self._password) if self._password else None
                self._connection = self._connection or Connection(
                    self.name, auth, self.database, self.resources, self._unreachable, self._jammed
                )
                return self._connection
            address = self.server.start(meanwhile)
            if self._connection is None or address.pid != self._pid:
                self.close()
                login, jammed = (address.username, address.password), partial(self.server.end_jammed, address.pid)
                self._connection = Connection(
                    address.uri, login, "neo4j", self.resources, self.server.failure, jammed, self.server.sockets
                )
                self._pid = address.pid
            return self._connection

    def ready(self, create: bool = False, during_set_up: Callable[[], object] | None = None) -> Connection:
        """A connection to a whole store of this version's format. A new store is begun only if `create`.

        `during_set_up` is work that the caller will need next, for a core that a set-up would leave idle.
        """
        with self._lock:
            return self._prepare(create, self.server is not None, during_set_up)[0]

    def migrate(self) -> bool:
        """Bring the store to this version's format without asking, and return whether it was older."""
        with self._lock:
            self.close()
            return self._prepare(create=False, may_migrate=True)[1]

    def existing(self) -> Connection:
        """A connection, whatever the state of the database, that makes no folder."""
        if not self.exists():
            raise self._no_store()
        return self.connect()

    def exists(self) -> bool:
        """False for a folder that holds no store yet."""
        return self.server is None or self.server.exists()

    def for_queries(self, write: bool) -> Connection:
        """The user's own database can be queried with no store in it. Only a write makes a new local store."""
        if self.server is None and not self.connect().properties and inspect(self.connect()) is None:
            return self.connect()
        return self.ready(create=write)

    def local_server(self, purpose: str) -> LocalServer:
        if self.server is None:
            raise SemgraphError(
                f"{self.name} is not a store that semgraph runs. Use that server's own tools to {purpose} it."
            )
        return self.server

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _prepare(
        self, create: bool, may_migrate: bool, during_set_up: Callable[[], object] | None = None
    ) -> tuple[Connection, bool]:
        """Finish what is unfinished, a set-up or a migration. Returns the connection, and whether it migrated."""
        if create and not self.exists():
            self.connect(lambda: self.resources.wordnet)  # in an empty cache, that takes about as long as Java's start
        connection = self.connect() if create else self.existing()
        if connection.properties:
            return connection, False
        check_server(connection)
        store = inspect(connection)
        if store is None and not create:
            raise self._no_store()
        if store and "dropping" in store:
            raise SemgraphError(f"The store at {self.name} is partly dropped. Run `semgraph drop-store` to finish.")
        if store and store["format"] < FORMAT:
            check_new_labels(connection)
            if not may_migrate:
                self._ask_to_migrate(store["format"])
        if not (store and store.get("ready")):
            store = self._set_up(connection, store is not None, during_set_up)
        if migrating := is_outdated(store):
            from semgraph.graph.migrations.runner import migrate

            progress.note(f"Migrating {self.name} to format {FORMAT}. This happens once.")
            with interpreted(False):  # the command may have one short text, but the store has many
                migrate(connection)
            store = inspect(connection) or {}
        connection.properties, connection.has_own_vectors = store, False
        return connection, migrating

    def _set_up(self, connection: Connection, is_begun: bool, meanwhile: Callable[[], object] | None) -> dict[str, Any]:
        from semgraph.graph.setup import set_up

        if "aura" in connection.agent.lower():  # Aura does not tell its tier
            progress.note(_AURA_FREE)
            if can_ask() and not agrees("Is this a larger tier than Aura Free?"):
                raise SemgraphError("Nothing was changed. Use a larger tier, or name a folder as --store.")
        doing = "Resuming the set-up of" if is_begun else "Setting up"
        progress.note(f"{doing} {self.name}. This takes a few minutes, once.")
        set_up(connection, meanwhile=meanwhile)
        return inspect(connection) or {}

    def _ask_to_migrate(self, format: int) -> None:
        facts = (
            f"The store at {self.name} has format {format}, and this semgraph needs format {FORMAT}. Migrating keeps "
            "all that it holds, but older versions of semgraph cannot open it afterwards."
        )
        if not agrees(f"{facts} Migrate it now?"):
            raise SemgraphError(
                f"{facts} Nothing was changed. To migrate it, run `semgraph migrate` with the same --store, "
                "or call `store.migrate()` in Python."
            )

    def _no_store(self) -> SemgraphError:
        return SemgraphError(
            f"There is no store at {self.name}. Check --store, or make one with `semgraph ingest` or `semgraph demo`."
        )

    def _unreachable(self) -> SemgraphError:
        return SemgraphError(
            f"Neo4j does not answer at {self.name}. Check that it is running, that this is its Bolt address, and that "
            "the scheme suits it: neo4j+s:// needs a certificate that this machine trusts. Then run the command again."
        )

    def _jammed(self) -> SemgraphError:
        return SemgraphError(
            f"Neo4j at {self.name} cannot write, and its disk may be full. See to that, restart it, and try again."
        )


def _default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("semgraph", appauthor=False) / "store"


def _check_uri(uri: str) -> None:
    if "@" in uri:
        raise UsageError("A store's URI must hold no user name or password. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
    try:
        _ = urlsplit(uri).port
    except ValueError as error:
        raise UsageError(f"{uri} is no URI ({error}). Write it like bolt://localhost:7687.") from error
    if uri.partition("://")[0] not in _SCHEMES:
        raise UsageError(f"A store's URI must start with one of: {', '.join(f'{scheme}://' for scheme in _SCHEMES)}.")
