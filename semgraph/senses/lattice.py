"""The sense graph of a text, as arrays: spans of tokens, each with its candidate senses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semgraph.senses.lexicon import CANDIDATE_BYTES, Candidates, Lexicon
from semgraph.senses.tokens import Tokens


@dataclass(frozen=True)
class Lattice:
    """Span `i` covers tokens `firsts[i]` up to `ends[i]`, and owns nodes `bounds[i]` up to `bounds[i + 1]`."""

    firsts: np.ndarray
    ends: np.ndarray
    bounds: np.ndarray
    senses: np.ndarray  # per node: a sense, or NO_SENSE
    kinds: np.ndarray  # per node

    @classmethod
    def of(
        cls, firsts: Sequence[int] | np.ndarray, ends: Sequence[int] | np.ndarray, candidates: Sequence[Candidates]
    ) -> "Lattice":
        senses, kinds = np.frombuffer(b"".join(candidates), np.int32).reshape(-1, 2).T.copy()
        bounds = np.cumsum([0, *map(len, candidates)]) // CANDIDATE_BYTES
        return cls(np.array(firsts, np.int64), np.array(ends, np.int64), bounds, senses, kinds)

    def __len__(self) -> int:
        return len(self.firsts)

    @property
    def spans(self) -> np.ndarray:
        """Each node's span."""
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))


def full_lattice(tokens: Tokens, lexicon: Lexicon) -> Lattice:
    """A span for every token, in order, then one for every possible phrase. Each span's last node is "no sense"."""
    phrases = list(lexicon.phrases(tokens))
    return Lattice.of(
        [*range(len(tokens)), *(first for first, _, _ in phrases)],
        [*range(1, len(tokens) + 1), *(end for _, end, _ in phrases)],
        [*map(lexicon.word, tokens.forms), *(candidates for _, _, candidates in phrases)],
    )


def content_lattice(tokens: Tokens, lexicon: Lexicon) -> Lattice:
    """The dissertation's lattice: a span for each word that WordNet knows and that is no stop word."""
    candidates = list(map(lexicon.content_word, tokens.forms))
    firsts = np.flatnonzero(list(map(bool, candidates)))
    return Lattice.of(firsts, firsts + 1, list(filter(None, candidates)))
