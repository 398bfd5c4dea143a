"""Results on standard output: JSON Lines, or text in which nothing of the user's is obeyed by the terminal."""

import io
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TextIO

from semgraph._util.progress import printable
from semgraph.views.frames import cell_text
from semgraph.views.json_lines import json_line

_WIDEST = 120
_NARROWEST_COLUMN = 12
_MOST_DECIMALS = 6
_GAP = "  "


def print_json(rows: Iterable[object]) -> None:
    """A line for each dataclass or dict."""
    for row in rows:
        print(json_line(row))


class _Terminal(io.StringIO):
    def write(self, text: str) -> int:
        return sys.stdout.write(printable(text))


def data_output() -> TextIO:
    """Standard output for CSV and the like: exact when it is piped, and with no control characters on a terminal."""
    if sys.stdout.isatty():
        return _Terminal()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    return sys.stdout


def width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST)


def one_line(value: object) -> str:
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


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, numbers to the right. On a terminal the widest columns wrap; piped, each row is one line."""
    columns = list(zip(headings, *rows, strict=True))
    is_number = [all(isinstance(value, int | float | None) for value in column[1:]) for column in columns]
    texts = [_column_texts(column) for column in columns]
    widths = [max(map(_cells_wide, column)) for column in texts]
    if sys.stdout.isatty():
        wrapping = [at for at, number in enumerate(is_number) if not number]
        # Break a name in two only if wrapping between words is not enough.
        _narrow(widths, {at: max([_NARROWEST_COLUMN, *map(len, " ".join(texts[at]).split())]) for at in wrapping})
        _narrow(widths, dict.fromkeys(wrapping, _NARROWEST_COLUMN))
    for row in zip(*texts, strict=True):
        for line in zip_longest(*map(_lines, row, widths), fillvalue=""):
            print(_GAP.join(map(_padded, line, widths, is_number)).rstrip())


def _column_texts(column: Sequence[object]) -> list[str]:
    """Decimals line up: each gets as many places as the longest has."""
    decimals = [repr(float(value)) for value in column if isinstance(value, float)]
    places = max((len(text.partition(".")[2]) for text in decimals), default=0)
    is_even = places <= _MOST_DECIMALS and not any("e" in text for text in decimals)
    return [
        f"{value:.{places}f}" if is_even and isinstance(value, float) else one_line(cell_text(value))
        for value in column
    ]


def _narrow(widths: list[int], least: dict[int, int]) -> None:
    """Take from the widest columns, down to their `least` widths, until the table fits the terminal."""
    room = width() - len(_GAP) * (len(widths) - 1)
    widths[:] = [min(size, width()) for size in widths]
    while sum(widths) > room and (yielding := [at for at in least if widths[at] > least[at]]):
        widths[max(yielding, key=widths.__getitem__)] -= 1


def _lines(text: str, room: int) -> list[str]:
    if _cells_wide(text) <= room:
        return [text]
    return textwrap.wrap(text, room * len(text) // _cells_wide(text), break_on_hyphens=False)


def _padded(text: str, room: int, to_the_right: bool) -> str:
    padding = " " * (room - _cells_wide(text))
    return padding + text if to_the_right else text + padding


def _cells_wide(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def print_line(text: str) -> None:
    """One line, cut to the terminal's width. Piped, it is whole."""
    print(f"{text[: width() - 1]}…" if sys.stdout.isatty() and len(text) > width() else text)
