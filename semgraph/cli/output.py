"""Results on standard output: JSON Lines, or text in which nothing of the user's is obeyed by the terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from semgraph.progress import printable

# JSON allows these raw, but terminals obey them and some readers end a line at them.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_WIDEST = 120
_GAP = "  "


def print_json(rows: Iterable[Any]) -> None:
    """A line for each dataclass or dict."""
    for row in rows:
        line = orjson.dumps(row, default=str, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        print(line if line.isascii() else _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST)


def one_line(value: Any) -> str:
    return " ".join(printable("" if value is None else str(value)).split())


def print_wrapped(text: str, indent: str = "", hanging: str | None = None) -> None:
    following = indent if hanging is None else hanging
    print(
        textwrap.fill(
            one_line(text),
            width(),
            initial_indent=indent,
            subsequent_indent=following,
            break_long_words=False,
            break_on_hyphens=False,
        )
    )


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Aligned columns, numbers to the right. On a terminal the last column wraps; piped, each row is one line."""
    rows = list(rows)
    cells = [[one_line(value) for value in row] for row in [headings, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    is_number = [all(isinstance(row[at], int | float | None) for row in rows) for at in range(len(headings))]
    indent = sum(widths[:-1]) + len(_GAP) * (len(widths) - 1)
    for row in cells:
        padded = [
            cell.rjust(size) if number else cell.ljust(size)
            for cell, size, number in zip(row, widths, is_number, strict=True)
        ]
        if sys.stdout.isatty() and not is_number[-1]:
            padded[-1] = f"\n{' ' * indent}".join(textwrap.wrap(row[-1], max(width() - indent, 24)))
        print(_GAP.join(padded).rstrip())


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
