"""Tokens as people type them, to tokens as a dictionary spells them. Their places in the text stay."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import accumulate, islice

import numpy as np

from semgraph._util.jit import kernel
from semgraph.text.abbreviations import definitions
from semgraph.text.chunks import HYPHEN, OPAQUE, Case
from semgraph.text.function_words import FUNCTION_WORDS, word_set
from semgraph.text.shorthand import MULTIPLES, PLACEHOLDERS, SHORTHAND, UNITS
from semgraph.text.spelling import speller_of
from semgraph.text.tokens import Edit, Token, Tokens
from semgraph.vectors.resources import Resources

_QUANTITY = re.compile(r"(\d+)([a-zμ]{1,5})")
_NUMBER = re.compile(r"\d[\d.,]*")
_CLOCK = re.compile(r"(?:[01]?\d|2[0-4])(?:[.:]?[0-5]\d)?")
_TIMES = {"am": "a.m.", "pm": "p.m."}
_CURRENCIES = frozenset("$£€¥")
_NO_UNIT = re.compile("[2-6]g|[0-9]*(?:[GH]|[nμµm]M)|kb|Mb")  # a network, a seat, a concentration, a length of DNA
_YEAR = re.compile(r"(?:19|20)(?!00)\d\d")
_NAMES_IF_CAPITALISED = word_set("cal cl ft gal gm hr mi min ms sec")  # Ms Smith, 120 MS patients
_SHORT_NAME = re.compile(r"(?=.*[AEIOUYaeiouy])[A-Z][a-z]{1,2}")  # Wen, Ty, Vid
_HASHTAG_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_PREFIXES = word_set("anti bi co de ex inter intra mid multi neo non pre pro re semi sub tri un")
_DETERMINERS = word_set("a an the my our your his her their some")
_PERSONAL = word_set("i me my us you your u ur please pls plz thanks send sent") | {OPAQUE}
_LEAST_COSINE = 0.4  # of a word nearby to WordNet's own reading of a short form, for that to stand
_NEARBY = 12  # tokens
_OPENING_MARGIN = 1.0  # a capitalised word that opens a sentence may be a name
_MOST_REPEATS = 2  # of a misspelling in one text


class _Role(IntEnum):
    """What a form may need."""

    NONE = 0
    UNKNOWN = 1
    SHORTHAND = 2
    UNIT = 3
    QUANTITY = 4
    HYPHEN = 5
    SLASH = 6
    HASH = 7
    DETERMINER = 8
    FOOD = 9


class Normaliser:
    def __init__(self, resources: Resources) -> None:
        self.resources, self.wordnet = resources, resources.wordnet
        self.speller = speller_of(self.wordnet)
        self.compound = lru_cache(1 << 14)(self._compound)
        self.is_food = lru_cache(1 << 14)(self._is_food)

    def normalise(self, text: str, tokens: Tokens, kept: Iterable[int] = ()) -> Tokens:
        """The tokens at the places in `kept` stay as they are."""
        if 0 < len(tokens) <= 3 and "".join(tokens.forms).strip(".!-()") in PLACEHOLDERS:
            return tokens.edited([tokens.joined(0, len(tokens), OPAQUE, Case.LOWER)])
        (roles,), _ = tokens.look_up(self._role, 1)
        suspects = _suspects(roles, tokens.starts, tokens.ends, tokens.cases, tokens.opens_sentence)
        typed = _TypedText(self, text, tokens)
        edits = list(typed.abbreviations()) if "(" in text or "[" in text else []
        edits += filter(None, (_MENDS[role](typed, at) for at, role in suspects))
        taken, chosen = set(kept), []
        for edit in edits:
            if taken.isdisjoint(places := range(edit.first, edit.end)):
                taken.update(places)
                chosen.append(edit)
        return tokens.edited(sorted(chosen))

    def _role(self, form: str) -> bytes:
        if form in UNITS or form in _TIMES or form in MULTIPLES:
            role = _Role.UNIT
        elif form in SHORTHAND:
            role = _Role.SHORTHAND
        elif form.isalpha():
            is_known = form in FUNCTION_WORDS or not form.isascii() or self.speller.has_senses(form)
            role = _Role.DETERMINER if form in _DETERMINERS else _Role.NONE if is_known else _Role.UNKNOWN
        elif form[0].isdigit():
            role = _Role.QUANTITY if _QUANTITY.fullmatch(form) else _Role.NONE
        else:
            role = {HYPHEN: _Role.HYPHEN, "/": _Role.SLASH, "#": _Role.HASH}.get(form, _Role.NONE)
        return array("i", [role]).tobytes()

    def _compound(self, first: str, second: str) -> str | None:
        """The one form for two words with a hyphen. A prefix with its hyphen alone means that the rest stands apart."""
        wordnet, hyphenated, solid = self.wordnet, f"{first}-{second}", first + second
        if not solid.isalpha() or min(len(first), len(second)) < 2:
            return None
        is_solid = first not in ("re", "in", "be", "to") and self.speller.has_senses(solid)  # re-sign is not resign
        if not is_solid and first not in _PREFIXES:
            return None
        if self._opens_phrase(f"{hyphenated}_") or self._opens_phrase(f"{hyphenated}-"):
            return None
        if self.speller.has_senses(hyphenated):
            return hyphenated if first in _PREFIXES or not wordnet.knows(hyphenated) else None
        if wordnet.knows(f"{first}_{second}"):
            return None
        return solid if is_solid else hyphenated if first == "non" else f"{first}-"

    def _opens_phrase(self, start: str) -> bool:
        at = bisect_left(self.wordnet.forms, start)
        return any(form.startswith(start) for form in self.wordnet.forms[at : at + 1])

    def _is_food(self, form: str) -> bool:
        """Menus and reviews capitalise dishes."""
        wordnet = self.wordnet
        senses = [sense for base in wordnet.base_forms(form, "n")[:1] for sense in wordnet.senses(base, "n")]
        lexnames = [wordnet.lexnames[wordnet.lexname[wordnet.sense_synset[sense]]] for sense in senses]
        return "noun.food" in lexnames and lexnames[0] in ("noun.food", "noun.animal", "noun.plant")


@cache
def normaliser_of(resources: Resources) -> Normaliser:
    return Normaliser(resources)


class _TypedText:
    """One text. Each public method gives the edit for a token of one role, if it needs one."""

    def __init__(self, normaliser: Normaliser, text: str, tokens: Tokens) -> None:
        self._normaliser, self._text, self._tokens = normaliser, text, tokens

    def abbreviations(self) -> Iterator[Edit]:
        tokens = self._tokens
        found = definitions(self._text, tokens, self._normaliser.wordnet)
        defined = {short: (form, case) for short, form, case in found}
        if defined:
            words = [tokens.vocabulary[short.lower()] for short in defined]
            for at in np.flatnonzero(np.isin(tokens.words, words)).tolist():
                if (spelling := self._spelling(at)) in defined:
                    yield tokens.joined(at, at + 1, *defined[spelling])

    def unknown(self, at: int) -> Edit | None:
        tokens, spelling = self._tokens, self._spelling(at)
        form, is_capitalised = tokens.form(at), spelling.istitle()
        words = self._normaliser.speller.correct(form, _OPENING_MARGIN if is_capitalised else 0.0)
        if not words or not (spelling.islower() or spelling.isupper() or tokens.opens_sentence[at]):
            return None
        if self._touches(at, HYPHEN) or (is_capitalised and self._spelling(at + 1).istitle()):
            return None
        if words == (f"{form}g",) and tokens.cases[at] != Case.UNKNOWN and not self._is_personal(at):
            return None  # in chat, `waitin` has lost a letter; in a paper, `survivin` is a protein
        if self._uses[tokens.words[at]] > _MOST_REPEATS or tokens.words[at] in self._names:
            return None
        if spelling.isupper() and len(form) < 6:  # an acronym
            return None
        return self._split(at, words, map(len, words), tokens.cases[at])

    def shorthand(self, at: int) -> Edit | None:
        tokens, spelling = self._tokens, self._spelling(at)
        form, long = tokens.form(at), SHORTHAND.get(tokens.form(at))
        if long is None or self._touches(at, HYPHEN, "/", "&", "(", "=", "'", "."[: len(form) == 1]):
            return None
        has_capitals = tokens.cases[at] > Case.LOWER and not (spelling.istitle() and tokens.opens_sentence[at])
        is_letter = len(form) == 1 and form != "u"
        if (has_capitals and is_letter) or ((has_capitals or is_letter) and not self._is_personal(at)):
            return None
        if (long.isalpha() and self._is_short_name(at)) or self._keeps_own_sense(at, long):
            return None
        words = long.split()
        return self._split(at, words, [len(words[0]), len(form)][: len(words)], min(tokens.cases[at], Case.LOWER))

    def unit(self, at: int) -> Edit | None:
        tokens = self._tokens
        number, form = self._form(at - 1), tokens.form(at)
        if tokens.cases[at] > Case.LOWER and (form in _NAMES_IF_CAPITALISED or _YEAR.fullmatch(number)):
            return None
        word = self._unit_after(number, form, at - 1)
        if word is None or self._form(at + 1) == HYPHEN or _NO_UNIT.fullmatch(self._spelling(at)):
            return self.shorthand(at)
        return tokens.joined(at, at + 1, word, min(tokens.cases[at], Case.LOWER))

    def quantity(self, at: int) -> Edit | None:
        found = _QUANTITY.fullmatch(self._tokens.form(at))
        if (
            not found
            or _NO_UNIT.fullmatch(self._spelling(at))
            or not (word := self._unit_after(found[1], found[2], at))
        ):
            return None
        return self._split(at, [found[1], word], map(len, found.groups()), min(self._tokens.cases[at], Case.LOWER))

    def hyphen(self, at: int) -> Edit | None:
        tokens = self._tokens
        first, second = tokens.form(at - 1), tokens.form(at + 1)
        if not (form := self._normaliser.compound(first, second)):
            return None
        if form.endswith(HYPHEN) or (first == "non" and HYPHEN in form and tokens.cases[at + 1] > Case.LOWER):
            return tokens.joined(at - 1, at + 1, f"{first}-", tokens.cases[at - 1])
        is_in_code = tokens.cases[at - 1] > Case.CAPITAL or HYPHEN in (self._form(at - 2), self._form(at + 2))
        if is_in_code and first not in _PREFIXES:
            return None
        return tokens.joined(at - 1, at + 2, form, tokens.cases[at - 1])

    def slash(self, at: int) -> Edit | None:
        for end in (at + 2, at + 1):
            long = SHORTHAND.get("".join(map(self._form, range(at - 1, end))))
            is_whole = end == at + 2 or len(self._form(end)) > 1  # w/v is a concentration
            if long and is_whole and end <= len(self._tokens) and self._spelling(at - 1) + "/" != "B/":
                return self._tokens.joined(at - 1, end, long, Case.LOWER)
        return None

    def hashtag(self, at: int) -> Edit | None:
        spelling = self._spelling(at)
        parts = _HASHTAG_PART.findall(spelling) if self._spelling(at - 1) == "#" else []
        if len(parts) > 1 and "_".join(parts) == spelling:
            start = self._tokens.starts[at]
            found = _HASHTAG_PART.finditer(self._text, start, start + len(spelling))
            return Edit(at, at + 1, [Token(part[0].lower(), *part.span(), Case.UNKNOWN) for part in found])
        if "".join(parts) != spelling or self._normaliser.speller.knows(spelling.lower()):
            return None
        segment = self._normaliser.speller.segment
        words = [part.lower() for part in parts] if len(parts) > 1 else segment(spelling.lower())
        return self._split(at, words, map(len, words), Case.UNKNOWN) if len(words) > 1 else None

    def food(self, at: int) -> Edit | None:
        if not self._normaliser.is_food(form := self._tokens.form(at)):
            return None
        if (following := self._form(at + 1)) not in FUNCTION_WORDS and self._normaliser.wordnet.senses(following, "n"):
            return None  # the Apple store
        return self._tokens.joined(at, at + 1, form, Case.LOWER)

    def _unit_after(self, number: str, unit: str, number_at: int) -> str | None:
        if unit in _TIMES:
            return _TIMES[unit] if _CLOCK.fullmatch(number) else None
        if not _NUMBER.fullmatch(number):
            return None
        return (MULTIPLES if self._form(number_at - 1) in _CURRENCIES else UNITS).get(unit)

    def _keeps_own_sense(self, at: int, long: str) -> bool:
        """Whether a word nearby is close to what WordNet takes the short form for, as `insulin` is to DM."""
        wordnet, vectors = self._normaliser.wordnet, self._normaliser.resources.sense_vectors
        form = self._tokens.form(at)
        if not (own := wordnet.senses(form)):
            return False
        words = {word for word in self._nearby(at) if len(word) > 3 and word not in FUNCTION_WORDS} - {form}
        nearby = [wordnet.senses(base, "n")[0] for word in words for base in wordnet.base_forms(word, "n")[:1]]
        context = vectors[wordnet.sense_synset[nearby]]
        for_own, for_long = (
            (context @ vectors[wordnet.sense_synset[senses]].T).max(initial=0)
            for senses in (own, wordnet.senses_of_word(long))
        )
        return bool(for_own > max(for_long, _LEAST_COSINE))

    def _split(self, at: int, words: Iterable[str], lengths: Iterable[int], case: int) -> Edit | None:
        """Each word takes that many of the token's characters, and the last takes the rest."""
        start, end, words = int(self._tokens.starts[at]), int(self._tokens.ends[at]), list(words)
        bounds = [*islice(accumulate(lengths, initial=start), len(words)), end]
        if bounds[-2] >= end:
            return None
        return Edit(at, at + 1, [Token(word, bounds[n], bounds[n + 1], case) for n, word in enumerate(words)])

    def _form(self, at: int) -> str:
        return self._tokens.form(at) if 0 <= at < len(self._tokens) else ""

    def _spelling(self, at: int) -> str:
        return self._text[self._tokens.starts[at] : self._tokens.ends[at]] if 0 <= at < len(self._tokens) else ""

    def _nearby(self, at: int) -> list[str]:
        return [self._form(other) for other in range(at - _NEARBY, at + _NEARBY + 1) if other != at]

    def _is_short_name(self, at: int) -> bool:
        """Where a sentence opens, it takes a second capitalised word to show that."""
        if self._tokens.cases[at] != Case.CAPITAL or not _SHORT_NAME.fullmatch(self._spelling(at)):
            return False
        return not self._tokens.opens_sentence[at] or (self._form(at + 1) != "i" and self._spelling(at + 1).istitle())

    def _is_personal(self, at: int) -> bool:
        """Whether the text there reads like a message, in which shorthand is usual."""
        return not _PERSONAL.isdisjoint(self._nearby(at))

    def _touches(self, at: int, *marks: str) -> bool:
        """Whether one of the marks stands against the token, on either side."""
        start, end = self._tokens.starts[at], self._tokens.ends[at]
        return any(
            mark and mark in (self._text[max(start - 1, 0) : start], self._text[end : end + 1]) for mark in marks
        )

    @cached_property
    def _uses(self) -> Counter[int]:
        return Counter(self._tokens.words.tolist())

    @cached_property
    def _names(self) -> set[int]:
        """The words that have a capital where no sentence opens."""
        tokens = self._tokens
        return set(tokens.words[(tokens.cases > Case.LOWER.value) & ~tokens.opens_sentence].tolist())


