"""Backup files: a zip around Neo4j's own dump, which adds a checksum and says which store it came from."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from semgraph._util.files import atomic_write
from semgraph.errors import SemgraphError
from semgraph.server import java
from semgraph.server.folder import StoreFolder

_DUMP = "neo4j.dump"
_STORE_ID = "semgraph-store"
_UNREADABLE_ZIP = zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError


def refuse_as_target(store: StoreFolder, file: Path) -> None:
    """Raise unless `file` is new or an earlier backup of this store."""
    if not file.parent.is_dir():
        raise SemgraphError(f"There is no folder {file.parent}. Create it, or name another file.")
    if any(map(store.is_at, file.parents)):
        raise SemgraphError(f"{file} is inside the store and would be lost with it. Name a file elsewhere.")
    if file.exists() and _store_id(file) != store.marker.read_bytes():
        raise SemgraphError(f"{file} exists and is not a backup of this store. Name a new file.")


def refuse_as_source(file: Path) -> None:
    """Raise unless `file` is an undamaged backup."""
    if not file.is_file():
        raise SemgraphError(f"There is no file {file}. Name a file that `semgraph backup` wrote.")
    if _store_id(file) is None or not _is_intact(file):
        raise SemgraphError(
            f"{file} is damaged or is not a semgraph backup, so nothing was restored. "
            "Name a file that `semgraph backup` wrote."
        )


def write(store: StoreFolder, file: Path) -> None:
    """Dump a cleanly stopped store. `file` appears whole or not at all."""
    with _scratch(store) as scratch, atomic_write(file, private=True) as draft:
        arguments = ["database", "dump", "neo4j", f"--to-path={scratch.relative_to(store.path)}"]
        java.run_admin_tool(store, store.path, arguments, purpose="write the backup")
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            archive.write(store.marker, _STORE_ID)
            archive.write(scratch / _DUMP, _DUMP)


def load(store: StoreFolder, file: Path) -> None:
    """Load the backup beside a stopped store's data, and swap the two only when that has worked."""
    with _scratch(store) as home:
        with zipfile.ZipFile(file) as archive:
            archive.extract(_DUMP, home)
        (home / "conf").mkdir()
        (home / "conf" / "neo4j.conf").write_text("dbms.usage_report.enabled=false\n")
        arguments = ["database", "load", "neo4j", f"--from-path={home.relative_to(store.path)}"]
        java.run_admin_tool(store, home, arguments, purpose=f"load {file}, so nothing was restored")
        store.swap_in(home / "data")


def _store_id(file: Path) -> bytes | None:
    if not file.is_file():
        return None
    with file.open("rb") as source, suppress(*_UNREADABLE_ZIP), zipfile.ZipFile(source) as archive:
        if _DUMP in archive.namelist():
            with archive.open(_STORE_ID) as member:
                return member.read(100)
    return None


def _is_intact(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.testzip() is None
    except _UNREADABLE_ZIP:
        return False


@contextmanager
def _scratch(store: StoreFolder) -> Iterator[Path]:
    shutil.rmtree(store.scratch, ignore_errors=True)
    store.scratch.mkdir()
    try:
        yield store.scratch
    finally:
        shutil.rmtree(store.scratch, ignore_errors=True)
