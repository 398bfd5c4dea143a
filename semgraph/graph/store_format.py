"""Whether a database is a store that this version can use, and what it lacks if it is an older one."""

import re
from typing import Any

from semgraph.cypher import query_text
from semgraph.errors import SemgraphError
from semgraph.graph.connection import Connection

FORMAT = 2
OLDEST_NEO4J = (5, 26)

# The modules of `graph/migrations/` that bring an older store to FORMAT, in the order in which they run.
MIGRATIONS: list[str] = [
    # Stores record these names, so never change one.
    "digests",
    "minor_word_pointers",
    "annotated_by",
    "document_holders",
    "margins",
    "mention_places",
    "index_words",
    "typed_fields",
    "text_passages",
    "browser_properties",
    "words_without_senses",
]


def inspect(connection: Connection) -> dict[str, Any] | None:
    """The store's properties, or None for a database that could become one. Any other is refused untouched."""
    [found] = connection.read("setup/inspect")
    store = found["store"]
    if store is None and (found["taken"] or found["taken_later"]):
        raise SemgraphError(
            f"The database at {connection.uri} has nodes with semgraph's labels (such as Synset, Lemma, TaggedDocument "
            "or TextPassage) but no SemgraphStore node, so something else wrote them. Nothing was changed. "
            "Use another database."
        )
    if store is not None and store.get("format") not in range(1, FORMAT + 1):
        raise SemgraphError(
            f"This store has format {store.get('format')}, and this semgraph knows formats up to {FORMAT}. "
            "Nothing was changed. Upgrade semgraph to open a newer store."
        )
    return store


def check_server(connection: Connection) -> None:
    """Refuse a Neo4j that is too old for the queries. Its agent reads like Neo4j/5.26.0 or Neo4j/5.27-aura."""
    found = re.match(r"Neo4j/(\d+)\.(\d+)", connection.agent)
    if found and (int(found[1]), int(found[2])) < OLDEST_NEO4J:
        raise SemgraphError(
            f"The server at {connection.uri} is {connection.agent}, and semgraph needs Neo4j 5.26 or later. Nothing "
            "was changed. Upgrade it, or name a folder as --store, and semgraph runs a server of its own."
        )


def check_new_labels(connection: Connection) -> None:
    """Refuse to migrate a store of format 1 if something else uses the labels that format 2 adds."""
    row = connection.read("setup/inspect")[0]
    if row["taken_later"] and row["store"]["format"] == 1:
        raise SemgraphError(
            f"The store at {connection.uri} cannot be migrated: semgraph now uses the labels TextPassage, ProperName "
            "and SearchTopic, and other nodes there have one of them. Nothing was changed. Give those another label."
        )


def schema_names() -> list[str]:
    """The names of the constraints and indexes."""
    return re.findall(r"(\w+) IF NOT EXISTS", query_text("setup/schema"))


def pending_migrations(store: dict[str, Any]) -> list[str]:
    return [name for name in MIGRATIONS if name not in store.get("migrations", ())]


def is_outdated(store: dict[str, Any]) -> bool:
    """Whether a store with these properties needs migrating."""
    has_schema = set(schema_names()) <= set(store.get("schema", ()))
    return store["format"] < FORMAT or not has_schema or bool(pending_migrations(store))
