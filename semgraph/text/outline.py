"""Where a text's sentences, words and denials lie. All is by offset, so it serves any span, however that was found."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# Positions are stored, and compared with those of later searches. So they do not depend on the tokeniser.
_WORD = re.compile(r"[^\W_]+(?:(?:['’]|[\u0300-\u036f\u00ad]+|(?<=\d)[.,:](?=\d))[^\W_]+)*")

Offsets = Sequence[int] | np.ndarray


@dataclass(frozen=True, eq=False)
class Outline:
    """A text's sentences, and the words that it denies.

    Attributes:
        sentence_starts: Where each sentence starts.
        denials: The start and the end of each run of denied words, one after the other.
    """

    sentence_starts: Offsets = ()
    denials: Offsets = ()

    def sentences(self, offsets: Offsets) -> np.ndarray:
        """The sentence at each offset, counted from 0."""
        return _numbers(self.sentence_starts, offsets)

    def negated(self, starts: Offsets) -> np.ndarray:
        """Whether each span is denied, which goes by its first word."""
        return np.searchsorted(self.denials, starts, "right") % 2 == 1


def word_starts(text: str) -> np.ndarray:
    """A word is a run of letters and digits. `didn't` and `1,200` are one word each, and `well-known` is two."""
    return np.fromiter(map(re.Match.start, _WORD.finditer(text)), np.int64)


def positions(words: np.ndarray, offsets: Offsets) -> np.ndarray:
    """The word at each offset, counted from 0. `words` are the text's `word_starts`."""
    return _numbers(words, offsets)


def _numbers(starts: Offsets, offsets: Offsets) -> np.ndarray:
    return np.maximum(np.searchsorted(starts, offsets, "right") - 1, 0)
