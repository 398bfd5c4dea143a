"""Start, recognise and end a store's background processes."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

from semgraph._util.child_python import child_python
from semgraph.server.folder import StoreFolder, read_record

# An argument that tells each of our processes from any other program.
SERVER = "-Dsemgraph.role=server"
ADMIN_TOOL = "-Dsemgraph.role=admin-tool"
SUPERVISOR = "semgraph.server.supervisor"

_SECONDS_TO_SHUT_DOWN = 120

# Windows has no SIGTERM. Java shuts down cleanly on Ctrl-C, which only a process on the same console can send.
_SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
sent = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (sent and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


def spawn(command: Sequence[str], store: StoreFolder, environment: Mapping[str, str], log: Path) -> psutil.Process:
    """Start a process in the store's folder that outlives this one and its terminal."""
    with log.open("wb") as output:
        child = subprocess.Popen(
            command,
            cwd=store.path,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    process = psutil.Process(child.pid)
    threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie under a long-lived client
    return process


def own_process(store: StoreFolder, pid: object, role: str) -> psutil.Process | None:
    """The process `pid`, if it has this role and works in this very folder.

    A recorded pid proves nothing: the system reuses it, and a copy of the folder repeats it.
    """
    if not isinstance(pid, int) or pid <= 0:
        return None
    try:
        process = psutil.Process(pid)
        return process if role in process.cmdline() and store.is_at(process.cwd()) else None
    except (psutil.Error, OSError, OverflowError, SystemError):  # the last on macOS, for another user's process
        return None


def is_alive(process: psutil.Process) -> bool:
    try:
        # Java's first thread turns zombie while the others still hold the store's files and ports.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def wait_for_exit(process: psutil.Process, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while is_alive(process):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def kill(process: psutil.Process) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        process.kill()
    wait_for_exit(process, _SECONDS_TO_SHUT_DOWN)


def shut_down(jvm: psutil.Process) -> None:
    """End a server cleanly, or by force if it hangs. Neither loses a committed transaction."""
    if sys.platform == "win32":
        asked = subprocess.run(**child_python("-c", _SEND_CTRL_C, str(jvm.pid)), check=False).returncode == 0
    else:
        asked = True
        with contextlib.suppress(psutil.NoSuchProcess):
            jvm.terminate()
    if not (asked and wait_for_exit(jvm, _SECONDS_TO_SHUT_DOWN)):
        kill(jvm)


def end_all(store: StoreFolder) -> bool:
    """End every process of the store, recorded or not, and tell whether one was a server. Hold the store's lock."""
    moved = not store.is_at(read_record(store.state).get("folder", store.path))
    store.state.unlink(missing_ok=True)
    servers = _find(store, SERVER)
    for jvm in servers:
        if moved:
            kill(jvm)  # shutting down, it would write to the old path
        else:
            shut_down(jvm)
    for process in _find(store, SUPERVISOR) + _find(store, ADMIN_TOOL):
        kill(process)
    return bool(servers)


def _find(store: StoreFolder, role: str) -> list[psutil.Process]:
    return [process for pid in psutil.pids() if (process := own_process(store, pid, role))]
