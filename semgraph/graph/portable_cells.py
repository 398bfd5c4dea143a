"""The cells that would be misread away from their source, as `03/04/2026` is once US and UK files are one export."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from semgraph.fields.cells import Clue, folded, read_cell
from semgraph.fields.column import ColumnReading
from semgraph.graph.columns import SourceColumns, read_sources
from semgraph.graph.connection import Connection
from semgraph.records import Document

_UNCLEAR = {Clue.UNCLEAR_DATE, Clue.UNCLEAR_POINT, Clue.UNCLEAR_COMMA}
_CONVENTIONS = {Clue.DMY: "dmy", Clue.MDY: "mdy", Clue.POINT: ".", Clue.COMMA: ","}


def portable_cells(connection: Connection, collections: Collection[str]) -> Callable[[Document], dict[str, Any]]:
    """A function that gives a document's fields of that kind as ISO dates and plain numbers."""
    sources = connection.reading(partial(read_sources, collections=list(collections)))
    if not (names := _fields_at_risk(sources)):
        return lambda _: {}
    readings = {(source.collection, source.source): source.readings() for source in sources}
    rows = connection.read("fields/typed_with", collections=list(collections))
    readings_of = {(row["collection"], row["id"]): readings.get((row["collection"], row["source"])) for row in rows}

    def cells(document: Document) -> dict[str, Any]:
        own = readings_of.get((document.collection, document.id)) or {}
        at_risk = [name for name in document.meta if name in own and folded(name) in names]
        return {name: value for name in at_risk if (value := _portable(document.meta[name], own[name])) is not None}

    return cells


def _fields_at_risk(sources: list[SourceColumns]) -> set[str]:
    """Those with an unclear cell, whose sources do not all show one convention by their own cells."""
    unclear, shown = set[str](), defaultdict[str, set[str]](set)
    for source in sources:
        for name, column in source.columns.items():
            shown[folded(name)].update(convention for clue, convention in _CONVENTIONS.items() if column.counts[clue])
            if any(column.counts[clue] for clue in _UNCLEAR):
                unclear.add(folded(name))
                shown[folded(name)] |= {column.settle().convention, source.reading(name).convention}
    return {name for name in unclear if len(shown[name]) > 1}


def _portable(cell: Any, reading: ColumnReading) -> Any:
    """None if the cell reads one way and says nothing of how others do, or if its source leaves it open."""
    items = read_cell(cell)
    values = [reading.value(item) for item in items]
    if None in values or (_UNCLEAR | _CONVENTIONS.keys()).isdisjoint(clue for item in items for clue in item.clues):
        return None
    plain = [value if isinstance(value, int | float) else str(value) for value in values]
    return plain if isinstance(cell, list) else plain[0]
