"""A pandas DataFrame or Series as the rows of a table."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TypeGuard

from semgraph.errors import UsageError
from semgraph.records import PYTHON_SOURCE, Record, Skipped

from .roles import Fields, distinct_names, field_name
from .rows import RowReader
from .tables import check_columns

if TYPE_CHECKING:
    from pandas import DataFrame, Series


def is_frame(value: object) -> TypeGuard["DataFrame | Series"]:
    """Whether it is a DataFrame, or a Series of texts. Nobody can have either without having imported pandas."""
    if (pandas := sys.modules.get("pandas")) is None:
        return False
    if isinstance(value, pandas.Series):
        return not any(isinstance(item, Mapping | PurePath) for item in value.head(1))
    return isinstance(value, pandas.DataFrame)


def frame_rows(frame: "DataFrame | Series", fields: Fields, numbers_are_ids: bool = False) -> Iterator[dict[str, Any]]:
    """Each row by column name. A missing text is an empty one, as in a CSV file.

    The named levels of the index are columns too. An index that tells the rows apart gives the ids, unless a column
    does or it holds dates. Unnamed integers are mostly what filtering left of the row numbers, so they count only if
    `numbers_are_ids` and they are not simply 0, 1, 2...
    """
    table = frame.to_frame(fields.wanted("text")) if frame.ndim == 1 else frame
    index = table.index
    columns = [(field_name(name), column) for name, column in table.items()]
    taken = {name for name, _ in columns}
    columns += [
        (field_name(name), index.get_level_values(level))
        for level, name in enumerate(index.names)
        if name is not None and field_name(name) not in taken
    ]
    names = [name for name, _ in columns]
    text = check_columns(names, fields)["text"]
    if "id" not in fields.find(names) and _holds_ids(index, numbers_are_ids):
        columns.append(("id", index))
    keys = distinct_names(name for name, _ in columns)
    cells = (_cells(column, "" if name == text else None) for name, column in columns)
    return (dict(zip(keys, row, strict=True)) for row in zip(*cells, strict=True))


def numbered_records(frame: "DataFrame | Series", fields: Fields) -> Iterator[Record]:
    """One record for every row, so that results line up with the frame. Rows with no id are numbered from 1."""
    reader = RowReader(PYTHON_SOURCE, fields)
    for number, row in enumerate(frame_rows(frame, fields, numbers_are_ids=True), 1):
        record = reader.read(row if "id" in fields.find(list(row)) else row | {"id": number}, f"Row {number}")
        if isinstance(record, Skipped):
            raise UsageError(f"{record.where}: {record.reason}")
        yield record


def _holds_ids(index: Any, numbers_are_ids: bool) -> bool:
    if index.nlevels > 1 or not index.is_unique or index.dtype.kind in "Mm":
        return False
    if index.name is None and index.dtype.kind in "iu":
        return numbers_are_ids and list(index) != list(range(len(index)))
    return True


def _cells(column: Any, missing: str | None) -> Iterator[Any]:
    """A column's values as a file would have them: pandas makes dates into midnights, and integers into floats."""
    present = column.dropna()
    is_dates = column.dtype.kind == "M" and all(time.tz is None and time == time.normalize() for time in present)
    is_integers = column.dtype.kind == "f" and len(present) < len(column) and all(n.is_integer() for n in present)
    for value, is_missing in zip(column, column.isna(), strict=True):
        if is_missing:
            yield missing
        elif is_dates:
            yield value.date()
        else:
            yield int(value) if is_integers else value
