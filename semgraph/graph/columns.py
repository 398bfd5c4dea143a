"""Keep the native values of fields, `value_<field>`, true to each source's columns.

A SemgraphColumns node counts the clues in one source's cells. The transaction that stores, changes or removes a
document changes the counts, and writes its values. If that changes how a column is read, or the counts are no longer
sure, the node is marked stale in the same transaction. `settle_stale` then counts the source again and corrects its
values, and until it has finished, conditions and groups read that source from its cells.
"""

import json
import uuid
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from semgraph._util.parallel import batched
from semgraph.choices import FieldType
from semgraph.fields.cells import Cell, folded
from semgraph.fields.column import Column, ColumnReading, Value
from semgraph.graph.connection import Connection, Run

WHOLE_FILES = "<files>"  # documents that are whole files have one cell each, so they are settled together

_DOCUMENTS_PER_BATCH = 2000
_LONGEST_LIST = 100  # of native values; a much longer one would not fit in an index


@dataclass
class SourceColumns:
    """The columns of one source in one collection, and the types that the user gave them, by folded name."""

    collection: str
    source: str
    columns: dict[str, Column] = field(default_factory=dict)
    given: dict[str, FieldType] = field(default_factory=dict)
    stale: bool = False  # the counts may include cells that have gone, or the values be wrong
    mixed: bool = False  # some values were written under readings other than those that the counts give
    revision: str = ""  # changes with every write

    def reading(self, name: str) -> ColumnReading:
        return self.columns[name].settle(self.given.get(folded(name)))

    def readings(self) -> dict[str, ColumnReading]:
        return {name: self.reading(name) for name in self.columns}

    def add(self, cells: Iterable[tuple[str, Cell]]) -> None:
        for name, cell in cells:
            if name not in self.columns:
                self.columns[name] = Column(name)
            self.columns[name].add(cell)

    def remove(self, cells: Iterable[tuple[str, Cell]]) -> None:
        before = self.readings()
        for name, cell in cells:
            # The message about an ambiguous column quotes its cells, so it must not outlive them.
            if not (name in self.columns and self.columns[name].remove(cell)) or before[name].doubt:
                self.stale = True
        self.compare_with(before)

    def give(self, types: Mapping[str, FieldType]) -> None:
        self.given = {name: type for name, type in (self.given | dict(types)).items() if type != "auto"}

    def compare_with(self, former: Mapping[str, ColumnReading]) -> None:
        """Mark the values as outdated if a column is no longer read as it was."""
        if any(self.reading(name) != reading for name, reading in former.items()):
            self.stale = self.mixed = True

    def save(self, run: Run) -> None:
        self.revision = uuid.uuid4().hex
        columns = json.dumps([vars(column) for column in self.columns.values()])
        state = {"stale": self.stale, "mixed": self.mixed, "revision": self.revision}
        properties = {"columns": columns, "given": json.dumps(self.given), **state}
        run("fields/save_source", collection=self.collection, source=self.source, properties=properties)


def read_sources(run: Run, collections: list[str] | None, sources: list[str] | None = None) -> list[SourceColumns]:
    """None stands for all."""
    found = []
    for row in run("fields/sources", collections=collections, sources=sources):
        columns = {
            column["name"]: Column(**column | {"counts": Counter(column["counts"])})
            for column in json.loads(row["columns"])
        }
        state = row["stale"], row["mixed"], row["revision"]
        found.append(SourceColumns(row["collection"], row["source"], columns, json.loads(row["given"]), *state))
    return found


def type_documents(
    run: Run,
    collection: str,
    ids: list[str],
    types: Mapping[str, FieldType] | None = None,
    moved: bool = False,
    groups: Mapping[str, str] | None = None,
) -> None:
    """Count the cells of documents that were just written, and give them values.

    Documents that `moved` unchanged bring the types that the user gave to their old source. The documents of a source
    in `groups` are read with the columns that it names.
    """
    found = run("fields/of_documents", collection=collection, ids=ids, files=WHOLE_FILES)
    rows = [{**row, "source": (groups or {}).get(row["source"], row["source"])} for row in found]
    if not (rows := [row for row in rows if row["cells"] or row["typed_with"]]):
        return
    names = {name for row in rows for name in (row["source"], row["typed_with"]) if name}
    sources = {name: SourceColumns(collection, name) for name in names}
    sources |= {source.source: source for source in read_sources(run, [collection], list(names))}
    before = {name: source.readings() for name, source in sources.items()}
    for row in rows:
        source = sources[row["source"]]
        source.add(row["cells"])
        if former := sources.get(row["typed_with"]):
            former.stale = True
            if moved:
                source.given = former.given | source.given
    for name in {row["source"] for row in rows}:
        sources[name].give(types or {})
    after = {name: source.readings() for name, source in sources.items()}
    for name, source in sources.items():
        source.compare_with(before[name])
        source.save(run)
    changes = [_values(row, row["source"], after[row["source"]], before.get(row["typed_with"], ())) for row in rows]
    run("fields/set_values", collection=collection, rows=changes)


