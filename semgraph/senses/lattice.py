"""A text's candidates before they have costs: spans of tokens, each with its senses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from semgraph.senses.lexicon import CANDIDATE_BYTES, Candidates, Lexicon
from semgraph.senses.phrases import phrases_of
from semgraph.text.tokens import Tokens


@dataclass(frozen=True)
class Lattice:
    """Span `i` covers tokens `firsts[i]` up to `ends[i]`, and owns nodes `bounds[i]` up to `bounds[i + 1]`."""

    firsts: np.ndarray
    ends: np.ndarray
    bounds: np.ndarray
    senses: np.ndarray  # per node: a sense, or NO_SENSE
    kinds: np.ndarray  # per node

    @classmethod
    def of(cls, spans: Sequence[tuple[int, int, Candidates]]) -> "Lattice":
        """From each span's first token, end and candidates."""
        firsts, ends, candidates = zip(*spans, strict=True) if spans else ((), (), ())
        senses, kinds = np.frombuffer(b"".join(candidates), np.int32).reshape(-1, 2).T.copy()
        bounds = np.array([0, *accumulate(map(len, candidates))]) // CANDIDATE_BYTES
        return cls(np.array(firsts, np.int64), np.array(ends, np.int64), bounds, senses, kinds)

    def __len__(self) -> int:
        return len(self.firsts)

    @cached_property
    def spans(self) -> np.ndarray:
        """Each node's span."""
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))


def full_lattice(tokens: Tokens, lexicon: Lexicon) -> Lattice:
    """A span for every token, in order, then one for every possible phrase. Each span's last node is "no sense"."""
    (senses, kinds), bounds = tokens.look_up(lexicon.word, 2)
    firsts, found = np.arange(len(tokens) + 1), phrases_of(lexicon).find(tokens)
    if not found:
        return Lattice(firsts[:-1], firsts[1:], bounds, senses, kinds)
    phrases = Lattice.of(found)
    return Lattice(
        np.concatenate([firsts[:-1], phrases.firsts]),
        np.concatenate([firsts[1:], phrases.ends]),
        np.concatenate([bounds, bounds[-1] + phrases.bounds[1:]]),
        np.concatenate([senses, phrases.senses]),
        np.concatenate([kinds, phrases.kinds]),
    )


def content_lattice(tokens: Tokens, lexicon: Lexicon) -> Lattice:
    """The dissertation's lattice: a span for each word that WordNet knows and that is no stop word."""
    (senses, kinds), bounds = tokens.look_up(lexicon.content_word, 2)
    (firsts,) = (bounds[1:] > bounds[:-1]).nonzero()
    return Lattice(firsts, firsts + 1, np.concatenate([bounds[firsts], bounds[-1:]]), senses, kinds)
