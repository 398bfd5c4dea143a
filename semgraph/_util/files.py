"""Paths as users type them, scratch folders, and the atomic write."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from semgraph.errors import SemgraphError

SCRATCH_PREFIX = ".semgraph-scratch-"

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` expanded. `Path.expanduser` would raise on a name such as `~$report.docx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def path_text(path: str | Path) -> str:
    """A path as valid Unicode in any locale. Bytes that are not UTF-8 are escaped, so names stay distinct."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def make_private(path: Path) -> None:
    """Leave a file or folder to its owner alone."""
    if sys.platform == "win32":
        import getpass
        import subprocess

        grant = f"{getpass.getuser()}:{'(OI)(CI)' if path.is_dir() else ''}F"
        subprocess.run(["icacls", path, "/grant:r", grant, "/inheritance:r"], capture_output=True, check=False)
    else:
        path.chmod(0o700 if path.is_dir() else 0o600)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder that other users cannot enter. It goes when the block ends, even by SIGTERM or a hang-up."""
    folder = parent / f"{SCRATCH_PREFIX}{os.urandom(6).hex()}"
    with unwinding_on_signals():
        try:
            # On Windows, a file would keep a closed folder's permissions after it has left the folder.
            folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def is_scratch(path: Path) -> bool:
    return path.parent.name.startswith(SCRATCH_PREFIX)


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a draft, which replaces `path` if the block ends well. So `path` is written whole or not at all.

    The draft has the name of `path`, in a scratch folder beside it. Make it a file, or a folder if `path` is new.
    A replaced file keeps its permissions, unless the new one is `private`.
    """
    with scratch_folder(path.parent) as scratch:
        draft = scratch / path.name
        if private:
            draft.touch()
            make_private(draft)
        yield draft
        if draft.is_file():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if not private:
                with suppress(OSError):  # it is new, or the disk has no permissions
                    shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def new_file(file: str | os.PathLike[str], overwrite: bool) -> Iterator[Path]:
    """The atomic write of a file that the user named. An existing file is replaced only if `overwrite`."""
    path = user_path(file).resolve()
    if path.exists() and not path.is_file():
        raise SemgraphError(f"{file} is a folder or a device. Name a file to write.")
    if path.exists() and not overwrite:
        raise SemgraphError(f"{file} exists already. Name a new file, or replace it with --overwrite.")
    if not path.parent.is_dir():
        raise SemgraphError(f"There is no folder {path.parent} to write in. Make it, or name another file.")
    with atomic_write(path) as draft:
        yield draft


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Where a signal would end the process on the spot, raise SystemExit instead. A program's own handlers stay."""
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [number for number in _ENDING_SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    is_ending = False

    def end(number: int, _: object) -> None:
        nonlocal is_ending
        if not is_ending:  # a second signal would cut the cleaning short
            is_ending = True
            sys.exit(128 + number)

    for number in fatal:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
