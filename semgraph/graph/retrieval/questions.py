"""A question as its words, its vector and its senses, and what a passage has of each."""

import re
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from Stemmer import Stemmer

from semgraph._util.parallel import in_background
from semgraph.chains.topicality import topicality_of
from semgraph.errors import UsageError
from semgraph.graph.annotators import annotator_for, check_sense_vectors
from semgraph.graph.collections import Collection
from semgraph.graph.connection import Connection
from semgraph.loaders.documents.values import normalised, valid_unicode
from semgraph.pipeline.annotator import Annotator
from semgraph.records import lemma_of
from semgraph.text.chunks import fold
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.vectors.encoder import Encoder
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

LONGEST_QUESTION = 20_000  # characters

_LUCENE_SYNTAX = re.compile(r"""[-+&|!(){}\[\]^"~*?:\\/<>=@]""")
_MARKS_AROUND = ".,;'‘’“”«»…"
_TERM = re.compile(r"[a-z0-9]{1,200}|.")  # Lucene makes no more terms of a word than this does
_MOST_TERMS = 400  # it takes 1,024 clauses, and a document has two fields
_WORD = re.compile(r"\w+(?:[.,]\d+)*")
_MOST_STEPS = 2  # from a passage's sense up to the question's
_SHARED_LETTERS = 2  # that two words with one stem begin with

_annotators: WeakKeyDictionary[Connection, dict[str, Annotator]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Concept:
    word: str  # as the question has it
    lemma: str
    weight: float


@dataclass(frozen=True)
class SenseMatch:
    concept: Concept
    word: str  # as the passage has it
    lemma: str
    steps: int  # up to the concept; 0 for the concept itself


@dataclass(frozen=True, eq=False)
class Question:
    words: list[str]  # in lower case, with no character that means anything to Lucene
    vector: list[float]
    concepts: Future[dict[int, Concept]]  # by synset; their weights add up to 1
    wordnet: WordNet

    @cached_property
    def _stems_and_beginnings(self) -> tuple[set[str], set[str]]:
        asked = [word for typed in self.words for word in _WORD.findall(typed) if word not in FUNCTION_WORDS]
        return set(map(stem_of, asked)), {fold(word)[:_SHARED_LETTERS] for word in asked}

    def words_in(self, text: str) -> list[str]:
        """The text's words that share a stem with the question's, the first spelling of each."""
        stems, beginnings = self._stems_and_beginnings
        found: dict[str, str] = {}
        for word in _WORD.findall(text):
            if fold(word[:_SHARED_LETTERS]) in beginnings and (stem := stem_of(word.lower())) in stems:
                found.setdefault(stem, word)
        return list(found.values())

    def senses_in(self, words_by_key: Mapping[str, str]) -> list[SenseMatch]:
        """For each of the question's concepts, the nearest of these senses that is it, or a kind of it."""
        concepts = self.concepts.result()
        links = sorted(
            (steps, key, synset)
            for key in words_by_key
            for synset, steps in _hypernyms(key, self.wordnet)
            if synset in concepts
        )
        nearest: dict[int, SenseMatch] = {}
        for steps, key, synset in links:
            nearest.setdefault(synset, SenseMatch(concepts[synset], words_by_key[key], lemma_of(key), steps))
        return list(nearest.values())


def checked_question(text: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise UsageError('The question is empty, or is not text. Ask one such as "What do otters eat?"')
    if len(text) > LONGEST_QUESTION:
        raise UsageError(
            f"A question may have {LONGEST_QUESTION:,} characters, and this has {len(text):,}. Shorten it, or use "
            "`semgraph similar` to find the documents that are like a long text."
        )
    return normalised(valid_unicode(text))


def read_question(connection: Connection, collection: Collection | None, text: str, vector: np.ndarray) -> Question:
    """Its senses are chosen as the collection's were. No ranking needs them, so that goes on while the server ranks."""
    check_sense_vectors(connection)
    concepts = in_background(lambda: _concepts(_annotator(connection, collection), text))
    return Question(search_words(text), vector.tolist(), concepts, connection.wordnet)


def _concepts(annotator: Annotator, text: str) -> dict[int, Concept]:
    wordnet, found = annotator.wordnet, annotator.analyse(text)
    weights = found.confidences * topicality_of(wordnet).weights[found.synsets]
    columns = found.synsets, found.senses, found.starts, found.ends, weights
    concepts = {
        synset: Concept(text[start:end], lemma_of(wordnet.keys[sense]), weight)
        for synset, sense, start, end, weight in zip(*(column.tolist() for column in columns), strict=True)
        if weight > 0
    }
    total = sum(concept.weight for concept in concepts.values())
    return {synset: replace(concept, weight=concept.weight / total) for synset, concept in concepts.items()}


def embed(text: str, encoder: Encoder) -> np.ndarray:
    """The unit vector of a text's opening, in the passages' space."""
    vocabulary = in_background(lambda: encoder.word_pieces)  # it loads outside Python's lock, while the session opens
    encoder.run([])
    vocabulary.result()
    return encoder.embed_text(valid_unicode(text[:LONGEST_QUESTION]))


def search_words(text: str) -> list[str]:
    """The words for a full-text index, which joined by spaces are a Lucene query with no operator in it.

    Function words count only where there are no others.
    """
    words = [word for typed in _LUCENE_SYNTAX.sub(" ", text.lower()).split() if (word := typed.strip(_MARKS_AROUND))]
    words = list(dict.fromkeys([word for word in words if word not in FUNCTION_WORDS] or words))
    kept, room = [], _MOST_TERMS
    for word in words:
        if terms := _TERM.findall(word)[:room]:
            kept.append("".join(terms))
            room -= len(terms)
    return kept


def _annotator(connection: Connection, collection: Collection | None) -> Annotator:
    """A client keeps it, since making one takes longer than a question does."""
    kept, settings = _annotators.setdefault(connection, {}), repr(collection and collection.settings)
    if settings not in kept:
        kept[settings] = annotator_for(connection, collection)
    return kept[settings]


@lru_cache(50_000)
def stem_of(word: str) -> str:
    """Porter's, as the index has it, but without accents. A stemmer has state, so threads cannot share one."""
    return Stemmer("porter").stemWord(fold(word))


@lru_cache(50_000)
def _hypernyms(sense_key: str, wordnet: WordNet) -> list[tuple[int, int]]:
    """A sense's synset and those just above it, each with the steps to it."""
    level = [wordnet.find(sense_key)]
    found = [(level[0], 0)]
    for steps in range(1, _MOST_STEPS + 1):
        level = [above for synset in level for above in wordnet.related(synset, UPWARD)]
        found += [(synset, steps) for synset in level]
    return found
