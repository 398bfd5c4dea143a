"""Annotating on processes of this machine, where threads would only wait for Python's lock."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing, contextmanager, suppress
from itertools import chain
from typing import Any

from semgraph.annotation import Annotation
from semgraph.annotator import Annotator
from semgraph.errors import SemgraphError
from semgraph.parallel import core_count
from semgraph.workers.remote import RemoteWorkers
from semgraph.workers.threads import Item, Workers

_LEAST_CHARACTERS = 1_000_000  # less is done before processes would have started
_MOST_PROCESSES = 8  # more would outrun the one process that reads their input and takes their results


class LocalWorkers(Workers):
    """Threads for the encoder, which lets go of the lock, and for little text. Otherwise processes."""

    def analyse(
        self, annotator: Annotator, items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> Iterator[tuple[Item, Annotation]]:
        workers, items, read, characters = Workers(), iter(items), [], 0
        if annotator.settings["method"] != "context" and core_count() > 1 and not multiprocessing.parent_process():
            for item in items:
                read.append(item)
                characters += len(text_of(item))
                if characters >= _LEAST_CHARACTERS and len(read) > 1:
                    workers = ProcessWorkers()
                    break
        with closing(workers):
            yield from workers.analyse(annotator, chain(read, items), text_of, graphs)


class ProcessWorkers(RemoteWorkers):
    def __init__(self) -> None:
        from loky import ProcessPoolExecutor  # unlike Python's own, it does not run the user's script again

        environment = {"OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}
        self._pool = ProcessPoolExecutor(
            self._thread_count(), initializer=_follow, initargs=(os.getpid(),), env=environment
        )

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _submit(self, task: Callable[[], list[Any]]) -> Future:
        with _explaining():
            return self._pool.submit(task)

    def _result(self, future: Future) -> list[Any]:
        with _explaining():
            return future.result()

    def _thread_count(self) -> int:
        return min(core_count(), _MOST_PROCESSES)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise SemgraphError(
            "A process that was annotating died, as happens when memory runs out. Free some, and run this again."
        ) from error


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
