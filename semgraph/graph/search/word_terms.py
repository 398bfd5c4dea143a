"""Terms that are words, and mean their topic in the collection."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from semgraph.graph.search.matching import Corpus, ResolvedTerm, density
from semgraph.graph.search.meanings import find_word
from semgraph.graph.search.synset_terms import explain_name, explain_path, path_up
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.text_terms import Occurrences, count_matches, phrase_pattern
from semgraph.graph.search.widening import Relation, Widening, widen
from semgraph.graph.search.word_index import NO_SYNSET, DocumentKey, Use, Uses, WordIndex
from semgraph.results import Match, Term, TermPart, WordSense
from semgraph.results.hits import PartRelation
from semgraph.text.chunks import fold
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import names_a_synset

_RELATION_NAMES: dict[int, PartRelation] = {
    Relation.WORD: "word",
    Relation.PHRASE: "phrase",
    Relation.SYNONYM: "synonym",
    Relation.FORM: "form",
    Relation.KIND: "kind",
    Relation.KIND_OF_FORM: "related",
    Relation.RELATED: "related",
}
_WEIGHTS = np.array([1, 1, 1, 0.7, 0.7, 0.4, 0.4])  # of a match in a document's score, by relation


def resolve_word(
    corpus: Corpus, given: str, word: str, taken_out: Sequence[str], senses: list[WordSense], pinned: int = 0
) -> ResolvedTerm:
    """`senses` are all that the word could mean. If a correction settles it, only the first `pinned` of them count."""
    index, resources, wordnet = corpus.index, corpus.connection.resources, corpus.connection.wordnet
    typed = _spelled(word)
    rows = [row for sense in senses[: pinned or None] if (row := wordnet.sense_of_key(sense.key)) is not None]
    pattern = phrase_pattern(typed, wordnet) if re.search("[ -]", typed) else None
    written_out = _written_out(corpus, typed, pattern) if pattern else {}
    thresholds = index.in_thousandths(corpus.thresholds)
    widening = widen(index, typed, rows, thresholds, resources, also_in=list(written_out))

    counted, other_meaning = widening.counted, widening.other_meaning
    if corpus.min_confidence is not None:
        counted = counted[counted.confidences >= thresholds[counted.documents]]
    widened = _WidenedWord(index, wordnet, word, widening, counted, list(taken_out), pattern)
    if widened.is_out(typed) or corpus.min_confidence is not None:
        written_out = {}
    is_new = ~index.mask_of(counted.documents[widening.relations[counted.entries] <= Relation.PHRASE])
    is_new[other_meaning] = False
    written_out = {row: found for row, found in written_out.items() if is_new[row]}

    weights, denied = widened.weights()
    for row, found in written_out.items():
        weights[row] += found.matches
        denied[row] += found.denied
    hits = np.flatnonzero(weights)
    scores = (density(weights[hits], index.sizes[hits]) + widening.likeness[hits].clip(0, 1)) / 2
    is_allowed = np.ones(len(index), bool) if corpus.allowed is None else index.mask_of(index.rows_of(corpus.allowed))
    parts = partial(widened.parts, is_allowed, written_out)
    term = Term(
        given,
        wordnet.names[widening.synsets[0]],
        senses,
        kind="word",
        documents=int(is_allowed[hits].sum()),
        parts=parts(None),
        other_meaning=int((is_allowed & (weights == 0))[other_meaning].sum()),
    )
    by_key, denying = dict(zip(index.keys_of(hits), scores.round(5).tolist(), strict=True)), np.flatnonzero(denied)
    shares = dict(zip(index.keys_of(denying), (denied[denying] / weights[denying]).tolist(), strict=True))
    return ResolvedTerm(
        term, by_key, widened.locate, widening.direction, shares, partial(widened.checksums, hits), parts
    )


def _spelled(word: str) -> str:
    return " ".join(fold(word).replace("_", " ").split())


def _written_out(corpus: Corpus, phrase: str, pattern: re.Pattern[str]) -> dict[int, Occurrences]:
    """By row of the index, how often a text has the phrase, which the tagger may have read as separate words."""
    index = corpus.index
    has_all = np.ones(len(index), bool)
    for word in set(re.split("[ -]+", phrase)) - FUNCTION_WORDS:
        if len(word) > 1 and word.isalpha():
            is_word, is_phrase = find_word(index, word, corpus.connection.wordnet)
            has_all &= index.mask_of(index.uses_of(is_word | is_phrase).documents)
    rows = dict(zip(index.keys_of(np.flatnonzero(has_all)), np.flatnonzero(has_all).tolist(), strict=True))
    texts = corpus.connection.stream("search/texts_of", keys=[list(key) for key in rows])
    return {rows[key]: found for key, found in count_matches(texts, pattern).items()}


@dataclass(frozen=True, eq=False)
class _WidenedWord:
    """A widened word, less the parts that the user took out."""

    index: WordIndex
    wordnet: WordNet
    word: str
    widening: Widening
    counted: Uses  # whether or not they are taken out
    taken_out: list[str]
    pattern: re.Pattern[str] | None  # for a phrase

    def is_out(self, word: str) -> bool:
        return any(word in words for words in self._words_out.values())

    def weights(self) -> tuple[np.ndarray, np.ndarray]:
        """Per document, the weight of its matches, and of those that it denies."""
        index, uses = self.index, self._kept
        relations = self.widening.relations[uses.entries]
        sureness = np.where(relations <= Relation.PHRASE, 1, uses.confidences / 1000)
        weights, denied = np.zeros((2, len(index)))
        np.add.at(weights, uses.documents, _WEIGHTS[relations] * sureness)
        np.add.at(denied, uses.documents, _WEIGHTS[relations] * sureness * uses.negated)
        return weights, denied

    def checksums(self, rows: np.ndarray) -> dict[DocumentKey, int]:
        """For some documents, a checksum of the uses that match."""
        index, uses = self.index, self._kept
        entries, places = np.unique(uses.entries, return_inverse=True)
        spellings = (f"{index.words[index.entry_words[entry]]} {index.entry_synsets[entry]}" for entry in entries)
        codes = np.array([zlib.crc32(spelling.encode()) for spelling in spellings], np.int64)
        sums = np.zeros(len(index), np.int64)
        np.add.at(sums, uses.documents, codes[places] + uses.confidences)
        return dict(zip(index.keys_of(rows), sums[rows].tolist(), strict=True))

    def parts(
        self, is_allowed: np.ndarray, written_out: dict[int, Occurrences], negated: bool | None
    ) -> list[TermPart]:
        """A part for each word, the closest relations first and then the commonest.

        Unless `negated` is None, a document counts only for the words that it denies, or only for the others.
        """
        index, relations, uses = self.index, self.widening.relations, self.counted
        is_counted = np.ones(len(uses.entries), bool)
        if negated is not None:
            is_counted = (uses.negated == negated) & (self._is_kept | self._is_entry_out[uses.entries])
            written_out = {
                row: each for row, each in written_out.items() if each.denied != (0 if negated else each.matches)
            }
        kept: dict[str, set[int]] = {_spelled(self.word): set(written_out)} if written_out else {}
        taken_out: dict[str, set[int]] = {}
        closest: dict[str, int] = {}
        entries, pairs = np.unique(uses.entries), np.unique((uses.entries << 32 | uses.documents)[is_counted])
        firsts = pairs.searchsorted(entries << 32)
        for entry, rows in zip(entries.tolist(), np.split(pairs & 0xFFFFFFFF, firsts[1:]), strict=False):
            word = index.words[index.entry_words[entry]]
            (taken_out if self._is_entry_out[entry] else kept).setdefault(word, set()).update(rows.tolist())
            closest[word] = min(closest.get(word, Relation.NONE), relations[entry])
        allowed = {word: [row for row in rows if is_allowed[row]] for word, rows in (taken_out | kept).items()}
        holders = np.bincount([row for word in kept for row in allowed[word]], minlength=len(index))
        parts = [
            TermPart(
                word,
                _RELATION_NAMES[closest.get(word, Relation.WORD)],
                documents=len(rows),
                only=int((holders[rows] == (1 if word in kept else 0)).sum()),
                on=word in kept,
                switched=self._switched(word, word in kept),
            )
            for word, rows in allowed.items()
            if rows or word not in kept  # so that it can be put back under any filter
        ]
        order = list(_RELATION_NAMES.values())
        return sorted(parts, key=lambda part: (order.index(part.relation), -part.documents, part.word))

    def locate(self, document: TaggedText) -> Iterator[Match]:
        index, row = self.index, self.index.row_of(document.key)
        uses = self._kept[self._kept.documents == row]
        kept = {
            (index.words[index.entry_words[entry]], index.entry_synsets[entry], confidence, negated): entry
            for entry, confidence, negated in zip(
                uses.entries,
                uses.confidences.tolist(),
                uses.negated.tolist(),
                strict=True,
            )
        }
        matches = [
            self._match(document, use, Relation(self.widening.relations[entry]))
            for use in document.uses_of(set(index.entry_synsets[uses.entries].tolist()))
            if (entry := kept.get((use.word, use.synset, round(1000 * use.confidence), use.negated))) is not None
        ]
        if self.pattern and not self.is_out(_spelled(self.word)):
            for start, end in map(re.Match.span, self.pattern.finditer(document.text)):
                if not any(match.start <= start and end <= match.end for match in matches):
                    matches = [match for match in matches if match.end <= start or end <= match.start]
                    found = document.match(start, end, f'it is the phrase "{self.word}"')
                    matches.append(replace(found, relation="word"))
        return iter(matches)

    def _match(self, document: TaggedText, use: Use, relation: Relation) -> Match:
        wordnet, synsets = self.wordnet, self.widening.synsets
        path = [] if use.synset == NO_SYNSET else [use.synset]
        if relation == Relation.WORD:
            why = f'it is the {"phrase" if self.pattern else "word"} "{self.word}"'
            if _spelled(document.text[use.start : use.end]) != _spelled(self.word):
                why = f'it is a form of "{self.word}"'
        elif relation == Relation.PHRASE:
            why = f'"{use.word}" has "{self.word}" in it'
        elif relation in (Relation.RELATED, Relation.KIND_OF_FORM):
            why = f'"{use.word}" is close in meaning to "{self.word}", and the text reads like others on that subject'
        elif use.is_name and relation == Relation.KIND:
            path = path_up(use.synset, synsets, wordnet)
            why = explain_name(document.text[use.start : use.end], path, self.word, wordnet)
        else:
            is_form = relation == Relation.FORM
            path = path if is_form else path_up(use.synset, synsets, wordnet)
            why = explain_path(use.word, path, None if is_form else path[-1], self.word, wordnet)
        match = document.match(use.start, use.end, why, [wordnet.names[step] for step in path], use.confidence)
        return replace(match, relation=_RELATION_NAMES[relation])

    def _switched(self, word: str, is_on: bool) -> str:
        """The term with a word taken out, or put back."""
        if is_on:
            return " -".join([self.word, *self.taken_out, word])
        has_word = self.index.entries_of(word)
        kept = [name for name in self.taken_out if not (self._entries_out[name] & has_word).any()]
        return " -".join([self.word, *kept])

    @cached_property
    def _words_out(self) -> dict[str, list[str]]:
        """For each word that is taken out: itself if it was taken in so, or else what it is an inflection of."""
        index, entries = self.index, self.counted.entries
        spellings = {name: _spelled(name) for name in self.taken_out if not names_a_synset(name)}
        return {
            name: [word] if index.entries_of(word)[entries].any() else [base for base, _ in self.wordnet.bases(word)]
            for name, word in spellings.items()
        }

    @cached_property
    def _entries_out(self) -> dict[str, np.ndarray]:
        """For each thing that is taken out, a mask of its entries. A synset takes its kinds with it."""
        index, wordnet = self.index, self.wordnet
        masks = {name: index.entries_of(*words) for name, words in self._words_out.items()}
        for name in filter(names_a_synset, self.taken_out):
            masks[name] = np.isin(index.entry_synsets, wordnet.hyponym_closure(wordnet.find(name)))
        return masks

    @cached_property
    def _is_entry_out(self) -> np.ndarray:
        return np.any([np.zeros(len(self.index.entry_words), bool), *self._entries_out.values()], axis=0)

    @cached_property
    def _kept(self) -> Uses:
        return self.counted[self._is_kept]

    @cached_property
    def _is_kept(self) -> np.ndarray:
        """A merely related word never contradicts the closer ones: a cough does not affirm a fever that is denied."""
        uses, is_in = self.counted, ~self._is_entry_out[self.counted.entries]
        documents, negated = uses.documents, uses.negated.astype(int)
        is_close = is_in & (self.widening.relations[uses.entries] <= Relation.KIND)
        has_close = np.zeros((len(self.index), 2), bool)  # affirmed, and denied
        has_close[documents[is_close], negated[is_close]] = True
        return is_in & (has_close[documents, negated] | ~has_close[documents, 1 - negated])
