"""A collection's topics as they are defined, and how they depend on one another."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from semgraph.errors import SemgraphError
from semgraph.graph.connection import InconsistentRead, Run
from semgraph.loaders.taxonomies.definitions import PATH_SEPARATOR, Definition, topic_key

_NAMES_SHOWN = 5


def topic_named_by(term: str) -> str | None:
    """The name in a `topic:` term."""
    prefix, colon, name = term.strip().partition(":")
    return name.strip() if colon and prefix.lower() == "topic" else None


@dataclass(frozen=True, eq=False)
class TopicTree:
    """A topic may have several parents, but is never below itself."""

    collection: str
    topics: Mapping[str, Definition]  # by name

    def get(self, name: str) -> Definition | None:
        """The topic of this name, in any letter case."""
        return self._by_key.get(topic_key(name))

    def find(self, name: str) -> Definition:
        """The topic of this name, or at the end of this path. It is an error if there is not exactly one."""
        if topic := self.get(name):
            return topic
        *above, last = [topic_key(step) for step in name.split(PATH_SEPARATOR.strip())]
        fitting = [topic for topic in self.topics.values() if self._ends_path(topic, [*above, last])]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            names = ", ".join(repr(topic.name) for topic in fitting[:_NAMES_SHOWN])
            raise SemgraphError(f"{len(fitting)} topics are called {name!r}. Give a whole name, such as {names}.")
        close = difflib.get_close_matches(topic_key(name), self._by_key, n=1)
        hint = f"Did you mean {self._by_key[close[0]].name!r}? " if close else ""
        raise SemgraphError(
            f"The collection {self.collection!r} has no topic {name!r}. {hint}"
            "`semgraph topic list` shows its topics, and `semgraph topic add` makes one."
        )

    @cached_property
    def children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {name: [] for name in self.topics}
        for topic in self.topics.values():
            for parent in topic.parents:
                children[parent].append(topic.name)
        return children

    def named_in(self, terms: Iterable[str]) -> list[str]:
        """The topics that `topic:` terms stand for."""
        return [self.find(name).name for name in map(topic_named_by, terms) if name is not None]

    def included(self, name: str) -> list[str]:
        """The topics whose documents are this one's too."""
        return list(dict.fromkeys([*self.children[name], *self.named_in(self.topics[name].terms)]))

    @cached_property
    def needs(self) -> dict[str, list[str]]:
        """For each topic, those that its matches are made from."""
        return {name: [*self.included(name), *self.named_in(topic.without)] for name, topic in self.topics.items()}

    @cached_property
    def order(self) -> list[str]:
        """Each topic after those that it needs. A circle is an error."""
        try:
            return list(TopologicalSorter(self.needs).static_order())
        except CycleError as error:
            circle = " > ".join(map(repr, reversed(error.args[1])))
            raise SemgraphError(
                f"These topics would form a circle, each made from the next: {circle}. Nothing was changed. "
                "Take one of those parents, or `topic:` terms, away."
            ) from None

    def with_dependants(self, names: Iterable[str]) -> list[str]:
        """These topics and all whose matches are made from theirs, in `order`."""
        reached = set(names)
        for name in self.order:
            if not reached.isdisjoint(self.needs[name]):
                reached.add(name)
        return [name for name in self.order if name in reached]

    def with_included(self, *names: str) -> list[str]:
        """These topics and all that they include, at any depth, each after those that include it."""
        reached = set(names)
        for name in reversed(self.order):
            if name in reached:
                reached.update(self.included(name))
        return [name for name in reversed(self.order) if name in reached]

    def outline(self, top: str | None = None) -> Iterator[tuple[Definition, int]]:
        """Each topic once, with its depth, under the first of its parents to be reached."""
        roots = [top] if top else [name for name, topic in self.topics.items() if not topic.parents]
        waiting, seen = [(name, 0) for name in reversed(roots)], set()
        while waiting:
            name, depth = waiting.pop()
            if name not in seen:
                seen.add(name)
                yield self.topics[name], depth
                waiting += [(child, depth + 1) for child in reversed(self.children[name])]

    @cached_property
    def _by_key(self) -> dict[str, Definition]:
        return {topic_key(name): topic for name, topic in self.topics.items()}

    def _ends_path(self, topic: Definition, steps: list[str]) -> bool:
        *above, last = steps
        if topic_key(topic.name.rpartition(PATH_SEPARATOR)[2]) != last:
            return False
        return not above or any(self._ends_path(self.topics[parent], above) for parent in topic.parents)


def read_tree(run: Run, collection: str) -> TopicTree:
    """The topics, sorted by name."""
    rows = run("topics/definitions", collection=collection)
    if any(None in row.values() for row in rows):
        raise InconsistentRead
    topics = {row["name"]: Definition(**row) for row in sorted(rows, key=lambda row: topic_key(row["name"]))}
    if not all(parent in topics for topic in topics.values() for parent in topic.parents):
        raise InconsistentRead
    return TopicTree(collection, topics)
