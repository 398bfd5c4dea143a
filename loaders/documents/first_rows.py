"""The first rows of a table whose text column is not known yet."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from .formats import ROW_FORMATS, format_from_content, format_from_name, read_rows
from .limits import NoTextColumn, Unreadable
from .roles import NO_ID, Fields, distinct_names, field_name
from .streams import NotText, peek
from .unpacking import byte_blocks


def first_rows(path: Path, text_field: str | None, count: int) -> list[dict[str, Any]] | None:
    """Cells by column, with bad rows left out. None for a file that is no table, or that has no row to read."""
    fields = Fields(text_field, NO_ID)
    try:
        try:
            return _read(path, fields, count)
        except NoTextColumn as error:  # any column will do to find the header by
            return _read(path, replace(fields, text=error.columns[0]), count)
    except (Unreadable, NotText, OSError):
        return None


def _read(path: Path, fields: Fields, count: int) -> list[dict[str, Any]] | None:
    with path.open("rb") as file:
        start, blocks = peek(byte_blocks(file), b"")
        format = format_from_name(path.name) or format_from_content(start, fields, "txt")
        if format not in ROW_FORMATS:
            return None
        found = [row for _, row in islice(read_rows(blocks, format, fields), count)]
    rows = [row for row in found if isinstance(row, Mapping)]
    if not rows and (headless := next((row for row in found if isinstance(row, NoTextColumn)), None)):
        raise headless  # a workbook reports that for each sheet
    return [dict(zip(distinct_names(map(field_name, row)), row.values(), strict=True)) for row in rows] or None
