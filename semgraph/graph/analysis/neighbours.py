"""The nearest documents: from the vector index where that is quicker and as good, else by scoring all."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.spaces import BUILTIN, Space
from semgraph.results import Neighbour, opening

# None of these depends on the limit, so a shorter list is always the start of a longer one.
_CANDIDATES = 300  # that the index should find in the scope
_ENOUGH = 150
_LONGEST_LIST = 50
_INDEX_ADVANTAGE = 3  # a scan of this many documents costs about as much as one candidate

_DECIMALS = 6


class DocumentFinder:
    """Finds the documents of one scope that are nearest to vectors. `candidates` is 0 if it scans."""

    def __init__(self, connection: Connection, scope: Scope, space: Space = BUILTIN) -> None:
        self._connection, self._scope, self._space = connection, scope, space
        self.candidates = self._plan() if space == BUILTIN else 0

    def nearest(self, vectors: Sequence[list[float]], limit: int) -> list[list[dict[str, Any]]]:
        """Per vector, the rows of similar/documents."""
        rows = self._connection.read(
            "analysis/similar/documents",
            vectors=list(vectors),
            property=self._space.property_name,
            candidates=self.candidates if limit <= _LONGEST_LIST else 0,
            enough=_ENOUGH,
            limit=limit,
            **self._scope.parameters,
        )
        return [row["nearest"] for row in rows]

    def _plan(self) -> int:
        """The index spans all collections, so the smaller the scope's share, the more candidates it must give."""
        [counts] = self._connection.read("documents/count", collections=list(self._scope.collections))
        size = counts["inside"] if self._scope.only is None else len(self._scope.only)
        candidates = ceil(_CANDIDATES * counts["total"] / max(size, 1))
        return candidates if _INDEX_ADVANTAGE * candidates < size and self._has_index() else 0

    def _has_index(self) -> bool:
        """A missing index is begun, for later commands to use."""
        if not (rows := self._connection.read("analysis/similar/index_state")):
            self._connection.write_unlocked("setup/schema")
        return bool(rows) and rows[0]["state"] == "ONLINE"


def cosine(score: float) -> float:
    """A score without the noise of single precision."""
    return round(min(max(float(score), -1.0), 1.0), _DECIMALS)


def to_neighbour(row: Mapping[str, Any], score: float) -> Neighbour:
    return Neighbour(row["collection"], row["id"], cosine(score), row["title"], row["label"], opening(row["opening"]))
