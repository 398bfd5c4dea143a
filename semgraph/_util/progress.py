"""Notes and progress bars, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 15
_CONTROL_CHARACTERS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\ufffd")


def printable(text: str) -> str:
    """Replace the characters that a terminal would obey instead of showing."""
    return text.replace("\r\n", "\n").translate(_CONTROL_CHARACTERS)


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def task(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a long step: a bar on a terminal, else a line now and then. Yields a function that adds to the count."""
    show = _bar if sys.stderr.isatty() else _lines
    with show(printable(description), total) as advance:
        yield advance


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        step = bar.add_task(description, total=total)
        yield lambda count: bar.advance(step, count)


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    done, shown = 0, time.monotonic()

    def advance(count: int) -> None:
        nonlocal done, shown
        done += count
        if time.monotonic() - shown >= _SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            note(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))

    note(f"{description}...")
    yield advance
