"""CSV that a spreadsheet opens without running any of it."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# A spreadsheet that parts cells at semicolons or tabs does not see our quotes, so it also ends a row at a line break.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=(?:"|[^\S\t\r\n])*+[=+\-@＝＋－＠])')
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)*([eE][-+]?[0-9]+)?")


def write_csv(file: TextIO, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Stream a table to a file opened with `newline=""`. Text that could be a formula gets an apostrophe before it."""
    csv.writer(file).writerows(map(_cell, row) for row in chain([headings], rows))


def _cell(value: object) -> str:
    text = "" if value is None else _INNER_FORMULA.sub("'", str(value))
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text
