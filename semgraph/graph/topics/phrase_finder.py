"""Find all of a taxonomy's names in a text in one pass, by walking a trie of their words.

A name is a noun phrase, so it is inflected for number only: *Trains* finds *train*, and not *training*. Letter case,
accents, hyphens and possessives make no difference, except to an acronym that could be a word. A short form that a text
defines, as in *cystic fibrosis (CF)*, means there what the text says.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from semgraph.loaders.taxonomies.definitions import Definition
from semgraph.text.chunks import fold
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.wordnet import WordNet

Span = tuple[int, int]

_WORD = re.compile(r"([^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*(?:[+#]+(?![^\W_]))?|&)((?:['’][sS]\b)?)")
_JOINT = re.compile(r"['’]?(?:[ \t\u00a0]*\r?\n?[ \t]*|[ \t]?[-‐‑–/_][ \t]?|\.)")  # what may part a name's words
_SHORT_FORM = re.compile(r"(?<=\w) ?\( ?([A-Za-z][\w-]{1,9}) ?[),;]")
_PLURAL = re.compile(r"(?<=[a-z]{2}[^aeiou])ies$|(?:(?<=ss|ch|sh)|(?<=[xz]))es$|(?<=\w{2}[^siu])s$")
_LONG_ACRONYM = 5  # letters, from which even one that WordNet lacks is found in lower case too


class Occurrence(NamedTuple):
    start: int
    end: int
    topic: str
    why: str


class _Name(NamedTuple):
    phrase: str
    topic: str
    joints: list[str]  # what it has between its words
    spelling: re.Pattern[str] | None  # what a match must look like, if its words do not settle it
    is_acronym: bool


@dataclass
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    names: list[_Name] = field(default_factory=list)


class _Singulars(dict[str, str]):
    """For a word as it is written, its singular in lower case."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet

    def __missing__(self, written: str) -> str:
        word = "and" if written == "&" else fold(written)
        if word != written:
            singular = self[word] if fold(word) == word else word
        elif word in FUNCTION_WORDS or len(word) < 3 or word.endswith("ss"):
            singular = word
        elif bases := self.wordnet.base_forms(word, "n"):
            singular = next((base for base in bases if base != word and len(base) > 2), bases[0])
        else:
            singular = _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)
        self[written] = singular
        return singular


