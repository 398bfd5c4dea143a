"""Find all of a taxonomy's names in a text in one pass, by walking a trie of their words.

A name is a noun phrase, so it is inflected for number only: *Trains* finds *train*, and not *training*. Letter case,
accents, hyphens, possessives, British spelling and Roman numerals make no difference, except to an acronym that could
be a word. A name may be turned round, as in *history of art*, and an eponym may stand for it. A short form that a text
defines, as in *cystic fibrosis (CF)*, means there what the text says.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from semgraph.loaders.taxonomies.definitions import Definition
from semgraph.text.abbreviations import short_forms
from semgraph.text.chunks import fold
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.wordnet import WordNet

Span = tuple[int, int]

_WORD = re.compile(r"([^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*(?:[+#]+(?![^\W_]))?|&)((?:['’][sS]\b)?)")
_JOINT = re.compile(r"['’]?(?:[ \t\u00a0]*+\r?\n?[ \t]*|[ \t]?[-‐‑–/_][ \t]?|\.)")  # what may part a name's words
_PREPOSITION = re.compile(r" (?:against|for|from|in|of|on|to|with) ")  # a risk of flooding is no flooding
_PLURAL = re.compile(r"(?<=[a-z]{2}[^aeiou])ies$|(?:(?<=ss|ch|sh)|(?<=[xz]))es$|(?<=\w{2}[^siu])s$")
# The letter that American spelling drops or changes: haemoglobin, tumour, organise.
_BRITISH = re.compile(r"[ao](?=e[^\W\ds])|(?<=\w{3}o)u(?=r)|(?<=\w{3}[iy])s(?=ation|e$|er$|ed$|ing$)")
_NUMERALS = {"ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}  # I, V and X are letters
# Names that can be put the other way round: cost of living; Anemia, Hemolytic.
_TURNED = re.compile(r"([^\W\d_]+) of (?:the )?([a-z][a-z -]+)|([^,&]+), ([^,&]+)")
# Joined surnames and one more word: von Hippel-Lindau disease.
_EPONYM = re.compile(r"((?:(?:v[ao]n|de[lnr]?) )*[A-Z]\w+(?:[-–][A-Z]\w+)+)(?:['’]s)? [a-z]+")
# What a long form may have after a name: nothing, or type 2.
_SUBTYPE = re.compile(r",? ?(?:type )?(?:\d+[A-Za-z]?|[IVX]+[A-D]?)?")
_NEXT_WORD = re.compile(r"(?:['’]s)?[\s-]+([^\W\d_]+)")
_REACH = 80  # characters on each side of a short form in which the rest of a name may lie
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
    is_eponym: bool  # the name without its last word


@dataclass
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    names: list[_Name] = field(default_factory=list)


class _Keys(dict[str, str]):
    """For a word as it is written, its singular in lower case and in American spelling."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet

    def __missing__(self, written: str) -> str:
        word = "and" if written == "&" else fold(written)
        if word != written:
            self[written] = self[word] if fold(word) == word else word
        else:
            self[written] = _NUMERALS.get(word) or self._american(self.singular(word))
        return self[written]

    def singular(self, word: str) -> str:
        if word in FUNCTION_WORDS or len(word) < 3 or word.endswith("ss"):
            return word
        if bases := self.wordnet.base_forms(word, "n"):
            return next((base for base in bases if base != word and len(base) > 2), bases[0])
        return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)

    def _american(self, word: str) -> str:
        """Where WordNet knows both spellings, they must share a sense: a *poet* is no *pet*."""
        if (other := _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", word)) == word:
            return word
        ours, theirs = (set(self.wordnet.sense_synset[self.wordnet.senses(each)].tolist()) for each in (word, other))
        return other if ours & theirs or (not ours and len(word) > 7) else word


class PhraseFinder:
    def __init__(self, topics: Iterable[Definition], wordnet: WordNet) -> None:
        self._wordnet, self._keys, self._root = wordnet, _Keys(wordnet), _Node()
        self._words: dict[str, set[str]] = {}  # of each topic's names, apart from acronyms
        self._inner_words: set[str] = set()  # those after which a name goes on
        for topic in topics:
            for phrase in topic.phrases:
                self._add(phrase, phrase, topic.name)
                if (turned := _TURNED.fullmatch(phrase)) and " and " not in phrase:
                    self._add(f"{turned[2] or turned[4]} {turned[1] or turned[3]}", phrase, topic.name)
                if (eponym := _EPONYM.fullmatch(phrase)) and self._is_eponym(eponym[1]):
                    self._add(eponym[1], phrase, topic.name, is_eponym=True)

    def __bool__(self) -> bool:
        return bool(self._root.following)

    def find(self, text: str) -> list[Occurrence]:
        """Every name in the text, also one inside another, in order and once for each topic."""
        found = self._written_out(text)
        for short_form, (start, end) in short_forms(text).items():
            uses = {use.span() for use in re.finditer(rf"(?<![^\W_]){re.escape(short_form)}s?(?![^\W_])", text)}
            meant = {
                each.topic
                for each in found
                if start < each.end <= end
                and _SUBTYPE.fullmatch(text, each.end, end)
                and not _PREPOSITION.search(text, start, each.start)
            }
            words = set(map(self._keys.__getitem__, _WORD.split(text[start:end])[1::3])) - FUNCTION_WORDS
            found = [each for each in found if each[:2] not in uses or self._could_stand_for(each.topic, words)]
            why = f'the text uses "{short_form}" for "{text[start:end]}"'
            found += [Occurrence(*use, topic, why) for use in uses for topic in meant]
            for use in uses if self._is_part_of_a_name(text[start:end]) else ():
                found += self._through(text, use, (start, end), why)
        return sorted({each[:3]: each for each in reversed(found)}.values())

    def _is_part_of_a_name(self, long_form: str) -> bool:
        return self._keys[_WORD.split(long_form)[-3]] in self._inner_words

    def _through(self, text: str, use: Span, long_form: Span, why: str) -> Iterator[Occurrence]:
        """The names that go on after a short form, as in *HR monitor*, or after the brackets that define it."""
        start, end = use
        if 0 < start - long_form[1] <= len(" ( ") and text[end : end + 1] == ")":
            start, end = long_form[0], end + 1
        before, spelled_out = text[max(0, start - _REACH) : start], text[slice(*long_form)]
        middle = len(before) + len(spelled_out)
        for each in self._written_out(before + spelled_out + text[end : end + _REACH]):
            if each.start < middle < each.end:
                first = start - max(0, len(before) - each.start)
                yield Occurrence(first, end + each.end - middle, each.topic, f"{each.why}, as {why}")

    def _could_stand_for(self, topic: str, words: set[str]) -> bool:
        """Whether a topic's acronym may be short for these words. If it has no other name, there is no telling."""
        return topic not in self._words or not self._words[topic].isdisjoint(words)

    def _written_out(self, text: str) -> list[Occurrence]:
        """An eponym before another word may name something else, unless the text has the whole name too."""
        found, doubtful = list[Occurrence](), list[Occurrence]()
        for start, end, name in self._places(text):
            kind = "the name" if fold(text[start:end]) == fold(name.phrase) else "a form of the name"
            occurrence = Occurrence(start, end, name.topic, f'it is {kind} "{name.phrase}"')
            following = _NEXT_WORD.match(text, end) if name.is_eponym else None
            (doubtful if following and fold(following[1]) not in FUNCTION_WORDS else found).append(occurrence)
        starts, topics = {(each.start, each.topic) for each in found}, {each.topic for each in found}
        return found + [each for each in doubtful if each.topic in topics and (each.start, each.topic) not in starts]

    def _places(self, text: str) -> Iterator[tuple[int, int, _Name]]:
        pieces = _WORD.split(text)  # what is before a word, the word, its possessive, and so on
        keys = list(map(self._keys.__getitem__, pieces[1::3]))
        firsts, start, counted = self._root.following, 0, 0
        for first in [at for at, key in enumerate(keys) if key in firsts]:
            node, last, head = firsts.get(keys[first]), first, _head_before(keys, first)
            while node:
                turned = node.following.get(keys[head]) if head is not None else None
                if node.names or turned:
                    start += sum(map(len, pieces[counted : 3 * first + 1]))
                    counted = 3 * first + 1
                    written = "".join(pieces[counted : 3 * last + 2])
                    for name in node.names:
                        if _fits(name, written, pieces, first, last):
                            yield start, start + len(written), name
                    if turned and head is not None:
                        opening = "".join(pieces[3 * head + 1 : counted])
                        if (parts := _TURNED.fullmatch(opening + written)) and parts[1]:
                            yield from ((start - len(opening), start + len(written), name) for name in turned.names)
                last += 1
                node = node.following.get(keys[last]) if last < len(keys) else None

    def _add(self, form: str, phrase: str, topic: str, is_eponym: bool = False) -> None:
        """`form` is the phrase itself, or another way to put it."""
        pieces = _WORD.split(form)
        if not (words := pieces[1::3]):
            return
        node = self._root
        for word in words:
            node = node.following.setdefault(self._keys[word], _Node())
        joints = [joint.strip() for joint in pieces[3:-1:3]]
        is_acronym = len(words) == 1 and sum(map(str.isupper, words[0])) > 1
        if not is_acronym:
            self._words.setdefault(topic, set()).update(map(self._keys.__getitem__, words))
        self._inner_words.update(map(self._keys.__getitem__, words[:-1]))
        node.names.append(_Name(phrase, topic, joints, self._spelling(words, is_acronym), is_acronym, is_eponym))

    def _is_eponym(self, names: str) -> bool:
        """Surnames that stand together for little else, unlike *Anglo-Saxon* or *Real-Time*."""
        return not self._wordnet.knows(fold(names)) and not all(
            map(self._is_common_word, _WORD.split(fold(names))[1::3])
        )

    def _spelling(self, words: list[str], is_acronym: bool) -> re.Pattern[str] | None:
        word = fold(words[0])
        if all(fold(each) in FUNCTION_WORDS or len(each) == 1 for each in words):
            return re.compile(r"\W+".join(map(re.escape, words)))
        if is_acronym:
            is_safe = len(word) >= (3 if self._wordnet.senses_of_word(word) else _LONG_ACRONYM)
            could_be_word = not is_safe or self._is_common_word(word)
            return re.compile(f"{re.escape(words[0])}s?", 0 if could_be_word else re.IGNORECASE)
        if len(words) == 1 and self._keys.singular(word) != word and self._is_noun_of_its_own(word):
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
        return bool(own) and not any(self._keys.singular(plural) in lemmas for lemmas in own)


def outermost(spans: Iterable[Span]) -> list[Span]:
    """The spans that lie inside no other, in order."""
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or end > kept[-1][1]:
            kept.append((start, end))
    return kept


def _head_before(keys: list[str], at: int) -> int | None:
    """The place of *history* in *history of (the) art*, given that of *art*."""
    of = at - 2 if at and keys[at - 1] == "the" else at - 1
    return of - 1 if of > 0 and keys[of] == "of" else None


def _fits(name: _Name, written: str, pieces: list[str], first: int, last: int) -> bool:
    if name.spelling and not name.spelling.fullmatch(written):
        return False
    if name.is_acronym and name.spelling and not name.spelling.flags & re.IGNORECASE:
        neighbours = pieces[max(1, 3 * first - 5) : 3 * last + 8 : 3]
        if len(neighbours) > 2 and all(map(str.isupper, neighbours)):
            return False  # all the words are in capitals here
    joints = pieces[3 * first + 3 : 3 * last + 1 : 3]
    return all(_JOINT.fullmatch(joint) or joint.strip() == own for joint, own in zip(joints, name.joints, strict=True))
