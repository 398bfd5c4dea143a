"""The sense graph with its costs. Every method's answer is the cheapest path through one."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE
from semgraph.vectors.grid import COST_UNITS
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace


@dataclass(frozen=True, eq=False)
class SenseGraph:
    """Parallel arrays of nodes, ordered by first token. Edges join a node to all that come next after its end."""

    firsts: np.ndarray  # the node's first token
    ends: np.ndarray  # the token after its last
    senses: np.ndarray  # a sense, or NO_SENSE
    costs: np.ndarray  # whole numbers, COST_UNITS to 1, so that every engine adds them alike
    confidences: np.ndarray
    space: SenseSpace | None = None  # if set, an edge costs 1 - cosine there; else edges are free

    @classmethod
    def of(
        cls, lattice: Lattice, costs: np.ndarray, confidences: np.ndarray, nodes: np.ndarray | None = None
    ) -> "SenseGraph":
        """`costs` and `confidences` have a row for each node of the lattice. `nodes` are those to keep, in order."""
        nodes = np.arange(len(costs)) if nodes is None else nodes
        return cls(*_nodes_of(lattice.firsts, lattice.ends, lattice.bounds, lattice.senses, costs, confidences, nodes))

    @classmethod
    def join(cls, graphs: list["SenseGraph"]) -> "SenseGraph":
        """All the nodes of these graphs, each of which is in order."""
        if len(graphs) == 1:
            return graphs[0]
        arrays = {name: np.concatenate([getattr(graph, name) for graph in graphs]) for name in _ARRAYS}
        joined = cls(space=graphs[0].space, **arrays)
        is_in_order = (joined.firsts[:-1] <= joined.firsts[1:]).all()  # as a book's sections are
        return joined if is_in_order else joined[np.argsort(joined.firsts, kind="stable")]

    def __len__(self) -> int:
        return len(self.senses)

    def __getitem__(self, nodes: np.ndarray) -> "SenseGraph":
        return SenseGraph(space=self.space, **{name: getattr(self, name)[nodes] for name in _ARRAYS})

    @cached_property
    def bounds(self) -> np.ndarray:
        """Layer `i` has the nodes from `bounds[i]` up to `bounds[i + 1]`."""
        return _layer_bounds(self.firsts)

    @cached_property
    def next_layers(self) -> np.ndarray:
        """Per node, the layer that its edges lead to. A phrase skips layers."""
        return _next_layers(self.firsts, self.ends, self.bounds)

    @cached_property
    def vector_rows(self) -> np.ndarray:
        """Per node, its row in `space`, or NO_VECTOR."""
        assert self.space is not None
        return _vector_rows(self.senses, self.space.rows)


_ARRAYS = [field.name for field in fields(SenseGraph) if field.name != "space"]


@kernel()
def _nodes_of(
    firsts: np.ndarray,
    ends: np.ndarray,
    bounds: np.ndarray,
    senses: np.ndarray,
    costs: np.ndarray,
    confidences: np.ndarray,
    nodes: np.ndarray,
) -> tuple:
    spans, whole_costs = np.empty(len(costs), np.int64), np.empty(len(nodes), np.int64)
    for span in range(len(firsts)):
        spans[bounds[span] : bounds[span + 1]] = span
    for at, node in enumerate(nodes):
        whole_costs[at] = np.rint(costs[node] * COST_UNITS)
    return firsts[spans[nodes]], ends[spans[nodes]], senses[nodes], whole_costs, confidences[nodes]


@kernel()
def _vector_rows(senses: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.array([np.int32(NO_VECTOR) if sense == NO_SENSE else rows[sense] for sense in senses])


@kernel()
def _layer_bounds(firsts: np.ndarray) -> np.ndarray:
    count = len(firsts)
    return np.array([node for node in range(count + 1) if node in (0, count) or firsts[node] != firsts[node - 1]])


@kernel()
def _next_layers(firsts: np.ndarray, ends: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    next_layers = np.empty(len(firsts), np.int64)
    for layer in range(len(bounds) - 1):
        for node in range(bounds[layer], bounds[layer + 1]):
            following = layer + 1
            while following < len(bounds) - 1 and firsts[bounds[following]] < ends[node]:
                following += 1
            next_layers[node] = following
    return next_layers
