"""Bring a store's server up. The caller holds the store's lock."""

import secrets
import shutil
import time
from collections.abc import Callable

import psutil

from semgraph._util import progress
from semgraph._util.child_python import child_python
from semgraph._util.files import make_private
from semgraph.cypher import query_text
from semgraph.errors import SemgraphError
from semgraph.server import configuration, java, processes
from semgraph.server.diagnosis import failure, read_log
from semgraph.server.folder import StoreFolder, read_record, write_private, write_record
from semgraph.server.release import Release

USERNAME = DATABASE = "neo4j"

_ATTEMPTS_AT_PORTS = 3


def launch(
    store: StoreFolder, release: Release, idle_seconds: float, meanwhile: Callable[[], object] | None = None
) -> int | None:
    """Start the server, or take over one that is running, do `meanwhile`, and wait until it answers.

    Returns the format of the store in its database, if there is one.
    """
    store.last_used.touch()
    jvm = _recorded_server(store)
    for attempts_left in reversed(range(_ATTEMPTS_AT_PORTS)):
        jvm = jvm or _spawn(store, release)
        _ensure_supervisor(store, jvm, idle_seconds)
        if meanwhile:
            meanwhile()
            meanwhile = None
        if read_record(store.state).get("ready") or _has_started(store, jvm):
            break
        processes.end_all(store)
        jvm = None
        # Another program can take a port between our choice and Neo4j's use of it.
        if not (attempts_left and "already in use" in read_log(store.log)):
            raise failure(store, "Neo4j stopped while starting")
    try:
        format = _open_database(store)
    except SemgraphError:
        processes.end_all(store)
        raise
    store.new_data.unlink(missing_ok=True)
    store.new_password.unlink(missing_ok=True)
    write_record(store.state, {**read_record(store.state), "ready": True})
    return format


def _recorded_server(store: StoreFolder) -> psutil.Process | None:
    state = read_record(store.state)
    if "folder" not in state or not store.is_at(state["folder"]) or not store.password.exists():
        return None
    return processes.own_process(store, state.get("pid"), processes.SERVER)


def _spawn(store: StoreFolder, release: Release) -> psutil.Process:
    processes.end_all(store)
    memory = configuration.memory_for(configuration.machine_megabytes())
    java.install(store, release)
    progress.step("Starting Neo4j...")
    ports = configuration.free_ports(read_record(store.ports))
    write_record(store.ports, ports._asdict())
    write_private(
        store.config, configuration.config_text({**configuration.neo4j_settings(ports, memory), **release.settings})
    )
    _prepare_data(store)
    store.debug_log.unlink(missing_ok=True)  # so that no old error is taken for the cause of a new one
    jvm = java.spawn_server(store, release, memory)
    write_record(store.state, {"pid": jvm.pid, "folder": str(store.path), **ports._asdict()})
    return jvm


def _prepare_data(store: StoreFolder) -> None:
    """Neo4j cannot open a database whose making was cut short, so make that again. No client has written to it."""
    if not store.has_data():
        store.data.mkdir(exist_ok=True)
        store.new_data.touch()
        _remove(store, "*/")
    if not (store.password.exists() and (store.data / "databases" / "system").exists()):
        store.new_password.touch()
    if store.new_password.exists():
        _remove(store, "*/system")  # the system database holds the password, and nothing that was stored
        if not store.password.exists():
            write_private(store.password, secrets.token_hex(16))
        arguments = ["dbms", "set-initial-password", f"@{store.password.name}"]
        java.run_admin_tool(store, store.path, arguments, purpose="set its password")
    make_private(store.password)


def _remove(store: StoreFolder, pattern: str) -> None:
    for folder in store.data.glob(pattern):
        shutil.rmtree(folder)


def _ensure_supervisor(store: StoreFolder, jvm: psutil.Process, idle_seconds: float) -> None:
    state = read_record(store.state)
    if processes.own_process(store, state.get("supervisor"), processes.SUPERVISOR):
        return
    child = child_python("-m", processes.SUPERVISOR, str(jvm.pid), str(idle_seconds), SEMGRAPH_STORE=str(store.path))
    supervisor = processes.spawn(child["args"], store, child["env"], store.log.with_name("supervisor.log"))
    write_record(store.state, {**state, "supervisor": supervisor.pid})


def _has_started(store: StoreFolder, jvm: psutil.Process) -> bool:
    """Wait for as long as the server lives: recovery after a crash can take minutes."""
    while processes.is_alive(jvm):
        if " Started." in read_log(store.log):
            return True
        store.last_used.touch()
        time.sleep(0.1)
    return False


def _open_database(store: StoreFolder) -> int | None:
    """Neo4j says that it has started even when it could not open the database."""
    import neo4j

    uri = f"bolt://{configuration.HOST}:{read_record(store.state)['bolt']}"
    login = USERNAME, store.password.read_text().strip()
    try:
        with (
            neo4j.GraphDatabase.driver(uri, auth=login, notifications_min_severity="OFF") as driver,
            driver.session(database=DATABASE) as session,
        ):
            return session.run(query_text("server/format")).single(strict=True)["format"]
    except neo4j.exceptions.AuthError:
        raise SemgraphError(
            f"Neo4j refused the password in {store.password}. Delete that file and run the command again: "
            "the store gets a new password and keeps its data."
        ) from None
    except (neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError) as error:
        raise failure(store, "Neo4j could not open the store", store.debug_log) from error
