"""Turn Neo4j's logs into a cause and a cure."""

import re
from pathlib import Path

from semgraph.errors import SemgraphError

_TAIL_BYTES = 200_000
_LONGEST_CAUSE = 300

# The first pattern that a line of the log matches names the cure.
_CURES = {
    "No space left on device|not enough space|quota exceeded": "Free some disk space and run the command again.",
    "OutOfMemoryError": "Set SEMGRAPH_SERVER_MB higher (by default at most 1400) and run the command again.",
    "insufficient memory|Could not reserve|exceeds physical memory": (
        "Close other programs or set SEMGRAPH_SERVER_MB lower, and run the command again."
    ),
    "already in use": "Run the command again, and it will take other ports.",
    "locked by another process": "Stop the other Neo4j that uses this folder, and run the command again.",
    "AccessDeniedException|Permission denied|Read-only file system": (
        "Make the store's folder and all in it writable by you, and run the command again."
    ),
}
_GENERAL_CURE = "Run the command again. If it fails again, use `semgraph restore` to load a backup into a new store."


def failure(what: str, log: Path) -> SemgraphError:
    """The error to raise when `what` happened, explained by the end of the log."""
    cause, cure = _explain(read_log(log).splitlines())
    return SemgraphError(f"{what}: {cause.strip()[:_LONGEST_CAUSE].rstrip('.')}. {cure} The log is {log}")


def stopped_cleanly(log: Path) -> bool:
    text = read_log(log)
    return " Started." in text and text.rstrip().endswith(" Stopped.")


def read_log(log: Path) -> str:
    try:
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - _TAIL_BYTES))
            return file.read().decode(errors="replace")
    except FileNotFoundError:
        return ""


def _explain(lines: list[str]) -> tuple[str, str]:
    for pattern, cure in _CURES.items():
        if line := _last_match(pattern, lines):
            return _message(line), cure
    for pattern in "^Caused by: ", r" ERROR |^Error|^Exception|[Ff]ailed":
        if line := _last_match(pattern, lines):
            return _message(line), _GENERAL_CURE
    return "it logged no error, so it was probably killed, as happens when memory runs out", _GENERAL_CURE


def _last_match(pattern: str, lines: list[str]) -> str | None:
    return next((line for line in reversed(lines) if re.search(pattern, line)), None)


def _message(line: str) -> str:
    """The line without its time stamp and Java's package names."""
    line = re.sub(r"^Caused by: |^\S+ \S+ (ERROR|WARN|INFO) +(\[\S+\] )?", "", line)
    return re.sub(r"\b([a-z]\w*\.)+(?=[A-Z]\w*(Exception|Error)\b)", "", line)
