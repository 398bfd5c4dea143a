"""Whether a database is a store that this version can use, and what it lacks if it is an older one."""

import re
from typing import Any

from semgraph.cypher import query_text
from semgraph.errors import SemgraphError
from semgraph.graph.connection import Connection

FORMAT = 2

# The modules of `graph/migrations/` that bring an older store to FORMAT, in the order in which they run.
MIGRATIONS: list[str] = [
    # Stores record these names, so never change one.
]


def inspect(connection: Connection) -> dict[str, Any] | None:
    """The store's properties, or None for a database that could become one. Any other is refused untouched."""
    taken, store = connection.read("setup/inspect")[0]
    if store is None and taken:
        raise SemgraphError(
            f"The database at {connection.uri} has nodes with semgraph's labels (such as Synset, Lemma or "
            "TaggedDocument) but no SemgraphStore node, so something else wrote them. Nothing was changed. "
            "Use another database."
        )
    if store is not None and store.get("format") not in range(1, FORMAT + 1):
        raise SemgraphError(
            f"This store has format {store.get('format')}, and this semgraph knows formats up to {FORMAT}. "
            "Nothing was changed. Upgrade semgraph to open a newer store."
        )
    return store


def schema_names() -> list[str]:
    """The names of the constraints and indexes."""
    return re.findall(r"(\w+) IF NOT EXISTS", query_text("setup/schema"))


def pending_migrations(store: dict[str, Any]) -> list[str]:
    return [name for name in MIGRATIONS if name not in store.get("migrations", ())]


def is_outdated(store: dict[str, Any]) -> bool:
    """Whether a store with these properties needs migrating."""
    has_schema = set(schema_names()) <= set(store.get("schema", ()))
    return store["format"] < FORMAT or not has_schema or bool(pending_migrations(store))
