"""Which synsets can be what a text is about, and which of WordNet's links between them say something."""

from functools import cache
from typing import NamedTuple

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.taxonomy import taxonomy_of

_GENERAL_FILES = """
    adj.all adj.ppl adv.all noun.quantity noun.time verb.cognition verb.communication verb.perception verb.stative
"""
# Nouns whose common senses turn up in any text, and take their meaning from their surroundings.
_GENERAL_NOUNS = """
    act amount area aspect attempt beginning case chance change concern consequence detail difference effect end event
    example fact factor form idea issue kind level man manner matter means move name need number opportunity part
    people place point position possibility problem purpose question reason result role side situation thing time
    type use way woman world
"""
_COMMON_NOUN, _COMMON_VERB = 8, 75  # tag counts
_HUB_SHARE = 0.02  # of a part of speech's tag counts, that fall on a synset and its hyponyms
_HUB_LINKS = 60
_HALVING_COUNT, _GENERAL_WEIGHT = 50, 1 / 6


class Topicality(NamedTuple):
    is_topical: np.ndarray  # per synset: false for hubs and for words that any text might use
    weights: np.ndarray  # per synset, up to 1: the less, the commoner it is, and little unless it is topical
    link_starts: np.ndarray  # synset `s` has the links from `link_starts[s]` up to `link_starts[s + 1]`
    links: np.ndarray  # neighbours by any relation, those between words too, but never to or from a hub


@cache
def topicality_of(wordnet: WordNet) -> Topicality:
    return Topicality(**derived_arrays("topicality-2", [wordnet.digest], lambda: _find_topicality(wordnet)._asdict()))


def _find_topicality(wordnet: WordNet) -> Topicality:
    counts = wordnet.smoothed_tag_counts
    is_hub = counts @ taxonomy_of(wordnet).subsumers > _HUB_SHARE * np.bincount(wordnet.pos, counts)[wordnet.pos]
    is_general = np.isin(wordnet.lexnames, _GENERAL_FILES.split())[wordnet.lexname]
    is_general |= (wordnet.pos == PARTS_OF_SPEECH.index("v")) & (counts > _COMMON_VERB)
    for sense in (sense for noun in _GENERAL_NOUNS.split() for sense in wordnet.senses(noun, "n")):
        is_general[wordnet.sense_synset[sense]] |= wordnet.sense_count[sense] >= _COMMON_NOUN

    pairs = np.vstack([wordnet.edges[:, ::2], wordnet.sense_synset[wordnet.word_edges[:, ::2]]])
    is_busy = is_hub | (np.diff(wordnet.edge_starts) > _HUB_LINKS)
    sources, targets = np.unique(pairs[~is_busy[pairs].any(axis=1)], axis=0).T
    is_topical = ~(is_hub | is_general)
    weights = np.where(is_topical, 1, _GENERAL_WEIGHT) * _HALVING_COUNT / (_HALVING_COUNT + wordnet.tag_counts)
    return Topicality(is_topical, weights, np.searchsorted(sources, np.arange(len(wordnet) + 1)), targets.copy())
