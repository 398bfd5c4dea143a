"""How far each candidate sense is from winning: the one ranking of rivals."""

from collections.abc import Sequence

import numpy as np

from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.viterbi import edge_costs
from semgraph.vectors.grid import COST_UNITS

Edge = tuple[int, int, float]  # source, target and cost


def path_margins(costs: np.ndarray, layers: np.ndarray, next_layers: np.ndarray, edges: Sequence[Edge]) -> list[float]:
    """Per node, how much more the cheapest path through it costs than the Viterbi path. Rivals are ranked by this.

    It is the forward-backward algorithm, with minima in the place of sums. `edges` come in the order of their sources.
    """
    if not len(costs):
        return []
    forward = np.where(layers == 0, 0.0, np.inf)
    backward = np.where(next_layers > layers.max(), 0.0, np.inf)
    for source, target, cost in edges:
        forward[target] = min(forward[target], forward[source] + costs[source] + cost)
    for source, target, cost in reversed(edges):
        backward[source] = min(backward[source], cost + costs[target] + backward[target])
    through = forward + costs + backward
    return (through - through.min()).round(3).tolist()


def margins_of(graph: SenseGraph, nodes: np.ndarray) -> list[float]:
    """The margins that some nodes have in the whole graph. Only the stretches around them can affect those."""
    stretches = stretches_of(graph)
    around = np.flatnonzero((stretches >= stretches[nodes[0]] - 1) & (stretches <= stretches[nodes[-1]]))
    part = graph[around]
    margins = path_margins(part.costs / COST_UNITS, layers_of(part), part.next_layers, graph_edges(part))
    return [margins[node] for node in nodes - around[0]]


def layers_of(graph: SenseGraph) -> np.ndarray:
    return np.repeat(np.arange(len(graph.bounds) - 1), np.diff(graph.bounds))


def stretches_of(graph: SenseGraph) -> np.ndarray:
    """Per node, its stretch. One ends where no phrase reaches past the layer, whose choice cannot affect the next."""
    sizes = np.diff(graph.bounds)
    closes = np.maximum.accumulate(graph.next_layers)[graph.bounds[1:] - 1] == np.arange(len(sizes)) + 1
    closes &= (sizes == 1) | (graph.space is None)
    return np.repeat(np.cumsum(closes) - closes, sizes)


def graph_edges(graph: SenseGraph) -> list[Edge]:
    """Each edge, in the order of their sources."""
    edges = []
    for source in np.flatnonzero(graph.next_layers < len(graph.bounds) - 1).tolist():
        targets = np.arange(*graph.bounds[graph.next_layers[source] :][:2])
        costs = np.zeros(len(targets))
        if graph.space is not None:
            rows = graph.vector_rows
            costs = edge_costs(rows[source : source + 1], rows[targets], graph.space.vectors)[:, 0] / COST_UNITS
        edges += [(source, target, cost) for target, cost in zip(targets.tolist(), costs.tolist(), strict=True)]
    return edges
