"""List a store's collections, and a collection's documents, sources and fields."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import partial

from semgraph.fields.cells import Clue, folded, read_cell
from semgraph.graph.collections import Scope, read_collections
from semgraph.graph.columns import SourceColumns, read_sources
from semgraph.graph.connection import Connection
from semgraph.graph.documents import count_documents
from semgraph.graph.ingest.holders import Holder
from semgraph.records import Record
from semgraph.results import (
    CollectionSummary,
    FieldSummary,
    ListedDocument,
    ListedDocuments,
    Results,
    SourceSummary,
)
from semgraph.results.inventories import FieldKind

_OPENING = 280  # characters
_KINDS: dict[str, FieldKind] = {"number": "number", "date": "date", "time": "time"}
_MOST_CELLS = 1000  # that are fetched of a field, the commonest first
_COLLECTIONS_REMEMBERED = 16

_remembered: dict[tuple[object, ...], list[FieldSummary]] = {}  # by the revisions of a collection's sources


def list_collections(connection: Connection) -> Results[CollectionSummary]:
    states = connection.reading_quickly(read_collections)
    return Results(
        CollectionSummary(name, row["documents"], json.loads(row["settings"])["corrections"], state.is_reannotating)
        for row in connection.read("collections/list")
        if (state := states.get(name := row["name"]))
    )


def list_documents(
    connection: Connection, scope: Scope, ids: list[str] | None, limit: int, offset: int
) -> ListedDocuments:
    (name,) = scope.collections
    query = "contents/documents" if ids is None else "contents/documents_by_id"
    documents = [
        ListedDocument(row["id"], row["title"], row["label"], _cut(row["opening"] or ""), dict(sorted(row["meta"])))
        for row in connection.read(
            query, collection=name, ids=ids, only=scope.only, offset=offset, limit=limit, length=_OPENING + 1
        )
    ]
    if ids is not None:
        return ListedDocuments(documents[offset : offset + limit], len(documents))
    return ListedDocuments(documents, count_documents(connection, scope))


def list_sources(connection: Connection, collection: str) -> Results[SourceSummary]:
    rows = connection.read("contents/sources", collection=collection)
    return Results(
        SourceSummary(row["source"], Holder("", row["route"], row["source"]).feed, row["documents"]) for row in rows
    )


def count_taken(connection: Connection, collection: str, records: list[Record]) -> int:
    """How many of the records have an id that is stored with another text."""
    pairs = [[record.id, record.text] for record in records]
    return int(connection.read("contents/taken_ids", collection=collection, pairs=pairs)[0]["taken"])


def list_fields(connection: Connection, collection: str, most: int) -> Results[FieldSummary]:
    """The label, and then the columns in their sources' order. Columns are counted again only after a write."""
    sources = connection.reading_quickly(partial(read_sources, collections=[collection]))
    key = most, *(source.revision for source in sources)
    if (columns := _remembered.get(key)) is None:
        names = dict.fromkeys(name for source in sources for name in source.columns)
        columns = [_column(connection, collection, name, sources, most) for name in names]
        if len(_remembered) >= _COLLECTIONS_REMEMBERED:
            _remembered.clear()
        if not any(source.stale for source in sources):
            _remembered[key] = columns
    label = "doc.label" if any(folded(column.name) == "label" for column in columns) else "label"
    summaries = [_summary(connection, collection, label, "label", "text", False, most), *columns]
    return Results(summary for summary in summaries if summary.documents)


def _column(
    connection: Connection, collection: str, name: str, sources: Sequence[SourceColumns], most: int
) -> FieldSummary:
    cells, is_ambiguous = Counter[FieldKind](), False
    for source in (source for source in sources if name in source.columns):
        reading = source.reading(name)
        cells[_KINDS.get(reading.noun, "text")] += source.columns[name].counts[Clue.ANY]
        is_ambiguous |= bool(reading.doubt)
    return _summary(connection, collection, name, f"meta_{name}", cells.most_common(1)[0][0], is_ambiguous, most)


def _summary(
    connection: Connection, collection: str, name: str, property: str, kind: FieldKind, is_ambiguous: bool, most: int
) -> FieldSummary:
    (row,) = connection.read("contents/values", collection=collection, property=property, limit=_MOST_CELLS)
    counts, spellings = Counter[str](), dict[str, str]()
    for cell, documents in row["cells"]:
        for item in read_cell(cell):
            counts[spellings.setdefault(folded(item.text), item.text)] += documents
    distinct = len(counts) if row["different"] <= _MOST_CELLS else row["different"]
    least = greatest = None
    if kind in ("date", "number"):
        ((least, greatest),) = connection.read(
            "contents/range", collection=collection, property=f"value_{name}", dates=kind == "date"
        )
    values = dict(counts.most_common(most))
    return FieldSummary(name, kind, row["documents"], distinct, values, least, greatest, is_ambiguous)


def _cut(start: str) -> str:
    line = " ".join(start.split())
    return line if len(start) <= _OPENING else f"{line.rsplit(' ', 1)[0]}…"
