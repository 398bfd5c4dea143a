"""Tokens as the networks read them: word pieces, marked with their case, in windows of whole sentences."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from semgraph.text.chunks import Case
from semgraph.text.tokens import Tokens
from semgraph.text.vocabulary import RowsOf
from semgraph.vectors.encoder import UNKNOWN, Encoder

SHAPES = 2 * len(Case)  # a token's case, and whether it opens a sentence
_MOST_PIECES = 16  # for one token; only gibberish has more


@dataclass(frozen=True)
class Pieces:
    """Token `i` has the pieces from `bounds[i]` up to `bounds[i + 1]`."""

    ids: np.ndarray
    shapes: np.ndarray
    bounds: np.ndarray


def to_pieces(tokens: Tokens, encoder: Encoder) -> Pieces:
    (ids,), bounds = tokens.look_up(_splitter(encoder), 1)
    return Pieces(ids, (tokens.cases + len(Case) * tokens.opens_sentence).repeat(bounds[1:] - bounds[:-1]), bounds)


@cache
def _splitter(encoder: Encoder) -> RowsOf:
    return lambda form: np.array(encoder.word_pieces(form)[:_MOST_PIECES] or [UNKNOWN], np.int32).tobytes()
