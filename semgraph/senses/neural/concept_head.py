"""The narrowest concept that the vector of a name or word supports.

A softmax shares probability among some two thousand broad nouns. Each hypernym has the sum of those below it, and the
answer is the deepest whose sum passes a threshold.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph._util.jit import kernel
from semgraph.senses.names.classes import NameClass, synset_classes
from semgraph.vectors.kernels import dot
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

# WordNet files a firm and a company apart, but people do not.
COMPANY, FIRMS = "company.n.01", ("enterprise.n.02", "business.n.01", "firm.n.01", "corporation.n.01", "giant.n.03")


class Guess(NamedTuple):
    synset: int
    probability: float
    depth: int  # the fewest steps up to the root


class Concepts:
    def __init__(self, wordnet: WordNet, version: str, weights: Mapping[str, np.ndarray]) -> None:
        self._synsets = synsets = weights["concept_synsets"]
        tree = derived_arrays("concepts-1", [wordnet.digest, version], lambda: _hypernyms(wordnet, synsets))
        self._tree, self._depths = (tree["starts"], tree["hypernyms"]), tree["depths"]
        self._head = weights["concepts.weight"].T.copy(), weights["concepts.scale"], weights["concepts.bias"]
        classes = synset_classes(wordnet)[synsets]
        self._rows = {name_class: np.flatnonzero(classes == name_class) for name_class in NameClass}
        self._rows[NameClass.NONE] = np.arange(len(synsets) + 1)  # the last stands for all that is no noun

    def narrowest(self, vector: np.ndarray, threshold: float, within: NameClass = NameClass.NONE) -> Guess | None:
        """Of all nouns, or given that the answer is of this class."""
        row, probability = _narrowest(vector, self._rows[within], self._head, self._tree, threshold)
        return None if row < 0 else Guess(int(self._synsets[row]), probability, int(self._depths[row]))


def _hypernyms(wordnet: WordNet, synsets: np.ndarray) -> dict[str, np.ndarray]:
    """Concept `i` and all above it are the rows `hypernyms[starts[i] : starts[i + 1]]`."""
    closures = [wordnet.closure(synset, UPWARD) for synset in synsets.tolist()]
    root, firm = wordnet.find("entity.n.01"), wordnet.find(FIRMS[0])
    as_company = wordnet.closure(wordnet.find(COMPANY), UPWARD)
    above = [sorted(closure | as_company if firm in closure else closure) for closure in closures]
    return {
        "starts": np.cumsum([0, *map(len, above), 0]),
        "hypernyms": np.searchsorted(synsets, np.concatenate(above)),
        "depths": np.array([closure[root] for closure in closures]),
    }


@kernel(fastmath=True, inline="always")
def to_softmax(scores: np.ndarray) -> None:
    best, total = scores.max(), np.float32(0)
    for at in range(len(scores)):
        scores[at] = np.exp(scores[at] - best)
        total += scores[at]
    for at in range(len(scores)):
        scores[at] /= total


@kernel(nogil=True, fastmath=True)
def _narrowest(vector: np.ndarray, rows: np.ndarray, head: tuple, tree: tuple, threshold: float) -> tuple[int, float]:
    (weights, scales, biases), (starts, hypernyms) = head, tree
    likely, sums = np.empty(len(rows), np.float32), np.zeros(len(biases), np.float32)
    for at, row in enumerate(rows):
        likely[at] = scales[row] * dot(vector, weights[row]) + biases[row]
    to_softmax(likely)
    for at, row in enumerate(rows):
        for hypernym in hypernyms[starts[row] : starts[row + 1]]:
            sums[hypernym] += likely[at]
    best, most = -1, 0
    for row in rows:
        if sums[row] >= threshold and starts[row + 1] - starts[row] > most:
            best, most = row, starts[row + 1] - starts[row]
    return best, min(sums[best], 1.0)
