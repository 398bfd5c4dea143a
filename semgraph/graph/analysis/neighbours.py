"""The nearest documents and chains: from a vector index where that is quicker and as good, else by scoring all."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any

from neo4j import Record

from semgraph.errors import SemgraphError
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection, Run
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
        return _plan(self._connection, self._scope, "semgraph_document_vector", "setup/schema")


def nearest_chains(
    connection: Connection, scope: Scope, space: Space, vector: list[float], limit: int, besides: str | None
) -> list[Record]:
    """The rows of similar/chains. `besides` is the element id of a document to leave out."""
    can_use_index = space == BUILTIN and limit <= _LONGEST_LIST
    index = "semgraph_chain_vector", "analysis/similar/add_chain_index"
    return connection.read(
        "analysis/similar/chains",
        vector=vector,
        property=space.property_name,
        candidates=_plan(connection, scope, *index) if can_use_index else 0,
        enough=_ENOUGH,
        besides=besides,
        limit=limit,
        **scope.parameters,
    )


def candidates_for(run: Run, scope: Scope, wanted: int) -> int:
    """How many an index must propose for about `wanted` to be in the scope, or 0 if a scan would be quicker.

    An index spans all collections, so the smaller the scope's share, the more candidates it must give.
    """
    [counts] = run("documents/count", collections=list(scope.collections) if scope.only is None else [])
    size = counts["inside"] if scope.only is None else len(scope.only)
    candidates = ceil(wanted * counts["total"] / max(size, 1))
    return candidates if _INDEX_ADVANTAGE * candidates < size else 0


def _plan(connection: Connection, scope: Scope, index: str, making: str) -> int:
    """The candidates to ask an index for. If it is missing, the query `making` begins it, for later commands to use."""
    if not (candidates := connection.reading(partial(candidates_for, scope=scope, wanted=_CANDIDATES))):
        return 0
    if not (rows := connection.read("analysis/similar/index_state", name=index)):
        with suppress(SemgraphError):  # a user who may only read goes on scanning
            connection.write_unlocked(making)
    return candidates if rows and rows[0]["state"] == "ONLINE" else 0


def cosine(score: float) -> float:
    """A score without the noise of single precision."""
    return round(min(max(float(score), -1.0), 1.0), _DECIMALS)


def to_neighbour(row: Mapping[str, Any], score: float) -> Neighbour:
    return Neighbour(row["collection"], row["id"], cosine(score), row["title"], row["label"], opening(row["opening"]))
