"""CSV and TSV files, whatever their separator."""

import csv
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator

from .limits import MAX_RECORD_CHARS, TOO_LONG, Unreadable, check_record_size
from .roles import ROLES, Fields
from .rows import Row
from .streams import check_decoded, peek, split_lines
from .tables import HEADER_SEARCH_ROWS, data_above, filled, find_header, named_rows, no_text_column

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # with one column, a comma is only a comma


def csv_rows(blocks: Iterator[str], fields: Fields) -> Iterator[Row]:
    start, blocks = peek(blocks, "")
    lines = split_lines(blocks)
    if not (table := _find_table(start, fields)):
        raise no_text_column(max((_first_rows(start, separator) for separator in SEPARATORS), key=_width), fields)
    position, separator, header = table
    body = _Lines(itertools.islice(enumerate(lines, 1), position + 1, None))
    separator = separator if len(header) > 1 else _NO_SEPARATOR
    above, below = _rows_around(start, separator, position)
    return itertools.chain(
        data_above(above, header, below, fields), named_rows(header, _cell_rows(body, separator, header), fields)
    )


def looks_like_table(start: str, fields: Fields) -> bool:
    """Whether a text opens with a header, or has one near the top with two of the known column names."""
    known = {fields.wanted(role).casefold() for role in ROLES}
    if (table := _find_table(start, fields)) and (table[0] == 0 or len(fields.find(filled(table[2]))) > 1):
        return True
    openings = (_first_rows(start, separator)[:2] for separator in SEPARATORS)
    headers = (rows[0] for rows in openings if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 1)
    return any(name.casefold() in known for header in headers for name in filled(header))


def _find_table(start: str, fields: Fields) -> tuple[int, str, list[str]] | None:
    """The last line of the header, counted from 0, with the separator and the header's cells."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    tables = []
    for separator in SEPARATORS:
        rows = _first_rows(start, separator)
        if (position := find_header(rows, fields)) is not None:
            line = position + sum(cell.count("\n") for row in rows[: position + 1] for cell in row)
            tables.append((line, separator, rows[position]))
    return max(tables, key=lambda table: len(table[2]), default=None)


def _first_rows(start: str, separator: str) -> list[list[str]]:
    reader = csv.reader(split_lines([start]), delimiter=separator, skipinitialspace=True)
    return list(itertools.islice(reader, HEADER_SEARCH_ROWS))


def _rows_around(start: str, separator: str, header_line: int) -> tuple[list[Row], list[list[str]]]:
    """The rows above the header, with their places, and the first few below it."""
    above: list[Row] = []
    below, line = [], 0
    for row in _first_rows(start, separator):
        end = line + sum(cell.count("\n") for cell in row)
        if end < header_line:
            above.append((f"line {line + 1}", row))
        elif line > header_line:
            below.append(row)
        line = end + 1
    return above, below


def _width(rows: list[list[str]]) -> int:
    """How many cells the rows have, where they agree. Commas in prose do not."""
    widths = [len(row) for row in rows if filled(row)] or [0]
    usual = max(widths, key=widths.count)
    return (usual - 1) * widths.count(usual)


class _Oversized(Exception):
    """A row past a limit, as opposed to a fault that ends the file."""


class _Lines:
    """Numbered lines for the CSV reader. Those that a stray quote swallowed can be read again."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.lines = iter(lines)
        self.again: deque[tuple[int, str]] = deque()
        self.start_row()

    def start_row(self) -> None:
        self.taken: list[tuple[int, str]] = []
        self.size = 0

    def keep_first(self) -> str:
        """Take back all but the row's first line."""
        self.again.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0][1]

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self.again.popleft() if self.again else next(self.lines))
        line = self.taken[-1][1]
        self.size += len(line) + 100  # a line also costs the objects that hold it
        try:
            check_record_size(line)
        except Unreadable as error:
            raise _Oversized(error) from error
        if self.size > MAX_RECORD_CHARS:
            raise _Oversized(TOO_LONG)
        return line


def _cell_rows(lines: _Lines, separator: str, header: list[str]) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.start_row()
        cells: list[str] | Unreadable
        try:
            if not (cells := next(reader)):
                continue
        except StopIteration:
            return
        except _Oversized as error:
            lines.keep_first()
            yield f"line {lines.taken[0][0]}", Unreadable(str(error))
            continue
        except csv.Error:
            cells = Unreadable("A quoted cell is not closed properly. Close it, and double any quote inside it.")
            lines.keep_first()
        if separator == "\t" and _quotes_are_text(cells, lines, len(header)):
            cells = lines.keep_first().split("\t")
        elif len(lines.taken) > 1 and not isinstance(cells, Unreadable) and _swallows_rows(cells, lines, separator):
            cells = Unreadable(
                f"A quote opens here and closes in line {lines.taken[-1][0]}, over lines that look like rows of their "
                "own. Close or remove it. If they really are one text, save the table as .xlsx or JSON Lines."
            )
            lines.keep_first()
        yield f"line {lines.taken[0][0]}", cells if isinstance(cells, Unreadable) else _checked(cells, header)


def _quotes_are_text(cells: list[str] | Unreadable, lines: _Lines, width: int) -> bool:
    """Many programs write TSV with no quoting. Then a quote breaks a row, or joins lines that are each a whole row."""
    whole_rows = all(line.count("\t") == width - 1 for _, line in lines.taken)
    return whole_rows and (isinstance(cells, Unreadable) or len(lines.taken) > 1 or len(cells) != width)


def _swallows_rows(cells: list[str], lines: _Lines, separator: str) -> bool:
    """Whether two stray quotes made one cell of several rows.

    The lines of a real text may have as many commas as a row. But they do not also have cells of one shape, such as
    ids, in one column, and the same spacing after each separator.
    """
    rows = [line.removesuffix("\n").split(separator) for _, line in lines.taken if line.strip()]
    spacing = rows[0][-1].startswith(" ") and len(rows[0]) == len(cells)
    whole = [row for row in rows if len(row) == len(cells) and row[-1].startswith(" ") == spacing]
    for column, cell in enumerate(cells):
        if "\n" not in cell and (shape := _shape(cell)):
            alike = sum(_shape(row[column]) == shape for row in whole)
            if alike > len(rows) * 0.6 and alike >= (2 if "9" in shape else 3):
                return True
    return False


def _shape(cell: str) -> str:
    """What the cells of a column have in common: `R_12` and `S_7` are both `a_9`."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", cell.strip(' "')))


def _checked(cells: list[str], header: list[str]) -> list[str] | Unreadable:
    """A row with too many or too few cells may have its text under another column, or only a part of it."""
    if (used := _used(cells)) > len(header) or (used and len(cells) < _used(header)):
        return Unreadable(
            f"The header has {len(header)} cells and this row has {len(cells)}. "
            "Add any that are missing, and put quotes around cells that hold a separator or a line break."
        )
    try:
        return [check_decoded(cell) for cell in cells[: len(header)]]
    except Unreadable as error:
        return error


def _used(cells: list[str]) -> int:
    """The number of cells up to the last that is not blank."""
    return next((count for count in range(len(cells), 0, -1) if cells[count - 1].strip()), 0)
