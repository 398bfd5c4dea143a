"""All that the library says, through the logger `semgraph`: notes at level WARNING, and progress at INFO.

Both show on standard error until a program handles them itself.
"""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

LOGGER = logging.getLogger("semgraph")

_SECONDS_BETWEEN_LINES = 15
_REORDERING = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]  # bidirectional embeddings, overrides and isolates
CONTROL_CHARACTERS = [*range(9), *range(11, 32), *range(127, 160), *_REORDERING]
_REPLACEMENTS = dict.fromkeys(CONTROL_CHARACTERS, "\ufffd")

Advance = Callable[[int], None]


@dataclass(frozen=True)
class Update:
    """What a listener hears. A task is heard as `progress` when it starts and at each advance, then as `finished`."""

    kind: Literal["note", "progress", "finished"]
    message: str
    done: int = 0
    total: int | None = None


Listener = Callable[[Update], None]
_LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


def printable(text: str) -> str:
    """Replace the characters that a terminal would obey instead of showing."""
    return text.replace("\r\n", "\n").translate(_REPLACEMENTS)


def note(message: str) -> None:
    """Tell the user something that is not a result, and that they should hear even with progress off."""
    if listener := _LISTENER.get():
        listener(Update("note", message))
    else:
        LOGGER.warning(printable(message))


def step(message: str) -> None:
    """Say what is being done or waited for, where there is nothing to count."""
    if listener := _LISTENER.get():
        listener(Update("progress", message))
    elif _is_progress_on():
        LOGGER.info(printable(message))


@contextmanager
def task(description: str, total: int | None = None) -> Iterator[Advance]:
    """Show a long step: a bar on a terminal, else a line now and then. Yields a function that adds to the count."""
    if listener := _LISTENER.get():
        shown = _updates(description, total, listener)
    elif _is_progress_on() and _STANDARD_ERROR.is_in_use() and sys.stderr.isatty():
        shown = _bar(printable(description), total)
    else:
        shown = _lines(description, total)
    with shown as advance:
        yield advance


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Give `listener` the notes and progress of this block, in place of the logger. Other threads' work is not heard.

    Threads that work for the block do call it, if they run in a copy of its context, as those of `threaded_map` do.
    """
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def _is_progress_on() -> bool:
    return LOGGER.isEnabledFor(logging.INFO) and os.environ.get("SEMGRAPH_PROGRESS") != "0"


@contextmanager
def _updates(description: str, total: int | None, listener: Listener) -> Iterator[Advance]:
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        listener(Update("progress", description, done, total))

    advance(0)
    try:
        yield advance
    finally:
        listener(Update("finished", description, done, total))


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        row = bar.add_task(description, total=total)
        yield lambda count: bar.advance(row, count)


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[Advance]:
    done, shown = 0, time.monotonic()

    def advance(count: int) -> None:
        nonlocal done, shown
        done += count
        if time.monotonic() - shown >= _SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            step(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))

    step(f"{description}...")
    yield advance


class _StandardError(logging.Handler):
    """The default handler. It gives way to another on our logger, and to one on the root that writes there too."""

    def is_in_use(self) -> bool:
        above = logging.root.handlers if LOGGER.propagate else []
        is_repeated = any(getattr(handler, "stream", None) is sys.stderr for handler in above)
        return LOGGER.handlers == [self] and not is_repeated and sys.stderr is not None

    def emit(self, record: logging.LogRecord) -> None:
        if self.is_in_use():
            print(record.getMessage(), file=sys.stderr, flush=True)


_STANDARD_ERROR = _StandardError()
LOGGER.addHandler(_STANDARD_ERROR)
if LOGGER.level == logging.NOTSET:
    LOGGER.setLevel(logging.INFO)
