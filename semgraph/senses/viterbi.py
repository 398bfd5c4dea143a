"""Viterbi's algorithm for the cheapest path, as numba kernels. A tie goes to the earlier node."""

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.sense_graph import SenseGraph
from semgraph.vectors.grid import COST_UNITS
from semgraph.vectors.kernels import dot
from semgraph.vectors.sense_space import NO_VECTOR

_DEAREST_EDGE = 2 * COST_UNITS
_UNREACHED = 1 << 62


def viterbi_path(graph: SenseGraph) -> np.ndarray:
    """The nodes on the cheapest path from the first layer to the last."""
    if not len(graph):
        return np.empty(0, np.int64)
    if graph.space is None:
        return _path_by_nodes(graph.bounds, graph.next_layers, graph.costs)
    return _path_by_edges(graph.bounds, graph.vector_rows, graph.space.vectors)


@kernel(nogil=True, fastmath=True)
def edge_costs(sources: np.ndarray, targets: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """1 - cosine in COST_UNITS between rows of unit vectors, shape (targets, sources). With no vector, the most."""
    costs = np.full((len(targets), len(sources)), _DEAREST_EDGE)
    for to, target in enumerate(targets):
        for at, source in enumerate(sources):
            if source != NO_VECTOR and target != NO_VECTOR:
                cosine = dot(vectors[source], vectors[target])
                costs[to, at] = 0 if source == target else max(0, round((1 - cosine) * COST_UNITS))
    return costs


@kernel(nogil=True)
def cheapest_edges(bounds: np.ndarray, rows: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Per node, the cost of its cheapest edge to the layer before or after."""
    cheapest = np.full(len(rows), _DEAREST_EDGE)
    for layer in range(1, len(bounds) - 1):
        before, start, end = bounds[layer - 1], bounds[layer], bounds[layer + 1]
        for (to, at), cost in np.ndenumerate(edge_costs(rows[before:start], rows[start:end], vectors)):
            cheapest[before + at] = min(cheapest[before + at], cost)
            cheapest[start + to] = min(cheapest[start + to], cost)
    return cheapest


@kernel(nogil=True)
def _path_by_edges(bounds: np.ndarray, rows: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    reached, came_from = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.int64)
    reached[bounds[1] :] = _UNREACHED
    for layer in range(1, len(bounds) - 1):
        before, start, end = bounds[layer - 1], bounds[layer], bounds[layer + 1]
        for (to, at), cost in np.ndenumerate(edge_costs(rows[before:start], rows[start:end], vectors)):
            if reached[before + at] + cost < reached[start + to]:
                reached[start + to], came_from[start + to] = reached[before + at] + cost, before + at
    path = np.empty(len(bounds) - 1, np.int64)
    path[-1] = bounds[-2] + np.argmin(reached[bounds[-2] :])
    for layer in range(len(path) - 1, 0, -1):
        path[layer - 1] = came_from[path[layer]]
    return path


@kernel(nogil=True)
def _path_by_nodes(bounds: np.ndarray, next_layers: np.ndarray, costs: np.ndarray) -> np.ndarray:
    reached, arrived_by = np.full(len(bounds), _UNREACHED), np.zeros((len(bounds), 2), np.int64)
    reached[0] = 0
    for layer in range(len(bounds) - 1):
        for node in range(bounds[layer], bounds[layer + 1]):
            if reached[layer] + costs[node] < reached[next_layers[node]]:
                reached[next_layers[node]] = reached[layer] + costs[node]
                arrived_by[next_layers[node]] = node, layer
    path, layer = [], len(bounds) - 1
    while layer > 0:
        node, layer = arrived_by[layer]
        path.append(node)
    return np.array(path[::-1])
