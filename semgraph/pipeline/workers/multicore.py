"""Annotating on processes of this machine, where threads would only wait for Python's lock."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from semgraph._util.parallel import core_count
from semgraph.choices import ENCODER_METHOD
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.workers.analyser import Analyser
from semgraph.pipeline.workers.in_process import Item, Workers
from semgraph.pipeline.workers.piped import PipedProcess
from semgraph.pipeline.workers.remote import RemoteWorkers

_LEAST_CHARACTERS = 2_000_000  # less is done before processes would have started
_SECONDS_TO_READ_AHEAD = 0.5  # so that a slow stream gets its answers
_MOST_PROCESSES = 8  # more would outrun the one process that reads their input and takes their results


class LocalWorkers(Workers):
    """Threads for the encoder, which lets go of the lock, and for little text. Otherwise processes."""

    def __init__(self) -> None:
        self._characters = 0
        self._processes: ProcessWorkers | None = None

    def analyse(
        self, annotator: Analyser, items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> Iterator[tuple[Item, Annotation]]:
        items = iter(items)
        if _suits_processes(annotator.settings):
            while not self._processes and (ahead := self._read_ahead(items, text_of)):
                if self._is_enough(ahead):
                    self._processes, items = ProcessWorkers(), chain(ahead, items)
                else:
                    yield from super().analyse(annotator, ahead, text_of, graphs)
        yield from (self._processes or Workers()).analyse(annotator, items, text_of, graphs)

    def close(self) -> None:
        if self._processes:
            self._processes.close()

    def _read_ahead(self, items: Iterator[Item], text_of: Callable[[Item], str]) -> list[Item]:
        ahead, deadline = [], time.monotonic() + _SECONDS_TO_READ_AHEAD
        for item in items:
            ahead.append(item)
            self._characters += len(text_of(item))
            if time.monotonic() > deadline or self._is_enough(ahead):
                break
        return ahead

    def _is_enough(self, ahead: list[Any]) -> bool:
        return self._characters >= _LEAST_CHARACTERS and len(ahead) > 1


def _suits_processes(settings: dict[str, Any]) -> bool:
    can_load_again = settings["vectors"] is None or Path(settings["vectors"]).is_file()
    has_spare_cores = core_count() > 1 and not multiprocessing.parent_process()
    return settings["method"] != ENCODER_METHOD and can_load_again and has_spare_cores


class ProcessWorkers(RemoteWorkers):
    """A thread waits on each process."""

    def __init__(self) -> None:
        self._parent = os.getpid()
        self._threads = ThreadPoolExecutor(self._slots())
        self._processes: list[PipedProcess] = []
        self._idle: SimpleQueue[PipedProcess] = SimpleQueue()

    def close(self) -> None:
        if os.getpid() != self._parent:  # a fork must leave its parent's pipes alone
            return
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.close()

    def _submit(self, task: Callable[[], list[Any]]) -> Future:
        if len(self._processes) < self._slots():
            self._processes.append(PipedProcess())
            self._idle.put(self._processes[-1])
        return self._threads.submit(self._run, task)

    def _result(self, future: Future) -> list[Any]:
        return future.result()

    def _slots(self) -> int:
        return min(core_count(), _MOST_PROCESSES)

    def _run(self, task: Callable[[], list[Any]]) -> list[Any]:
        process = self._idle.get()
        try:
            return process.run(task)
        finally:
            self._idle.put(process)
