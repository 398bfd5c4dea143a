"""The sense graph with its costs. Every method's answer is the cheapest path through one."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE
from semgraph.vectors.grid import COST_UNITS
from semgraph.vectors.spaces import NO_VECTOR, SenseSpace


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
    def of(cls, lattice: Lattice, costs: np.ndarray, confidences: np.ndarray) -> "SenseGraph":
        spans = lattice.spans
        whole_costs = np.round(costs * COST_UNITS).astype(np.int64)
        return cls(lattice.firsts[spans], lattice.ends[spans], lattice.senses, whole_costs, confidences)

    @classmethod
    def join(cls, graphs: list["SenseGraph"]) -> "SenseGraph":
        """All the nodes of these graphs, put in order."""
        arrays = {name: np.concatenate([getattr(graph, name) for graph in graphs]) for name in _ARRAYS}
        joined = cls(space=graphs[0].space, **arrays)
        return joined[np.argsort(joined.firsts, kind="stable")]

    def __len__(self) -> int:
        return len(self.senses)

    def __getitem__(self, nodes: np.ndarray) -> "SenseGraph":
        return replace(self, **{name: getattr(self, name)[nodes] for name in _ARRAYS})

    @cached_property
    def bounds(self) -> np.ndarray:
        """Layer `i` has the nodes from `bounds[i]` up to `bounds[i + 1]`."""
        return np.append(np.flatnonzero(np.diff(self.firsts, prepend=-1)), len(self))

    @cached_property
    def next_layers(self) -> np.ndarray:
        """Per node, the layer that its edges lead to. A phrase skips layers."""
        return np.searchsorted(self.firsts[self.bounds[:-1]], self.ends)

    @cached_property
    def vector_rows(self) -> np.ndarray:
        """Per node, its row in `space`, or NO_VECTOR."""
        assert self.space is not None
        return np.where(self.senses == NO_SENSE, NO_VECTOR, self.space.rows[self.senses])


_ARRAYS = [field.name for field in fields(SenseGraph) if field.name != "space"]
