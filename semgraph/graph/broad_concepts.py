"""The weights of the broadest concepts, which each document keeps so that searching for them needs no traversal."""

from functools import cache

import numpy as np

from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

_BROAD_CONCEPTS = 64
_FEWEST_HYPONYMS = 100


def broad_concepts(wordnet: WordNet) -> list[str]:
    """The ids of the synsets whose many hyponyms are mentioned most, going by WordNet's tag counts."""
    counts, below = wordnet.tag_counts, np.zeros(len(wordnet))
    for synset in np.flatnonzero(counts).tolist():
        below[list(wordnet.closure(synset, UPWARD))] += counts[synset]
    commonest = np.argsort(-below, kind="stable")[: 2 * _BROAD_CONCEPTS].tolist()
    broad = [synset for synset in commonest if len(wordnet.hyponym_closure(synset)) >= _FEWEST_HYPONYMS]
    return [wordnet.ids[synset] for synset in broad[:_BROAD_CONCEPTS]]


@cache
def hyponym_table(concepts: tuple[str, ...], wordnet: WordNet) -> np.ndarray:
    """Per synset, whether it is at or below each concept: shape (synsets, concepts)."""
    is_hyponym = np.zeros((len(wordnet), len(concepts)), bool)
    for slot, concept in enumerate(concepts):
        is_hyponym[wordnet.hyponym_closure(wordnet.find(concept)), slot] = True
    return is_hyponym


def thousandths(confidences: np.ndarray) -> np.ndarray:
    """Confidences as they are stored: to three places, and never nothing."""
    return np.maximum(np.round(confidences * 1000), 1).astype(np.int64)
