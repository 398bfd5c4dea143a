"""Fetch the fields of documents by the names that users give them, and filter by them."""

from collections.abc import Iterable
from typing import Any

from semgraph._util import progress
from semgraph.errors import SemgraphError
from semgraph.fields.column import Column, split_order, tidy
from semgraph.fields.conditions import Condition
from semgraph.graph.connection import Connection

Where = str | Iterable[str] | None

_OWN_FIELDS = ("id", "label", "title", "source", "collection")


def read_columns(connection: Connection, collections: list[str], field: str) -> list[Column]:
    """A field's values by element id: a column for each collection, since each may write dates in its own way."""
    name, order = split_order(tidy(field))
    names = ["collection", *_properties(connection, collections, name)]
    values: dict[str, dict[str, Any]] = {}
    for element, (collection, *spellings) in connection.read("documents/values", collections=collections, names=names):
        values.setdefault(collection, {})[element] = next((v for v in spellings if v is not None), None)
    return [Column(name, order, cells) for cells in values.values()]


def select(connection: Connection, collections: list[str], label: str | None, where: Where) -> list[str] | None:
    """The element ids of the documents that have the label and meet every condition. With no filter, None."""
    conditions = [Condition.parse(text) for text in ([where] if isinstance(where, str) else where or ())]
    selections = [each.select(read_columns(connection, collections, each.field)) for each in conditions]
    if label is not None:
        rows = connection.read("documents/values", collections=collections, names=["label"])
        selections.append({element for element, values in rows if values[0] == label})
        if not selections[-1]:
            labels = sorted({repr(values[0]) for _, values in rows if values[0] is not None})
            progress.note(f"No document has the label {label!r}. The labels are: {', '.join(labels[:40]) or 'none'}.")
    return sorted(set.intersection(*selections)) if selections else None


def meta_fields(connection: Connection, collections: list[str]) -> list[str]:
    """The input's other columns, as the documents of these collections have them."""
    return [
        row["property"].removeprefix("meta_") for row in connection.read("documents/fields", collections=collections)
    ]


def _properties(connection: Connection, collections: list[str], name: str) -> list[str]:
    """The field in every letter case, the one given first. A column of the input hides semgraph's field of its name."""
    fields = {field: f"meta_{field}" for field in meta_fields(connection, collections)}
    stored = list(fields.values())
    fields |= {own: own for own in _OWN_FIELDS if own not in map(str.casefold, fields)}
    alike = sorted((field for field in fields if field.casefold() == name.casefold()), key=name.__ne__)
    if not alike and name not in stored:
        raise SemgraphError(f"There is no field {name!r}. Name one of: {', '.join(map(repr, fields))}.")
    return [fields[field] for field in alike] or [name]
