"""The dissertation's methods, each as the costs that it puts on a lattice."""

from dataclasses import replace

import numpy as np

from semgraph.senses.graph import SenseGraph
from semgraph.senses.lattice import Lattice
from semgraph.senses.paths import cheapest_edges
from semgraph.vectors.spaces import NO_VECTOR, SenseSpace
from semgraph.wordnet import WordNet


def first_sense(lattice: Lattice, wordnet: WordNet) -> SenseGraph:
    """A node costs its place in WordNet's order. Its confidence is its share of the word's tag counts."""
    spans, counts = lattice.spans, wordnet.sense_count[lattice.senses] + 0.5
    places = np.arange(len(spans)) - lattice.bounds[spans]
    return SenseGraph.of(lattice, places, counts / np.bincount(spans, counts, len(lattice))[spans])


def mssa_d(lattice: Lattice, wordnet: WordNet, space: SenseSpace) -> SenseGraph:
    """Only edges cost. Candidates with no vector drop out, and a word left with none keeps its first sense."""
    graph, spans = first_sense(lattice, wordnet), lattice.spans
    has_vector = space.rows[lattice.senses] != NO_VECTOR
    if len(lattice) == 1 and not space.is_sense_model:
        has_vector[:] = True
    is_last_resort = (graph.costs == 0) & (np.bincount(spans, has_vector, len(lattice)) == 0)[spans]
    return replace(graph, costs=np.zeros_like(graph.costs), space=space)[has_vector | is_last_resort]


def mssa(lattice: Lattice, wordnet: WordNet, space: SenseSpace) -> SenseGraph:
    """A node costs as much as its cheapest edge to a neighbouring word, and edges are then free."""
    graph = mssa_d(lattice, wordnet, space)
    return replace(graph, costs=cheapest_edges(graph.bounds, graph.vector_rows, space.vectors), space=None)
