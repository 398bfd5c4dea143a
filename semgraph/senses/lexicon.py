"""The senses that a word or a run of words could have."""

import re
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

from semgraph.text.function_words import NEVER_TAGGED, STOP_WORDS
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.new_words import new_words_of

NO_SENSE = -1

# A candidate's kind is its part of speech (0 to 3) plus these flags, or one of the two kinds of "no sense".
INFLECTED, PROPER, PHRASE = 4, 8, 16
UNTAGGED, NOT_A_PHRASE = 32, 33
KINDS = 34
NEW = 64  # a further flag, which the networks do not see: the word is from the list of those that WordNet lacks

Candidates = bytes  # int32 rows of (sense, kind)
CANDIDATE_BYTES = 8

_CACHED_WORDS = 1 << 14
# `un` turns the meaning round, and `pre` and `mis` are often put before nouns, as in `preterm`.
_PREFIXED = re.compile("(?:under|over|re|(?:pre|mis)(?=.*(?:ed|ing)$))([a-z]{4,})")
_CLITICS = {"'s": "is", "'re": "are", "'m": "am"}


class Lexicon:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet, self.new_words = wordnet, new_words_of(wordnet)
        # One item at a time, a memory view is several times quicker than an array.
        self._synset_of = wordnet.sense_synset.data
        self._kind_of = (wordnet.pos[wordnet.sense_synset] + PROPER * wordnet.sense_is_proper).data
        self.bases = lru_cache(_CACHED_WORDS)(wordnet.bases)

    def word(self, form: str) -> Candidates:
        """A token's senses in WordNet's order, after any that it has as a new word, and then "no sense"."""
        if form in NEVER_TAGGED:
            return self.pack([], refusal=UNTAGGED)
        new = [(word.sense, NEW if word.form == form else NEW + INFLECTED) for word in self.new_words.of_form(form)]
        senses = new + self._senses(_CLITICS.get(form, form).replace(" ", "_"))
        return self.pack(senses or self._stem_senses(form), refusal=UNTAGGED)

    def content_word(self, form: str) -> Candidates:
        """A token's senses as the dissertation has them: none for a stop word or a number, and no "no sense"."""
        return self.pack([] if form in STOP_WORDS or not form[0].isalpha() else self._senses(form))

    def pack(self, senses: list[tuple[int, int]], refusal: int | None = None) -> Candidates:
        """Candidates from pairs of a sense and its flags, one for each synset."""
        rows: dict[int, tuple[int, int]] = {}
        for sense, flags in senses:
            rows.setdefault(self._synset_of[sense], (sense, self._kind_of[sense] + flags))
        tail = () if refusal is None else (NO_SENSE, refusal)
        return array("i", chain(*rows.values(), tail)).tobytes()

    def _senses(self, form: str) -> list[tuple[int, int]]:
        if form.endswith(".") and not self.wordnet.senses(form):
            form = form[:-1] if len(form) > 2 else ""  # Prof. is a word, but an initial is not
        senses = [
            (sense, INFLECTED if pos else 0)
            for base, pos in [*self.bases(form), *((base, "r") for base in self.wordnet.inflection_of(form, "r"))]
            if pos in ("", "v") or form not in STOP_WORDS  # `was` is no plural of `WA`
            for sense in self.wordnet.senses(base)
            if pos in ("", self._pos_of(sense))
        ]
        return sorted(senses, key=lambda pair: self._kind_of[pair[0]] % len(PARTS_OF_SPEECH))

    def _stem_senses(self, form: str) -> list[tuple[int, int]]:
        """To undercook is to cook, and to rebook is to book. The stem must be a verb that WordNet has seen in use."""
        if not (prefixed := _PREFIXED.fullmatch(form)):
            return []
        senses = [(sense, flags) for sense, flags in self._senses(prefixed[1]) if self._pos_of(sense) == "v"]
        return senses if any(self.wordnet.sense_count[sense] for sense, _ in senses) else []

    def _pos_of(self, sense: int) -> str:
        return PARTS_OF_SPEECH[self._kind_of[sense] % len(PARTS_OF_SPEECH)]

    def phrase(self, spelled: Sequence[tuple[int, str, int]]) -> Candidates:
        """From the senses that a run of words spells, each with what it is inflected as, and NEW or 0."""
        senses = [
            (sense, flag + (PHRASE + INFLECTED if inflected_as else PHRASE))
            for pos in PARTS_OF_SPEECH
            for sense, inflected_as, flag in spelled
            if self._pos_of(sense) == pos and inflected_as in ("", pos)
        ]
        return self.pack(senses, refusal=NOT_A_PHRASE) if senses else b""


@cache
def lexicon_of(wordnet: WordNet) -> Lexicon:
    return Lexicon(wordnet)
