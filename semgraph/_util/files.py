"""Paths as users type them, and the atomic write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from semgraph.errors import SemgraphError


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` expanded. `Path.expanduser` would raise on a name such as `~$report.docx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextmanager
def new_file(file: str | os.PathLike[str], overwrite: bool) -> Iterator[Path]:
    """Yield a draft to write, which then takes the file's name. An existing file is replaced only if `overwrite`."""
    path = user_path(file).resolve()
    if path.exists() and not path.is_file():
        raise SemgraphError(f"{file} is a folder or a device. Name a file to write.")
    if path.exists() and not overwrite:
        raise SemgraphError(f"{file} exists already. Name a new file, or replace it with --overwrite.")
    if not path.parent.is_dir():
        raise SemgraphError(f"There is no folder {path.parent} to write in. Make it, or name another file.")
    draft = path.with_name(f".{os.urandom(4).hex()}.draft{path.suffix}")
    try:
        draft.touch(path.stat().st_mode if path.exists() else 0o666)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
