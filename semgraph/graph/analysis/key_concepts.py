"""Rank synsets by semantic tf-idf, with those that any text might use last, and no numerals."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from semgraph.chains.topicality import topicality_of
from semgraph.features.tfidf import key_concepts
from semgraph.wordnet import WordNet

_COMMON = 50  # WordNet's tag count
_WAYS_TO_NUMERALS = [("integer", "n", "HYPONYM"), ("twelve", "a", "SIMILAR_TO"), ("twelfth", "a", "SIMILAR_TO")]


def key_names(
    counts: Mapping[str, int], frequencies: Mapping[str, int], documents: int, wordnet: WordNet, limit: int = 5
) -> list[str]:
    """Short texts tie often. A tie goes to a noun, and then to the name that sorts first."""
    in_order = sorted(counts.keys() - _numerals(wordnet), key=lambda name: (name.rsplit(".", 2)[1] != "n", name))
    ranked = key_concepts({name: counts[name] for name in in_order}, frequencies, max(documents, 1), None)
    return sorted((name for name, _ in ranked), key=_stop_concepts(wordnet).__contains__)[:limit]


@cache
def _numerals(wordnet: WordNet) -> frozenset[str]:
    """The kinds of integer, and the two clusters of adjectives that hold every cardinal and every ordinal."""
    return frozenset(
        wordnet.names[row]
        for word, pos, relation in _WAYS_TO_NUMERALS
        for sense in wordnet.senses(word, pos)
        for row in wordnet.closure(int(wordnet.sense_synset[sense]), [relation])
    )


@cache
def _stop_concepts(wordnet: WordNet) -> frozenset[str]:
    """Such as `not` and `use`, which enough documents lack for tf-idf to favour them in a large group."""
    is_common = wordnet.tag_counts >= _COMMON
    return frozenset(wordnet.names[row] for row in np.flatnonzero(is_common & ~topicality_of(wordnet).is_topical))
