"""The rule for which input owns a document, and for when a sync may remove it. Nothing here reads a disk or a store.

A document is held by each source that gave it just as it is stored, and owned by the first of them.

1. Two files are one source if they are on one machine and have the same path, as typed or as resolved. A feed is known
   by its name alone. Dicts and standard input with no name are a new source each time, unless `replace` is given.
2. Only the owner may change a document. With `replace` any source may, and it takes the document over.
3. A sync drops a holder that was read and no longer has the document, that has gone from a folder that was read, or
   that the input succeeds. It removes a document when no holder that still exists is left.
4. With `replace`, an input succeeds the sources that it took documents from, unless they have no name. A folder
   succeeds a vanished folder whose files it took: any of them with `replace`, and otherwise at least half of its
   documents.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from semgraph.graph.ingest.holders import UNKNOWN_ROUTE, Holder, Holding

_SMALLEST_LARGE_LOSS = 3  # documents

IsGone = Callable[[Holder], bool]  # whether a file's route no longer leads to it


def claim(holding: Holding | None, holder: Holder, *, alike: bool, replace: bool, is_gone: IsGone) -> Holding | None:
    """Who holds a document once `holder` has given it, or None if that is refused. `alike`: with the stored content."""
    if holding is None:
        return Holding((holder,))

    def is_own(other: Holder) -> bool:
        return holder.is_same(other) or (replace and other == holder)

    def is_outdated(other: Holder) -> bool:
        return holder.is_same(other) and (other.route in (holder.route, UNKNOWN_ROUTE) or is_gone(other))

    holders = _distinct(holder if is_outdated(other) else other for other in holding.holders)
    live = _distinct(other for other in holders if other == holder or not is_gone(other))
    if replace and not (live and is_own(live[0])):
        return Holding((holder,), _distinct(other for other in holders if not is_own(other)))
    former = holding.former if live[:1] == holders[:1] else holders[:1]
    if alike:
        return Holding(live if live and holder.is_unnamed else _distinct([*live, holder]), former)
    if live and is_own(live[0]):
        return Holding(_distinct([*filter(is_own, live), holder]), former)
    return None


@dataclass(frozen=True)
class Intake:
    """What one ingest read."""

    sources: Mapping[Holder, int]  # how many documents each gave
    folders: list[Holder]  # those that the user named
    givers: Mapping[str, tuple[Holder, ...]]  # by a document's id
    replace: bool

    def folder_of(self, holder: Holder) -> Holder | None:
        return next((folder for folder in self.folders if holder.is_below(folder)), None)


@dataclass(frozen=True)
class Succession:
    """What an input took documents from."""

    sources: dict[Holder, Holder] = field(default_factory=dict)  # each with the source that succeeds it
    folders: dict[Holder, Holder] = field(default_factory=dict)  # vanished ones, each with the one that took its files
    taken: Counter[Holder] = field(default_factory=Counter)  # how many documents, from each of those folders


@dataclass(frozen=True)
class Loss:
    """How many documents a sync would take from a file, feed or folder, and how many that still has."""

    input: Holder
    lost: int
    kept: int


@dataclass(frozen=True)
class SyncPlan:
    absent: list[str]  # the ids of the documents to remove
    holdings: dict[str, Holding]  # of the documents that stay, where they change
    large_losses: list[Loss]  # which need the user's consent


def find_succession(holdings: Mapping[str, Holding], intake: Intake, is_gone: IsGone) -> Succession:
    """`holdings` must include those of the documents that the input holds."""
    found, read, is_gone = Succession(), _BySource({source: source for source in intake.sources}), cache(is_gone)
    for holding in holdings.values():
        if not (holding.former and holding.holders and (taker := read.get(holding.holders[0]))):
            continue
        folder = intake.folder_of(taker)
        for former in holding.former:
            if intake.replace and not former.is_unnamed:  # that holder stands for many calls
                found.sources[former] = taker
            if folder and (old := _old_folder(former, taker, folder)) and is_gone(old):
                found.folders[old] = folder
                found.taken[old] += 1
    return found


def plan_sync(holdings: Mapping[str, Holding], intake: Intake, is_gone: IsGone) -> SyncPlan:
    """`holdings` must include those of the documents that the input holds, and that what it succeeds holds."""
    is_gone = cache(is_gone)
    answers_for = _answering(holdings, intake, is_gone)
    absent, changed, lost = [], {}, Counter[Holder]()
    for id, holding in holdings.items():
        givers = intake.givers.get(id, ())
        dropped = {
            holder: input
            for holder in holding.holders
            if holder not in givers and not any(map(holder.is_same, givers)) and (input := answers_for(holder))
        }
        left = tuple(holder for holder in holding.holders if holder not in dropped) or givers
        if dropped and not givers and all(map(is_gone, left)):
            absent.append(id)
            lost[next(iter(dropped.values()))] += 1
        elif (after := Holding(left, tuple(old for old in holding.former if not answers_for(old)))) != holding:
            changed[id] = after
    return SyncPlan(absent, changed, _large_losses(lost, intake))


def _answering(holdings: Mapping[str, Holding], intake: Intake, is_gone: IsGone) -> Callable[[Holder], Holder | None]:
    """A function from a holder to the part of the input that says what it has now, if any does."""
    succession = find_succession(holdings, intake, is_gone)
    read, succeeded = _BySource({source: source for source in intake.sources}), _BySource(succession.sources)

    def left_in(old: Holder) -> int:
        return sum(any(holder.is_below(old) for holder in holding.holders) for holding in holdings.values())

    moved = {
        old: new for old, new in succession.folders.items() if intake.replace or succession.taken[old] >= left_in(old)
    }

    @cache
    def answers_for(holder: Holder) -> Holder | None:
        if source := read.get(holder):
            return source
        folder = intake.folder_of(holder) or next((new for old, new in moved.items() if holder.is_below(old)), None)
        return folder if folder and is_gone(holder) else succeeded.get(holder)

    return answers_for


def _large_losses(lost: Counter[Holder], intake: Intake) -> list[Loss]:
    """The inputs that would lose more documents than they keep. Very few are no large loss, unless they are all."""
    kept = Counter[str]()
    for source, count in intake.sources.items():
        kept.update(
            {source.route: count} | {folder.route: count for folder in intake.folders if source.is_below(folder)}
        )
    losses = (Loss(input, count, kept[input.route]) for input, count in lost.items())
    return [loss for loss in losses if loss.lost > loss.kept and (loss.lost >= _SMALLEST_LARGE_LOSS or not loss.kept)]


def _old_folder(former: Holder, taker: Holder, folder: Holder) -> Holder | None:
    """The folder that had `former` in the place where `folder` has `taker`."""
    place = taker.source.removeprefix(folder.source.rstrip(os.sep))
    if not (former.is_file and former.source.endswith(place)):
        return None
    return Holder(former.machine, UNKNOWN_ROUTE, former.source.removesuffix(place))


def _distinct(holders: Iterable[Holder]) -> tuple[Holder, ...]:
    return tuple(dict.fromkeys(holders))


class _BySource:
    """A mapping in which a holder finds the entry of any holder that is the same source."""

    def __init__(self, entries: Mapping[Holder, Holder]) -> None:
        self._entries = entries
        self._at: dict[str, list[Holder]] = {}
        for holder in entries:
            for place in holder.places:
                self._at.setdefault(place, []).append(holder)

    def get(self, holder: Holder) -> Holder | None:
        near = (other for place in holder.places for other in self._at.get(place, ()))
        return next((self._entries[other] for other in near if other == holder or other.is_same(holder)), None)
