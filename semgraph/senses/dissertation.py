"""The dissertation's methods, each as the costs that it puts on a lattice."""

from dataclasses import replace

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.viterbi import cheapest_edges
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace
from semgraph.wordnet import WordNet


def first_sense(lattice: Lattice, wordnet: WordNet) -> SenseGraph:
    """A node costs its place in WordNet's order. Its confidence is its share of the word's tag counts."""
    return SenseGraph.of(lattice, *_places_and_shares(lattice.bounds, lattice.senses, wordnet.sense_count))


def mssa_d(lattice: Lattice, wordnet: WordNet, space: SenseSpace) -> SenseGraph:
    """Only edges cost. Candidates with no vector drop out, and a word left with none keeps its first sense."""
    _, shares = _places_and_shares(lattice.bounds, lattice.senses, wordnet.sense_count)
    keeps_all = len(lattice) == 1 and not space.is_sense_model
    nodes = None if keeps_all else _with_vectors(lattice.bounds, lattice.senses, space.rows)
    return replace(SenseGraph.of(lattice, np.zeros(len(shares)), shares, nodes), space=space)


def mssa(lattice: Lattice, wordnet: WordNet, space: SenseSpace) -> SenseGraph:
    """A node costs as much as its cheapest edge to a neighbouring word, and edges are then free."""
    graph = mssa_d(lattice, wordnet, space)
    return replace(graph, costs=cheapest_edges(graph.bounds, graph.vector_rows, space.vectors), space=None)


@kernel()
def _places_and_shares(bounds: np.ndarray, senses: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    places, shares = np.empty(len(senses)), np.empty(len(senses))
    for span in range(len(bounds) - 1):
        nodes, total = range(bounds[span], bounds[span + 1]), 0.0
        for node in nodes:
            total += counts[senses[node]] + 0.5
        for node in nodes:
            places[node], shares[node] = node - bounds[span], (counts[senses[node]] + 0.5) / total
    return places, shares


@kernel()
def _with_vectors(bounds: np.ndarray, senses: np.ndarray, rows: np.ndarray) -> np.ndarray:
    nodes, count = np.empty(len(senses), np.int64), 0
    for span in range(len(bounds) - 1):
        before = count
        for node in range(bounds[span], bounds[span + 1]):
            if rows[senses[node]] != NO_VECTOR:
                nodes[count], count = node, count + 1
        if count == before:
            nodes[count], count = bounds[span], count + 1
    return nodes[:count]
