"""Reading and annotating on a Dask cluster."""

import hashlib
import json
import logging
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

from distributed import Client, Future, KilledWorker

from semgraph.annotation import Annotation
from semgraph.annotator import Annotator
from semgraph.errors import SemgraphError
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.inputs import DocumentFile, Input, Walked, read_walked, walk_inputs
from semgraph.parallel import batched
from semgraph.records import Document, Record, Skipped
from semgraph.settings import ANNOTATOR_ARGUMENTS
from semgraph.vectors.builtin import sense_vectors
from semgraph.workers import Item, Workers

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 30
_TASKS_PER_THREAD = 2  # in flight; no more are sent until the writer has taken a result
_ITEMS_PER_TASK, _CHARACTERS_PER_TASK = 100, 50_000
_FILES_PER_TASK, _LARGEST_SHARED_FILE = 20, 4 << 20
_LOADING = threading.Lock()


class DaskWorkers(Workers):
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

    def analyse(
        self, annotator: Annotator, items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> Iterator[tuple[Item, Annotation]]:
        task = partial(_analyse_share, _recipe(annotator), graphs)
        batches = batched(items, _ITEMS_PER_TASK, lambda item: len(text_of(item)), _CHARACTERS_PER_TASK)
        space = annotator.space if annotator.settings["method"] == "mssa-d" else None
        for item, found in self._map(task, batches, text_of):
            yield item, replace(found, graph=replace(found.graph, space=space))

    def annotate(self, annotator: Annotator, records: Iterable[Record]) -> Iterator[Document]:
        for record, annotation in self.analyse(annotator, records, lambda record: record.text):
            yield annotation.to_document(record, annotator.wordnet)

    def _map(
        self, task: Callable[[list[Any]], list[Any]], batches: Iterable[list[Any]], send: Callable[[Any], Any]
    ) -> Iterator[tuple[Any, Any]]:
        pending: deque[tuple[list[Any], Future]] = deque()
        for batch in batches:
            with self._explaining():
                pending.append((batch, self._client.submit(partial(task, list(map(send, batch))), pure=False)))
                room = _TASKS_PER_THREAD * self._thread_count()
            while len(pending) > room:
                yield from self._collect(*pending.popleft())
        while pending:
            yield from self._collect(*pending.popleft())

    def _collect(self, batch: list[Any], future: Future) -> Iterable[tuple[Any, Any]]:
        """The scheduler gives a lost worker's tasks to the others, so this fails only when none is left."""
        with self._explaining():
            while True:
                try:
                    return zip(batch, future.result(timeout=5), strict=True)
                except TimeoutError:
                    self._thread_count()

    def _thread_count(self) -> int:
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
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


def _is_small_file(item: Walked) -> bool:
    return (
        isinstance(item, DocumentFile) and item.size <= _LARGEST_SHARED_FILE and item.path.suffix not in (".gz", ".bz2")
    )


def _read_share(files: list[DocumentFile]) -> list[list[Record | Skipped] | None]:
    """On a worker: each file's records, or None if the file that the client saw cannot be read from here."""
    return [list(file.read()) if file.is_here() else None for file in files]


def _recipe(annotator: Annotator) -> str:
    """All that decides an annotator's answers. The sense vectors can differ a little between kinds of processor."""
    digest = hashlib.sha256(sense_vectors()[::1000].tobytes()).hexdigest()[:12]
    return json.dumps(annotator.settings | {"vectors_builtin": digest})


@lru_cache(2)
def _annotator(recipe: str) -> Annotator:
    wanted = json.loads(recipe)
    try:
        annotator = Annotator(**{name: wanted[name] for name in ANNOTATOR_ARGUMENTS})
    except SemgraphError as error:
        raise SemgraphError(f"On the worker at {socket.gethostname()}: {error}") from error
    own = json.loads(_recipe(annotator))
    if differing := [name for name in wanted if name != "vectors" and own.get(name) != wanted[name]]:
        raise SemgraphError(
            f"The worker at {socket.gethostname()} has other models than this machine ({', '.join(differing)}). "
            "Give every worker this version of semgraph, the same vector file, and a copy of this machine's cache."
        )
    return annotator


def _analyse_share(recipe: str, graphs: bool, texts: list[str]) -> list[Annotation]:
    """On a worker. A graph's vector space stays behind, and so does the graph unless it is wanted."""
    with _LOADING:
        annotator = _annotator(recipe)
    annotations = (found if graphs else found.without_graph() for found in map(annotator.analyse, texts))
    return [replace(found, graph=replace(found.graph, space=None)) for found in annotations]
