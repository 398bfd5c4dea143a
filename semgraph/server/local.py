"""The server of one store folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from semgraph._util import progress
from semgraph._util.files import user_path
from semgraph.errors import SemgraphError
from semgraph.server import processes
from semgraph.server.copies import settle_identity
from semgraph.server.folder import StoreFolder, read_record
from semgraph.server.release import LONG_TERM_RELEASE, Release


@dataclass(frozen=True)
class Address:
    """How to reach a running server.

    Attributes:
        uri: Its Bolt address.
        browser: The address of its Neo4j Browser.
        username: Whom to sign in as.
        password: The password.
        pid: The JVM's process id.
    """

    uri: str
    browser: str
    username: str
    password: str = field(repr=False)
    pid: int


class LocalServer:
    """The Neo4j that keeps its data in a folder. All commands and threads that name the folder share one.

    Args:
        folder: The store's folder.
        idle_minutes: How long it waits, unused, before it stops.
        release: The Neo4j to run.

    Example:
        from semgraph.server import LocalServer

        server = LocalServer("news.semgraph", idle_minutes=5)
    """

    def __init__(
        self, folder: str | os.PathLike[str], *, idle_minutes: float = 30, release: Release = LONG_TERM_RELEASE
    ) -> None:
        self._store = StoreFolder(folder)
        self._idle_minutes = idle_minutes
        self._release = release

    @property
    def folder(self) -> Path:
        return self._store.path

    def exists(self) -> bool:
        """Is there a store in this folder?"""
        with self._explaining_file_errors():
            return self._store.is_store()

    def running(self) -> Address | None:
        """The server's address, if it is up. Starts nothing."""
        with self._explaining_file_errors():
            state = read_record(self._store.state)
            if not (state.get("ready") and self._store.is_at(state["folder"]) and self._store.password.exists()):
                return None
            if not processes.own_process(self._store, state.get("pid"), processes.SERVER):
                return None
            return Address(
                uri=f"bolt://127.0.0.1:{state['bolt']}",
                browser=f"http://127.0.0.1:{state['http']}/browser/",
                username="neo4j",
                password=self._store.password.read_text().strip(),
                pid=state["pid"],
            )

    def sockets(self) -> list[tuple[str, int]]:
        """Where to dial this folder's server now: nowhere if it is down, since another may have taken its port."""
        address = self.running()
        return [("127.0.0.1", urlsplit(address.uri).port or 0)] if address else []

    def start(self, meanwhile: Callable[[], object] | None = None) -> Address:
        """Make the store and start the server, if need be. This counts as using it.

        Args:
            meanwhile: Work to do while Java starts. It is not called if the server is up already.

        Returns:
            Its address.

        Example:
            from semgraph.server import LocalServer

            print(LocalServer("news.semgraph").start().uri)
        """
        with self._explaining_file_errors():
            with suppress(FileNotFoundError, NotADirectoryError):
                os.utime(self._store.last_used)
            if address := self._supervised():
                return address
            self._store.create()
            with self._store.locked():
                settle_identity(self._store)
                return self._supervised() or self._launch(meanwhile)

    def stop(self) -> bool:
        """Stop the server, and wait until it has gone.

        Returns:
            Whether there was one.

        Example:
            from semgraph.server import LocalServer

            LocalServer("news.semgraph").stop()
        """
        if not self.exists():
            return False
        with self._explaining_file_errors(), self._store.locked():
            was_running = processes.end_all(self._store)
            with suppress(OSError):  # a full disk is no reason to fail: the next start does this too
                settle_identity(self._store)
            return was_running

    def failure(self) -> SemgraphError:
        """The error to raise when the server has gone in mid-command: its cause, from the log, and the cure."""
        from semgraph.server import diagnosis

        if not self.exists():
            return SemgraphError(f"The store in {self.folder} was moved or deleted while in use. Name its new folder.")
        return diagnosis.failure(self._store, "Neo4j stopped")

    def end_jammed(self, pid: int) -> SemgraphError:
        """Kill a server that failed to write, and give the error to raise.

        Shutting down, it would repeat the part of the write that had landed, and so spoil its transaction log.
        """
        if jvm := processes.own_process(self._store, pid, processes.SERVER):
            processes.kill(jvm)
        return SemgraphError(
            f"Neo4j could not write to {self.folder}, and was stopped. Most likely the disk or your quota is full. "
            "Free some space and run the command again."
        )

    def backup(self, file: str | os.PathLike[str]) -> None:
        """Write the whole store to `file`, which must be new or an earlier backup of this store.

        A running server is stopped meanwhile.
        """
        from semgraph.server import backups, java, launch

        file = user_path(file).resolve()
        with self._explaining_file_errors():
            if not (self.exists() and self._store.has_data()):
                raise SemgraphError(f"There is no store in {self.folder} to back up. Name the store's folder.")
            backups.refuse_as_target(self._store, file)
            with self._borrowed(check=lambda: backups.refuse_as_target(self._store, file)):
                # Only a server can read the format, or recover from a crash.
                format = launch.launch(self._store, self._release, self._idle_minutes * 60)
                processes.end_all(self._store)
                java.install(self._store, self._release)
                progress.step("Writing the backup...")
                backups.refuse_as_target(self._store, file)
                backups.write(self._store, file, format)

    def restore(
        self, file: str | os.PathLike[str], overwrite: bool = False, *, newest_format: int | None = None
    ) -> None:
        """Make the store what it was when `file` was written. An existing store is replaced only if `overwrite`.

        A backup of a format after `newest_format` is refused. A running server is stopped meanwhile.
        """
        from semgraph.server import backups, java

        def refuse_to_overwrite() -> None:
            if self.exists() and self._store.has_data() and not overwrite:
                raise SemgraphError(
                    f"There is a store in {self.folder} already. Restore into a new folder, "
                    "or replace all that it holds with --overwrite."
                )

        file = user_path(file).resolve()
        with self._explaining_file_errors():
            backups.refuse_as_source(file, newest_format)
            refuse_to_overwrite()
            self._store.create()
            with self._borrowed(check=refuse_to_overwrite):
                processes.end_all(self._store)
                java.install(self._store, self._release)
                progress.step("Loading the backup...")
                backups.load(self._store, file, self._release, newest_format)

    def _supervised(self) -> Address | None:
        supervisor = read_record(self._store.state).get("supervisor")
        return self.running() if processes.own_process(self._store, supervisor, processes.SUPERVISOR) else None

    def _launch(self, meanwhile: Callable[[], object] | None = None) -> Address:
        from semgraph.server import diagnosis, launch

        was_running = self.running()
        launch.launch(self._store, self._release, self._idle_minutes * 60, None if was_running else meanwhile)
        address = self.running()
        if not address:
            raise diagnosis.failure(self._store, "Neo4j stopped just after starting")
        if not was_running:
            progress.note(
                "Neo4j stays running in the background, "
                f"until `semgraph stop` or {self._idle_minutes:g} idle minutes end it."
            )
        return address

    @contextmanager
    def _borrowed(self, check: Callable[[], None]) -> Iterator[None]:
        """Hold the lock for work that stops the server, and start it again afterwards if it was running."""
        with self._store.locked():
            settle_identity(self._store)
            check()  # another command may have changed the store while we waited for the lock
            was_running = self.running()
            yield
            if was_running:
                self._launch()

    @contextmanager
    def _explaining_file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SemgraphError(
                f"Could not use {error.filename or self.folder}: {error.strerror or error}. "
                "Check that you may write there and that the disk has room, or name another place."
            ) from error
