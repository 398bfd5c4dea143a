"""The senses that a word or a run of words could have."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import numpy as np

from semgraph.cache import derived_arrays
from semgraph.senses.function_words import NEVER_TAGGED, STOP_WORDS
from semgraph.senses.tokens import HYPHEN, Tokens, tokenize
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet, load_wordnet
from semgraph.wordnet.packing import pack_lines, unpack_lines

NO_SENSE = -1

# A candidate's kind is its part of speech (0 to 3) plus these flags, or one of the two kinds of "no sense".
INFLECTED, PROPER, PHRASE = 4, 8, 16
UNTAGGED, NOT_A_PHRASE = 32, 33
KINDS = 34

Candidates = bytes  # int32 rows of (sense, kind). Bytes join much faster than small arrays.
CANDIDATE_BYTES = 8
Trie = dict[str, Any]  # the next word's trie; under "", the senses of the phrase that ends here

_CACHED_WORDS = 1 << 16
_CLITICS = {"'s": "is", "'re": "are", "'m": "am"}


class Lexicon:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        index = derived_arrays("phrases-1", lambda: _index_phrases(wordnet))
        self._phrase_words, self._phrase_senses = unpack_lines(index["words"]), index["senses"]
        # One item at a time, a memory view is several times quicker than an array.
        self._synset_of = wordnet.sense_synset.data
        self._kind_of = (wordnet.pos[wordnet.sense_synset] + PROPER * wordnet.sense_is_proper).data
        self.word = lru_cache(_CACHED_WORDS)(self._word)
        self.content_word = lru_cache(_CACHED_WORDS)(self._content_word)
        self.bases = lru_cache(_CACHED_WORDS)(self._bases)
        self._openings = lru_cache(_CACHED_WORDS)(self._find_openings)
        self._phrase = lru_cache(_CACHED_WORDS)(self._phrase_candidates)

    def _word(self, form: str) -> Candidates:
        """A token's senses in WordNet's order, then "no sense"."""
        senses = [] if form in NEVER_TAGGED else self._senses(_CLITICS.get(form, form))
        return self.pack(senses, refusal=UNTAGGED)

    def _content_word(self, form: str) -> Candidates:
        """A token's senses as the dissertation has them: none for a stop word or a number, and no "no sense"."""
        return self.pack([] if form in STOP_WORDS or not form[0].isalpha() else self._senses(form))

    def phrases(self, tokens: Tokens) -> Iterator[tuple[int, int, Candidates]]:
        """Each run of tokens within a sentence that could be a WordNet entry: its first token, its end, its senses."""
        forms, opens = [*tokens.forms, HYPHEN, HYPHEN], [*tokens.opens_sentence.tolist(), True, True]
        for first, paths in enumerate(map(self._openings, tokens.forms)):
            at = first + 1
            while paths:
                at += forms[at] == HYPHEN
                if opens[at]:
                    break
                longer = []
                for base, pos in self.bases(forms[at]):
                    for trie, inflected_as in paths:
                        if base in trie and not (pos and inflected_as):
                            longer.append((trie[base], pos or inflected_as))
                paths = longer
                at += 1
                if paths and (ends := tuple((trie[""], pos) for trie, pos in paths if "" in trie)):
                    candidates = self._phrase(ends)
                    if candidates:
                        yield first, at, candidates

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
            (sense, INFLECTED * bool(pos))
            for base, pos in [*self.bases(form), *((base, "r") for base in self.wordnet.inflection_of(form, "r"))]
            if pos in ("", "v") or form not in STOP_WORDS  # `was` is no plural of `WA`
            for sense in self.wordnet.senses(base)
            if pos in ("", self._pos_of(sense))
        ]
        return sorted(senses, key=lambda pair: self._kind_of[pair[0]] % len(PARTS_OF_SPEECH))

    def _pos_of(self, sense: int) -> str:
        return PARTS_OF_SPEECH[self._kind_of[sense] % len(PARTS_OF_SPEECH)]

    def _bases(self, form: str) -> list[tuple[str, str]]:
        """The form itself with no part of speech, then each word that it is an inflection of."""
        return [(form, ""), *((base, pos) for pos in "nva" for base in self.wordnet.inflection_of(form, pos))]

    def _find_openings(self, form: str) -> list[tuple[Trie, str]]:
        openings = []
        for base, pos in self.bases(form):
            trie: Trie = {}
            low, high = (bisect_left(self._phrase_words, base + mark) for mark in " !")
            for words, sense in zip(self._phrase_words[low:high], self._phrase_senses[low:high].tolist(), strict=True):
                node = trie
                for word in words.split()[1:]:
                    node = node.setdefault(word, {})
                node[""] = (*node.get("", ()), sense)
            if trie:
                openings.append((trie, pos))
        return openings

    def _phrase_candidates(self, ends: tuple[tuple[tuple[int, ...], str], ...]) -> Candidates:
        senses = [
            (sense, PHRASE + INFLECTED * bool(inflected_as))
            for pos in PARTS_OF_SPEECH
            for senses, inflected_as in ends
            for sense in senses
            if self._pos_of(sense) == pos and inflected_as in ("", pos)
        ]
        return self.pack(senses, refusal=NOT_A_PHRASE) if senses else b""


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(load_wordnet())


def phrase_words(text: str) -> list[str]:
    """The forms by which a phrase is matched. Hyphens and spaces are alike."""
    return [form for form in tokenize(text.replace("_", " ")).forms if form != HYPHEN]


def _index_phrases(wordnet: WordNet) -> dict[str, np.ndarray]:
    entries = []
    for form in wordnet.forms:
        if not form.isalnum() and len(words := phrase_words(form.title() if "._" in form else form)) > 1:
            entries += [(" ".join(words), sense) for sense in wordnet.senses(form)]
    entries.sort()
    return {"words": pack_lines(words for words, _ in entries), "senses": np.array([sense for _, sense in entries])}
