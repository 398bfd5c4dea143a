"""Excel workbooks."""

import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from .limits import EMPTY, NoDocument, Unreadable
from .roles import Fields, field_name
from .rows import Row
from .tables import HEADER_SEARCH_ROWS, data_above, filled, find_header, named_rows, no_text_column
from .unpacking import office_archive, office_faults, transitional

_SHEET_ROWS = 1_048_576  # all that Excel allows
_SPARE_COLUMNS = 20  # read beside a table; formatting alone can make a row 16,384 cells wide
_NOTE_ROWS = 10  # a sheet of a few lines beside a table is a cover note
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
_MERGE_OR_FORMULA = re.compile(rb"[<:](?:mergeCell|f)[\s/>]")
_ERRORS = {"#CALC!", "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}
_RECALCULATE = "Open the workbook in a spreadsheet program, and save it again."


def xlsx_rows(content: bytes, fields: Fields) -> Iterator[Row]:
    """The rows of every visible sheet that has the text column. Other tables are reported."""
    with office_faults("xlsx"):
        archive = office_archive(content, "xlsx")
        settings = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
        file = io.BytesIO(content) if transitional(settings) == settings else _from_strict(archive)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we never use
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        never_calculated = b'fullCalcOnLoad="1"' in settings
        notes: list[Row] = []
        has_table = False
        for sheet in book.worksheets:
            place = f"sheet {sheet.title!r}"
            start = list(_sheet_rows(sheet, max_row=HEADER_SEARCH_ROWS))
            widths = [len(cells) for cells in map(filled, start) if cells]
            if (position := find_header(start, fields)) is not None:
                has_table = True
                try:
                    if sheet.sheet_state != "visible":
                        raise Unreadable("The sheet is hidden. Unhide it to have it read, or delete it.")
                    yield from _table_rows(sheet, start, position, _Layout(sheet, never_calculated), fields)
                except Unreadable as error:
                    yield place, error
            elif widths and sheet.sheet_state == "visible":
                if len(widths) <= _NOTE_ROWS and sum(width > 1 for width in widths) <= 1:
                    notes.append((place, no_text_column(start, fields)))
                else:
                    has_table = True
                    yield place, no_text_column(start, fields)
    if not has_table:
        yield from notes or [("", Unreadable(EMPTY))]


def _table_rows(sheet: Any, start: list[list[Any]], position: int, layout: "_Layout", fields: Fields) -> Iterator[Row]:
    """The rows below the header, which is at `position` among the rows at the sheet's `start`."""
    place, header = f"sheet {sheet.title!r}", start[position]
    names = [field_name(cell) for cell in header]
    columns = {role: names.index(name) for role, name in fields.find(names).items()}
    above = [(f"{place}, row {number}", row) for number, row in enumerate(start[:position], 1)]
    yield from data_above(above, header, start[position + 1 :], fields)

    def checked(number: int, cells: list[Any]) -> list[Any] | Unreadable:
        for role, column in columns.items():
            if column in layout.unsaved.get(number, ()):
                return Unreadable(f"Its {role} is a formula with no saved value. {_RECALCULATE}")
            if role in ("text", "id") and column < len(cells) and cells[column] in _ERRORS:
                return Unreadable(f"Its {role} is the error {cells[column]}. Mend the formula.")
        return cells

    first = layout.merges.get(position + 1, {}).get(columns["text"], position + 1) + 1  # a header may be two rows high
    rows = enumerate(_sheet_rows(sheet, min_row=first, max_col=max(map(len, start)) + _SPARE_COLUMNS), first)
    body = ((f"{place}, row {n}", checked(n, cells)) for n, cells in layout.filled_down(rows, columns.get("id")))
    yield from named_rows(header, body, fields)
    others = {column for number, unsaved in layout.unsaved.items() if number >= first for column in unsaved}
    for column in sorted(others.intersection(range(len(names))).difference(columns.values())):
        yield place, NoDocument(f"The column {names[column]!r} has formulas with no saved value. {_RECALCULATE}")


class _Layout:
    """What openpyxl does not tell while it streams a sheet. Rows count from 1, and columns from 0."""

    def __init__(self, sheet: Any, never_calculated: bool) -> None:
        self.merges: dict[int, dict[int, int]] = defaultdict(dict)  # by first row and column, the last row
        self.unsaved: dict[int, set[int]] = defaultdict(set)  # by row, the columns of formulas with no value
        with sheet._get_source() as source:
            if not any(map(_MERGE_OR_FORMULA.search, iter(lambda: source.read(1 << 22) + source.peek(12), b""))):
                return
        # Programs that cannot calculate leave no value, or a 0 and a request to calculate on opening.
        no_value = ("", "0") if never_calculated else ("",)
        with sheet._get_source() as source:
            for _, element in etree.iterparse(source, tag=("{*}row", "{*}mergeCell"), resolve_entities=False):
                if element.tag.endswith("mergeCell"):
                    column, top, _, bottom = range_boundaries(element.get("ref"))
                    self.merges[top][column - 1] = bottom
                for cell in element.iterfind("{*}c[@r]/{*}f/.."):
                    value = cell.findtext("{*}v")
                    if value is None or (value in no_value and cell.get("t") != "str"):
                        row, column = coordinate_to_tuple(cell.get("r"))
                        self.unsaved[row].add(column - 1)
                element.clear()

    def filled_down(
        self, rows: Iterable[tuple[int, list[Any]]], id_column: int | None
    ) -> Iterator[tuple[int, list[Any]]]:
        """Give a merged cell's value to each row that it spans and that has a value of its own. An id names one row."""
        spanning: dict[int, tuple[int, Any]] = {}
        for number, cells in rows:
            for column in self.unsaved.get(number, ()):
                cells[column : column + 1] = [""] if column < len(cells) else []
            spanning = {column: (bottom, value) for column, (bottom, value) in spanning.items() if bottom >= number}
            if any(cell != "" for column, cell in enumerate(cells) if column not in spanning):
                for column, (_, value) in spanning.items():
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = value
            for column, bottom in self.merges.get(number, {}).items():
                if column != id_column and column < len(cells):
                    spanning[column] = bottom, cells[column]
            yield number, cells


def _from_strict(archive: zipfile.ZipFile) -> io.BytesIO:
    """A Strict Open XML workbook as one that openpyxl can read."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, transitional(archive.read(name)))
    return file


def _sheet_rows(sheet: Any, **bounds: int) -> Iterator[list[Any]]:
    """The values of each row, up to its last."""
    sheet.reset_dimensions()  # some programs state a size that would cut the sheet short
    rows = itertools.islice(sheet.iter_rows(**bounds), _SHEET_ROWS)
    while True:
        with warnings.catch_warnings(action="ignore"):
            row = next(rows, None)
        if row is None:
            return
        values = [_cell_value(cell) for cell in row]
        while values and values[-1] == "":
            values.pop()
        yield values


def _cell_value(cell: Any) -> Any:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value).replace("\r\n", "\n")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):  # 7, shown as 007
        return str(value).zfill(len(cell.number_format))
    return value
