"""A store's folder: what lies where, and who may read it."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from semgraph._util import progress
from semgraph._util.files import atomic_write, make_private, user_path
from semgraph.errors import SemgraphError

_LEAST_FREE_BYTES = 1 << 20
_FILE_MANAGER_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


class StoreFolder:
    """The folder is also Neo4j's home, and the working directory of its processes."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = user_path(path).resolve()
        self.marker = self.path / "semgraph-store"  # makes the folder a store, and holds the store's id
        self.home = self.path / "home.json"  # where the folder was last used, by which a copy is known
        self.password = self.path / "password"
        self.data = self.path / "data"
        self.replaced_data = self.path / "data.replaced"  # there only while `restore` swaps the data
        self.new_data = self.data / "new-data"  # there until a server has made the databases
        self.new_password = self.data / "new-password"  # there until a server has taken the password
        self.config = self.path / "conf" / "neo4j.conf"
        self.ports = self.path / "conf" / "ports.json"
        self.web = self.path / "web"
        self.log = self.path / "logs" / "console.log"
        self.debug_log = self.path / "logs" / "debug.log"
        self.state = self.path / "run" / "server.json"
        self.last_used = self.path / "run" / "last-used"
        self.classpath = self.path / "run" / "classpath.jar"
        self.apoc_classes = self.path / "run" / "apoc-classes.jar"
        self.apoc_services = self.path / "run" / "apoc-services"
        self.apoc_plugin = self.path / "run" / "plugins" / "apoc.jar"
        self.java_files = self.path / "run" / "java"  # what Java would leave in the temporary and home folders
        self.scratch = self.path / "run" / "scratch"

    def is_store(self) -> bool:
        return self.marker.is_file()

    def is_at(self, path: str | Path) -> bool:
        """Whether `path` leads to this folder. On macOS, names that differ in case or in how accents are stored do."""
        try:
            return self.path.samefile(path)
        except OSError:
            return False

    def has_data(self) -> bool:
        return self.replaced_data.exists() or (self.data.exists() and not self.new_data.exists())

    def disk_is_full(self) -> bool:
        disk = shutil.disk_usage(self.path)
        return disk.free < _LEAST_FREE_BYTES < disk.total  # some network drives report no size at all

    def refuse_if_foreign(self) -> None:
        """Raise unless the path is a store, an empty folder or not there yet."""
        if not self.path.exists():
            return
        if not self.path.is_dir():
            raise SemgraphError(f"{self.path} is a file, and a store is a folder. Name a new or empty folder.")
        names = {entry.name for entry in self.path.iterdir()} - _FILE_MANAGER_LITTER
        if names and not self.is_store():
            raise SemgraphError(
                f"{self.path} holds other files and is not a semgraph store. Name a new or empty folder."
            )

    def create(self) -> None:
        """Make the folder a store, if it is not one yet, and close it to other users."""
        self.refuse_if_foreign()
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        make_private(self.path)
        with suppress(FileExistsError), self.marker.open("x") as marker:
            marker.write(os.urandom(16).hex())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Let one process at a time start, stop, back up or restore the store."""
        from filelock import FileLock, Timeout

        for name in "conf", "logs", "run":
            (self.path / name).mkdir(exist_ok=True)
        lock = FileLock(self.path / "run" / "lock")
        try:
            lock.acquire(timeout=2)
        except Timeout:
            progress.step("Waiting for another command that is starting, stopping or copying this store...")
            lock.acquire()
        try:
            self._settle_swap()
            yield
        finally:
            lock.release()

    def swap_in(self, loaded: Path) -> None:
        """Replace the data. If this is cut short, the store keeps either the old data or the new."""
        if self.data.exists():
            self.data.rename(self.replaced_data)
        loaded.rename(self.data)
        self._settle_swap()

    def _settle_swap(self) -> None:
        if not self.replaced_data.exists():
            return
        if self.data.exists():
            shutil.rmtree(self.replaced_data)
        else:
            self.replaced_data.rename(self.data)


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, whole or not at all."""
    with atomic_write(path, private=True) as draft:
        draft.write_text(text, encoding="utf-8")


def read_record(path: Path) -> dict[str, Any]:
    """A JSON object that can be made again: empty if the file is missing or damaged."""
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_private(path, json.dumps(record))
