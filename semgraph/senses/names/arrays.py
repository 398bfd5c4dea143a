"""A text's names as parallel arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import accumulate

import numpy as np

from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.pins import Pin
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet

NO_SYNSET = -1


@dataclass(frozen=True, eq=False)
class Names:
    """A row for each use of a name, in the text's order. They do not overlap.

    Attributes:
        starts: Where each starts in the text.
        ends: Where each ends.
        firsts: Its first token.
        classes: Its `NameClass`.
        synsets: WordNet's own entry for it, or else what it is a kind of, or else NO_SYNSET.
        referents: The row of its fullest form in this text: for `Brown`, that of `Gordon Brown`.
    """

    starts: np.ndarray
    ends: np.ndarray
    firsts: np.ndarray
    classes: np.ndarray
    synsets: np.ndarray
    referents: np.ndarray

    @classmethod
    def none(cls) -> "Names":
        return cls(*(np.empty(0, np.int64) for _ in fields(cls)))

    @classmethod
    def join(cls, parts: Sequence["Names"], first_tokens: Sequence[int]) -> "Names":
        """The names of a text's sections, each of which begins at one of these tokens."""
        placed = [
            replace(part, firsts=part.firsts + first, referents=part.referents + rows)
            for part, first, rows in zip(parts, first_tokens, accumulate(map(len, parts), initial=0), strict=False)
        ]
        return cls(*(np.concatenate([getattr(part, each.name) for part in placed]) for each in fields(cls)))

    def part(self, rows: slice, first_token: int) -> "Names":
        """These rows, which are the names of a text that begins at this token."""
        firsts, referents = self.firsts[rows] - first_token, self.referents[rows] - rows.start
        return Names(self.starts[rows], self.ends[rows], firsts, self.classes[rows], self.synsets[rows], referents)

    def __len__(self) -> int:
        return len(self.starts)

    def corrected(self, pins: list[Pin], tokens: Tokens, wordnet: WordNet) -> "Names":
        """The same, but a name that a pin covers exactly has the pin's synset."""
        if not pins:
            return self
        pinned = {
            (pin.first, tokens.ends[pin.end - 1]): wordnet.sense_synset[pin.sense]
            for pin in pins
            if pin.sense != NO_SENSE
        }
        synsets = list(map(pinned.get, zip(self.firsts, self.ends, strict=True), self.synsets))
        return replace(self, synsets=np.array(synsets, np.int64))
