"""Ordered, bounded work on threads."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from semgraph.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")


def core_count() -> int:
    """The cores to keep busy: those that this process may use, or fewer if `SEMGRAPH_THREADS` says so."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    chosen = os.environ.get("SEMGRAPH_THREADS", "").strip() or str(cores)
    if not chosen.isdecimal() or int(chosen) < 1:
        raise UsageError(f"SEMGRAPH_THREADS is {chosen!r}. Set it to a number of cores, 1 or more, or unset it.")
    return min(int(chosen), cores)


def cap_libraries() -> None:
    """Hold the thread pools of BLAS and OpenMP to `core_count`, in libraries that are loaded and those to come."""
    with suppress(UsageError):  # it is raised again when work begins, where a command can show it
        cores = core_count()
        for name in ("OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):  # OpenBLAS and MKL read the first too
            os.environ.setdefault(name, str(cores))
        if "numpy" in sys.modules:
            from threadpoolctl import ThreadpoolController

            for library in ThreadpoolController().lib_controllers:
                library.set_num_threads(min(library.num_threads or cores, cores))


def batched(
    items: Iterable[Item], size: int, weigh: Callable[[Item], int] = lambda _: 0, full_weight: int = 1
) -> Iterator[list[Item]]:
    """Lists of `size` items, or of fewer once their weights reach `full_weight`."""
    batch, weight = [], 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if len(batch) == size or weight >= full_weight:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Begin `work` on a thread of its own."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(copy_context().run, work)
    pool.shutdown(wait=False)
    return future


def threaded_map(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """Like `map`, on a thread per core, and never more than a few items ahead of the reader."""
    threads = threads or core_count()
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, function, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
