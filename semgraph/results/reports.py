"""Running accounts of input: what was left out, and what an ingest did with the rest. Threads may share one."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from semgraph._util import progress
from semgraph.records import Record, Skipped

STORING = "Ingesting documents"  # the task by which a listener knows how many are stored
CLASH = "That id is stored with other content"  # begins the reason of each skip that `replace` would lift

_PROBLEMS_SHOWN = 50
_COUNTING = threading.Lock()


@dataclass
class Problems:
    """The input that a call left out. Each piece is also reported as it is met.

    Attributes:
        skipped: How many pieces.
        problems: Each piece, with the reason.
    """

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
        # Passes on the records, and reports the rest.
        for item in items:
            if isinstance(item, Skipped):
                self.skip(item)
            else:
                yield item


@dataclass
class IngestReport(Problems):
    """What an ingest did.

    Attributes:
        collection: The collection that it wrote to.
        added: How many documents were new.
        updated: How many were stored already, and changed.
        unchanged: How many were stored already, just as they are.
        absent: How many were stored from this input, which no longer has them.
        removed: How many of those `sync` removed.
        not_english: The ids of the documents that were stored with no senses.
        no_text: The ids of those that were stored with an empty text.
        ambiguous: For each column whose dates or numbers can be read in two ways, the cause and the cure.
        cancelled: It stopped early, because it was told to.
    """

    collection: str = ""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    absent: int = 0
    removed: int = 0
    not_english: list[str] = field(default_factory=list)
    no_text: list[str] = field(default_factory=list)
    ambiguous: list[str] = field(default_factory=list)
    cancelled: bool = False

    def count(self, outcome: str) -> None:
        with _COUNTING:
            setattr(self, outcome, getattr(self, outcome) + 1)
