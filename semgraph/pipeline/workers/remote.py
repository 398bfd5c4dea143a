"""Annotating in other processes, each of which builds the same annotator once."""

import hashlib
import json
import socket
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from semgraph._util.parallel import batched
from semgraph.errors import SemgraphError
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.workers.analyser import Analyser
from semgraph.pipeline.workers.in_process import Item, Workers

Rebuild = Callable[[dict[str, Any]], Analyser]

_TASKS_PER_SLOT = 2  # in flight; no more are sent until the reader has taken a result
_ITEMS_PER_TASK, _CHARACTERS_PER_TASK = 400, 50_000
_LOADING = threading.Lock()


class RemoteWorkers(Workers, ABC):
    def analyse(
        self, annotator: Analyser, items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> Iterator[tuple[Item, Annotation]]:
        task = partial(_analyse_share, annotator.rebuild, _recipe(annotator), graphs)
        batches = batched(items, _ITEMS_PER_TASK, lambda item: len(text_of(item)), _CHARACTERS_PER_TASK)
        space = annotator.space if annotator.settings["method"] == "mssa-d" else None
        for item, found in self._map(task, batches, text_of):
            yield item, replace(found, graph=replace(found.graph, space=space))

    def _map(
        self, task: Callable[[list[Any]], list[Any]], batches: Iterable[list[Any]], send: Callable[[Any], Any]
    ) -> Iterator[tuple[Any, Any]]:
        pending: deque[tuple[list[Any], Any]] = deque()

        def collect(leave: int) -> Iterator[tuple[Any, Any]]:
            while len(pending) > leave:
                batch, future = pending.popleft()
                yield from zip(batch, self._result(future), strict=True)

        for batch in batches:
            pending.append((batch, self._submit(partial(task, list(map(send, batch))))))
            yield from collect(_TASKS_PER_SLOT * self._slots())
        yield from collect(0)

    @abstractmethod
    def _submit(self, task: Callable[[], list[Any]]) -> Any:
        """Start a task, and return its future."""

    @abstractmethod
    def _result(self, future: Any) -> list[Any]:
        """Wait for a task."""

    @abstractmethod
    def _slots(self) -> int:
        """How many tasks can run at once."""


def _recipe(annotator: Analyser) -> str:
    """All that decides an annotator's answers. The sense vectors can differ a little between kinds of processor."""
    digest = hashlib.sha256(annotator.resources.sense_vectors[::1000].tobytes()).hexdigest()[:12]
    return json.dumps(annotator.settings | {"vectors_builtin": digest})


@lru_cache(2)
def _annotator(rebuild: Rebuild, recipe: str) -> Analyser:
    wanted = json.loads(recipe)
    try:
        annotator = rebuild(wanted)
    except SemgraphError as error:
        raise SemgraphError(f"On the worker at {socket.gethostname()}: {error}") from error
    own = json.loads(_recipe(annotator))
    if differing := [name for name in wanted if name != "vectors" and own.get(name) != wanted[name]]:
        raise SemgraphError(
            f"The worker at {socket.gethostname()} has other models than this machine ({', '.join(differing)}). "
            "If the vector file was replaced meanwhile, start again. On a cluster, give every worker this version of "
            "semgraph, the same vector file, and a copy of this machine's cache."
        )
    return annotator


def _analyse_share(rebuild: Rebuild, recipe: str, graphs: bool, texts: list[str]) -> list[Annotation]:
    """On a worker. A graph's vector space stays behind, and so does the graph unless it is wanted."""
    with _LOADING:
        annotator = _annotator(rebuild, recipe)
    annotations = (found if graphs else found.without_graph() for found in annotator.analyse_batch(texts))
    return [replace(found, graph=replace(found.graph, space=None)) for found in annotations]
