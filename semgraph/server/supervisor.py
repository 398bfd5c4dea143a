"""The small process beside each server. It stops the server when nobody uses it, and ends when the server does."""

import os
import sys
import time
from pathlib import Path

import psutil

from semgraph.server import processes
from semgraph.server.diagnosis import has_panicked
from semgraph.server.folder import StoreFolder, read_record, write_record

_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_BETWEEN_COUNTS = 5  # listing connections costs more than the other checks


def supervise(store: StoreFolder, jvm: psutil.Process, idle_seconds: float) -> None:
    """Watch `jvm` until it ends. The working directory must be the store's folder."""
    last_use = _last_use(store)
    active = counted = time.monotonic()
    while processes.is_alive(jvm):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if _cannot_go_on(store):
            processes.kill(jvm)  # the next start recovers all that was committed
            return
        now = time.monotonic()
        if now - counted < min(_SECONDS_BETWEEN_COUNTS, idle_seconds / 4):
            continue
        counted, previous_use, last_use = now, last_use, _last_use(store)
        if last_use != previous_use or _has_clients(jvm):
            active = now
        elif now - active >= idle_seconds:
            _stop_unless_just_used(store, jvm, last_use)
            active = time.monotonic()


def _cannot_go_on(store: StoreFolder) -> bool:
    try:
        # Neo4j makes new files by absolute path, even while it shuts down.
        moved = not Path(store.marker.name).samefile(store.marker)
        return moved or store.disk_is_full() or has_panicked(store)
    except (FileNotFoundError, NotADirectoryError):
        return True


def _last_use(store: StoreFolder) -> int | None:
    try:
        return store.last_used.stat().st_mtime_ns
    except FileNotFoundError:
        return None


def _has_clients(jvm: psutil.Process) -> bool:
    """An open Browser counts, since it keeps a Bolt connection."""
    try:
        connections = jvm.net_connections("tcp")
    except psutil.Error:
        return False
    # On Windows, Java also connects to itself.
    ports = {connection.laddr.port for connection in connections if connection.status == psutil.CONN_LISTEN}
    return any(c.status == psutil.CONN_ESTABLISHED and c.laddr.port in ports for c in connections)


def _stop_unless_just_used(store: StoreFolder, jvm: psutil.Process, last_use: int | None) -> None:
    with store.locked():
        state = read_record(store.state)
        # A command marks its use before it reads the state. So it either finds no state, or we see its mark.
        store.state.unlink(missing_ok=True)
        if _last_use(store) == last_use:
            processes.shut_down(jvm)
        else:
            write_record(store.state, state)


if __name__ == "__main__":
    if server := processes.own_process(StoreFolder(Path.cwd()), int(sys.argv[1]), processes.SERVER):
        supervise(StoreFolder(os.environ["SEMGRAPH_STORE"]), server, idle_seconds=float(sys.argv[2]))
