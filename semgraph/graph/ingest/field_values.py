"""Finish the fields of an ingest: apply the types given, correct and index the values, and report what is ambiguous."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import TracebackType
from typing import Self

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.choices import FIELD_TYPES, FieldType, one_of
from semgraph.cypher import PropertyName
from semgraph.errors import SemgraphError
from semgraph.fields.cells import Clue, folded
from semgraph.fields.parts import explain_doubt
from semgraph.graph.columns import WHOLE_FILES, SourceColumns, read_sources, settle_stale, type_documents
from semgraph.graph.connection import Connection, Run
from semgraph.graph.ingest.holders import Holder
from semgraph.graph.ingest.identity import Change
from semgraph.graph.ingest.unnamed_columns import UNNAMED_SOURCES, UnnamedColumns
from semgraph.records import Record
from semgraph.results import IngestReport

_MOST_INDEXES = 20  # each slows writing a little, and a survey may have hundreds of numeric columns
_DOCUMENTS_PER_BATCH = 2000
_NOTES_SHOWN = 20
_CONTRARY = {"dmy": Clue.MDY, "mdy": Clue.DMY, "decimal-point": Clue.COMMA, "decimal-comma": Clue.POINT}


def check_field_types(types: Mapping[str, str] | None) -> dict[str, FieldType]:
    """The types by folded name, since a field may be named in any letter case."""
    return {folded(name): one_of(FIELD_TYPES, type, "field type") for name, type in (types or {}).items()}


def types_of_feed(connection: Connection, collection: str, feed: str) -> dict[str, FieldType]:
    """The types that a named input's next file inherits: those that all of its files with the column were given."""
    sources = connection.reading(partial(read_sources, collections=[collection]))
    if not any(source.given for source in sources if source.source != feed):
        return {}
    (own,) = connection.read("fields/of_feed", collection=collection, route=Holder.of_feed(feed, feed).route)
    given: dict[str, set[FieldType]] = {}
    for source in (source for source in sources if source.source in own["sources"]):
        for name in map(folded, source.columns):
            given.setdefault(name, set()).add(source.given.get(name, "auto"))
    return {name: types.pop() for name, types in given.items() if len(types) == 1 and "auto" not in types}


def alters_cells(change: Change) -> bool:
    """Whether a document's `meta_` fields change. Compared as text, since 1, 1.0 and True are equal in Python."""
    before = change.stored.as_record().meta if change.stored else {}
    return repr(sorted(before.items())) != repr(sorted(change.record.meta.items()))


class FieldValues:
    """Surrounds the writing of an ingest. Values are corrected on the way out, even after an error or Ctrl-C."""

    def __init__(
        self,
        connection: Connection,
        report: IngestReport,
        types: Mapping[str, FieldType],
        has_input: bool,
        unnamed: UnnamedColumns,
        given_ids: Iterable[str],
    ) -> None:
        """`given_ids` is a view of the ids that the ingest has accepted."""
        self._connection, self._report, self._types, self._has_input = connection, report, types, has_input
        self._collection, self._unnamed, self._given_ids = report.collection, unnamed, given_ids
        self._sources: set[str] = set()

    def noting(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            self._sources.add(WHOLE_FILES if record.whole_file else record.source)
            self._unnamed.note(record)
            yield record

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is None:
            self._finish()
        else:
            with suppress(SemgraphError):  # the first fault is the one to report
                settle_stale(self._connection, [self._collection])

    def _finish(self) -> None:
        connection, read = self._connection, partial(read_sources, collections=[self._collection])
        if not self._types and not connection.reading(read):
            return
        if self._report.unchanged or self._report.updated or self._report.absent:
            self._follow_moves()
        self._sources = self._sources.difference(UNNAMED_SOURCES) | self._unnamed.gather(self._given_ids)
        if self._types:
            connection.writing(self._give_types)
            if not self._has_input:
                self._unnamed.set_typed_apart()
        settle_stale(connection, [self._collection])
        index_values(connection)
        sources = [
            source for source in connection.reading(read) if source.source in self._sources or not self._has_input
        ]
        self._report.ambiguous = [message for source in sources for message in doubts(source)]
        for message in [*self._unmet_types(sources), *self._report.ambiguous[:_NOTES_SHOWN]]:
            progress.note(message)

    def _follow_moves(self) -> None:
        rows = self._connection.read(
            "fields/moved", collection=self._collection, files=WHOLE_FILES, unnamed=list(UNNAMED_SOURCES)
        )
        for ids in batched((row["id"] for row in rows), _DOCUMENTS_PER_BATCH):
            self._connection.writing(partial(type_documents, collection=self._collection, ids=ids, moved=True))

    def _give_types(self, run: Run) -> None:
        """With no input, the types are for every source, but an order or a mark only for those that need one."""
        for source in read_sources(run, [self._collection], list(self._sources) if self._has_input else None):
            before, given = source.readings(), source.given
            in_doubt = {folded(name) for name, reading in before.items() if reading.doubt}
            source.give(
                {
                    name: type
                    for name, type in self._types.items()
                    if self._has_input or type not in _CONTRARY or name in in_doubt or name in given
                }
            )
            if source.given != given:
                source.compare_with(before)
                source.save(run)

    def _unmet_types(self, sources: list[SourceColumns]) -> Iterator[str]:
        names = {folded(name): name for source in sources for name in source.columns}
        for name in self._types.keys() - names.keys():
            known = ", ".join(map(repr, names.values())) or "none"
            yield f"--field-type names {name!r}, and this input has no such field. Its fields are: {known}."
        for source in sources:
            for name, column in source.columns.items():
                type = source.given.get(folded(name))
                if type in _CONTRARY and column.counts[_CONTRARY[type]]:
                    yield (
                        f"The field {name!r} of {source.source} is read as {type}, but "
                        f"{column.example(_CONTRARY[type])} can only be read the other way, and so it is. "
                        "If the type is wrong, give another with --field-type."
                    )


def doubts(source: SourceColumns) -> list[str]:
    """A message for each column that is ambiguous."""
    return [explain_doubt(name, source.source, reading) for name, reading in source.readings().items() if reading.doubt]


def index_values(connection: Connection) -> None:
    """Index the fields that have values: dates first, then the fullest. An index that is unused makes room."""
    sizes, dates = Counter[str](), set[str]()
    for source in connection.reading(partial(read_sources, collections=None)):
        for name, reading in source.readings().items():
            if reading.kind not in ("text", "code") and PropertyName(name).can_be_spelled:
                sizes[name] += source.columns[name].counts[Clue.ANY]
                dates.update([name] if reading.noun == "date" else [])
    chosen = sorted(sizes, key=lambda name: (name not in dates, -sizes[name], name))[:_MOST_INDEXES]
    wanted = {f"semgraph_value_{hashlib.sha256(name.encode()).hexdigest()[:12]}": name for name in chosen}
    existing = {row["name"] for row in connection.read("fields/indexes")}
    surplus = len(existing | wanted.keys()) - _MOST_INDEXES
    try:
        for index in sorted(existing - wanted.keys())[: max(surplus, 0)]:
            connection.write_unlocked("fields/drop_index", name=index)
        for index in wanted.keys() - existing:
            connection.write_unlocked("fields/add_index", name=index, property=PropertyName(f"value_{wanted[index]}"))
    except SemgraphError as error:  # a user may be allowed to write documents, and not to manage indexes
        progress.note(f"The fields could not be indexed, so --where will be slower. {error}")
