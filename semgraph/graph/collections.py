"""Collections, the settings that they remember, and the documents that a command works on."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection, Run
from semgraph.graph.filters import Where, select

_LONGEST_NAME = 200


@dataclass(frozen=True)
class Collection:
    name: str
    settings: dict[str, Any]  # an Annotator's
    min_confidence: float  # the default of its searches


@dataclass(frozen=True)
class Scope:
    """The documents that a command works on."""

    collections: Mapping[str, Collection]
    only: list[str] | None = None  # the element ids of those that pass its filters, if it has any

    @property
    def parameters(self) -> dict[str, Any]:
        return {"collections": list(self.collections), "only": self.only}

    @property
    def thresholds(self) -> dict[str, float]:
        """The least confidence at which a mention counts, by collection."""
        return {name: collection.min_confidence for name, collection in self.collections.items()}

    def leading(self, name: str) -> Collection | None:
        """The collection whose settings a new text is annotated with: this one if it is here, else the first."""
        return self.collections.get(name) or next(iter(self.collections.values()), None)


def settings_digest(settings: dict[str, Any]) -> str:
    """Equal for settings that annotate alike. Where the vector file lies does not matter."""
    return hashlib.sha256(json.dumps(settings | {"vectors": None}, sort_keys=True).encode()).hexdigest()[:12]


def check_name(name: str) -> str:
    if not name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise UsageError(f"A collection's name must be 1 to {_LONGEST_NAME} printable characters. Choose another.")
    return name


def read_collections(run: Run) -> dict[str, Collection]:
    """The collections that have documents."""
    rows = run("collections/settings")
    return {name: Collection(name, json.loads(settings), min_confidence) for name, settings, min_confidence in rows}


def save_collection(run: Run, collection: Collection) -> None:
    settings = json.dumps(collection.settings, sort_keys=True)
    run("collections/save", name=collection.name, settings=settings, min_confidence=collection.min_confidence)


def find_scope(
    connection: Connection, collection: str, all: bool = False, label: str | None = None, where: Where = None
) -> Scope:
    """One collection or all of them, narrowed by a label and conditions. An empty collection is an error."""
    collections = connection.reading(read_collections)
    if not collections:
        raise SemgraphError("This store has no documents yet. Add some with `semgraph ingest`, or try `semgraph demo`.")
    if not all:
        if check_name(collection) not in collections:
            raise SemgraphError(
                f"The collection {collection!r} is empty. These have documents: {', '.join(collections)}. "
                "Name one with --collection."
            )
        collections = {collection: collections[collection]}
    return Scope(collections, select(connection, list(collections), label, where))
