"""What all of the client's methods share: where the store is, and which documents a call means."""

import os
from collections.abc import Iterable
from itertools import chain
from numbers import Integral
from typing import Self

from semgraph.graph.collections import Scope, check_name, find_scope
from semgraph.graph.connection import Connection
from semgraph.graph.filters import Where
from semgraph.store.location import Location

PathLike = str | os.PathLike[str]


class StoreBase:
    def __init__(self, location: Location, collection: str) -> None:
        self.location, self.collection = location, check_name(collection)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A local server keeps running until `stop`, or until it has been idle for a while.

        Example:
            semgraph.open().close()  # leaving a `with` block does the same
        """
        self.location.close()

    def _name(self, collection: str | None) -> str:
        return self.collection if collection is None else collection

    def _reading(
        self, collection: str | None, all: bool = False, label: str | None = None, where: Where = None
    ) -> tuple[Connection, Scope]:
        connection = self.location.ready()
        return connection, find_scope(connection, self._name(collection), all, label, where)


def strings(groups: Iterable[str | int | Iterable[str | int]]) -> list[str]:
    """Arguments given one by one or in lists, each once."""
    items = chain.from_iterable([group] if isinstance(group, str | int | Integral) else group for group in groups)
    return list(dict.fromkeys(map(str, items)))
