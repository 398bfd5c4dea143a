"""A text's names as parallel arrays."""

from dataclasses import dataclass, fields, replace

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

    def __len__(self) -> int:
        return len(self.starts)

    def followed_by(self, other: "Names", first_token: int) -> "Names":
        """These names and then those of a later part of the text, which begins at that token."""
        other = replace(other, firsts=other.firsts + first_token, referents=other.referents + len(self))
        return Names(*(np.append(getattr(self, each.name), getattr(other, each.name)) for each in fields(self)))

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
