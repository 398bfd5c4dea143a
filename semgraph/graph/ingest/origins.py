"""Where the records of one ingest come from, and which files are still there."""

import dataclasses
import os
import socket
from collections.abc import Iterable, Iterator
from pathlib import Path

from semgraph._util.files import path_text, user_path
from semgraph.graph.ingest.holders import ANY_MACHINE, Holder
from semgraph.loaders.documents.inputs import Input, as_inputs
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE, UPLOAD_PREFIX, Record, Skipped


def this_machine(is_local_store: bool) -> str:
    """A store in a folder serves one machine at a time, so its files stay its own wherever it is copied."""
    return ANY_MACHINE if is_local_store else socket.gethostname().casefold().removesuffix(".local")


class Origins:
    """Turns a record's source into a holder. `feed` is the name that the user gave to the whole input."""

    def __init__(self, machine: str, feed: str | None) -> None:
        self.machine, self.feed = machine, feed
        self.folders: list[Holder] = []
        self.dict_holder = Holder.unnamed(PYTHON_SOURCE)
        self._routes: dict[str, str] = {}  # of the paths given, by their resolved paths
        self._typed: dict[Path, Path] = {}  # the paths given, by their resolved paths
        self._holders: dict[str, Holder] = {}

    def noting(self, inputs: Input | Iterable[Input]) -> Iterator[Input]:
        """The inputs, with each path noted before it is read."""
        for item in as_inputs(inputs):
            if isinstance(item, str | os.PathLike) and item not in ("", "-"):
                self._note(user_path(item))
            yield item

    def named(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records. Those with no file show the feed's name as their source."""
        for record in records:
            has_no_file = record.source in (PYTHON_SOURCE, STDIN_SOURCE)
            yield dataclasses.replace(record, source=self.feed) if self.feed and has_no_file else record

    def holder(self, source: str) -> Holder:
        if source not in self._holders:
            self._holders[source] = self._holder(source)
        return self._holders[source]

    def as_typed(self, source: str) -> str:
        """A source as the readers' messages name it."""
        path = Path(source)
        given = next((above for above in (path, *path.parents) if above in self._typed), None)
        return path_text(self._typed[given] / path.relative_to(given)) if given else source

    def skipped(self, record: Record, reason: str) -> Skipped:
        return Skipped(f"{self.as_typed(record.source)}, id {record.id!r}", reason)

    def is_gone(self, holder: Holder) -> bool:
        """Whether a file was moved or deleted, or a link on the way to it repointed. Only its own machine can tell."""
        if not (holder.is_file and holder.is_on(self.machine)):
            return False
        try:
            return path_text(os.path.realpath(holder.route or holder.source, strict=True)) != holder.source
        except OSError as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)

    def _note(self, path: Path) -> None:
        if not os.path.exists(path):  # noqa: PTH110 - this one never raises, and the reader reports the fault
            return
        source = path_text(path.resolve())
        self._typed.setdefault(Path(source), path)
        if self.feed is not None:
            return
        route = path_text(os.path.abspath(path))  # noqa: PTH100 - links must stay as they are
        given = Holder(self.machine, route, source)
        if self.is_gone(given):  # `..` after a link leads elsewhere than it reads
            given = Holder(self.machine, source, source)
        self._routes.setdefault(source, given.route)
        if path.is_dir():
            self.folders.append(given)

    def _holder(self, source: str) -> Holder:
        if self.feed or source.startswith(UPLOAD_PREFIX):  # an upload is a feed of its own
            return Holder.of_feed(self.feed or source, source)
        if source in (PYTHON_SOURCE, STDIN_SOURCE):
            return self.dict_holder if source == PYTHON_SOURCE else Holder.unnamed(source)
        given = source
        while given not in self._routes and os.sep in given:
            given = given.rpartition(os.sep)[0]
        return Holder(self.machine, self._routes.get(given, given) + source.removeprefix(given), source)
