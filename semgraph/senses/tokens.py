"""Split text into tokens and sentences, keeping each token's place in the text."""

import re
import unicodedata
from array import array
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain

import numpy as np

from semgraph.senses.function_words import STOP_WORDS

OPAQUE = "#"  # the form of an address, a piece of code or markup
HYPHEN = "-"


class Case(IntEnum):
    UNKNOWN = 0  # the sentence is all capitals, all lower case or a title, so capitals tell nothing
    LOWER = 1
    CAPITAL = 2
    UPPER = 3
    MIXED = 4


@dataclass(frozen=True)
class Tokens:
    """Parallel arrays. A form is the token in lower case, with no accents and with plain quotes."""

    forms: list[str]
    starts: np.ndarray
    ends: np.ndarray
    cases: np.ndarray
    opens_sentence: np.ndarray

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, part: slice) -> "Tokens":
        return Tokens(self.forms[part], self.starts[part], self.ends[part], self.cases[part], self.opens_sentence[part])


_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_ABBREVIATIONS = (
    "mr|mrs|ms|dr|prof|st|mt|jr|sr|gen|gov|sen|rep|rev|col|lt|sgt|capt|inc|corp|co|ltd|vs|etc"
    "|jan|feb|aug|sep|sept|oct|nov|dec"
)
_DOMAINS = "com|org|net|edu|gov|int|mil|info|io|co|uk|ca|au|de|eu"
_EXTENSIONS = "txt|md|pdf|docx?|xlsx?|csv|json|html?|xml|py|js|exe|dll|zip|png|jpe?g|gif|log|ini|cfg|bat|sh"
_TOKEN = re.compile(
    rf"""
    (?P<opaque>
        (?:[a-z]{{2,12}}://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)\]]        # web address
      | [\w.+-]{{0,64}}@\w+(?:[.-]\w+)*                                    # mail address or handle
      | \w[\w.-]{{0,64}}\.(?:{_DOMAINS}|{_EXTENSIONS})\b(?:/[\w/.-]*\w)?   # host or file name
      | (?<![\w/])(?:~|\.\.?)?/[\w.-]{{1,64}}/[\w/.-]* | (?:[A-Za-z]:|\w{{0,64}})\\[\w\\.-]+   # path
      | \w[\w.]{{0,64}}\((?!e?s\))[\w,.'"=]{{0,64}}(?:\);|(?<=\()\))       # call
      | [^\W_]{{1,64}}(?:_+[^\W_]+)+ | &\#?\w{{2,8}};                       # snake_case or an entity
    )
    | (?:[A-Za-z]\.){{2,}}(?!\w) | (?i:{_ABBREVIATIONS})\.(?!\w) | [A-HJ-Z]\.$
    | [A-Za-z]{{1,8}}(?=(?i:n['’]t)\b) | (?i:n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b)
    | [0-9]+(?:[.,:][0-9]+)+ | {_LETTER}(?:{_LETTER}|[\u00ad\u200b-\u200d\u2060](?=\w))*
    | `` | '' | -{{2,}} | \.{{2,}} | [^\u00ad\u200b-\u200f\u2060\ufeff]
    """,
    re.VERBOSE,
)
# Most runs are a word and perhaps a comma, for which a simpler pattern gives the same tokens.
_PLAIN_CHUNK, _PLAIN_TOKEN = re.compile(r'"?[A-Za-z]+[,"]*'), re.compile(r"[A-Za-z]+|.")
# Code and markup that may hold spaces: fences, backticks, scripts, tags and the targets of Markdown links.
_CODE = re.compile(
    r"^(```|~~~)[\w+-]*\r?\n(?s:.*?)^\1|(?<![`\w])`(?:[^`'\n]|'(?! )){1,200}`(?!\w)"
    r"|<(script|style|code)\b(?s:.){0,20000}?</\2>|</?[a-zA-Z]\w*(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'|\w+))*\s*/?>"
    r"|(?<=\])\([^\s()]{1,500}\)",
    re.MULTILINE,
)
_CODE_HINT = re.compile(r"[`<\]~]")
_BLANKED = "\ue000"
_SPACE = re.compile(r"(\s+)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\n(?=[ \t]*(?:[-*•>]|#+|\d+\.) )")
_SENTENCE_END = re.compile(r"[.!?…]+")
_PLAIN = {"``": '"', "''": '"', "US": "usa"} | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘`", "'")
_PLAIN |= dict.fromkeys("‐‑", HYPHEN) | dict.fromkeys(["–", "--", "---"], "—") | {_BLANKED: OPAQUE}
_LONGEST_CACHED = 40


def tokenize(text: str) -> Tokens:
    """Words, numbers and punctuation. A hyphen is a token, and so is the second half of `didn't` or `Ann's`."""
    if _CODE_HINT.search(text):
        text = _CODE.sub(lambda code: _BLANKED.center(len(code[0])), text)
    parts = _SPACE.split(text)
    offsets = np.cumsum([0, *map(len, parts)])[::2]
    chunks = [_split_cached(chunk) if len(chunk) <= _LONGEST_CACHED else _split(chunk) for chunk in parts[::2]]
    chunk_forms, chunk_rows = zip(*chunks, strict=True)
    forms = list(chain.from_iterable(chunk_forms))
    starts, ends, cases, is_content, closes = np.frombuffer(b"".join(chunk_rows), np.int32).reshape(-1, 5).T
    shift = np.repeat(offsets, list(map(len, chunk_forms)))
    starts, ends = starts + shift, ends + shift

    opens = np.append(True, closes.astype(bool))
    opens[np.searchsorted(starts, [blank.end() for blank in _BLANK_LINE.finditer(text)])] = True
    opens = opens[:-1]
    known_cases = _discount_uninformative(cases, is_content.astype(bool), opens)
    for at in np.flatnonzero((cases == Case.UPPER) & (known_cases == Case.UNKNOWN)).tolist():
        forms[at] = fold(text[starts[at] : ends[at]])  # among capitals, US may be the pronoun
    return Tokens(forms, starts, ends, known_cases, opens)


def fold(word: str) -> str:
    """Lower case, without accents, ligatures or invisible marks."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.lower().replace("’", "'"))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf", "Cs")) or OPAQUE


def _split(chunk: str) -> tuple[tuple[str, ...], bytes]:
    """The tokens of a run of non-spaces: forms, and rows of start, end, case, is content, closes a sentence."""
    forms, rows, ended = [], [], False
    for token in (_PLAIN_TOKEN if _PLAIN_CHUNK.fullmatch(chunk) else _TOKEN).finditer(chunk):
        word = OPAQUE if token.lastgroup == "opaque" else token[0]
        form = "—" if chunk == HYPHEN else _PLAIN.get(word) or fold(word)
        ended = bool(_SENTENCE_END.fullmatch(word)) or (ended and not word[0].isalnum())
        forms.append(form)
        rows.append([*token.span(), _case(word), word[0].isalpha() and form not in STOP_WORDS, False])
    if rows:
        rows[-1][-1] = ended
    return tuple(forms), array("i", chain(*rows)).tobytes()


_split_cached = lru_cache(1 << 16)(_split)


def _case(word: str) -> Case:
    if word == word.lower():
        return Case.LOWER
    if word[1:] == word[1:].lower():
        return Case.CAPITAL
    return Case.UPPER if word.isupper() else Case.MIXED


def _discount_uninformative(cases: np.ndarray, is_content: np.ndarray, opens: np.ndarray) -> np.ndarray:
    sentence = np.cumsum(opens) - 1

    def count(marked: np.ndarray) -> np.ndarray:
        return np.bincount(sentence, marked)[sentence] if len(sentence) else marked

    is_lower = cases == Case.LOWER
    has_no_capitals = count(~is_lower) == 0
    is_headline = (count(is_content & is_lower) == 0) & ((count(is_content) > 2) | (count(cases == Case.UPPER) > 1))
    return np.where(has_no_capitals | is_headline, Case.UNKNOWN, cases).astype(np.int8)


def cut_at_sentences(opens_sentence: np.ndarray, sizes: np.ndarray, limit: int) -> list[int]:
    """Token positions that cut a text into runs of at most `limit` in size, between sentences where possible."""
    total = np.append(0, np.cumsum(sizes))
    openings = np.array([0, *np.flatnonzero(opens_sentence), len(sizes)])
    cuts = [0]
    while (start := cuts[-1]) < len(sizes):
        remaining = total[-1] - total[start]
        # Two runs of like size beat a full one followed by a scrap with no context.
        room = limit if remaining <= limit else min(limit, remaining - limit // 4)
        furthest = max(start + 1, int(np.searchsorted(total, total[start] + room, "right")) - 1)
        opening = int(openings[np.searchsorted(openings, furthest, "right") - 1])
        cuts.append(opening if opening > start else furthest)
    return cuts
