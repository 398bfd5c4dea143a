"""Annotating on processes of this machine, where threads would only wait for Python's lock."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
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
    def __init__(self) -> None:
        from loky import ProcessPoolExecutor  # unlike Python's own, it does not run the user's script again

        with _safe_path():
            self._pool = ProcessPoolExecutor(
                self._slots(), initializer=_follow, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
            )

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _submit(self, task: Callable[[], list[Any]]) -> Future:
        with _explaining(), _safe_path():
            return self._pool.submit(task)

    def _result(self, future: Future) -> list[Any]:
        with _explaining():
            return future.result()

    def _slots(self) -> int:
        return min(core_count(), _MOST_PROCESSES)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise SemgraphError(
            "A process that was annotating died, as happens when memory runs out. Free some, and run this again."
        ) from error


@contextmanager
def _safe_path() -> Iterator[None]:
    """Without this, each process that the pool starts would import a `random.py` in the working folder."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop("PYTHONSAFEPATH", None)


def _follow(parent: int) -> None:
    """On a worker: leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
