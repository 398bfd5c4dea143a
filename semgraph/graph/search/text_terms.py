"""Search terms that are matched as text."""

import re
import unicodedata
from functools import cache
from itertools import chain
from typing import Any

from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.text.chunks import fold

_WEIGHT_OF_A_MATCH = 1000  # as a mention with full confidence
_ACCENTS = "[\u0300-\u036f]*"


def find_text(connection: Connection, scope: Scope, given: str) -> list[list[Any]]:
    """The element id and the weight of each document that has the text."""
    pattern, longest = text_pattern(given), max(given.split(), key=len)
    rows = connection.stream("documents/texts", pattern=f"(?isu).*{_spellings(longest)}.*", **scope.parameters)
    counts = ((row["element"], len(pattern.findall(row["text"] or ""))) for row in rows)
    return [[element, count * _WEIGHT_OF_A_MATCH] for element, count in counts if count]


def text_pattern(given: str) -> re.Pattern[str]:
    """The text as whole words, or with a plural `s`, whatever its letter case, accents and apostrophes."""
    words = unicodedata.normalize("NFC", given).split()
    opening, closing = r"(?<!\w)" * words[0][0].isalnum(), r"s?(?!\w)" * words[-1][-1].isalnum()
    return re.compile(opening + r"\s+".join(map(_spellings, words)) + closing, re.IGNORECASE)


def _spellings(word: str) -> str:
    """A regular expression that Python and Java read alike."""
    letters = unicodedata.normalize("NFC", word)
    return "".join(f"[{re.escape(letter + _variants().get(fold(letter), ''))}]{_ACCENTS}" for letter in letters)


@cache
def _variants() -> dict[str, str]:
    """For each plain letter, and the apostrophe, the characters that fold to it."""
    variants = {"'": "'’"}
    for letter in filter(str.isalpha, map(chr, chain(range(0x500), range(0x1E00, 0x2000)))):
        variants[fold(letter)] = variants.get(fold(letter), "") + letter
    return variants
