"""FLLC II, as a numba kernel."""

import numpy as np

from semgraph._util.jit import kernel
from semgraph.wordnet import WordNet


def fllc2(synsets: np.ndarray, wordnet: WordNet) -> np.ndarray:
    """Each mention's chain. It joins the open chain if its synset or a neighbour is the chain's or a neighbour too."""
    return _link(synsets, wordnet.edge_starts, wordnet.edges)


@kernel()
def _link(synsets: np.ndarray, edge_starts: np.ndarray, edges: np.ndarray) -> np.ndarray:
    labels, chain, related = np.empty(len(synsets), np.int64), -1, {np.int32(-1)}
    for mention, synset in enumerate(synsets):
        neighbours = edges[edge_starts[synset] : edge_starts[synset + 1], 2]
        joins = synset in related
        for neighbour in neighbours:
            joins |= neighbour in related
        if not joins:
            chain += 1
            related.clear()
        labels[mention] = chain
        related.add(synset)
        for neighbour in neighbours:
            related.add(neighbour)
    return labels
