"""Which of the cache's entries go. An entry is a folder, whose time of change says when it was last used.

A process that has mapped an entry's arrays keeps them: POSIX frees a file only when it is closed, and Windows refuses
to rename its folder. Downloads stay, since a running server opens its jars as it needs them.
"""

import os
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from semgraph._util.files import scratch_folder

MANIFEST = "sizes.json"

_HOUR, _DAY = 3600, 24 * 3600
_SECONDS_KEPT, _SECONDS_KEPT_IF_CROWDED = 30 * _DAY, _DAY
_MOST_OF_A_NAME = 8
_SECTIONS = "derived", "kernels", "exchange"  # only version 0.1 wrote the last
_ENTRY = re.compile(r"(?P<name>.+?)(-\d+)?-[0-9a-f]{12}")


def mark_used(entry: Path) -> bool:
    """Record a use, at most once an hour, and tell whether that was done."""
    with suppress(OSError):
        if time.time() - entry.stat().st_mtime > _HOUR:
            os.utime(entry)
            return True
    return False


def evict(cache: Path) -> None:
    """Remove what has not been used for 30 days, or for a day if 8 of its name were used since.

    The latest of each name stays, so that a long break costs no new set-up.
    """
    for section in _SECTIONS:
        with suppress(OSError):  # it is read-only or missing, or another process is at the same job
            for entry in _unwanted(cache / section):
                _remove(entry)


def _unwanted(section: Path) -> list[Path]:
    idle = {entry: time.time() - _last_use(entry) for entry in section.iterdir() if entry.is_dir()}
    unwanted, seen = [], Counter[str]()
    for entry in sorted(idle, key=idle.__getitem__):
        limit = _SECONDS_KEPT
        if named := _ENTRY.fullmatch(entry.name):
            seen[named["name"]] += 1
            if seen[named["name"]] == 1:
                continue
            if seen[named["name"]] > _MOST_OF_A_NAME:
                limit = _SECONDS_KEPT_IF_CROWDED
        if idle[entry] > limit:
            unwanted.append(entry)
    return unwanted


def _last_use(entry: Path) -> float:
    """Version 0.1 may share the cache. It marks nothing, but it reads the manifest."""
    manifest = entry / MANIFEST
    return max(entry.stat().st_mtime, manifest.stat().st_atime if manifest.exists() else 0)


def _remove(entry: Path) -> None:
    """In one step, so that a reader finds all of it or none."""
    with suppress(OSError), scratch_folder(entry.parent) as wastebasket:
        entry.rename(wastebasket / entry.name)
        Path(f"{entry}.lock").unlink(missing_ok=True)
