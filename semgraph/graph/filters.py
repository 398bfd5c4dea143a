"""Select and group documents by their fields, under the names that users give them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any

from semgraph._util import progress
from semgraph.cypher import PropertyName
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.cells import DOTTED_DIGITS, Cell, Clue, folded, read_cell, tidy
from semgraph.fields.column import Column, ColumnReading
from semgraph.fields.conditions import Condition
from semgraph.fields.groups import PERIODS, Group, Grouping, Members, cross, group_by_value, period_names
from semgraph.fields.parts import Part, check_percentage, explain_doubt, note_unread, orderable
from semgraph.graph.columns import SourceColumns, read_sources
from semgraph.graph.connection import Connection

Where = str | Iterable[str] | None
By = str | Iterable[str] | None

_OWN_FIELDS = ("id", "label", "title", "source", "collection")
_OWN = "doc."  # before one of those, it means that one and never a column
_VALUES_SHOWN = 8


@dataclass
class _Finding:
    """The documents that meet a condition, and the ambiguous parts, of whose documents it cannot be said."""

    elements: set[str] = field(default_factory=set)
    doubts: list[Part] = field(default_factory=list)


def select(connection: Connection, collections: list[str], label: str | None, where: Where) -> list[str] | None:
    """The element ids of the documents that have the label and meet every condition. With no filter, None.

    An ambiguous column is refused, unless the other conditions leave out all of its documents.
    """
    conditions = [Condition.parse(text) for text in _as_list(where, "where", '["region=North", "stars>=4"]')]
    if label is not None:
        conditions.append(Condition(f"{_OWN}label", "=", tidy(str(label))))
    if not conditions:
        return None
    fields, kept, dropped, doubts = _Fields(connection, collections), [], set(), list[Part]()
    for condition in conditions:
        finding = fields.find(condition)
        doubts += finding.doubts
        if (condition.sign == "!=") == bool(condition.value):  # with no value, the finding is who has the field
            dropped |= finding.elements
        else:
            kept.append(finding.elements | fields.holders(finding.doubts))
    selected = set.intersection(*kept or [set(all_elements(connection, collections))]) - dropped
    fields.refuse_doubts(doubts, selected)
    return sorted(selected)


def group_documents(
    connection: Connection, collections: list[str], by: By, elements: Sequence[str]
) -> dict[Group, list[str]]:
    """The documents with these element ids, in groups by some fields, such as `["region", "date:month"]`.

    A group has a name for each field, or None where its documents have no value. Groups are ordered by the first
    field, then the next, and only those with documents are given. With no field there is one group, `()`.
    """
    if not (groupings := [Grouping.parse(text) for text in _as_list(by, "by", '["region", "date:month"]')]):
        return {(): list(elements)}
    fields = _Fields(connection, collections)
    return cross([fields.group(grouping, set(elements)) for grouping in groupings], elements)


def all_elements(connection: Connection, collections: list[str]) -> list[str]:
    return list(connection.read("fields/elements", collections=collections)[0]["elements"])


def meta_fields(connection: Connection, collections: list[str]) -> list[str]:
    """The input's other columns, as the documents of these collections have them."""
    return [
        row["property"].removeprefix("meta_") for row in connection.read("documents/fields", collections=collections)
    ]


