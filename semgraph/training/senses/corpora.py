"""The text that the models learn from, in one form whatever its source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from semgraph.evaluation.entities import SPAN_LABELS
from semgraph.loaders.all_words import Text, Word
from semgraph.loaders.documents import read_documents
from semgraph.loaders.spans import SpannedText
from semgraph.records import Record
from semgraph.senses.names.classes import NameClass, instances, synset_classes
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import tokenize
from semgraph.wordnet import WordNet

# What is known of a word's place in a name is a set of classes, as bits.
NO_NAME = 1 << NameClass.NONE
ANY_CLASS = (1 << len(NameClass)) - 1
MISCELLANEOUS = 1 << NameClass.PRODUCT | 1 << NameClass.WORK | 1 << NameClass.OTHER
NO_KIND = -1

_SEMCOR_CLASSES = {
    "person": 1 << NameClass.PERSON,
    "group": 1 << NameClass.ORGANISATION,
    "location": 1 << NameClass.PLACE,
    "other": MISCELLANEOUS,
}
_AUXILIARIES = "be", "have", "do"
_PARAGRAPH_BREAK = re.compile(r"\n[\s>|:]*\n|\n {4,}")
_QUOTING = re.compile(r"^[ >|:]+", re.MULTILINE)
_DEFINITION_WORD = re.compile(r"\w+(?:[-.]\w+)*|'s|\S")
_HYPERNYM_STEPS = 3


class Labelled(NamedTuple):
    """A word, phrase or name, with all that is known of it."""

    text: str
    senses: tuple[int, ...] = ()  # any one of them is right
    tag: str = ""  # its Penn tag
    classes: int = ANY_CLASS
    kind: int = NO_KIND  # the synset that a name is one of
    is_swapped: bool = False  # it was put here, so how common its senses are says nothing
    is_glued: bool = False  # no space comes before it

    @property
    def is_name(self) -> bool:
        return not self.classes & NO_NAME


Passage = list[list[Labelled]]  # sentences


@dataclass(frozen=True)
class Corpus:
    passages: list[Passage]
    epochs: float
    is_running_text: bool = True  # otherwise each sentence stands alone
    has_prior: bool = True  # senses are as common here as elsewhere; WordNet's examples show each once
    is_counted: bool = False  # WordNet's tag counts were counted on it
    marks_phrases: bool = False
    tags_all_nouns: bool = False


def is_fully_tagged(text: Text) -> bool:
    """Half of SemCor has only its verbs tagged."""
    return any(word.keys and word.pos == "n" for sentence in text for word in sentence)


def read_prose(path: Path) -> Iterator[list[str]]:
    """Each document's paragraphs of prose that no earlier one has. Those whose `split` is not `train` are left out."""
    seen = set()
    for record in read_documents(path):
        if not isinstance(record, Record) or record.meta.get("split", "train") != "train":
            continue
        paragraphs = []
        for paragraph in _PARAGRAPH_BREAK.split(record.text):
            chunks = _QUOTING.sub("", paragraph).split()
            is_prose = sum(chunk.isalpha() and chunk.islower() for chunk in chunks) > 0.55 * len(chunks)
            if is_prose and len(chunks) > 10 and (text := " ".join(chunks)) not in seen:
                seen.add(text)
                paragraphs.append(text)
        if paragraphs:
            yield paragraphs


