"""Split text into tokens and sentences, keeping each token's place in the text."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from html import unescape
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from semgraph._util.jit import kernel
from semgraph.text.chunks import BLANKED, Case, case_of, fold, split_chunk
from semgraph.text.function_words import STOP_WORDS, word_set
from semgraph.text.vocabulary import RowsOf, Vocabulary

TOKENISER_VERSION = 3  # raise it when a change in `text/` gives other tokens, sentences, languages or denials

_WITHHELD = "name|date|e-?mail|phone|address|number|id|url|user|person|location|redacted|removed|deleted"
# Code and markup that may hold spaces: fences, backticks, scripts, tags, the targets of Markdown links, and
# placeholders such as [Your Name], [**Hospital 2**] and {{city}}.
_CODE = re.compile(
    r"^(```|~~~)[\w+-]*\r?\n(?s:.*?)^\1|(?<![`\w])`(?:[^`'\n]|'(?! )){1,200}`(?!\w)"
    r"|<(script|style|code)\b(?s:.){0,20000}?</\2>|</?[a-zA-Z]\w*(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'|\w+))*\s*/?>"
    r"|(?<=\])\([^\s()]{1,500}\)|\[\*\*[^*\n]{1,60}\*\*\](?!\()|\{\{[\w .]{1,60}\}\}"
    rf"|\[(?i:(?:[a-z]{{1,20}}[ _]){{0,2}}(?:{_WITHHELD}))[ _]?\d{{0,4}}\](?!\()",
    re.MULTILINE,
)
_CODE_HINT = re.compile(r"[`<\]~{]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\n(?=[ \t]*(?:[-*•>]|#+|\d+\.) )")
_BETWEEN_TEXTS = "\n\n"  # it ends a sentence
_SENTENCE_END = re.compile(r"[.!?…]+")
_NEVER_LAST = word_set("mr. mrs. ms. dr. prof. mt. gen. gov. sen. rep. rev. col. lt. sgt. capt. vs. v. e.g. i.e.")
_CLOSES, _MAY_CLOSE = 1, 2  # its sentence; the stop of an abbreviation may
_GLUED_SENTENCE = re.compile(r"(?:(?<=[a-z]{2}[.!?])|(?<=[.!?]{2}))(?:[A-Z][a-z]+|[AI])\b(?![.(]\w)")  # tiny.Towels
_BEFORE_NUMBERS = "no nos fig figs vol p pp ch ref tel ext"  # their stop ends no sentence: No. 10, Fig. 2
_BEFORE_WORDS = "al approx cf dept esp excl govt incl sp spp viz"  # nor does theirs, if no capital follows
_INNER_STOP = re.compile(
    r"\.(?:(?=[ \xa0]\d)(?i:{})|(?=[ \xa0][a-z(\d])(?i:{}))".format(
        *("|".join(rf"(?<=\b{word}\.)" for word in words.split()) for words in (_BEFORE_NUMBERS, _BEFORE_WORDS))
    )
)
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3001)])
_MOST_CHARACTERS = 2_000_000  # of the chunks that are remembered


class Token(NamedTuple):
    form: str
    start: int
    end: int
    case: int = Case.LOWER


class Edit(NamedTuple):
    """One token or more, to stand in the place of those from `first` up to `end`."""

    first: int
    end: int
    tokens: list[Token]


@dataclass(frozen=True)
class Tokens:
    """Parallel arrays. A form is the token in lower case, with no accents and with plain quotes."""

    vocabulary: Vocabulary
    words: np.ndarray  # the forms' numbers in `vocabulary`
    starts: np.ndarray
    ends: np.ndarray
    cases: np.ndarray
    opens_sentence: np.ndarray

    @classmethod
    def of(cls, forms: list[str], *arrays: np.ndarray) -> "Tokens":
        vocabulary = Vocabulary()
        return cls(vocabulary, vocabulary.numbers(forms), *arrays)

    @classmethod
    def in_a_row(cls, texts: Sequence["Tokens"]) -> "Tokens":
        """The tokens of several texts with one vocabulary. Each keeps its offsets in its own text."""
        return cls(texts[0].vocabulary, *map(np.concatenate, zip(*(text._arrays for text in texts), strict=True)))

    @property
    def _arrays(self) -> tuple[np.ndarray, ...]:
        return self.words, self.starts, self.ends, self.cases, self.opens_sentence

    @cached_property
    def forms(self) -> list[str]:
        return list(map(self.vocabulary.strings.__getitem__, self.words.tolist()))

    def form(self, at: int) -> str:
        return self.vocabulary.strings[self.words[at]]

    def beside(self, at: int, step: int) -> str:
        """The form that many tokens after this one, or before it, or "" if that is outside its sentence."""
        first, last = sorted((at, at + step))
        is_inside = first >= 0 and last < len(self) and True not in self.opens_sentence[first + 1 : last + 1].tolist()
        return self.form(at + step) if is_inside else ""

    def look_up(self, rows_of: RowsOf, width: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of each token's form, as `Vocabulary.look_up` gives them."""
        return self.vocabulary.look_up(self.words, rows_of, width)

    def joined(self, first: int, end: int, form: str, case: int) -> Edit:
        """The edit that makes one token of a run."""
        return Edit(first, end, [Token(form, self.starts[first], self.ends[end - 1], case)])

    def edited(self, edits: list[Edit]) -> "Tokens":
        """With these edits made. They are in the text's order, do not overlap, and each lies within a sentence."""
        if not edits:
            return self
        rows = [(first, end, self.vocabulary[form], *rest) for first, end, tokens in edits for form, *rest in tokens]
        return Tokens(self.vocabulary, *_splice(self._arrays, np.array(rows, np.int64)))

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Tokens":
        return Tokens(self.vocabulary, *[array[part] for array in self._arrays])

    def __reduce__(self) -> tuple[Any, ...]:
        return Tokens.of, (self.forms, *self._arrays[1:])


