"""Backup files: a zip around Neo4j's own dump, which adds a checksum, and the store's id and format."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from semgraph._util import progress
from semgraph._util.files import atomic_write
from semgraph.errors import SemgraphError
from semgraph.server import java, processes
from semgraph.server.copies import known_ids
from semgraph.server.diagnosis import failure
from semgraph.server.folder import StoreFolder
from semgraph.server.launch import launch
from semgraph.server.release import Release

_DUMP = "neo4j.dump"
_STORE_ID = "semgraph-store"
_FORMAT = "semgraph-format"  # which the backups of format 1 lack
_TRIAL_IDLE_SECONDS = 60
_UNREADABLE_ZIP = zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError


def refuse_as_target(store: StoreFolder, file: Path) -> None:
    """Raise unless `file` is new or an earlier backup of this store."""
    if not file.parent.is_dir():
        raise SemgraphError(f"There is no folder {file.parent}. Create it, or name another file.")
    if any(map(store.is_at, file.parents)):
        raise SemgraphError(f"{file} is inside the store and would be lost with it. Name a file elsewhere.")
    if file.exists() and _note(file, _STORE_ID) not in known_ids(store):
        raise SemgraphError(f"{file} exists and is not a backup of this store. Name a new file.")


def refuse_as_source(file: Path, newest_format: int | None) -> None:
    """Raise unless `file` is an undamaged backup, of a format up to `newest_format`."""
    if not file.is_file():
        raise SemgraphError(f"There is no file {file}. Name a file that `semgraph backup` wrote.")
    if (format := _note(file, _FORMAT)) and format.isdecimal():
        _refuse_if_newer(file, int(format), newest_format)
    if _note(file, _STORE_ID) is None or not _is_intact(file):
        raise SemgraphError(
            f"{file} is damaged or is not a semgraph backup, so nothing was restored. "
            "Name a file that `semgraph backup` wrote."
        )


def write(store: StoreFolder, file: Path, format: int | None) -> None:
    """Dump a cleanly stopped store. `file` appears whole or not at all."""
    with _scratch(store) as scratch, atomic_write(file, private=True) as draft:
        arguments = ["database", "dump", "neo4j", f"--to-path={scratch.relative_to(store.path)}"]
        java.run_admin_tool(store, store.path, arguments, purpose="write the backup")
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            archive.write(store.marker, _STORE_ID)
            archive.writestr(_FORMAT, str(format or ""))
            archive.write(scratch / _DUMP, _DUMP)


def load(store: StoreFolder, file: Path, release: Release, newest_format: int | None) -> None:
    """Load the backup beside a stopped store's data and open it there. Swap the two only when that has worked."""
    with _scratch(store) as home:
        trial = StoreFolder(home)
        trial.create()
        with trial.locked():
            with zipfile.ZipFile(file) as archive:
                archive.extract(_DUMP, home)
            trial.config.write_text("dbms.usage_report.enabled=false\n")
            arguments = ["database", "load", "neo4j", f"--from-path={home.relative_to(store.path)}"]
            java.run_admin_tool(store, home, arguments, purpose=f"load {file}, so nothing was restored")
            (home / _DUMP).unlink()
            format = _try_out(trial, store, file, release)
        if format is not None:
            _refuse_if_newer(file, format, newest_format)
        elif store.has_data():
            raise SemgraphError(f"{file} holds no semgraph store, so nothing was replaced. Name another backup.")
        store.swap_in(trial.data)


def _try_out(trial: StoreFolder, store: StoreFolder, file: Path, release: Release) -> int | None:
    """Start a server on the loaded data, and give the format that it finds."""
    progress.step("Checking that the backup opens...")
    if store.password.exists():  # the data then needs no new password once it is swapped in
        shutil.copy(store.password, trial.password)
    try:
        return launch(trial, release, _TRIAL_IDLE_SECONDS)
    except SemgraphError as error:
        if not trial.debug_log.exists():
            raise
        log = Path(shutil.copy(trial.debug_log, store.log.with_name("restore.log")))
        raise failure(store, f"Neo4j could not open {file}, so nothing was restored", log) from error
    finally:
        processes.end_all(trial)


def _refuse_if_newer(file: Path, format: int, newest_format: int | None) -> None:
    if newest_format is not None and format > newest_format:
        raise SemgraphError(
            f"{file} holds a store of format {format}, and this semgraph knows formats up to {newest_format}. "
            "Nothing was restored. Upgrade semgraph to restore it."
        )


def _note(file: Path, name: str) -> str | None:
    """One of the short texts beside the dump."""
    if not file.is_file():
        return None
    with file.open("rb") as source, suppress(*_UNREADABLE_ZIP), zipfile.ZipFile(source) as archive:
        if _DUMP in archive.namelist():
            with archive.open(name) as member:
                return member.read(100).decode()
    return None


def _is_intact(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.testzip() is None
    except _UNREADABLE_ZIP:
        return False


@contextmanager
def _scratch(store: StoreFolder) -> Iterator[Path]:
    if store.scratch.exists():
        processes.end_all(StoreFolder(store.scratch))  # left by a restore that was killed
    shutil.rmtree(store.scratch, ignore_errors=True)
    store.scratch.mkdir()
    try:
        yield store.scratch
    finally:
        shutil.rmtree(store.scratch, ignore_errors=True)
