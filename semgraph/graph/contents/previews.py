"""Show how a file would be read, and guess which of its columns have the text, the id and the date."""

import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from semgraph.fields.column import Column
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.first_rows import first_rows
from semgraph.loaders.documents.limits import NO_ROWS
from semgraph.loaders.documents.roles import NO_ID
from semgraph.loaders.documents.values import as_name, as_property
from semgraph.records import Record, Skipped, Upload
from semgraph.results import FilePreview

_ROWS_READ = 2000
_LONGEST_CELL = 500
_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|[gu]uid|ref|reference|key|number|no|nr)\.?|#)|.*[a-z]I[dD]")
_REPLY_NAME = re.compile(r"reply|replies|response", re.IGNORECASE)
_REPLY_WEIGHT = 0.2  # an answer to a complaint is often the longer of the two

Rows = Sequence[dict[str, Any]]


def preview(
    path: Path | Upload,
    text_field: str | None,
    id_field: str | None,
    shown: int,
    count_taken: Callable[[list[Record]], int],
) -> FilePreview:
    """`count_taken` says how many of some records have an id that is stored with another text."""
    rows = first_rows(Path(path), text_field, _ROWS_READ) or []
    columns = list(dict.fromkeys(name for row in rows for name in row))
    if columns:
        text_field = text_field or _guess_text(columns, rows)
        id_field = id_field or _guess_id([name for name in columns if name != text_field], rows)
    items = list(islice(read_documents(path, Fields(text_field, id_field)), _ROWS_READ + 1))
    records = [item for item in items[:_ROWS_READ] if isinstance(item, Record)]
    others = [_column(name, rows) for name in columns if name not in (text_field, id_field)]
    dates = [column.name for column in others if column.settle().noun == "date"]
    first = rows[:shown] or [{"text": record.text} for record in records[:1]]
    return FilePreview(
        is_table=bool(columns),
        columns=columns,
        rows=[{name: _text(row.get(name))[:_LONGEST_CELL] for name in columns or row} for row in first],
        text_field=text_field,
        id_field=id_field,
        date_fields=dates,
        ambiguous_dates=[column.name for column in others if column.as_dates(None).doubt],
        documents=len(records),
        complete=len(items) <= _ROWS_READ,
        taken_ids=count_taken(records),
        problems=[item for item in items if isinstance(item, Skipped)] if items else [Skipped(path.name, NO_ROWS)],
    )


def _guess_text(columns: list[str], rows: Rows) -> str:
    """The column named so, or else the one with the most different pairs of words.

    So a category counts once, and so does a form letter, whatever names and numbers are filled in.
    """

    def words(name: str) -> float:
        cells = (row[name] for row in rows if isinstance(row.get(name), str))
        count = len({pair for cell in cells for pair in pairwise(["", *cell.split()])})
        return count * _REPLY_WEIGHT if _REPLY_NAME.search(name) else count

    return next((name for name in columns if name.casefold() == "text"), None) or max(columns, key=words)


def _guess_id(columns: list[str], rows: Rows) -> str:
    """The first column that is named like an id, and that tells apart all rows which differ."""
    different = list({repr(row): row for row in rows}.values())
    for name in sorted(filter(_ID_NAME.fullmatch, columns), key=lambda name: name.casefold() != "id"):
        ids = [id for row in different if (id := as_name(row.get(name)))]
        if len(set(ids)) == len(ids) > len(different) / 2:
            return name
    return NO_ID


def _column(name: str, rows: Rows) -> Column:
    column = Column(name)
    for row in rows:
        if (cell := as_property(row.get(name))) is not None:
            column.add(cell)
    return column


def _text(cell: Any) -> str:
    return as_name(cell) or ""
