"""Which versions of the model, the tokeniser and the chains annotated a collection's documents."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from semgraph._util import progress
from semgraph.choices import FITTED_METHODS
from semgraph.errors import SemgraphError
from semgraph.graph.collections import Collection, Scope, reannotate_command
from semgraph.graph.connection import Connection


def annotated_by(settings: Mapping[str, Any]) -> str:
    """What a document records, such as "context 1 (model 0a1b2c3d4e5f), tokeniser 1, threads 1"."""
    # Format 1 had the first version of each, and did not say so.
    tagger, tokeniser, chains = (settings.get(f"{part}_version", 1) for part in ("tagger", "tokeniser", "chains"))
    model = f" (model {settings['model']})" if settings.get("model") else ""
    return f"{settings['method']} {tagger}{model}, tokeniser {tokeniser}, {settings['chains']} {chains}"


@dataclass(frozen=True)
class Census:
    """A collection's documents, by what annotated them."""

    name: str
    current: str  # what this version of semgraph would record
    documents: dict[str, int]
    waiting: int  # for a reannotation that was begun

    @property
    def outdated(self) -> int:
        return self.waiting + sum(count for by, count in self.documents.items() if by != self.current)

    @property
    def is_mixed(self) -> bool:
        return len(self.documents) > 1

    @property
    def lacks_names(self) -> bool:
        """Whether some documents are from before names were found, as those of the first tokeniser are."""
        return self.current.startswith(FITTED_METHODS) and any("tokeniser 1," in by for by in self.documents)

    @property
    def advice(self) -> str | None:
        """How the collection stands and how to bring it up to date, unless it is."""
        name, total = repr(self.name), self.waiting + sum(self.documents.values())
        if not self.outdated:
            return None
        if self.waiting:
            state = (
                f"The reannotation of {name} is unfinished: {self.waiting:,} of its {total:,} documents are waiting."
            )
        elif self.is_mixed:
            state = (
                f"The collection {name} is mixed: {self.outdated:,} of its {total:,} documents were annotated by "
                "another version of semgraph, and keep those senses."
            )
        else:
            state = f"The collection {name} was annotated by another version of semgraph, and keeps those senses."
        gain = " and find its names" if self.lacks_names else ""
        return f"{state} To bring it up to date{gain}, run: {reannotate_command(self.name)}"


def take_census(connection: Connection, name: str, settings: Mapping[str, Any]) -> Census:
    """`settings` are the collection's."""
    counts = dict(map(tuple, connection.read("collections/census", name=name, in_format_1=annotated_by(settings))))
    waiting = counts.pop(None, 0)
    return Census(name, _current(settings), counts, waiting)


def _current(settings: Mapping[str, Any]) -> str:
    from semgraph.pipeline.annotator import versions

    return annotated_by({**settings, **versions(settings["method"])})


def advise_once(connection: Connection, collection: Collection) -> None:
    """Say that a collection is outdated, and later that it is mixed, unless the store records that this was said."""
    if collection.advised == f"current: {_current(collection.settings)}":
        return  # a census reads every document, and another version's ingest would have recorded its own advice
    census = take_census(connection, collection.name, collection.settings)
    state = "current" if not census.outdated else "mixed" if census.is_mixed else "outdated"
    advised = f"{state}: {census.current}"
    if census.waiting or advised == collection.advised:
        return
    if census.advice:
        progress.note(census.advice)
    with suppress(SemgraphError):  # a user who may only read hears it each time
        connection.writing(lambda run: run("collections/note", name=collection.name, properties={"advised": advised}))


def advise_readers(connection: Connection, scope: Scope) -> None:
    """For the collections that nothing was said of yet, as after a migration. It writes, so hold no lock."""
    for collection in scope.collections.values():
        if collection.advised is None:
            advise_once(connection, collection)


def explain_missing_names(connection: Connection, scope: Scope) -> None:
    """Unlike other advice this is given each time, or an old collection would seem to have no names in its texts."""
    for name, collection in scope.collections.items():
        if take_census(connection, name, collection.settings).lacks_names:
            progress.note(f"An older semgraph stored {name!r} without its names. Run: {reannotate_command(name)}")
