"""CSV that a spreadsheet opens without running any of it."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

from semgraph.results import Counts

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# A spreadsheet that parts cells at semicolons or tabs does not see our quotes, so it also ends a row at a line break.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=(?:"|[^\S\t\r\n])*+[=+\-@＝＋－＠])')
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)*([eE][-+]?[0-9]+)?")


def write_csv(file: TextIO, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Stream a table to a file opened with `newline=""`. Text that could be a formula gets an apostrophe before it."""
    csv.writer(file).writerows(map(_cell, row) for row in chain([headings], rows))


def write_counts(file: TextIO, counts: Counts) -> None:
    """The estimate and the quotes have columns only if some row has them."""
    figures = ["documents", "total", "share", *estimate_columns(counts)]
    most = max((len(row.quotes) for row in counts), default=0)
    quoted = [f"quote {number}{part}" for number in range(1, most + 1) for part in ("", " id")]
    rows = (
        [row.term, *row.groups, *(getattr(row, name) for name in figures)]
        + [cell for quote in row.quotes for cell in (quote.text, quote.id)]
        + [None, None] * (most - len(row.quotes))
        for row in counts
    )
    write_csv(file, ["term", *counts.by, *figures, *quoted], rows)


def estimate_columns(counts: Counts) -> list[str]:
    return ["estimate", "low", "high"] if any(row.estimate is not None for row in counts) else []


def _cell(value: object) -> object:
    if value is None or type(value) is int:
        return value
    text = str(value)
    if text[:1].isalnum() and text.isprintable() and ";" not in text:  # as most are, and the patterns are slow
        return text
    text = _INNER_FORMULA.sub("'", text)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text
