"""From a model's probabilities to the costs of a sense graph."""

import numpy as np

from semgraph.senses.graph import SenseGraph
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE, NOT_A_PHRASE


def word_costs(lattice: Lattice, likely: np.ndarray) -> np.ndarray:
    """Minus log probabilities, but "no sense" is cheapest only when it outweighs all the span's senses together."""
    spans, starts, refusals = lattice.spans, lattice.bounds[:-1], lattice.senses == NO_SENSE
    of_senses = np.where(refusals, 1e-300, likely)
    best_share = np.maximum.reduceat(of_senses, starts) / np.add.reduceat(of_senses, starts)
    return np.maximum(-np.log(np.where(refusals, likely * best_share[spans], likely)), 0)


def priced_graph(lattice: Lattice, likely: np.ndarray, token_count: int) -> SenseGraph:
    """The graph of a full lattice, in which a phrase beats its words if it is more likely than not."""
    spans, starts, lasts = lattice.spans, lattice.bounds[:-1], lattice.bounds[1:] - 1
    costs = word_costs(lattice, likely)
    phrases, words = slice(token_count, None), slice(starts[token_count] if len(lattice) > token_count else None)
    firsts, ends = lattice.firsts[phrases], lattice.ends[phrases]

    # A word pays for turning down the phrases that begin with it. A phrase pays what its words would, but for that.
    costs[words] += np.bincount(firsts, -np.log(likely[lasts[phrases]]), token_count)[spans[words]]
    running = np.append(0, np.minimum.reduceat(costs[words], starts[:token_count]).cumsum())
    refusal = np.minimum(likely[lasts[phrases]], 1 - 1e-12)
    best = np.minimum.reduceat(np.where(lattice.senses == NO_SENSE, np.inf, costs), starts)[phrases]
    surcharges = running[ends] - running[firsts] + np.log(refusal / (1 - refusal)) - best
    costs = np.maximum(costs + np.append(np.zeros(token_count), surcharges)[spans], 0)

    in_phrase = np.cumsum(np.bincount(firsts, None, token_count + 1) - np.bincount(ends, None, token_count + 1)) > 0
    has_choice = (np.diff(lattice.bounds) > 1) | in_phrase[lattice.firsts]
    return SenseGraph.of(lattice, costs, likely)[has_choice[spans] & (lattice.kinds != NOT_A_PHRASE)]
