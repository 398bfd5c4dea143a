"""A text as passages: the encoder's windows of whole sentences, each with its vector in MiniLM's space."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from semgraph.senses.neural.contexts import WINDOW
from semgraph.senses.neural.pieces import to_pieces
from semgraph.text.chunks import OPAQUE
from semgraph.text.tokens import Tokens, cut_at_sentences, tokenize
from semgraph.vectors.encoder import Encoder


@dataclass(frozen=True, eq=False)
class Passages:
    """Parallel rows. Together the passages hold all of their text but the spaces between them."""

    spans: list[tuple[int, int]]
    vectors: np.ndarray  # of unit length, shape (passages, 384)

    @classmethod
    def of(cls, text: str, tokens: Tokens, firsts: Sequence[int], vectors: np.ndarray) -> "Passages":
        """`firsts` has the first token of each passage."""
        return cls(spans_from(text, tokens, firsts), vectors)


def encode_passages(text: str, encoder: Encoder) -> Passages:
    """The passages of a text in any language, for when no tagger has read its windows. A blank text has none."""
    spans, windows = cut_passages(text, encoder)
    return Passages(spans, np.array([encoder.pool(window[None])[0] for window in windows]))


def cut_passages(text: str, encoder: Encoder) -> tuple[list[tuple[int, int]], list[np.ndarray]]:
    """The span and the word pieces of each passage. The encoder does not run."""
    tokens = tokenize(text)
    if not len(tokens):
        return ([_trimmed(text, 0, len(text))], [_pieces(text, encoder)]) if text.strip() else ([], [])
    pieces = to_pieces(tokens, encoder)
    cuts = cut_at_sentences(tokens.opens_sentence, pieces.bounds, WINDOW)
    windows = [pieces.ids[start:end] for start, end in pairwise(pieces.bounds[cuts].tolist())]
    return spans_from(text, tokens, cuts[:-1]), windows


def encode_passage(text: str, encoder: Encoder) -> np.ndarray:
    """The vector of a passage that has been cut already."""
    tokens = tokenize(text)
    return encoder.pool((to_pieces(tokens, encoder).ids[:WINDOW] if len(tokens) else _pieces(text, encoder))[None])[0]


def _pieces(text: str, encoder: Encoder) -> np.ndarray:
    return np.array(encoder.word_pieces(text)[:WINDOW], int)


def spans_from(text: str, tokens: Tokens, firsts: Sequence[int]) -> list[tuple[int, int]]:
    """The text cut before each of these tokens, of which the first is 0."""
    # The token of a piece of code is narrower than the code, so the cut is made at its neighbour.
    cuts = [int(tokens.starts[at] if tokens.form(at - 1) == OPAQUE else tokens.ends[at - 1]) for at in firsts[1:]]
    return [_trimmed(text, start, end) for start, end in pairwise([0, *cuts, len(text)])]


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())