def untype_documents(run: Run, collection: str, ids: list[str]) -> None:
    """Take documents' cells out of the counts, and clear their values. Call this before the cells change or go."""
    rows = run("fields/of_documents", collection=collection, ids=ids, files=WHOLE_FILES)
    if not (names := {row["typed_with"] for row in rows if row["typed_with"]}):
        return
    cleared = []
    for source in read_sources(run, [collection], list(names)):
        own = [row for row in rows if row["typed_with"] == source.source]
        source.remove(cell for row in own for cell in row["cells"])
        source.save(run)
        cleared += [_values({**row, "cells": []}, source.source, {}, source.columns) for row in own]
    run("fields/set_values", collection=collection, rows=cleared)


def settle_stale(connection: Connection, collections: list[str] | None) -> None:
    """Count the stale sources again, and correct their values. One that another command writes to is left to it."""
    for source in connection.reading(partial(read_sources, collections=collections)):
        if source.stale:
            _settle(connection, source)


def _settle(connection: Connection, old: SourceColumns) -> None:
    collection = old.collection
    new = SourceColumns(collection, old.source, given=old.given)
    ids = connection.read("fields/members", collection=collection, source=old.source)[0]["ids"]
    for batch in batched(ids, _DOCUMENTS_PER_BATCH):
        for row in connection.read("fields/of_documents", collection=collection, ids=batch, files=WHOLE_FILES):
            new.add(row["cells"])
    readings = new.readings()

    def is_untouched(run: Run) -> bool:
        rows = run("fields/sources", collections=[collection], sources=[old.source])
        return [row["revision"] for row in rows] == [old.revision]

    def correct(batch: list[str], run: Run) -> bool:
        if not is_untouched(run):
            return False
        run("fields/save_source", collection=collection, source=old.source, properties={"mixed": True})
        rows = run("fields/of_documents", collection=collection, ids=batch, files=WHOLE_FILES)
        run(
            "fields/set_values",
            collection=collection,
            rows=[_values(r, old.source, readings, old.columns) for r in rows],
        )
        return True

    def finish(run: Run) -> None:
        if not is_untouched(run):
            return
        if new.columns:
            new.save(run)
        else:
            run("fields/drop_source", collection=collection, source=old.source)

    are_right = not old.mixed and readings.items() <= old.readings().items()
    if are_right or all(connection.writing(partial(correct, batch)) for batch in batched(ids, _DOCUMENTS_PER_BATCH)):
        connection.writing(finish)


def _values(row: Any, source: str, readings: Mapping[str, ColumnReading], former: Iterable[str]) -> dict[str, Any]:
    """A row for fields/set_values, from one of fields/of_documents. The values of `former` columns are cleared."""
    values: dict[str, Value | list[Value] | None] = dict.fromkeys(set(row["valued"]).intersection(former))
    for name, cell in row["cells"]:
        if name in readings and (found := readings[name].values(cell)):
            values[name] = _as_list(found) if isinstance(cell, list) else found[0]
    properties = {f"value_{name}": value for name, value in values.items()}
    return {"id": row["id"], "properties": properties | {"typed_with": source if row["cells"] else None}}


def _as_list(values: list[Any]) -> list[Value] | None:
    """Neo4j keeps only lists of one type."""
    types = {(type(value), bool(getattr(value, "tzinfo", None))) for value in values}
    if len(values) > _LONGEST_LIST:
        return None
    if len(types) == 1:
        return values
    return [float(value) if isinstance(value, int | float) else value.replace(tzinfo=None) for value in values]