@cache
def _vocabularies() -> tuple[Vocabulary, Vocabulary, RowsOf]:
    """The chunks and the forms that texts have had, and what leads from the one to the other."""
    forms = Vocabulary()
    return Vocabulary(), forms, partial(_token_rows, forms)


def _token_rows(forms: Vocabulary, chunk: str) -> bytes:
    """For each token: its form's number, start, end and case, whether it is content, and whether it ends a sentence."""
    rows, ended = array("i"), 0
    for form, word, start, end in split_chunk(chunk):
        if ended == _CLOSES and _GLUED_SENTENCE.match(chunk, start):
            rows[-1] = _CLOSES
        if word[0].isalnum():
            ended = _MAY_CLOSE if word[-1] == "." and form not in _NEVER_LAST else 0
        elif _SENTENCE_END.fullmatch(word):
            ended = _CLOSES
        elif ended == _MAY_CLOSE and word in ",;:":
            ended = 0
        rows.extend((forms[form], start, end, case_of(word), word[0].isalpha() and form not in STOP_WORDS, False))
    if ended:
        rows[-1] = ended
    return rows.tobytes()


def tokenize(text: str) -> Tokens:
    """Words, numbers and punctuation. A hyphen is a token, and so is the second half of `didn't` or `Ann's`."""
    return _split(_without_code(text))


def tokenize_all(texts: Sequence[str]) -> list[Tokens]:
    """What `tokenize` gives for each text, in one pass and with one vocabulary."""
    joined = _split(_BETWEEN_TEXTS.join(map(_without_code, texts)))
    origins = np.cumsum([0, *(len(text) + len(_BETWEEN_TEXTS) for text in texts)])
    bounds = joined.starts.searchsorted(origins)
    shifts = origins[:-1].repeat(bounds[1:] - bounds[:-1])
    placed = replace(joined, starts=joined.starts - shifts, ends=joined.ends - shifts)
    return [placed[first:end] for first, end in pairwise(bounds.tolist())]


def _without_code(text: str) -> str:
    return _CODE.sub(lambda code: BLANKED.center(len(code[0])), text) if _CODE_HINT.search(text) else text


def _split(text: str) -> Tokens:
    chunks, forms, rows_of = _vocabularies()
    columns, bounds = chunks.look_up(chunks.numbers(text.split()), rows_of, 6)
    if chunks.characters > _MOST_CHARACTERS:
        _vocabularies.cache_clear()
    words, starts_in_chunk, ends_in_chunk, cases, is_content, closes = columns
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    starts, ends = _place(codes, bounds, starts_in_chunk, ends_in_chunk)
    closes[ends.searchsorted([stop.end() for stop in _INNER_STOP.finditer(text)])] = False
    blank_ends = np.array([blank.end() for blank in _BLANK_LINE.finditer(text)], np.int64)
    opens = _openings(starts, ends, cases, is_content, closes, blank_ends)
    known_cases, among_capitals = _discount_uninformative(cases, is_content, opens)
    for at in among_capitals.tolist():
        words[at] = forms[fold(unescape(text[starts[at] : ends[at]]))]  # there, US may be the pronoun
    return Tokens(forms, words, starts, ends, known_cases, opens)


