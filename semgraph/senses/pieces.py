"""Tokens as the networks read them: word pieces, marked with their case, in windows of whole sentences."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from semgraph.senses.tokens import Case, Tokens
from semgraph.vectors.minilm import UNKNOWN, word_pieces

SHAPES = 2 * len(Case)  # a token's case, and whether it opens a sentence
_MOST_PIECES = 16  # for one token; only gibberish has more


@dataclass(frozen=True)
class Pieces:
    """Token `i` has the pieces from `bounds[i]` up to `bounds[i + 1]`."""

    ids: np.ndarray
    shapes: np.ndarray
    bounds: np.ndarray


def to_pieces(tokens: Tokens) -> Pieces:
    packed = list(map(_pieces_of, tokens.forms))
    bounds = np.cumsum([0, *map(len, packed)]) // np.int32().itemsize
    shapes = np.repeat(tokens.cases + len(Case) * tokens.opens_sentence, np.diff(bounds))
    return Pieces(np.frombuffer(b"".join(packed), np.int32), shapes, bounds)


@lru_cache(1 << 16)
def _pieces_of(form: str) -> bytes:
    return np.array(word_pieces(form)[:_MOST_PIECES] or [UNKNOWN], np.int32).tobytes()
