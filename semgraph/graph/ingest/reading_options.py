"""Catch a rerun that leaves out an option such as `--id-field`, which would drop a source's ids or labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from semgraph.graph.connection import Connection
from semgraph.graph.ingest.holders import UNNAMED_FEED, Holder
from semgraph.records import Skipped

Known = dict[str, list[tuple[Holder, list[str]]]]  # owners with their options, by a path or a feed's name


@dataclass(frozen=True)
class ReadingOptions:
    connection: Connection
    collection: str
    given: list[str]

    def refusals(self, holders: Iterable[Holder]) -> dict[str, Skipped]:
        """One for each source that was stored with an option that is not given now."""
        named = [holder for holder in holders if not holder.is_unnamed and holder != UNNAMED_FEED]
        by_source: Known = {}
        sources = [holder.source for holder in named]
        for owner, options in self.connection.read(
            "ingest/reading_options", collection=self.collection, sources=sources
        ):
            stored = Holder(*owner)
            by_source.setdefault(stored.source, []).append((stored, options))

        flags, refusals = {option.split()[0] for option in self.given}, {}
        for holder in named:
            known = by_source.get(holder.source, [])
            if not known and holder.route != holder.source:
                known = self._by_route.get(holder.route, [])
            options = next((options for owner, options in known if owner.is_same(holder)), [])
            if lost := " ".join(option for option in options if option.split()[0] not in flags):
                reason = f"It was stored with {lost}. Give that again, or add --replace to do without."
                refusals[holder.source] = Skipped(holder.source, reason)
        return refusals

    @cached_property
    def _by_route(self) -> Known:
        known: Known = {}
        for owner, options in self.connection.read("ingest/reading_options_by_route", collection=self.collection):
            stored = Holder(*owner)
            known.setdefault(stored.route, []).append((stored, options))
        return known
