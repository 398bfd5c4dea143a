"""One cell: its text, what it could mean, and what that tells about its column."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import lru_cache

from semgraph.fields.dates import DAY, ORDERS, SECOND, Moment, date_readings
from semgraph.fields.numbers import Number, number_readings

Item = str | int | float | bool
Cell = Item | list[Item]  # a field's value as it was typed

DOTTED_DIGITS = r"[0-9]{1,18}(\.[0-9]{1,18})*"  # 7, 007 or 1.2.10

_LONGEST_VALUE = 80  # characters
_DIGIT = re.compile(r"\d")
_FROM_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SERIAL = re.compile(r"[1-6][0-9]{4}(\.[0-9]+)?")  # a spreadsheet's count of days, for the years 1927 to 2091
_SERIAL_ZERO = datetime(1899, 12, 30)
_LOOKS_LIKE_A_CODE = re.compile(r"0[0-9]{2,}|[0-9]+E[0-9]+|[0-9]{20,}")


class Clue(StrEnum):
    """What an item of a cell shows."""

    ANY = auto()
    NUMBER = auto()
    DIGITS = auto()  # a number with no sign, mark or unit, or a CODE
    CODE = auto()  # 007, 1E3, or too many digits for an integer
    ONE_DIGIT = auto()
    PADDED_DIGIT = auto()  # 07
    DOTTED = auto()  # 7, 1.10 or 1.2.10
    YEAR = auto()  # a NUMBER such as 2026
    PACKED_DAY = auto()  # a NUMBER such as 20260325
    SERIAL = auto()  # a NUMBER such as 46106, which is 2026-03-25 in a spreadsheet
    FRACTION = auto()  # a NUMBER from -1 to 1, with no percent sign
    POINT = auto()  # needs a decimal point: 2.5
    COMMA = auto()  # needs a decimal comma: 2,5
    UNCLEAR_POINT = auto()  # 1.200
    UNCLEAR_COMMA = auto()  # 1,200
    DATE = auto()  # and no NUMBER
    DMY = auto()  # needs the day first
    MDY = auto()
    UNCLEAR_DATE = auto()  # 03/04/2026
    NO_DAY = auto()  # a DATE such as March 2026
    WITH_TIME = auto()
    TIME = auto()  # with no date
    TEXT = auto()  # neither number, date nor time
    LIST = auto()  # shown by a whole cell


@dataclass(frozen=True)
class Meanings:
    """An item's text, its numbers by decimal mark, and its dates by order."""

    text: str
    numbers: dict[str, Number] = field(default_factory=dict)
    dates: dict[str, Moment] = field(default_factory=dict)
    clues: tuple[Clue, ...] = (Clue.ANY, Clue.TEXT)


def tidy(text: str) -> str:
    """One spelling for accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """Equal for texts that differ only in letter case or spaces. Cypher has no casefold, but it can do this."""
    return tidy(text).upper().lower()


class Spellings:
    """Texts that differ only in letter case or spaces are one, which goes by its commonest spelling."""

    def __init__(self, texts: Iterable[str]) -> None:
        counts = Counter(map(tidy, texts))
        self._usual = {folded(text): text for text in sorted(counts, key=lambda text: (counts[text], text.swapcase()))}

    def usual(self, text: str) -> str:
        return self._usual.get(folded(str(text)), text)


def read_cell(cell: Cell) -> list[Meanings]:
    """The items of a cell that are not blank: one, or several for a list."""
    found = []
    for item in cell if isinstance(cell, list) else [cell]:
        if isinstance(item, float) and not (item.is_integer() or _SERIAL.fullmatch(repr(item))):
            fraction = (Clue.FRACTION,) if abs(item) <= 1 else ()
            found.append(Meanings(repr(item), {".": item, ",": item}, clues=(Clue.ANY, Clue.NUMBER, *fraction)))
        elif text := tidy(repr(item).removesuffix(".0") if isinstance(item, float) else str(item)):
            found.append(_read_text(text) if len(text) <= _LONGEST_VALUE and _DIGIT.search(text) else Meanings(text))
    return found


@lru_cache(maxsize=8192)
def _read_text(text: str) -> Meanings:
    bare = text.translate(_FROM_FULL_WIDTH).removeprefix("'")  # the apostrophe is a spreadsheet's mark for text
    numbers, dates = number_readings(bare), date_readings(bare)
    clues = _number_clues(bare, numbers, dates) if numbers else _date_clues(dates)
    if _SERIAL.fullmatch(bare):
        start = _SERIAL_ZERO + timedelta(seconds=round(float(bare) * 24 * 60 * 60))
        has_time = not float(bare).is_integer()
        dates = dict.fromkeys(ORDERS, Moment(start, SECOND if has_time else DAY))
        clues += [Clue.SERIAL, Clue.WITH_TIME] if has_time else [Clue.SERIAL]
    if re.fullmatch(DOTTED_DIGITS, bare):
        clues.append(Clue.DOTTED)
    return Meanings(text, numbers, dates, (Clue.ANY, *clues))


def _number_clues(text: str, numbers: dict[str, Number], dates: dict[str, Moment]) -> list[Clue]:
    clues = [Clue.NUMBER]
    if "%" not in text and any(abs(number) <= 1 for number in numbers.values()):
        clues.append(Clue.FRACTION)
    if _LOOKS_LIKE_A_CODE.fullmatch(text):
        clues += [Clue.DIGITS, Clue.CODE]
    elif text.isdigit():
        clues.append(Clue.DIGITS)
        if len(text) == 1 or text[0] == "0":
            clues.append(Clue.ONE_DIGIT if len(text) == 1 else Clue.PADDED_DIGIT)
        if dates:
            clues.append(Clue.YEAR if len(text) == len("2026") else Clue.PACKED_DAY)
    elif len(numbers) == 1:
        clues.append(Clue.POINT if "." in numbers else Clue.COMMA)
    elif numbers["."] != numbers[","]:
        clues.append(Clue.UNCLEAR_POINT if "." in text.replace("kr.", "") else Clue.UNCLEAR_COMMA)
    return clues


def _date_clues(dates: dict[str, Moment]) -> list[Clue]:
    if not dates:
        return [Clue.TEXT]
    order, moment = next(iter(dates.items()))
    if not moment.has_date:
        return [Clue.TIME]
    clues = [Clue.DATE]
    if len(dates) == 1:
        clues.append(Clue(order))
    elif dates["dmy"] != dates["mdy"]:
        clues.append(Clue.UNCLEAR_DATE)
    if moment.precision != DAY:
        clues.append(Clue.NO_DAY if moment.precision < DAY else Clue.WITH_TIME)
    return clues
