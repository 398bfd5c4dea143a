"""Collections, the settings that they remember, and the documents that a command works on."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from semgraph._util import progress
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection, Run
from semgraph.graph.filters import Where, select

_LONGEST_NAME = 200


@dataclass(frozen=True)
class Collection:
    name: str
    settings: dict[str, Any]  # an Annotator's
    min_confidence: float  # the default of its searches
    is_reannotating: bool = field(default=False, compare=False)  # that was begun, and is not finished
    advised: str | None = field(default=None, compare=False)  # what its user was last told of its versions
    last_rewrite: str | None = field(default=None, compare=False)  # changes whenever a document loses its mentions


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


def reannotate_command(name: str) -> str:
    return f"semgraph ingest --reannotate --collection {shlex.quote(name)}"


def check_name(name: str) -> str:
    if not name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise UsageError(f"A collection's name must be 1 to {_LONGEST_NAME} printable characters. Choose another.")
    return name


def read_collections(run: Run) -> dict[str, Collection]:
    """The collections that have documents."""
    return {
        row["name"]: Collection(**{**row, "settings": json.loads(row["settings"])})
        for row in run("collections/settings")
    }


def was_rewritten(connection: Connection, scope: Scope) -> bool:
    """Whether any document has been rewritten or removed since the scope was found. New ones do not count."""
    now = connection.reading(read_collections)
    return any(name not in now or now[name].last_rewrite != old.last_rewrite for name, old in scope.collections.items())


def save_collection(run: Run, collection: Collection) -> None:
    settings = json.dumps(collection.settings, sort_keys=True)
    run("collections/save", name=collection.name, settings=settings, min_confidence=collection.min_confidence)


def find_scope(
    connection: Connection, collection: str, all: bool = False, label: str | None = None, where: Where = None
) -> Scope:
    """One collection or all of them, narrowed by a label and conditions. An empty collection is an error."""
    collections = connection.reading_quickly(read_collections)
    if not collections:
        raise SemgraphError("This store has no documents yet. Add some with `semgraph ingest`, or try `semgraph demo`.")
    if not all:
        if check_name(collection) not in collections:
            by_folded = {name.casefold(): name for name in collections}
            close = get_close_matches(collection.casefold(), by_folded, n=1)
            hint = f"Did you mean {by_folded[close[0]]!r}?" if close else "Name one with --collection."
            raise SemgraphError(
                f"There is no collection {collection!r} with documents. The store has: {', '.join(collections)}. {hint}"
            )
        collections = {collection: collections[collection]}
    for name in (name for name, each in collections.items() if each.is_reannotating):
        progress.note(
            f"The reannotation of {name!r} is unfinished, so its documents mix old senses with new. If it was "
            f"interrupted, this finishes it: {reannotate_command(name)}"
        )
    return Scope(collections, select(connection, list(collections), label, where))