class PhraseFinder:
    def __init__(self, topics: Iterable[Definition], wordnet: WordNet) -> None:
        self._wordnet, self._singulars, self._root = wordnet, _Singulars(wordnet), _Node()
        self._words: dict[str, set[str]] = {}  # of each topic's names, apart from acronyms
        for topic in topics:
            for phrase in topic.phrases:
                self._add(phrase, topic.name)

    def __bool__(self) -> bool:
        return bool(self._root.following)

    def find(self, text: str) -> list[Occurrence]:
        """Every name in the text, also one inside another, in order and once for each topic."""
        found = list(self._written_out(text))
        for short_form, (start, end) in _short_forms(text).items():
            uses = {use.span() for use in re.finditer(rf"(?<![^\W_]){re.escape(short_form)}s?(?![^\W_])", text)}
            meant = {each.topic for each in found if start <= each.start and each.end == end}
            words = set(map(self._singulars.__getitem__, _WORD.split(text[start:end])[1::3])) - FUNCTION_WORDS
            found = [each for each in found if each[:2] not in uses or self._could_stand_for(each.topic, words)]
            why = f'the text uses "{short_form}" for "{text[start:end]}"'
            found += [Occurrence(*use, topic, why) for use in uses for topic in meant]
        return sorted({each[:3]: each for each in reversed(found)}.values())

    def _could_stand_for(self, topic: str, words: set[str]) -> bool:
        """Whether a topic's acronym may be short for these words. If it has no other name, there is no telling."""
        return topic not in self._words or not self._words[topic].isdisjoint(words)

    def _written_out(self, text: str) -> Iterator[Occurrence]:
        pieces = _WORD.split(text)  # what is before a word, the word, its possessive, and so on
        keys = list(map(self._singulars.__getitem__, pieces[1::3]))
        firsts, start, counted = self._root.following, 0, 0
        for first in [at for at, key in enumerate(keys) if key in firsts]:
            node, last = firsts.get(keys[first]), first
            while node:
                for name in node.names:
                    start += sum(map(len, pieces[counted : 3 * first + 1]))
                    counted = 3 * first + 1
                    written = "".join(pieces[counted : 3 * last + 2])
                    if _fits(name, written, pieces, first, last):
                        kind = "the name" if fold(written) == fold(name.phrase) else "a form of the name"
                        yield Occurrence(start, start + len(written), name.topic, f'it is {kind} "{name.phrase}"')
                last += 1
                node = node.following.get(keys[last]) if last < len(keys) else None

    def _add(self, phrase: str, topic: str) -> None:
        pieces = _WORD.split(phrase)
        if not (words := pieces[1::3]):
            return
        node = self._root
        for word in words:
            node = node.following.setdefault(self._singulars[word], _Node())
        joints = [joint.strip() for joint in pieces[3:-1:3]]
        is_acronym = len(words) == 1 and sum(map(str.isupper, words[0])) > 1
        if not is_acronym:
            self._words.setdefault(topic, set()).update(map(self._singulars.__getitem__, words))
        node.names.append(_Name(phrase, topic, joints, self._spelling(words, is_acronym), is_acronym))

    def _spelling(self, words: list[str], is_acronym: bool) -> re.Pattern[str] | None:
        word = fold(words[0])
        if all(fold(each) in FUNCTION_WORDS or len(each) == 1 for each in words):
            return re.compile(r"\W+".join(map(re.escape, words)))
        if is_acronym:
            is_safe = len(word) >= (3 if self._wordnet.senses_of_word(word) else _LONG_ACRONYM)
            could_be_word = not is_safe or self._is_common_word(word)
            return re.compile(f"{re.escape(words[0])}s?", 0 if could_be_word else re.IGNORECASE)
        if len(words) == 1 and self._singulars[word] != word and self._is_noun_of_its_own(word):
            return re.compile(re.escape(words[0]), re.IGNORECASE)
        return None

    def _is_common_word(self, word: str) -> bool:
        wordnet = self._wordnet
        synsets = wordnet.sense_synset[wordnet.senses_of_word(word)].tolist()
        forms = {word, *(base for base, _ in wordnet.bases(word))}
        return any(not forms.isdisjoint(wordnet.lemmas[synset].split()) for synset in synsets)

    def _is_noun_of_its_own(self, plural: str) -> bool:
        """Such as *shingles* and *physics*, whose singulars mean something else."""
        wordnet = self._wordnet
        synsets = wordnet.sense_synset[wordnet.senses_of_word(plural)].tolist()
        own = [lemmas for synset in synsets if plural in (lemmas := wordnet.lemmas[synset].lower().split())]
        return bool(own) and not any(self._singulars[plural] in lemmas for lemmas in own)


def outermost(spans: Iterable[Span]) -> list[Span]:
    """The spans that lie inside no other, in order."""
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or end > kept[-1][1]:
            kept.append((start, end))
    return kept


def _fits(name: _Name, written: str, pieces: list[str], first: int, last: int) -> bool:
    if name.spelling and not name.spelling.fullmatch(written):
        return False
    if name.is_acronym and name.spelling and not name.spelling.flags & re.IGNORECASE:
        neighbours = pieces[max(1, 3 * first - 5) : 3 * last + 8 : 3]
        if len(neighbours) > 2 and all(map(str.isupper, neighbours)):
            return False  # all the words are in capitals here
    joints = pieces[3 * first + 3 : 3 * last + 1 : 3]
    return all(_JOINT.fullmatch(joint) or joint.strip() == own for joint, own in zip(joints, name.joints, strict=True))


def _short_forms(text: str) -> dict[str, Span]:
    """The abbreviations that a text defines in brackets, each with the span of what it stands for.

    After Schwartz and Hearst: its letters are among those of the few words before it, and its first starts one.
    """
    defined: dict[str, Span] = {}
    for found in _SHORT_FORM.finditer(text):
        short_form, end = found[1], found.start()
        letters = [letter for letter in short_form.lower() if letter.isalnum()]
        if short_form in defined or sum(map(str.isupper, short_form)) < 2:
            continue
        before = list(_WORD.finditer(text, max(0, end - 30 * len(letters)), end))[-len(letters) - 2 :]
        for at in reversed(range(len(before))):
            long_form = text[before[at].start() : end].lower()
            remaining = iter(long_form)
            in_order = long_form[0] == letters[0] and all(letter in remaining for letter in letters)
            if in_order or sorted(word[0][0].lower() for word in before[at:]) == sorted(letters):
                defined[short_form] = (before[at].start(), end)
                break
    return defined
