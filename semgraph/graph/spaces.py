"""Vector spaces in the graph. In a named one, a document or chain has the mean of its mentions' vectors."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from semgraph._util.parallel import batched
from semgraph.choices import BUILTIN_VECTORS
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection, Run
from semgraph.pipeline.annotation import Annotation
from semgraph.vectors.resources import Resources

# A load passes through the first three stages. From the second on, every writer keeps documents' vectors current.
SYNSETS, DOCUMENTS, READY, DROPPING = "synsets", "documents", "ready", "dropping"

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_VECTORS_PER_QUERY = 1000


@dataclass(frozen=True)
class Space:
    name: str
    dimensions: int = 0
    digest: str = ""
    file: str = ""
    stage: str = field(default=READY, compare=False)

    @property
    def property_name(self) -> str:
        return "vector" if self.name == BUILTIN_VECTORS else f"vector_{self.name}"

    @property
    def suffix(self) -> str:
        """For a message, which names the space only if the user did."""
        return "" if self.name == BUILTIN_VECTORS else f" in the {self.name} space"


BUILTIN = Space(BUILTIN_VECTORS)


def check_space_name(name: str) -> str:
    if not _NAME.fullmatch(name) or name == BUILTIN_VECTORS:
        raise UsageError(
            f"{name!r} cannot name a space. Use up to 40 letters, digits, _ and -, other than {BUILTIN_VECTORS!r}."
        )
    return name


def read_spaces(run: Run) -> dict[str, Space]:
    return {row["name"]: Space(**row) for row in run("spaces/list")}


def no_such_space(name: str, spaces: Iterable[str]) -> SemgraphError:
    return SemgraphError(
        f"This store has no vector space {name!r}. It has: {', '.join([BUILTIN_VECTORS, *spaces])}. "
        "Add one with `semgraph load-vectors FILE --space NAME`."
    )


def find_space(connection: Connection, name: str | None) -> Space:
    """The built-in space, or a named one that is whole."""
    if name is None or name == BUILTIN_VECTORS:
        return BUILTIN
    if name not in (spaces := connection.reading(read_spaces)):
        raise no_such_space(name, spaces)
    if (space := spaces[name]).stage != READY:
        raise SemgraphError(
            f"The vector space {name!r} is not whole: it is being loaded or dropped, or that was interrupted. "
            f"Run `semgraph load-vectors` again on {space.file}, or `semgraph drop-vectors {name}`."
        )
    return space


class SpaceVectors:
    """Makes the vectors of texts from those of senses, which it fetches once. It never needs the model's file."""

    def __init__(self) -> None:
        self._known: dict[Space, dict[str, np.ndarray | None]] = {}

    def of_text(self, run: Run, space: Space, annotation: Annotation, resources: Resources) -> list[float] | None:
        if space == BUILTIN:
            return None if (vector := annotation.vector(resources)) is None else vector.tolist()
        wordnet = resources.wordnet
        keys = [wordnet.keys[sense] for sense in annotation.senses.tolist()]
        synsets = [wordnet.ids[synset] for synset in annotation.synsets.tolist()]
        known = self._fetch(run, space, dict(zip(keys, synsets, strict=True)))
        return _mean(known[key] for key in keys)

    def refresh(self, run: Run, collection: str, ids: Sequence[str]) -> None:
        """Bring documents that were just annotated up to date in every space."""
        for space in read_spaces(run).values() if ids else ():
            if space.stage in (DOCUMENTS, READY):
                self.write(run, space, collection, ids)

    def write(self, run: Run, space: Space, collection: str, ids: Sequence[str]) -> None:
        """Set the vectors of documents and their chains from what they mention now."""
        documents = run("spaces/contents", collection=collection, ids=list(ids))
        senses = {key: synset for row in documents for synset, _, keys in row["mentions"] for key in keys}
        known, means = self._fetch(run, space, senses), {}
        for document in documents:
            element, mentions, chains = document["element"], document["mentions"], document["chains"]
            at = {start: known[key] for _, starts, keys in mentions for start, key in zip(starts, keys, strict=True)}
            means[element] = _mean(at.values())
            for chain, members in chains:
                means[chain] = _mean(at.get(start) for starts in members for start in starts)
        unknown = [row["element"] for row in documents if not means[row["element"]]]
        run("spaces/clear", property=space.property_name, elements=unknown)
        for rows in batched(([element, mean] for element, mean in means.items() if mean), _VECTORS_PER_QUERY):
            run("spaces/set_nodes", property=space.property_name, rows=rows)

    def _fetch(self, run: Run, space: Space, synset_of: dict[str, str]) -> dict[str, np.ndarray | None]:
        known = self._known.setdefault(space, {})
        for senses in batched(([id, key] for key, id in synset_of.items() if key not in known), _VECTORS_PER_QUERY):
            for row in run("spaces/senses", property=space.property_name, senses=senses):
                known[row["key"]] = None if row["vector"] is None else np.array(row["vector"], np.float32)
        return {key: known.get(key) for key in synset_of}


def _mean(vectors: Iterable[np.ndarray | None]) -> list[float] | None:
    """None in place of a zero vector, which would make every query fail."""
    if not (known := [vector for vector in vectors if vector is not None]):
        return None
    mean = np.mean(known, axis=0)
    return mean.tolist() if mean.any() else None
