"""A noun that WordNet lacks takes the nearest concept, where its spelling and context leave little doubt."""

from collections.abc import Iterator

import numpy as np

from semgraph.senses.lattice import Lattice
from semgraph.senses.neural.concept_head import Guess
from semgraph.senses.neural.model import Observation, SenseModel
from semgraph.senses.pins import Pin
from semgraph.text.chunks import Case
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens

_THRESHOLD = 0.9
_LEAST_DEPTH = 4  # a concept nearer the root than `artifact` says too little
_LEAST_LETTERS = 4
_SHARE_RIGHT = 0.84  # of the guesses at words that were hidden from fitting; the model itself is too sure of them


def guess_concept(model: SenseModel, seen: Observation, token: int) -> Guess | None:
    guess = model.concepts.narrowest(seen.vectors(np.array([[token, token + 1]]))[0], _THRESHOLD)
    return guess if guess and guess.depth >= _LEAST_DEPTH else None


def unknown_noun_pins(model: SenseModel, tokens: Tokens, lattice: Lattice, seen: Observation) -> Iterator[Pin]:
    """For words of a full lattice that have no candidate and are in no name. A phrase that holds one may still win."""
    (is_word,), _ = tokens.look_up(_is_word, 1)
    has_no_candidate = np.diff(lattice.bounds[: len(tokens) + 1]) == 1
    is_plain = (tokens.cases <= Case.LOWER.value) & (seen.tags[:, 0] > _THRESHOLD)
    for token in np.flatnonzero(is_word & has_no_candidate & is_plain).tolist():
        if guess := guess_concept(model, seen, token):
            yield Pin(token, token + 1, model.wordnet.sense_in(guess.synset), _SHARE_RIGHT)


def _is_word(form: str) -> bytes:
    is_word = form.isalpha() and form.isascii() and len(form) >= _LEAST_LETTERS and form not in FUNCTION_WORDS
    return np.int32(is_word).tobytes()
