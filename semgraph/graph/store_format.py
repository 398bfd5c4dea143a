"""Whether a database is a store that this version can use."""

from typing import Any

from semgraph.errors import SemgraphError
from semgraph.graph.connection import Connection

FORMAT = 1


def inspect(connection: Connection) -> dict[str, Any] | None:
    """The store's properties, or None for a database that could become one. Any other is refused untouched."""
    taken, store = connection.read("setup/inspect")[0]
    if store is None and taken:
        raise SemgraphError(
            f"The database at {connection.uri} has nodes with semgraph's labels (such as Synset, Lemma or "
            "TaggedDocument) but no SemgraphStore node, so something else wrote them. Nothing was changed. "
            "Use another database."
        )
    if store is not None and store.get("format") != FORMAT:
        raise SemgraphError(
            f"This store has format {store.get('format')}, and this semgraph knows only format {FORMAT}. "
            "Nothing was changed. Upgrade semgraph to open a newer store."
        )
    return store
