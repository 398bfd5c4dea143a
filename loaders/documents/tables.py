"""What CSV files and worksheets share: finding the header, and naming the cells below it."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .limits import EMPTY, NO_ROWS, NoDocument, NoTextColumn, Unreadable
from .roles import ROLES, Fields, distinct_names, field_name
from .rows import Row

HEADER_SEARCH_ROWS = 50
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_TITLE_LINES = 2  # above a table of one column, where nothing else tells them from data
_DETAIL = re.compile(r"^#|:$|^(exported|generated|created|printed|source|report|date)\b", re.IGNORECASE)
_IMPORT_ID = re.compile(r"\{\s*[\"']ImportId")
_SURVEY_HEADINGS = {"responseid", "recordeddate", "openendedresponse"}
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


def find_header(rows: Sequence[Sequence[Any]], fields: Fields) -> int | None:
    """The position of the row that names the text column, below any title or export details.

    A row of data can hold the word "text" too. So unless it has a second known name, a header that is not the first
    row must have no numbers, and more cells than the rows right above it.
    """
    known = {fields.wanted(role).casefold() for role in ROLES}
    lone, widest_above = None, 0
    for position, row in enumerate(rows):
        names = [name.casefold() for name in filled(row)]
        if fields.wanted("text").casefold() in names:
            fits = len(names) > widest_above and not any(map(_NUMBER.fullmatch, names))
            if position == 0 or fits or len(known.intersection(names)) > 1:
                if len(names) > 1:
                    return position
                lone = position if lone is None else lone  # the only column, unless it turns out to be a title
        widest_above = max(widest_above, len(names)) if names else 0
    return lone


def filled(row: Sequence[Any]) -> list[str]:
    return [name for cell in row if (name := field_name(cell))]


def no_text_column(rows: Sequence[Sequence[Any]], fields: Fields) -> Unreadable:
    """The error for a table with no header in sight. It lists the first row that is about as wide as the table."""
    names = [filled(row) for row in rows]
    if not (widest := max(map(len, names), default=0)):
        return Unreadable(EMPTY)
    if sum(map(bool, names)) == 1 < widest and not any("\n" in str(cell) for row in rows for cell in row):
        return Unreadable(NO_ROWS)
    header = next(row for row in names if len(row) > widest * 2 / 3 or len(row) >= max(widest - 1, 2))
    return NoTextColumn(fields.missing("text", header, "column"), header)


def check_columns(names: Sequence[str], fields: Fields) -> dict[str, str]:
    """The column for each role that has one. The text's must be there, and so must any that was asked for."""
    found = fields.find(names)
    for role in ROLES:
        if (role == "text" or fields.names(role)) and role not in found:
            raise Unreadable(fields.missing(role, names, "column"))
    return found


def named_rows(header: Sequence[Any], rows: Iterable[Row], fields: Fields) -> Iterator[Row]:
    """Give each row of cells the header's names. Empty rows and repeats of the header are passed over."""
    names = [field_name(cell) for cell in header]
    found = check_columns(names, fields)
    text_column = names.index(found["text"])
    keys = distinct_names(names)
    for place, cells in _without_survey_headers(names, rows):
        if isinstance(cells, Unreadable):
            yield place, cells
            continue
        cells = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
        cells += [""] * (len(names) - len(cells))
        first = next((cell for cell in cells if cell != ""), None)
        is_header = len(names) > 1 and cells[text_column] == found["text"] and filled(cells) == filled(names)
        if first is None or is_header:
            continue
        if cells[text_column] == "":
            if _TOTAL.fullmatch(str(first)):
                yield place, NoDocument("It is a row of totals with no text, not a document.")
                continue
            if "id" in found and cells[names.index(found["id"])] == "":
                yield place, NoDocument("The row has neither a text nor an id. Fill one in if it is a document.")
                continue
        if len(cells) > len(keys):
            keys = distinct_names(names + [""] * (len(cells) - len(names)))
        yield place, dict(zip(keys, cells, strict=False))


def _without_survey_headers(names: Sequence[str], rows: Iterable[Row]) -> Iterator[Row]:
    """Survey tools put the questions in a second header row, and Qualtrics its own ids in a third."""
    rows = iter(rows)
    first = list(itertools.islice(rows, 2))
    start: list[Any] = [[] if isinstance(cells, Unreadable) else cells for _, cells in first]
    count = max((n for n, cells in enumerate(start, 1) if any(map(_IMPORT_ID.match, filled(cells)))), default=0)
    if start and not count and _spells_out(names, start[0]):
        count = 1
    # They come again where exports were joined.
    return (row for row in itertools.chain(first, rows) if row[1] not in start[:count])


def _spells_out(names: Sequence[str], cells: Sequence[Any]) -> bool:
    """Whether a row says again what the columns hold, as `Start Date` does below `StartDate`."""
    plain_names, plain_cells = ([re.sub(r"[\W_]", "", str(cell)).casefold() for cell in row] for row in (names, cells))
    repeats = sum(name == cell != "" for name, cell in zip(plain_names, plain_cells, strict=False))
    is_restated = repeats > 1 and plain_cells[0] == plain_names[0] and cells[0] != names[0]
    is_subheading = plain_cells[:1] == [""] and "response" in plain_cells and plain_names[0] == "respondentid"
    return is_restated or is_subheading or not _SURVEY_HEADINGS.isdisjoint(plain_cells)


def data_above(above: Sequence[Row], header: Sequence[Any], below: Sequence[Any], fields: Fields) -> Iterator[Row]:
    """Report the rows above a header that look like the rows `below` it, rather than like a title or export details."""
    names = [field_name(cell) for cell in header]
    text_column = names.index(fields.find(names)["text"])
    other_column = 1 if text_column == 0 else 0

    def cell(row: Sequence[Any], column: int) -> str:
        return field_name(row[column]) if column < len(row) else ""

    def has_digit(row: Sequence[Any]) -> bool:
        return any(map(str.isdigit, cell(row, other_column)))

    def is_data(row: Sequence[Any]) -> bool:
        is_detail = _DETAIL.search(cell(row, 0)) or not any(map(str.isalpha, cell(row, text_column)))
        return not is_detail and len(filled(row)) >= min(len(names), 2) and has_digit(row) in kinds

    kinds = {has_digit(row) for row in below if filled(row)} or {False, True}
    places = [place for place, row in above if is_data(row)]
    if len(places) > (_TITLE_LINES if len(names) == 1 else 0):
        reason = "It looks like data, but comes before the header. Move the header to the top, or delete this row."
        yield from ((place, Unreadable(reason)) for place in places)
