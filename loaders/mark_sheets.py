"""Read yes and no answers about documents, from Python values or from a table that a person filled in."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from semgraph._util.files import user_path
from semgraph.errors import SemgraphError
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.roles import listing
from semgraph.records import Record

_YES = {"yes", "y", "true", "t", "1", "1.0", "✓", "✔", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero"}
_NO = {"no", "n", "false", "f", "0", "0.0", "✗", "✘", "nein", "non", "falsch", "faux", "falso"}
_UNDECIDED = {"", "?", "skip"}
_ANSWER_COLUMNS = ("mark", "yes", "answer", "relevant", "marked", "yes/no")
_OWN_COLUMNS = ("text", "random")
_SHAPE = "Give a table with the columns `id` and `mark`, such as `semgraph topic next --csv` prints."


class Answer(NamedTuple):
    id: str
    yes: bool | None  # None takes the mark away
    text: str | None = None  # as a sheet has it


def read_answer(id: str, value: object) -> bool | None:
    """None for a blank."""
    word = "" if value is None else str(value).strip().rstrip(".").casefold()
    if word not in _YES | _NO | _UNDECIDED:
        raise SemgraphError(f"The mark {str(value)[:40]!r} of {id!r} is unclear, so nothing was saved. Give yes or no.")
    return None if word in _UNDECIDED else word in _YES


def read_sheet(file: str | os.PathLike[str], topic: str) -> list[Answer]:
    """The rows that have an answer. Its column is `mark` or the like, or has the topic's name, or is the only other."""
    if user_path(file).is_dir():
        raise SemgraphError(f"{file} is a folder. {_SHAPE}")
    rows = [(record.text.strip(), _cells(record)) for record in _records(file)]
    column = _answer_column(dict.fromkeys(name for _, cells in rows for name in cells), topic, file)
    answers = [
        Answer(id, yes, None if cells.get("text") is None else str(cells["text"]))
        for id, cells in rows
        if (yes := read_answer(id, cells.get(column))) is not None
    ]
    if not answers:
        raise SemgraphError(f"No row of {file} has a mark. Put yes or no in its column `mark`, and save it.")
    return answers


def _records(file: str | os.PathLike[str]) -> Iterator[Record]:
    for row in read_documents(file, Fields(text="id")):
        if isinstance(row, Record) and not row.whole_file:
            yield row
        elif isinstance(row, Record):
            raise SemgraphError(f"{file} is not a table. {_SHAPE}")
        elif row.reason.startswith("It is a row of totals"):
            continue
        else:
            cause = row.reason.partition(" Name the one with")[0].replace("neither a text nor an id", "no id")
            raise SemgraphError(f"Nothing was saved. {row.where}: {cause} {_SHAPE}")


def _cells(record: Record) -> dict[str, object]:
    cells = {name.casefold(): value for name, value in record.meta.items()} | {"label": record.label}
    return {name: value for name, value in cells.items() if value not in (None, "")}


def _answer_column(names: Iterable[str], topic: str, file: str | os.PathLike[str]) -> str:
    """`names` are the columns that have something in them."""
    others = [name for name in names if name not in _OWN_COLUMNS]
    named = [name for name in (*_ANSWER_COLUMNS, topic.casefold()) if name in others]
    if not named and len(others) > 1:
        raise SemgraphError(f"It is unclear which column of {file} has the marks: {listing(others)}. Name it `mark`.")
    return next(iter([*named, *others]), "mark")
