"""Turn Neo4j's logs into a cause and a cure."""

import re
from pathlib import Path

from semgraph.errors import SemgraphError
from semgraph.server.folder import StoreFolder

_TAIL_BYTES = 200_000
_LONGEST_CAUSE = 300
_PANIC = re.compile(r"^\S+ \S+ ERROR \[\S+DatabaseHealth\] .*Database panic", re.MULTILINE)

# The first pattern that a line of the log matches names the cure.
_FREE_SPACE = "Free some disk space and run the command again."
_CURES = {
    "No space left on device|not enough space|quota exceeded|File too large": _FREE_SPACE,
    "java.lang.OutOfMemoryError": "Set SEMGRAPH_SERVER_MB to most of this machine's megabytes, and try again.",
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


def failure(store: StoreFolder, what: str, log: Path | None = None) -> SemgraphError:
    """The error to raise when `what` happened, explained by the end of a log, by default the server's."""
    if store.disk_is_full():  # then the log may say nothing
        return SemgraphError(f"{what}: the disk that holds {store.path} is full. {_FREE_SPACE}")
    log = log or (store.debug_log if has_panicked(store) else store.log)
    cause, cure = explain(read_log(log))
    return SemgraphError(f"{what}: {cause}. {cure} The log is {log}")


def explain(log: str) -> tuple[str, str]:
    """The cause that a log gives for a failure, and the cure."""
    lines = log.splitlines()
    for pattern, cure in _CURES.items():
        if line := _last_match(pattern, lines):
            return _message(line), cure
    # Errors that the server survived, such as a client's bad query, are not the cause.
    if " Started." not in log or _PANIC.search(log):
        for pattern in "^Caused by: ", r" ERROR |^Error|^Exception|[Ff]ailed":
            if line := _last_match(pattern, lines):
                return _message(line), _GENERAL_CURE
    if "shutdown initiated by request" in log:
        return "it was told to stop", "Run the command again."
    return "it logged no error, so it was probably killed, as happens when memory runs out", "Run the command again."


def has_panicked(store: StoreFolder) -> bool:
    """After a failed write, Neo4j lives on but refuses every transaction until it is started again."""
    log = read_log(store.debug_log)
    return "Database panic" in log and bool(_PANIC.search(log))  # the quick test first: this is asked often


def read_log(log: Path) -> str:
    try:
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - _TAIL_BYTES))
            return file.read().decode(errors="replace")
    except FileNotFoundError:
        return ""


def _last_match(pattern: str, lines: list[str]) -> str | None:
    return next((line for line in reversed(lines) if re.search(pattern, line)), None)


def _message(line: str) -> str:
    """The line without its time stamp and Java's package names."""
    line = re.sub(r"^Caused by: |^\S+ \S+ (ERROR|WARN|INFO) +(\[\S+\] )*", "", line)
    line = re.sub(r"\b([a-z]\w*\.)+(?=[A-Z]\w*(Exception|Error)\b)", "", line)
    return line.strip()[:_LONGEST_CAUSE].rstrip(".")
