"""Ask the person at the terminal before doing what cannot be undone."""

import sys

from semgraph._util.progress import printable


def can_ask() -> bool:
    return all(stream is not None and not stream.closed and stream.isatty() for stream in (sys.stdin, sys.stderr))


def agrees(question: str) -> bool:
    """Whether the user answers yes. With no terminal to ask on, the answer is no."""
    if not can_ask():
        return False
    print(f"{printable(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
