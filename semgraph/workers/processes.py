"""Annotating on processes of this machine, where threads would only wait for Python's lock."""

import multiprocessing
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from semgraph.annotation import Annotation
from semgraph.annotator import Annotator
from semgraph.errors import SemgraphError
from semgraph.parallel import core_count
from semgraph.workers.remote import RemoteWorkers
from semgraph.workers.threads import Item, Workers

_LEAST_CHARACTERS = 2_000_000  # less is done before processes would have started
_SECONDS_TO_READ_AHEAD = 0.5  # so that a slow stream gets its answers
_MOST_PROCESSES = 8  # more would outrun the one process that reads their input and takes their results


class LocalWorkers(Workers):
    """Threads for the encoder, which lets go of the lock, and for little text. Otherwise processes."""

    def __init__(self) -> None:
        self._characters = 0
        self._processes: ProcessWorkers | None = None

    def analyse(
        self, annotator: Annotator, items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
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
    return settings["method"] != "context" and can_load_again and has_spare_cores


class ProcessWorkers(RemoteWorkers):
    """Each process has pipes of its own, so that its death reads as their end.

    Python's and loky's pools share one pipe, and wait forever for the rest of an answer whose sender was killed.
    """

    def __init__(self) -> None:
        self._processes = [_start_worker() for _ in range(self._slots())]
        self._threads = ThreadPoolExecutor(len(self._processes))
        self._idle: SimpleQueue[subprocess.Popen] = SimpleQueue()
        for process in self._processes:
            self._idle.put(process)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.communicate()

    def _submit(self, task: Callable[[], list[Any]]) -> Future:
        return self._threads.submit(self._run, pickle.dumps(task))

    def _result(self, future: Future) -> list[Any]:
        if isinstance(answer := future.result(), Exception):
            raise answer
        return answer

    def _slots(self) -> int:
        return min(core_count(), _MOST_PROCESSES)

    def _run(self, task: bytes) -> list[Any] | Exception:
        process = self._idle.get()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(task)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise SemgraphError(
                "A process that was annotating died, as happens when memory runs out. Free some, and run this again."
            ) from error
        finally:
            self._idle.put(process)


def _start_worker() -> subprocess.Popen:
    """It imports from where this process does, and leaves Ctrl-C to this process."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "semgraph.workers.serving"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
