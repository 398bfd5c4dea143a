"""Neo4j's configuration: ports, memory and privacy."""

import os
import socket
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from semgraph.errors import SemgraphError
from semgraph.server import apoc, browser_settings

HOST = "127.0.0.1"

_DEFAULT_MEGABYTES = 1200
_LEAST_MEGABYTES = 256
_HEAP_FOR_BOOKS = 6000
_PROPERTY_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n"})
_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


class Ports(NamedTuple):
    bolt: int
    http: int


class Memory(NamedTuple):
    """In megabytes."""

    heap: int
    page_cache: int
    largest_heap: int  # reached only while a book is written, which takes one large transaction


def neo4j_settings(ports: Ports, memory: Memory) -> dict[str, str]:
    return {
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        "dbms.security.auth_enabled": "true",
        "dbms.security.http_access_control_allow_origin": f"http://{HOST}:{ports.http}",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.memory.pagecache.size": f"{memory.page_cache}m",
        "db.store.files.preallocate": "false",  # or each file would take up to 32 MB more than it holds
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.rotation.size": "1m",  # the last full log stays on the disk
        # Recovery after a crash replays everything since the last checkpoint.
        "db.checkpoint.interval.time": "20s",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # else every stop waits 10 seconds
        **apoc.settings(),
        **browser_settings.settings(HOST, ports.bolt, ports.http),
    }


def config_text(settings: Mapping[str, str]) -> str:
    """The settings as a Java properties file."""
    lines = [f"{name}={value.translate(_PROPERTY_ESCAPES)}" for name, value in settings.items()]
    return "\n".join(["# semgraph writes this file at every start.", *lines, ""])


def free_ports(previous: Mapping[str, object]) -> Ports:
    """Keep each previous port that is still free: the Browser remembers favourites and styles by port."""
    with ExitStack() as held:
        listeners = {name: held.enter_context(socket.socket()) for name in Ports._fields}
        lost = [listener for name, listener in listeners.items() if not _listen(listener, previous.get(name))]
        for listener in lost:
            listener.bind((HOST, 0))
        return Ports(*(listener.getsockname()[1] for listener in listeners.values()))


def _listen(listener: socket.socket, port: object) -> bool:
    if sys.platform != "win32":  # as Java does, so that closed connections do not hold the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port))
    except (OSError, OverflowError, TypeError):
        return False
    listener.listen()
    return True


def memory_for(machine_megabytes: int) -> Memory:
    """Share out `SEMGRAPH_SERVER_MB`, which by default is 1200 or, if that is less, 40% of the machine."""
    megabytes = max(_LEAST_MEGABYTES, min(_DEFAULT_MEGABYTES, machine_megabytes * 2 // 5))
    if chosen := os.environ.get("SEMGRAPH_SERVER_MB"):
        if not (chosen.isdecimal() and _LEAST_MEGABYTES <= int(chosen) < machine_megabytes):
            raise SemgraphError(
                f"SEMGRAPH_SERVER_MB is {chosen!r}. Set it to a number of megabytes, at least {_LEAST_MEGABYTES} "
                f"and below this machine's {machine_megabytes}."
            )
        megabytes = int(chosen)
    heap = megabytes * 5 // 7
    largest_heap = heap if chosen else max(heap, min(_HEAP_FOR_BOOKS, machine_megabytes * 2 // 5))
    return Memory(heap, megabytes * 2 // 7, largest_heap)


def machine_megabytes() -> int:
    """The machine's memory, or the container's if that is less."""
    limits = [psutil.virtual_memory().total]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text()))
    return min(limits) >> 20
