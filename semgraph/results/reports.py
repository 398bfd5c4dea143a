"""Running accounts of input: what was left out, and what an ingest did with the rest. Threads may share one."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from semgraph._util import progress
from semgraph.records import Record, Skipped

_PROBLEMS_SHOWN = 50
_COUNTING = threading.Lock()


@dataclass
class Problems:
    """The input that a command left out. Each piece is reported on standard error as it is met."""

    skipped: int = 0
    problems: list[Skipped] = field(default_factory=list)

    def skip(self, problem: Skipped) -> None:
        with _COUNTING:
            self.skipped += 1
            self.problems.append(problem)
            if self.skipped <= _PROBLEMS_SHOWN:
                progress.note(f"Skipped {problem.where}: {problem.reason}")
            elif self.skipped == _PROBLEMS_SHOWN + 1:
                progress.note("More input is being skipped. With --json, `ingest` lists all of it.")

    def records(self, items: Iterable[Record | Skipped]) -> Iterator[Record]:
        """Pass on the records, and report the rest."""
        for item in items:
            if isinstance(item, Skipped):
                self.skip(item)
            else:
                yield item


@dataclass
class IngestReport(Problems):
    collection: str = ""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    absent: int = 0  # stored from this input, which no longer has them
    removed: int = 0  # of those, by `sync`
    not_english: list[str] = field(default_factory=list)  # the ids of documents stored with no senses

    def count(self, outcome: str) -> None:
        with _COUNTING:
            setattr(self, outcome, getattr(self, outcome) + 1)