_MENDS: dict[int, Callable[[_TypedText, int], Edit | None]] = {
    _Role.UNKNOWN: _TypedText.unknown,
    _Role.SHORTHAND: _TypedText.shorthand,
    _Role.UNIT: _TypedText.unit,
    _Role.QUANTITY: _TypedText.quantity,
    _Role.HYPHEN: _TypedText.hyphen,
    _Role.SLASH: _TypedText.slash,
    _Role.HASH: _TypedText.hashtag,
    _Role.FOOD: _TypedText.food,
}


@kernel()
def _suspects(
    roles: np.ndarray, starts: np.ndarray, ends: np.ndarray, cases: np.ndarray, opens: np.ndarray
) -> list[tuple[int, int]]:
    """The few tokens that may need an edit, each with the role in which to look at it."""
    suspects, last = [(0, 0) for _ in range(0)], len(roles) - 1
    for at in range(len(roles)):
        role, before = np.int64(roles[at]), np.int64(roles[at - 1] if not opens[at] else 0)
        is_attached = not opens[at] and ends[at - 1] == starts[at]
        has_next = at < last and not opens[at + 1]
        if is_attached and before == _Role.HASH:
            suspects.append((at, _Role.HASH.value))
        if role == _Role.UNKNOWN:
            is_suspect = cases[at] <= Case.LOWER or (opens[at] and cases[at] == Case.CAPITAL)
        elif role == _Role.HYPHEN:
            is_suspect = is_attached and has_next and ends[at] == starts[at + 1]
        elif role == _Role.SLASH:
            is_suspect = is_attached and ends[at - 1] - starts[at - 1] == 1
        else:
            is_suspect = role in (_Role.SHORTHAND.value, _Role.UNIT.value, _Role.QUANTITY.value)
        if is_suspect:
            suspects.append((at, int(role)))
        is_lone_capital = cases[at] == Case.CAPITAL and (not has_next or cases[at + 1] == Case.LOWER)
        if is_lone_capital and before == _Role.DETERMINER and role == _Role.NONE:
            suspects.append((at, _Role.FOOD.value))
    return suspects
