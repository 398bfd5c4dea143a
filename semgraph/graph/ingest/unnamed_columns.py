"""Dicts, frames and standard input with no name: the cells of one call never settle how another call's are read.

A program may call `ingest` once for each row, and a SemgraphColumns node for each call would slow every condition. So
calls share a node if they show the same habits and were given the same types, since then they are read alike. The
node is named by a digest of both.
"""

import hashlib
import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from semgraph._util.parallel import batched
from semgraph.choices import FieldType
from semgraph.fields.cells import Clue, read_cell
from semgraph.graph.columns import SourceColumns, read_sources, type_documents
from semgraph.graph.connection import Connection
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE, Record

UNNAMED_SOURCES = (PYTHON_SOURCE, STDIN_SOURCE)

_HABITS = (Clue.DMY, Clue.MDY, Clue.UNCLEAR_DATE, Clue.POINT, Clue.COMMA, Clue.UNCLEAR_POINT, Clue.UNCLEAR_COMMA)
_GROUP = " group "
_DOCUMENTS_PER_BATCH = 2000

Habits = Counter[tuple[str, Clue]]  # how many cells of each field show each habit


class UnnamedColumns:
    """The habits that one call has shown so far. Records are noted on one thread, and written on another."""

    def __init__(self, connection: Connection, collection: str, types: Mapping[str, FieldType]) -> None:
        self._connection, self._collection, self._types = connection, collection, types
        self._habits: dict[str, Habits] = {}
        self._lock = threading.Lock()

    def note(self, record: Record) -> None:
        if record.source in UNNAMED_SOURCES and not record.whole_file:
            items = ((name, item) for name, cell in record.meta.items() for item in read_cell(cell))
            shown = [(name, clue) for name, item in items for clue in item.clues if clue in _HABITS]
            with self._lock:
                self._habits.setdefault(record.source, Counter()).update(shown)

    def groups(self) -> dict[str, str]:
        """For each unnamed source, the columns that its next documents are read with."""
        with self._lock:
            return {source: _group(source, habits, self._types) for source, habits in self._habits.items()}

    def gather(self, ids: Iterable[str]) -> set[str]:
        """Read the call's documents together, unchanged ones too, and give the groups that they are then in.

        Stored documents bring the types that they were given. They stay where they are if they came with more
        evidence than this call has, so that giving a few of them again unsettles nothing.
        """
        groups: set[str] = set()
        for source, habits in self._habits.items():
            members = self._members(source, ids)
            formers = self._connection.reading(
                partial(read_sources, collections=[self._collection], sources=list(members))
            )
            own = SourceColumns(self._collection, source)
            for types in (*(former.given for former in formers), self._types):
                own.give(types)
            group = _group(source, habits, own.given)
            for former in formers:
                has_more = former.source.startswith(source) and _habits_of(former).keys() > habits.keys()
                if former.source == group or (has_more and former.given == own.given):
                    groups.add(former.source)
                else:
                    self._move(members[former.source], source, group, own.given)
                    groups.add(group)
        return groups

    def set_typed_apart(self) -> None:
        """After types were given to a whole collection, move the groups that took them out of later calls' way."""
        for columns in self._connection.reading(partial(read_sources, collections=[self._collection])):
            source, is_group, _ = columns.source.partition(_GROUP)
            group = _group(source, _habits_of(columns), columns.given)
            if is_group and source in UNNAMED_SOURCES and group != columns.source:
                (members,) = self._connection.read("fields/members", collection=self._collection, source=columns.source)
                self._move(members["ids"], source, group, columns.given)

    def _members(self, source: str, ids: Iterable[str]) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        for batch in batched(ids, _DOCUMENTS_PER_BATCH):
            for row in self._connection.read("fields/groups", collection=self._collection, source=source, ids=batch):
                members.setdefault(row["typed_with"], []).extend(row["ids"])
        return members

    def _move(self, ids: list[str], source: str, group: str, types: Mapping[str, FieldType]) -> None:
        for batch in batched(ids, _DOCUMENTS_PER_BATCH):
            self._connection.writing(
                partial(type_documents, collection=self._collection, ids=batch, types=types, groups={source: group})
            )


def _habits_of(source: SourceColumns) -> Habits:
    return +Counter({(name, clue): column.counts[clue] for name, column in source.columns.items() for clue in _HABITS})


def _group(source: str, habits: Habits, types: Mapping[str, FieldType]) -> str:
    """A decimal comma must outnumber cells such as `1,200`. Of other habits, it matters only that they occur."""
    with_comma = {name for name, _ in habits if habits[name, Clue.COMMA] > habits[name, Clue.UNCLEAR_COMMA]}
    shown = sorted((name, clue.value, name in with_comma) for name, clue in habits)
    given = sorted((name, type) for name, type in types.items() if type != "auto")
    return f"{source}{_GROUP}{hashlib.sha256(repr((shown, given)).encode()).hexdigest()[:12]}"
