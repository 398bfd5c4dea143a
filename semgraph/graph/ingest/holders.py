"""The sources that hold a stored document. `ownership.py` has the rule that works on them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE

ANY_MACHINE = ""
UNKNOWN_ROUTE = ""


@dataclass(frozen=True, slots=True)
class Holder:
    """A source of documents: a file or a folder, a named feed, or dicts or standard input with no name."""

    machine: str
    route: str  # the path as typed, made absolute with no link followed; for the other kinds, a name in angle brackets
    source: str  # what its documents show as `source`: for a file, the resolved path

    @classmethod
    def of_feed(cls, name: str, source: str) -> Self:
        return cls(ANY_MACHINE, f"<feed {name}>", source)

    @classmethod
    def unnamed(cls, source: str) -> Self:
        return cls(ANY_MACHINE, source, source)

    @property
    def is_file(self) -> bool:
        return not self.route.startswith("<")

    @property
    def is_unnamed(self) -> bool:
        return self.route in (PYTHON_SOURCE, STDIN_SOURCE)

    @property
    def feed(self) -> str | None:
        """The name that the user gave it, if any."""
        return None if self.is_file or self.is_unnamed else self.route.removeprefix("<feed ")[:-1]

    @property
    def places(self) -> list[str]:
        """Holders that are the same source have one of these in common."""
        return [place for place in (self.route, self.source) if place] if self.is_file else [self.route]

    def is_on(self, machine: str) -> bool:
        return self.machine == machine or ANY_MACHINE in (self.machine, machine)

    def is_same(self, other: "Holder") -> bool:
        if self.is_file and other.is_file:
            has_its_path = self.source == other.source or self.route == other.route != UNKNOWN_ROUTE
            return has_its_path and self.is_on(other.machine)
        return self.route == other.route and not self.is_unnamed

    def is_below(self, folder: "Holder") -> bool:
        pairs = (self.source, folder.source), (self.route, folder.route)
        is_inside = any(above and path.startswith(as_prefix(above)) for path, above in pairs)
        return is_inside and self.is_file and self.is_on(folder.machine)

    def __str__(self) -> str:
        if self.is_file:
            return self.route or self.source
        return self.route if self.is_unnamed else f"the source {self.feed!r}"


UNNAMED_FEED = Holder.of_feed(PYTHON_SOURCE, PYTHON_SOURCE)  # the dicts of a collection that format 1 made


@dataclass(frozen=True, slots=True)
class Holding:
    holders: tuple[Holder, ...]  # the owner comes first
    former: tuple[Holder, ...] = ()  # those that the owner took the document from, until a sync has dealt with them

    @classmethod
    def stored_as(cls, holders: Sequence[str] | None, former: Sequence[str] | None) -> Self:
        return cls(_from_strings(holders or ()), _from_strings(former or ()))

    def properties(self) -> dict[str, Any]:
        """What a document's node has of it. A null is removed."""
        lists = {"holders": _to_strings(self.holders), "former_holders": _to_strings(self.former) or None}
        return lists | {"source": self.holders[0].source}


def as_prefix(folder: str) -> str:
    """What the paths below a folder start with."""
    return folder.rstrip(os.sep) + os.sep


def _to_strings(holders: Iterable[Holder]) -> list[str]:
    """A property cannot hold maps, so each holder is three strings of one list."""
    return [part for holder in holders for part in (holder.machine, holder.route, holder.source)]


def _from_strings(parts: Sequence[str]) -> tuple[Holder, ...]:
    return tuple(Holder(*parts[start : start + 3]) for start in range(0, len(parts), 3))
