"""Fetch the fields of documents by the names that users give them, and filter by them."""

from collections.abc import Iterable
from typing import Any

from semgraph.columns.column import Column, split_order, tidy
from semgraph.columns.conditions import Condition
from semgraph.errors import SemgraphError
from semgraph.graph.connection import Connection

Where = str | Iterable[str] | None

_OWN_FIELDS = ("id", "label", "title", "source", "collection")


def read_columns(connection: Connection, collections: list[str], field: str) -> list[Column]:
    """A field's values by element id: a column for each collection, since each may write dates in its own way."""
    name, order = split_order(tidy(field))
    names = ["collection", _property(connection, collections, name)]
    values: dict[str, dict[str, Any]] = {}
    for element, (collection, value) in connection.read("documents/values", collections=collections, names=names):
        values.setdefault(collection, {})[element] = value
    return [Column(name, order, cells) for cells in values.values()]


def select(connection: Connection, collections: list[str], label: str | None, where: Where) -> list[str] | None:
    """The element ids of the documents that have the label and meet every condition. With no filter, None."""
    conditions = [Condition.parse(text) for text in ([where] if isinstance(where, str) else where or ())]
    selections = [
        set().union(*map(condition.select, read_columns(connection, collections, condition.field)))
        for condition in conditions
    ]
    if label is not None:
        rows = connection.read("documents/values", collections=collections, names=["label"])
        selections.append({element for element, values in rows if values[0] == label})
    return sorted(set.intersection(*selections)) if selections else None


def _property(connection: Connection, collections: list[str], name: str) -> str:
    """A column of the input comes before semgraph's own field of that name, and exact letter case before any other."""
    stored = [row["property"] for row in connection.read("documents/fields", collections=collections)]
    fields = {property.removeprefix("meta_"): property for property in stored}
    fields |= {own: own for own in _OWN_FIELDS if own not in map(str.casefold, fields)}
    for candidates in fields, {property: property for property in stored}:
        alike = [field for field in candidates if field.casefold() == name.casefold()]
        if name in candidates or len(alike) == 1:
            return candidates[name if name in candidates else alike[0]]
    raise SemgraphError(f"There is no field {name!r}. Name one of: {', '.join(map(repr, fields))}.")
