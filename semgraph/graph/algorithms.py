"""MSSA-D and FLLC II as queries. They give what the kernels give."""

from itertools import pairwise
from typing import Any

import numpy as np

from semgraph.graph.connection import Connection
from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.viterbi import edge_costs
from semgraph.vectors.sense_space import NO_VECTOR
from semgraph.wordnet import WordNet

# The queries carry their answers along, which takes quadratic time, so they get a bounded part at once.
_LAYERS_PER_STRETCH = 200
_LAYERS_PER_QUERY = 2000
_MENTIONS_PER_QUERY = 5000


def find_path(connection: Connection, graph: SenseGraph) -> np.ndarray:
    """MSSA-D: the nodes on the cheapest path through a graph in which only edges cost."""
    sizes = np.diff(graph.bounds)
    if len(sizes) < 2:
        return graph.bounds[:-1]
    # Every path passes through a layer with one node, so the stretches on either side of it are independent.
    cuts = np.unique([*range(0, len(sizes), _LAYERS_PER_STRETCH), *np.flatnonzero(sizes == 1), len(sizes) - 1]).tolist()
    solved: list[list[Any]] = []
    waiting: list[tuple[int, int, list[int]]] = []
    for first, last in pairwise(cuts):
        if waiting and (sizes[first] > 1 or last - waiting[0][0] > _LAYERS_PER_QUERY):
            solved += _solve(connection, graph, waiting)
            waiting = []
        entry = [cost for cost, _ in solved[-1]] if solved and sizes[first] > 1 else [0] * sizes[first]
        waiting.append((first, last, entry))
    solved += _solve(connection, graph, waiting)

    chosen = np.empty(len(sizes), np.int64)
    chosen[-1] = np.argmin([cost for cost, _ in solved[-1]])
    for (first, last), paths in zip(reversed(list(pairwise(cuts))), reversed(solved), strict=True):
        chosen[first : last + 1] = paths[chosen[last]][1]
    return graph.bounds[:-1] + chosen


def _solve(connection: Connection, graph: SenseGraph, stretches: list[tuple[int, int, list[int]]]) -> list[list[Any]]:
    """For each stretch (first layer, last layer, entry costs), the cheapest path to each node of its last layer."""
    assert graph.space is not None
    bounds, rows, vectors = graph.bounds, graph.vector_rows, graph.space.vectors
    offset = bounds[stretches[0][0]]
    needed = rows[offset : bounds[stretches[-1][1] + 1]]
    # In the built-in space a row is a synset, whose vector Neo4j has. A file's costs travel as parameters.
    is_builtin = graph.space.digest is None and NO_VECTOR not in needed
    synsets, positions = np.unique(needed, return_inverse=True)
    parameters = []
    for first, last, entry in stretches:
        layers = [slice(start, end) for start, end in pairwise((bounds[first : last + 2] - offset).tolist())]
        costs = (
            None if is_builtin else [edge_costs(needed[a], needed[b], vectors).tolist() for a, b in pairwise(layers)]
        )
        parameters.append({"layers": [positions[layer].tolist() for layer in layers], "entry": entry, "costs": costs})
    ids = [connection.wordnet.ids[synset] for synset in synsets.tolist()] if is_builtin else []
    return [row["paths"] for row in connection.read("algorithms/mssa_d", synsets=ids, stretches=parameters)]


def link(connection: Connection, synsets: np.ndarray, wordnet: WordNet) -> np.ndarray:
    """FLLC II: each mention's chain."""
    joins = ""
    for start in range(0, len(synsets), _MENTIONS_PER_QUERY):
        members = np.unique(synsets[max(joins.rfind("0"), 0) : start])
        mentions = synsets[start : start + _MENTIONS_PER_QUERY]
        distinct, positions = np.unique(np.append(members, mentions), return_inverse=True)
        joins += connection.read(
            "algorithms/fllc2",
            synsets=[wordnet.ids[synset] for synset in distinct.tolist()],
            open=positions[: len(members)].tolist(),
            mentions=positions[len(members) :].tolist(),
        )[0]["joins"]
    return np.cumsum(np.frombuffer(joins.encode(), "S1") == b"0") - 1