class _Fields:
    """The fields of some collections."""

    def __init__(self, connection: Connection, collections: list[str]) -> None:
        self._connection, self._collections = connection, collections
        self._sources = connection.reading(partial(read_sources, collections=collections))

    def find(self, condition: Condition) -> _Finding:
        """Who meets the condition, taking `!=` for `=`. If it has no value, who has the field."""
        parts = self._parts(condition.field, condition.order, condition.is_ordering)
        if not condition.value:
            return _Finding(self.holders(parts))
        finding = self._compare(condition, parts)
        if finding.elements or finding.doubts:
            return finding
        is_hidden = any(part.source and part.column.name != condition.field for part in parts)
        if is_hidden and condition.field in ("source", "collection") and not condition.is_ordering:
            finding = self._compare(condition, self._parts(_OWN + condition.field, None, False))
        if not finding.elements and (shown := self._examples(parts)):
            asked = f"{condition.field.removeprefix(_OWN)}{condition.sign.lstrip('!')}{condition.value}"
            progress.note(f"No document has {asked}. Values include {shown}.")
        return finding

    def group(self, grouping: Grouping, elements: set[str]) -> Members:
        parts = self._parts(grouping.field, grouping.order, bool(grouping.period))
        doubts = [part for part in parts if part.reading.doubt and (grouping.period or not part.is_mostly_text)]
        self.refuse_doubts(doubts, elements)
        parts = [part for part in parts if part not in doubts]
        if grouping.period:
            return self._by_period(grouping.field, parts, grouping.period)
        return group_by_value(self._cells(parts))

    def holders(self, parts: list[Part]) -> set[str]:
        return self._elements("fields/holders", parts)

    def refuse_doubts(self, parts: list[Part], elements: set[str]) -> None:
        """Raise if one of these ambiguous parts has any of the documents."""
        if not elements.isdisjoint(self.holders(parts)):
            part = next((part for part in parts if not elements.isdisjoint(self.holders([part]))), parts[0])
            raise SemgraphError(explain_doubt(part.column.name, part.source, part.reading))

    def _parts(self, name: str, order: str | None, is_read: bool) -> list[Part]:
        """A column hides semgraph's field of its name, in its own collection. `is_read`: text alone will not do."""
        names = list(dict.fromkeys(column for source in self._sources for column in source.columns))
        own = name.casefold().removeprefix(_OWN)
        alike = _alike(name, names)
        parts = [
            self._settled(source, each, order) for source in self._sources for each in alike if each in source.columns
        ]
        if own in _OWN_FIELDS:
            bare = [each for each in self._collections if not any(part.collection == each for part in parts)]
            return parts + [self._unsettled(collection, own, order, is_read) for collection in bare]
        if not parts:  # it may have been added in Cypher
            names = meta_fields(self._connection, self._collections)
            added = [f"meta_{each}" for each in _alike(name, names)]
            parts = [self._unsettled(each, property, order, True) for each in self._collections for property in added]
        if not parts:
            names += [_OWN + each if _alike(each, names) else each for each in _OWN_FIELDS]
            raise SemgraphError(f"There is no field {name!r}. Name one of: {', '.join(map(repr, names))}.")
        return parts

    def _settled(self, source: SourceColumns, name: str, order: str | None) -> Part:
        column, given = source.columns[name], source.given.get(folded(name))
        has_values = not source.stale and not column.counts[Clue.LIST]
        part = Part(source.collection, source.source, f"meta_{name}", column, column.settle(given), has_values)
        if source.stale:
            column = self._count(part)
            part = replace(part, column=column, reading=column.settle(given))
        return part.in_order(order)

    def _unsettled(self, collection: str, property: str, order: str | None, is_read: bool) -> Part:
        part = Part(collection, None, property, Column(property.removeprefix("meta_")), ColumnReading("code"))
        if not is_read or property in ("id", "source", "collection"):
            return part
        column = self._count(part)
        return replace(part, column=column, reading=column.settle()).in_order(order)

    def _count(self, part: Part) -> Column:
        column = Column(part.column.name)
        for cell, _, elements in self._cells([part]):
            column.add(cell, len(elements))
        return column

    def _compare(self, condition: Condition, parts: list[Part]) -> _Finding:
        marks = {part.decimal_mark for part in parts} - {""}
        spans = {kind: condition.spans(kind, marks) for kind in {part.reading.kind for part in parts}}
        typed = [part for part in parts if spans[part.reading.kind]]
        check_percentage(condition, typed)
        finding = _Finding(doubts=[part for part in typed if part.reading.doubt])
        settled = [part for part in typed if not part.reading.doubt]
        for kind in spans:
            stored = [part for part in settled if part.has_values and part.reading.kind == kind]
            for span in spans[kind]:
                finding.elements |= self._elements("fields/between", stored, native=True, **vars(span))
        for cell, reading, elements in self._cells([part for part in settled if not part.has_values]):
            if any(span.holds(value) for value in reading.values(cell) for span in spans[reading.kind]):
                finding.elements.update(elements)
        as_text = [part for part in parts if not spans[part.reading.kind]]
        if condition.is_ordering:
            others, as_text = as_text, orderable(condition, as_text, bool(typed))
            if settled:
                note_unread(settled + [part for part in others if part not in as_text], settled[0].reading.noun)
        finding.elements |= self._elements("fields/text", as_text, **_text_parameters(condition))
        return finding

    def _by_period(self, name: str, parts: list[Part], period: str) -> Members:
        groups: Members = {}
        dated = [part for part in parts if part.reading.kind in ("year", "date", "datetime")]
        for row in self._rows("fields/days", [part for part in dated if part.has_days], native=True):
            groups.setdefault(PERIODS[period][1](date.fromisoformat(row["day"])), []).extend(row["elements"])
        for cell, reading, elements in self._cells([part for part in dated if not part.has_days]):
            for group in period_names(cell, reading, period):
                groups.setdefault(group, []).extend(elements)
        if parts and not groups:
            raise SemgraphError(
                f"The field {name!r} has no date that gives a {period}: its values include "
                f"{self._examples(parts) or 'none'}. Name another field, or save the dates as YYYY-MM-DD and ingest "
                "the file again with --sync."
            )
        note_unread(parts, "date")
        return dict(sorted(groups.items()))

    def _examples(self, parts: list[Part]) -> str:
        texts = (
            item.text[:40]
            for collection, property in dict.fromkeys((part.collection, part.stored_as) for part in parts)
            for row in self._connection.read(
                "fields/examples", collection=collection, property=property, limit=_VALUES_SHOWN
            )
            for item in read_cell(row["cell"])
        )
        return ", ".join(map(repr, sorted(set(texts))[:_VALUES_SHOWN]))

    def _cells(self, parts: list[Part]) -> Iterator[tuple[Cell, ColumnReading, list[str]]]:
        """Each different cell, how it is read, and the documents that have it."""
        for reading in dict.fromkeys(part.reading for part in parts):
            for row in self._rows("fields/cells", [part for part in parts if part.reading == reading]):
                yield row["cell"], reading, row["elements"]

    def _elements(self, query: str, parts: list[Part], **parameters: Any) -> set[str]:
        return {element for row in self._rows(query, parts, **parameters) for element in row["elements"]}

    def _rows(self, query: str, parts: list[Part], native: bool = False, **parameters: Any) -> list[Any]:
        """Run a query once for each collection and spelling of the field, on the cells or on their `native` values."""
        sources: dict[tuple[str, str], list[str | None]] = {}
        for part in parts:
            property = PropertyName(f"value_{part.column.name}") if native else part.stored_as
            sources.setdefault((part.collection, property), []).append(part.source)
        return [
            row
            for (collection, property), names in sources.items()
            for row in self._connection.read(
                query, collection=collection, property=property, sources=None if None in names else names, **parameters
            )
        ]


