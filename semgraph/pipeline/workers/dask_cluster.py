"""Reading and annotating on a Dask cluster."""

import logging
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from distributed import Client, Future, KilledWorker

from semgraph._util.parallel import batched
from semgraph.errors import SemgraphError
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.inputs import DocumentFile, Input, Walked, read_walked, walk_inputs
from semgraph.pipeline.workers.remote import RemoteWorkers
from semgraph.records import Record, Skipped

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 30
_FILES_PER_TASK, _LARGEST_SHARED_FILE = 20, 4 << 20


class DaskWorkers(RemoteWorkers):
    def __init__(self, scheduler: str) -> None:
        self._address = scheduler
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its faults reach the user as our errors
        try:
            self._client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SemgraphError(
                f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, and give the address "
                "that it prints, such as tcp://127.0.0.1:8786."
            ) from error

    def close(self) -> None:
        self._client.close()

    def read(self, inputs: Input | Iterable[Input], fields: Fields) -> Iterator[Record | Skipped]:
        """Workers read the small files that they can reach. A large one is streamed from here, in constant memory."""
        for is_shared, items in groupby(walk_inputs(inputs, fields), _is_small_file):
            if not is_shared:
                yield from read_walked(items)
                continue
            for file, found in self._map(_read_share, batched(items, _FILES_PER_TASK), lambda file: file):
                yield from file.read() if found is None else found

    def _submit(self, task: Callable[[], list[Any]]) -> Future:
        with self._explaining():
            return self._client.submit(_on_worker, task, pure=False)

    def _result(self, future: Future) -> list[Any]:
        """The scheduler gives a lost worker's tasks to the others, so this fails only when none is left."""
        with self._explaining():
            while True:
                try:
                    return future.result(timeout=5)
                except TimeoutError:
                    self._slots()

    def _slots(self) -> int:
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        with self._explaining():
            while not (threads := sum(self._client.nthreads().values())):
                if time.monotonic() > deadline:
                    raise SemgraphError(f"The scheduler has no workers. Start some with `dask worker {self._address}`.")
                time.sleep(0.5)
        return threads

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise SemgraphError(
                "Several workers died on one task. Give them more memory, and run this again."
            ) from error
        except ImportError as error:
            raise SemgraphError(f"A worker lacks {error.name}. Install this version of semgraph on all.") from error
        except (OSError, CancelledError) as error:
            raise SemgraphError(f"The scheduler at {self._address} has gone. Start it, and run this again.") from error


def _on_worker(task: Callable[[], list[Any]]) -> list[Any]:
    """On the client, an OSError would pass for a lost scheduler, or as a TimeoutError for a task that still runs."""
    try:
        return task()
    except OSError as error:
        raise SemgraphError(
            f"On the worker at {socket.gethostname()}: {error}. Check that machine's paths, permissions and disk space."
        ) from error


def _is_small_file(item: Walked) -> bool:
    return (
        isinstance(item, DocumentFile) and item.size <= _LARGEST_SHARED_FILE and item.path.suffix not in (".gz", ".bz2")
    )


def _read_share(files: list[DocumentFile]) -> list[list[Record | Skipped] | None]:
    """On a worker: each file's records, or None if the file that the client saw cannot be read from here."""
    return [list(file.read()) if file.is_here() else None for file in files]
