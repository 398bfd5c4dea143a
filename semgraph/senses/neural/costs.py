"""From a model's probabilities to the costs of a sense graph."""

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.sense_graph import SenseGraph


@kernel()
def word_costs(bounds: np.ndarray, senses: np.ndarray, likely: np.ndarray) -> np.ndarray:
    """Minus log probabilities, but "no sense" is cheapest only when it outweighs all the span's senses together."""
    costs = np.empty(len(likely))
    for span in range(len(bounds) - 1):
        best = total = 1e-300
        for node in range(bounds[span], bounds[span + 1]):
            if senses[node] != NO_SENSE:
                best, total = max(best, likely[node]), total + likely[node]
        for node in range(bounds[span], bounds[span + 1]):
            costs[node] = max(-np.log(likely[node] * (best / total if senses[node] == NO_SENSE else 1)), 0)
    return costs


def priced_graph(lattice: Lattice, likely: np.ndarray, token_count: int) -> SenseGraph:
    """The graph of a full lattice, in which a phrase beats its words if it is more likely than not."""
    costs = _costs(lattice.firsts, lattice.ends, lattice.bounds, lattice.senses, likely, token_count)
    return SenseGraph.of(lattice, costs, likely, _choices(lattice.firsts, lattice.ends, lattice.bounds, token_count))


@kernel(nogil=True)
def _costs(
    firsts: np.ndarray, ends: np.ndarray, bounds: np.ndarray, senses: np.ndarray, likely: np.ndarray, token_count: int
) -> np.ndarray:
    """A word pays for turning down the phrases that begin with it. A phrase pays what its words would, but for that."""
    costs = word_costs(bounds, senses, likely)
    for phrase in range(token_count, len(firsts)):
        for node in range(bounds[firsts[phrase]], bounds[firsts[phrase] + 1]):
            costs[node] -= np.log(likely[bounds[phrase + 1] - 1])
    for phrase in range(token_count, len(firsts)):
        start, last = bounds[phrase], bounds[phrase + 1] - 1
        refusal = min(likely[last], 1 - 1e-12)
        surcharge = np.log(refusal / (1 - refusal)) - costs[start:last].min()
        for word in range(firsts[phrase], ends[phrase]):
            surcharge += costs[bounds[word] : bounds[word + 1]].min()
        for node in range(start, last):
            costs[node] = max(costs[node] + surcharge, 0)
    return costs


@kernel()
def _choices(firsts: np.ndarray, ends: np.ndarray, bounds: np.ndarray, token_count: int) -> np.ndarray:
    """In order of first token, the nodes of words with a sense or inside a phrase, and those of phrases' senses."""
    nodes, count, phrase, covered = np.empty(bounds[-1], np.int64), 0, token_count, 0
    for word in range(token_count):
        opened = phrase
        while phrase < len(firsts) and firsts[phrase] == word:
            covered, phrase = max(covered, ends[phrase]), phrase + 1
        if word < covered or bounds[word + 1] - bounds[word] > 1:
            for node in range(bounds[word], bounds[word + 1]):
                nodes[count], count = node, count + 1
        for span in range(opened, phrase):
            for node in range(bounds[span], bounds[span + 1] - 1):
                nodes[count], count = node, count + 1
    return nodes[:count]
