"""Firms and products take the names of things far more often than in SemCor's day: Apple, Python, Windows."""

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.text.chunks import Case
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet

_THINGS = "animal", "plant", "food", "body", "substance", "object", "artifact"
_NAME_PENALTY = 3.0


def things(wordnet: WordNet) -> np.ndarray:
    """Per sense, whether it is a common noun for a thing. One more row stands for NO_SENSE."""
    is_thing = np.isin(wordnet.lexname, [wordnet.lexnames.index(f"noun.{name}") for name in _THINGS])
    return np.append(is_thing[wordnet.sense_synset] & ~wordnet.sense_is_proper, False)


def doubt_things(scores: np.ndarray, tokens: Tokens, lattice: Lattice, is_thing: np.ndarray) -> None:
    """Lower the scores of the nodes that would make a thing of a word that looks like a name."""
    quotes = tuple(tokens.vocabulary[mark] for mark in "\"':")
    is_name = _look_like_names(tokens.words, tokens.cases, tokens.opens_sentence, quotes)
    _lower(scores, is_name, is_thing, lattice.firsts, lattice.ends, lattice.bounds, lattice.senses)


@kernel()
def _look_like_names(words: np.ndarray, cases: np.ndarray, opens: np.ndarray, quotes: tuple) -> np.ndarray:
    """Per token: is it a capitalised word, which the text also capitalises where no sentence or quotation opens?"""
    names, is_name = set(words[:0]), np.empty(len(words), np.bool_)
    for at, word in enumerate(words):
        if cases[at] == Case.CAPITAL and not opens[at] and words[at - 1] not in quotes:
            names.add(word)
    for at, word in enumerate(words):
        is_name[at] = cases[at] == Case.CAPITAL and word in names
    return is_name


@kernel()
def _lower(
    scores: np.ndarray,
    is_name: np.ndarray,
    is_thing: np.ndarray,
    firsts: np.ndarray,
    ends: np.ndarray,
    bounds: np.ndarray,
    senses: np.ndarray,
) -> None:
    for span, first in enumerate(firsts):
        if is_name[first] and ends[span] == first + 1:
            for node in range(bounds[span], bounds[span + 1]):
                scores[node] -= _NAME_PENALTY * is_thing[senses[node]]