@kernel()
def _splice(old: tuple, rows: np.ndarray) -> tuple:
    """A row is a new token's first and end among the old ones, and then its word, start, end and case."""
    (old_words, old_starts, old_ends, old_cases, old_opens), size = old, len(old[0]) + len(rows)
    words, starts, ends = np.empty(size, np.int32), np.empty(size, np.int64), np.empty(size, np.int64)
    cases, opens = np.empty(size, np.int8), np.empty(size, np.bool_)
    count = row = at = 0
    while at < len(old_words) or row < len(rows):
        if row < len(rows) and rows[row, 0] <= at:
            opens[count] = rows[row, 0] == at and old_opens[at]
            _, at, words[count], starts[count], ends[count], cases[count] = rows[row]
            row += 1
        else:
            words[count], starts[count], ends[count] = old_words[at], old_starts[at], old_ends[at]
            cases[count], opens[count], at = old_cases[at], old_opens[at], at + 1
        count += 1
    return words[:count], starts[:count], ends[:count], cases[:count], opens[:count]


@kernel()
def _place(codes: np.ndarray, bounds: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple:
    """From offsets in their chunks, to the tokens' offsets in the text."""
    placed, chunk, follows_space = np.empty((2, len(starts)), np.int64), 0, True
    for at, code in enumerate(codes):
        is_space = code < len(_IS_SPACE) and _IS_SPACE[code]
        if follows_space and not is_space:
            for token in range(bounds[chunk], bounds[chunk + 1]):
                placed[0, token], placed[1, token] = at + starts[token], at + ends[token]
            chunk += 1
        follows_space = is_space
    return placed[0], placed[1]


@kernel()
def _openings(
    starts: np.ndarray,
    ends: np.ndarray,
    cases: np.ndarray,
    is_content: np.ndarray,
    closes: np.ndarray,
    blank_ends: np.ndarray,
) -> np.ndarray:
    """After an abbreviation, it takes a stop word with a capital that is neither `I` nor part of a headline."""
    opens, blank = np.empty(len(starts), np.bool_), 0
    for token, start in enumerate(starts):
        opens[token] = token == 0 or closes[token - 1] == _CLOSES
        if token and closes[token - 1] == _MAY_CLOSE and token + 1 < len(starts) and ends[token] - start > 1:
            opens[token] = cases[token] == Case.CAPITAL and not is_content[token] and cases[token + 1] != Case.CAPITAL
        while blank < len(blank_ends) and blank_ends[blank] <= start:
            opens[token], blank = True, blank + 1
    return opens


@kernel()
def _discount_uninformative(cases: np.ndarray, is_content: np.ndarray, opens: np.ndarray) -> tuple:
    """The cases, unknown in a headline or a sentence with no capitals; and the tokens in capitals that this hid."""
    known, hidden, first = np.empty(len(cases), np.int8), [], 0
    lower = upper = content = lower_content = 0
    for last, case in enumerate(cases):
        known[last] = case
        lower, upper = lower + (case == Case.LOWER), upper + (case == Case.UPPER)
        content, lower_content = content + is_content[last], lower_content + is_content[last] * (case == Case.LOWER)
        if last + 1 == len(cases) or opens[last + 1]:
            if lower == last + 1 - first or (not lower_content and (content > 2 or upper > 1)):
                for token in range(first, last + 1):
                    known[token] = Case.UNKNOWN
                    if cases[token] == Case.UPPER:
                        hidden.append(token)
            first, lower, upper, content, lower_content = last + 1, 0, 0, 0, 0
    return known, np.array(hidden)


@kernel()
def cut_at_sentences(opens_sentence: np.ndarray, bounds: np.ndarray, limit: int) -> list[int]:
    """Token positions that cut a text into runs of at most `limit` in size, between sentences where possible.

    Token `i` has the size `bounds[i + 1] - bounds[i]`.
    """
    cuts, count = [0], len(opens_sentence)
    while cuts[-1] < count:
        start, remaining = cuts[-1], bounds[-1] - bounds[cuts[-1]]
        # Two runs of like size beat a full one followed by a scrap with no context.
        room = limit if remaining <= limit else min(limit, remaining - limit // 4)
        end, opening = start + 1, start
        while True:
            if end == count or opens_sentence[end]:
                opening = end
            if end == count or bounds[end + 1] - bounds[start] > room:
                break
            end += 1
        cuts.append(opening if opening > start else end)
    return cuts