def _as_list(given: str | Iterable[str] | None, parameter: str, example: str) -> list[str]:
    if given is None:
        return []
    is_several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    texts: list[Any] = list(given) if is_several else [given]
    if wrong := [type(text).__name__ for text in texts if not isinstance(text, str)]:
        raise UsageError(f"`{parameter}` takes a string or a list of strings, such as {example}, not a {wrong[0]}.")
    return texts


def _alike(name: str, names: list[str]) -> list[str]:
    """The columns of this name in any letter case. Failing that, the one whose property it is."""
    found = [each for each in names if folded(each) == folded(name)]
    return found or [each for each in names if folded(f"meta_{each}") == folded(name)]


def _text_parameters(condition: Condition) -> dict[str, Any]:
    """Codes made of digits are ordered by their numbers, so 10 follows 9, and 1.10 follows 1.9."""
    text = folded(condition.value)
    words = (re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", word) for word in text.split())
    is_code = bool(re.fullmatch(DOTTED_DIGITS, text))
    return {
        "sign": condition.sign.lstrip("!"),
        "pattern": r"(?U)\s*" + r"\s+".join(words) + r"\s*",
        "number": int(text) if re.fullmatch(r"0|[1-9][0-9]{0,17}", text) else None,
        "dotted": DOTTED_DIGITS if is_code else None,
        "value": [int(part) for part in text.split(".")] if is_code else text,
    }