class Labeller:
    """Turns each kind of source into passages."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.senses_of = cache(wordnet.senses_of_word)
        self._sense_of_key = cache(wordnet.sense_of_key)
        self._synset_of: list[int] = wordnet.sense_synset.tolist()
        self._classes, self._is_instance = synset_classes(wordnet), instances(wordnet)
        self._forms = set(wordnet.forms)
        self.plain = cache(self._plain)
        self._span_labels = {
            label: (1 << name_class, wordnet.find(kind) if kind else NO_KIND)
            for name_class, labels in SPAN_LABELS.items()
            for label, kind in labels.items()
        }

    def semcor(self, text: Text) -> Passage:
        return [[part for word in sentence for part in self._semcor_word(word)] for sentence in text]

    def partly_tagged(self, text: Text) -> Passage:
        """Text in which an untagged word may have any sense, and a hyphen is a word of its own."""
        passage = []
        for sentence in text:
            words = [
                self.tagged(word.text, self._senses(word))
                if word.keys and word.lemma not in _AUXILIARIES  # some sets tag them as main verbs
                else self.plain(word.text)
                for word in sentence
                if word.text.strip()
            ]
            passage.append(
                [
                    word._replace(is_glued=True) if at and "-" in (word.text, words[at - 1].text) else word
                    for at, word in enumerate(words)
                ]
            )
        return passage

    def untagged(self, text: str) -> Passage:
        tokens, last_end = tokenize(text), -1
        passage: Passage = []
        for start, end, opens in zip(tokens.starts.tolist(), tokens.ends.tolist(), tokens.opens_sentence, strict=True):
            if opens:
                passage.append([])
            word = self.plain(text[start:end])
            passage[-1].append(word._replace(is_glued=True) if start == last_end else word)
            last_end = end
        return passage

    def spanned(self, row: SpannedText) -> list[Labelled]:
        """A sentence in which all names are marked. A label that is none of ours may or may not be a name."""
        words, done = [], 0
        for start, end, label in [*row.spans, (len(row.text), len(row.text), "")]:
            words += [self.plain(word)._replace(classes=NO_NAME) for word in row.text[done:start].split()]
            if done <= start < end:
                classes, kind = self._span_labels.get(label, (NO_NAME | MISCELLANEOUS, NO_KIND))
                words.append(Labelled(row.text[start:end], classes=classes, kind=kind))
            done = max(done, end)
        return words

    def examples(self, synsets: Iterable[int]) -> Iterator[list[Labelled]]:
        """WordNet's example sentences, with the word that each illustrates tagged."""
        for synset in synsets:
            for example in self.wordnet.synset(synset).examples:
                words = self._tag_among(example, {synset})
                if any(self._synset_of[sense] == synset for word in words for sense in word.senses):
                    yield words

    def definitions(self, synsets: Iterable[int], random: Random) -> Iterator[list[Labelled]]:
        """A word beside its definition, in which each word with a sense near the defined one is taken to have it."""
        wordnet = self.wordnet
        derived: dict[int, list[int]] = {}
        for source, target in wordnet.sense_synset[wordnet.word_edges[:, ::2]].tolist():
            derived.setdefault(source, []).append(target)
        hypernyms = cache(lambda synset: wordnet.related(synset, ["HYPERNYM", "INSTANCE_HYPERNYM"]))
        for synset in synsets:
            near, generation = {*wordnet.related(synset), *derived.get(synset, ())}, [synset]
            for _ in range(_HYPERNYM_STEPS):
                generation = [parent for child in generation for parent in hypernyms(child)]
                near.update(generation)
            entry = wordnet.synset(synset)
            lemma = random.choice([each for each in entry.lemmas if self._is_ambiguous(each)] or entry.lemmas)
            senses = tuple(sense for sense in wordnet.senses(lemma.lower()) if self._synset_of[sense] == synset)
            head = self.tagged(lemma.replace("_", " "), senses)
            words = self._tag_among(entry.definition.split(";")[0], near)
            if head.is_name or any(word.senses and self._is_ambiguous(word.text) for word in [head, *words]):
                colon, comma, opening, closing = map(self.plain, ":,()")
                yield random.choice([[head, colon, *words], [head, comma, *words], [*words, opening, head, closing]])

    def tagged(self, text: str, senses: tuple[int, ...]) -> Labelled:
        if not senses:
            return self.plain(text)
        synset = self._synset_of[senses[0]]
        if self._is_instance[synset] and self._classes[synset] and not text.islower():
            return Labelled(text, senses, classes=1 << int(self._classes[synset]))
        may_be_name = self.wordnet.sense_is_proper[senses[0]] and self._classes[synset] > NameClass.PERSON
        return Labelled(text, senses, classes=ANY_CLASS if may_be_name else NO_NAME)

    def _plain(self, text: str) -> Labelled:
        """An untagged word. If it is in lower case and has but one sense, that is taken to be right."""
        if not text[0].isalnum() or text.lower() in FUNCTION_WORDS:
            return Labelled(text, classes=ANY_CLASS if text.isupper() and len(text) > 1 else NO_NAME)
        senses = self.senses_of(text)
        if not text.islower() or self.wordnet.sense_is_proper[senses].all():
            return Labelled(text, classes=NO_NAME if text.isdigit() else ANY_CLASS)
        return Labelled(text, tuple(senses) if len(senses) == 1 and len(text) > 3 else (), classes=NO_NAME)

    def _is_ambiguous(self, word: str) -> bool:
        return len(self.senses_of(word)) > 1

    def _senses(self, word: Word) -> tuple[int, ...]:
        return tuple(sense for sense in map(self._sense_of_key, word.keys) if sense is not None)

    def _tag_among(self, text: str, synsets: set[int]) -> list[Labelled]:
        """The text's words and phrases, those with a sense among these synsets tagged with it."""
        words, labelled, at = _DEFINITION_WORD.findall(text), [], 0
        while at < len(words):
            for length in (3, 2, 1):
                phrase = " ".join(words[at : at + length])
                # A phrase's first or last word may be inflected, so few runs can be ruled out unseen.
                is_worth_a_look = length == 1 or len(synsets) == 1 or phrase.lower().replace(" ", "_") in self._forms
                if length > 1 and len(synsets) == 1 and "_" not in self.wordnet.lemmas[next(iter(synsets))]:
                    is_worth_a_look = False
                candidates = self.senses_of(phrase) if is_worth_a_look and phrase not in FUNCTION_WORDS else ()
                if senses := tuple(sense for sense in candidates if self._synset_of[sense] in synsets):
                    break
            labelled.append(self.tagged(phrase, senses))
            at += length
        return labelled

    def _semcor_word(self, word: Word) -> list[Labelled]:
        if word.keys:
            return [self.tagged(word.text, self._senses(word))]
        if word.name in _SEMCOR_CLASSES:
            first, _, rest = word.text.partition(" ")
            if rest and word.name == "person" and self._is_title(first):
                return [Labelled(first, classes=NO_NAME), Labelled(rest, classes=_SEMCOR_CLASSES["person"])]
            return [Labelled(word.text, classes=_SEMCOR_CLASSES[word.name])]
        senses = self.plain(word.text).senses if word.tag in ("NN", "NNS") else ()
        return [Labelled(word.text, senses, word.tag, ANY_CLASS if word.tag.startswith("NNP") else NO_NAME)]

    def _is_title(self, word: str) -> bool:
        """SemCor puts `Mr.` and `Mayor` inside a name. The sets of names do not."""
        if word == "Miss" or (word.endswith(".") and word[:-1].isalpha() and len(word) > 2):
            return True
        senses = self.senses_of(word)[:1]
        return any(
            self._classes[self._synset_of[sense]] == NameClass.PERSON and not self._is_instance[self._synset_of[sense]]
            for sense in senses
        )
