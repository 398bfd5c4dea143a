"""The tokens of a chunk, which is a run of text between spaces."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from html import unescape

OPAQUE = "#"  # the form of an address, a piece of code or markup
HYPHEN = "-"
UNTAGGABLE = "\u2060"  # after a form, it hides the word from WordNet but not from the encoder
BLANKED = "\ue000"  # stands in a text for code that was taken out


class Case(IntEnum):
    UNKNOWN = 0  # the sentence is all capitals, all lower case or a title, so capitals tell nothing
    LOWER = 1
    CAPITAL = 2
    UPPER = 3
    MIXED = 4


_SUPERSCRIPTS = "¹²³⁰⁴-⁹⁻"  # they mark a note or a power, and are part of no token
_LETTER = rf"(?:[^\W_{_SUPERSCRIPTS}]|[\u0300-\u036f])"
_ABBREVIATIONS = (
    "mr|mrs|ms|dr|prof|st|mt|jr|sr|gen|gov|sen|rep|rev|col|lt|sgt|capt|inc|corp|co|ltd|vs|etc"
    "|jan|feb|aug|sep|sept|oct|nov|dec"
)
_DOMAINS = "com|org|net|edu|gov|int|mil|info|io|co|uk|ca|au|de|eu"
_EXTENSIONS = "txt|md|pdf|docx?|xlsx?|csv|json|html?|xml|py|js|exe|dll|zip|png|jpe?g|gif|log|ini|cfg|bat|sh"
_ROOTS = "api|bin|boot|data|dev|docs|etc|home|lib|media|mnt|opt|proc|pub|root|sbin|src|srv|sys|tmp|usr|var|www"
# Plain words with slashes between them are a list, unless they start at a well-known folder.
_LIST = (
    rf"(?:/(?!(?:{_ROOTS})/)[a-z]{{2,30}}|[A-Za-z][a-z]{{1,30}}(?=\\))(?:[/\\][a-z]{{2,30}}){{1,20}}(?![\w/\\-]|\.\w)"
)
_TOKEN = re.compile(
    rf"""
    (?P<opaque>
        (?:[a-z]{{2,12}}://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)\]]        # web address
      | [\w.+-]{{0,64}}@\w+(?:[.-]\w+)*                                    # mail address or handle
      | \w[\w.-]{{0,64}}\.(?:{_DOMAINS}|{_EXTENSIONS})\b(?:/[\w/.-]*\w)?   # host or file name
      | (?!{_LIST}) (?: (?<![\w/])(?:~|\.\.?)?/[\w.-]{{1,64}}/[\w/.-]*         # path
                      | (?<![\w\\])(?:[A-Za-z]:|\w{{0,64}})\\[\w\\.-]+ )
      | \w[\w.]{{0,64}}\((?!e?s\))[\w,.'"=]{{0,64}}(?:\);|(?<=\()\))       # call
      | [^\W_]{{1,64}}(?:_+[^\W_]+)+ | &\#?\w{{2,8}};                       # snake_case or an entity
    )
    | (?:[A-Za-z]\.){{2,64}}(?!\w) | (?i:{_ABBREVIATIONS})\.(?!\w) | [A-HJ-Z]\.$
    | [A-Za-z]{{1,8}}(?=(?i:n['’]t)\b) | (?i:n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b)
    | [0-9]+(?:[.,:][0-9]+)+ | {_LETTER}(?:{_LETTER}|[\u00ad\u200b-\u200d\u2060](?=\w))*
    | `` | '' | -{{2,}} | \.{{2,}} | [^\u00ad\u200b-\u200f\u2060\ufeff{_SUPERSCRIPTS}]
    """,
    re.VERBOSE,
)
# Most chunks are a word and perhaps a comma, for which a simpler pattern gives the same tokens.
_PLAIN_CHUNK = re.compile(r"([A-Za-z]+)(,?)")
_ENTITY = re.compile(r"&(?:amp;)*(?!lt;|gt;)(#?\w{2,8};)")  # an escaped tag stays markup
_PLAIN = {"``": '"', "''": '"', "US": "usa"} | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘`", "'")
_PLAIN |= dict.fromkeys("‐‑", HYPHEN) | dict.fromkeys(["–", "--", "---"], "—") | {BLANKED: OPAQUE}


def split_chunk(chunk: str) -> list[tuple[str, str, int, int]]:
    """Each token's form, spelling, start and end. An opaque token is spelled as its form."""
    if plain := _PLAIN_CHUNK.fullmatch(chunk):
        word, mark, end = plain[1], plain[2], plain.end(1)
        tokens = [(_PLAIN.get(word) or word.lower(), word, 0, end)]
        return [*tokens, (mark, mark, end, end + 1)] if mark else tokens
    read, places = _without_entities(chunk) if "&" in chunk else (chunk, range(len(chunk) + 1))
    words = [
        (OPAQUE if token.lastgroup else token[0], places[token.start()], places[token.end()])
        for token in _TOKEN.finditer(read)
        if not token[0].isspace()
    ]
    return [
        ("—" if chunk == HYPHEN else _PLAIN.get(word) or fold(word), word, start, end) for word, start, end in words
    ]


def _without_entities(chunk: str) -> tuple[str, Sequence[int]]:
    """The chunk with HTML's entities decoded, and where each of its characters, and its end, lay before."""
    parts, places, done = list[str](), list[int](), 0
    for entity in _ENTITY.finditer(chunk):
        if len(character := unescape(f"&{entity[1]}")) == 1:
            parts += chunk[done : entity.start()], character
            places += range(done, entity.start() + 1)
            done = entity.end()
    return "".join(parts) + chunk[done:], [*places, *range(done, len(chunk) + 1)]


def phrase_words(text: str) -> list[str]:
    """The forms by which a phrase is matched. Hyphens and spaces are alike."""
    chunks = (chunk.upper() if chunk[1:] == "." else chunk for chunk in text.replace("_", " ").split())  # initials
    forms = (form for chunk in chunks for form, *_ in split_chunk(chunk))
    return [form for form in forms if form != HYPHEN]


def fold(word: str) -> str:
    """Lower case, without accents, ligatures or invisible marks."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.lower().replace("’", "'"))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf", "Cs")) or OPAQUE


def case_of(word: str) -> Case:
    if word == word.lower():
        return Case.LOWER
    if word[1:] == word[1:].lower():
        return Case.CAPITAL
    return Case.UPPER if word.isupper() else Case.MIXED
