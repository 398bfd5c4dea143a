"""A real server, in order of what can happen to it. The tests share one store, since each start takes seconds."""

import os
import select
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from urllib.parse import urlsplit

import neo4j
import psutil
import pytest
import requests
from neo4j_fixtures import ServerAddress, borrowed
from waiting import wait_until

import semgraph
from semgraph._util import downloads
from semgraph._util.cache import cache_folder
from semgraph.errors import SemgraphError
from semgraph.server import LocalServer, configuration, processes
from semgraph.server.folder import StoreFolder, read_record, write_record
from semgraph.server.release import LONG_TERM_RELEASE

pytestmark = [
    pytest.mark.downloads,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, limits and file modes"),
]

START = "import sys; from semgraph.server import LocalServer; print(LocalServer(sys.argv[1]).start().pid)"


def client(server, code=START, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", code, server.folder],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def connect(address):
    return neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password))


def run(address, query, **parameters):
    with connect(address) as driver, driver.session() as session:
        return session.run(query, parameters).value()


def write_note(address, text):
    run(address, "CREATE (:Note {text: $text})", text=text)


def notes(address):
    return run(address, "MATCH (note:Note) RETURN note.text ORDER BY note.text")


def http_get(url):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, timeout=60)


def state(server):
    return read_record(StoreFolder(server.folder).state)


def kill(pid):
    processes.kill(psutil.Process(pid))


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def link_jars_into(cache):
    jars = [downloads.maven_jar(*jar) for jar in LONG_TERM_RELEASE.jars().items()]
    for jar in downloads.fetch(jars, "Neo4j"):
        target = cache / jar.relative_to(cache_folder())
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            target.hardlink_to(jar)
        except OSError:
            shutil.copy(jar, target)


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    place = tmp_path_factory.mktemp("servers")
    yield place
    for folder in place.iterdir():
        LocalServer(folder).stop()


@pytest.fixture(scope="module")
def first_runs(place):
    """What two first runs at once print, after an earlier one was killed while it made the databases."""
    server = LocalServer(place / "my störe 文 #1 50%!")
    server.folder.mkdir(mode=0o755)
    link_jars_into(place / "cäche 文 #1")
    environment = {"SEMGRAPH_CACHE": str(place / "cäche 文 #1"), "LANG": "C", "LC_ALL": "C"}

    killed = client(server, **environment)
    wait_until(lambda: (server.folder / "data/databases/system/neostore").exists() or killed.poll())
    kill(state(server)["pid"])
    killed_output = killed.communicate()

    clients = [client(server, **environment) for _ in range(2)]
    return server, killed_output, [each.communicate() for each in clients]


@pytest.fixture
def server(first_runs):
    return first_runs[0]


def test_a_server_that_dies_while_starting_gives_cause_and_cure(first_runs):
    _, (_, error), _ = first_runs
    assert "SemgraphError: Neo4j stopped while starting: it logged no error, so it was probably killed" in error
    assert "Run the command again" in error


def test_two_first_runs_share_one_server_and_one_says_that_it_stays(first_runs):
    server, _, outputs = first_runs
    assert [pid.strip() for pid, _ in outputs] == [str(server.running().pid)] * 2, outputs
    messages = "".join(message for _, message in outputs)
    assert messages.count("stays running in the background, until `semgraph stop` or 30 idle minutes") == 1
    assert server.exists()


def test_deleting_the_cache_disturbs_neither_the_running_server_nor_its_browser(server, place):
    address = server.start()
    shutil.rmtree(place / "cäche 文 #1")
    write_note(address, "first")
    assert notes(address) == ["first"]
    page = http_get(address.browser)
    assert "<title>Neo4j Browser</title>" in page.text
    assert f"connect-src 'self' ws://{urlsplit(address.uri).netloc}" in page.headers["Content-Security-Policy"]


def test_joining_a_running_server_is_silent_and_imports_nothing_heavy(server):
    server.start()
    output, messages = client(server, f"{START}; print(*sys.modules)").communicate()
    assert messages == ""
    assert not {"jgo", "requests", "rich", "numpy", "neo4j", "filelock", "semgraph._util.downloads"} & set(
        output.split()
    )


def test_the_server_listens_on_loopback_alone_and_reports_to_nobody(server):
    address = server.start()
    sockets = psutil.Process(address.pid).net_connections("inet")
    assert {each.laddr.ip.removeprefix("::ffff:") for each in sockets} == {"127.0.0.1"}
    listening = {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN}
    assert listening == {urlsplit(address.uri).port, urlsplit(address.browser).port}
    names = ["dbms.usage_report.enabled", "client.allow_telemetry", "dbms.security.allow_csv_import_from_file_urls"]
    values = run(address, "SHOW SETTINGS YIELD name, value WHERE name IN $names RETURN value", names=names)
    assert values == ["false"] * 3


def test_the_password_is_needed_and_stands_in_one_private_file(server, first_runs):
    address = server.start()
    with pytest.raises(neo4j.exceptions.AuthError):
        run(ServerAddress(address.uri, "neo4j", "neo4j"), "RETURN 1")
    files = [file for file in server.folder.rglob("*") if file.is_file()]
    assert [file.name for file in files if address.password.encode() in file.read_bytes()] == ["password"]
    assert (mode(server.folder), mode(server.folder / "password")) == (0o700, 0o600)
    command_lines = [psutil.Process(state(server)[role]).cmdline() for role in ("pid", "supervisor")]
    assert address.password not in repr([address, command_lines, first_runs])


def test_the_fixture_refuses_a_database_that_holds_data(server):
    address = server.start()
    write_note(address, "someone's")
    with (
        pytest.raises(pytest.exit.Exception, match="Give them an empty database"),
        borrowed(ServerAddress(address.uri, address.username, address.password)),
    ):
        pass
    assert "someone's" in notes(address)


def test_a_killed_server_recovers_despite_a_reused_pid_a_taken_port_and_interrupted_clients(server, request):
    before = server.start()
    write_note(before, "before the kill")
    supervisor = psutil.Process(state(server)["supervisor"])
    kill(before.pid)
    assert processes.wait_for_exit(supervisor, 60)
    assert server.running() is None
    assert "probably killed" in str(server.failure())

    bystander = subprocess.Popen([sys.executable, "-c", "input()"], cwd=server.folder, stdin=subprocess.PIPE)
    request.addfinalizer(lambda: bystander.communicate(b"\n"))
    stale = state(server) | {"pid": bystander.pid, "supervisor": bystander.pid}
    write_record(StoreFolder(server.folder).state, stale)
    assert server.running() is None
    assert not server.stop()
    write_record(StoreFolder(server.folder).state, stale)

    with socket.create_server(("127.0.0.1", urlsplit(before.uri).port)):
        interrupted = client(server)
        wait_until(lambda: state(server).get("supervisor") not in (None, bystander.pid))
        os.killpg(interrupted.pid, signal.SIGINT)  # as a terminal does on Ctrl-C
        assert "KeyboardInterrupt" in interrupted.communicate()[1]
        begun = state(server)["pid"]

        last_used = StoreFolder(server.folder).last_used
        last_used.unlink()
        killed = client(server)
        wait_until(last_used.exists)  # it holds the lock now
        killed.kill()
        killed.communicate()

        after = server.start()
    assert after.pid == begun
    assert after.uri != before.uri
    assert after.browser == before.browser
    assert "before the kill" in notes(after)
    assert bystander.poll() is None


def test_a_running_store_can_be_copied_and_moved_and_can_lose_its_password(server, place, monkeypatch):
    original = server.start()
    write_note(original, "before the copy")
    copy = LocalServer(shutil.copytree(server.folder, place / "copy"))
    assert copy.running() is None
    assert not copy.stop()

    # The first choice of ports is the original's, as if that had taken them a moment after the check.
    taken = configuration.Ports(**read_record(StoreFolder(server.folder).ports))
    choices = [configuration.free_ports, lambda previous: taken]
    monkeypatch.setattr(configuration, "free_ports", lambda previous: choices.pop()(previous))
    copied = copy.start()
    monkeypatch.undo()
    assert copied.password != original.password
    write_note(copied, "only in the copy")
    assert server.running() == original
    assert "only in the copy" not in notes(original)

    jvm = psutil.Process(copied.pid)
    moved = LocalServer(copy.folder.rename(place / "moved"))
    assert moved.running() is None
    assert processes.wait_for_exit(jvm, 60)
    assert "moved or deleted" in str(copy.failure())
    (moved.folder / "password").unlink()
    address = moved.start()
    assert {"before the copy", "only in the copy"} <= set(notes(address))
    assert (address.uri, address.browser) == (copied.uri, copied.browser)
    assert address.password != copied.password
    assert not copy.folder.exists()

    jvm = psutil.Process(address.pid)
    connection = semgraph.open(moved.folder).location.connect()
    StoreFolder(moved.folder).state.write_text("{damaged")
    assert moved.stop()
    assert not processes.is_alive(jvm)

    # A command that was at work never dials whichever server takes the port next.
    with socket.create_server(("127.0.0.1", urlsplit(address.uri).port)) as successor, closing(connection):
        with pytest.raises(SemgraphError, match="told to stop"):
            connection.writing(lambda run: None)
        assert select.select([successor], [], [], 0)[0] == []


def test_a_write_that_the_disk_refuses_ends_the_server_with_cause_and_cure(server):
    address = server.start()
    jvm = psutil.Process(address.pid)
    jvm.rlimit(psutil.RLIMIT_FSIZE, (2 << 20, 2 << 20))
    with pytest.raises((neo4j.exceptions.DatabaseError, neo4j.exceptions.DriverError)):
        write_note(address, "long " * 1_000_000)
    assert processes.wait_for_exit(jvm, 60)
    assert "File too large. Free some disk space" in str(server.failure())


def test_restore_brings_back_the_backup_and_overwrites_only_when_told_to(server, place, tmp_path):
    backup = tmp_path / "nötes 1.backup"
    server.backup(backup)  # after the crash above, this must recover first
    assert mode(backup) == 0o600
    run(server.start(), "CREATE (:SemgraphStore {format: 7})")
    server.backup(backup)
    assert zipfile.ZipFile(backup).read("semgraph-format") == b"7"
    assert list(tmp_path.iterdir()) == [backup]

    restored = LocalServer(place / "restored")
    restored.restore(backup)
    with pytest.raises(SemgraphError, match=r"already.*--overwrite"):
        restored.restore(backup)
    with pytest.raises(SemgraphError, match="not a backup of this store"):
        restored.backup(backup)

    with zipfile.ZipFile(tmp_path / "hollow.backup", "w") as hollow:
        hollow.writestr("semgraph-store", "0")
        hollow.writestr("neo4j.dump", "not a dump")
    with pytest.raises(SemgraphError, match="nothing was restored"):
        restored.restore(tmp_path / "hollow.backup", overwrite=True)

    address = restored.start()
    saved = notes(address)
    assert "first" in saved
    assert not any(note.startswith("long") for note in saved)
    write_note(address, "after the backup")
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "unmarked.backup", "w") as unmarked:
        for name in "semgraph-store", "neo4j.dump":  # as an older semgraph backs up a newer store
            unmarked.writestr(name, whole.read(name))
    with pytest.raises(SemgraphError, match=r"format 7.*Nothing was restored"):
        restored.restore(tmp_path / "unmarked.backup", overwrite=True, newest_format=2)
    assert "after the backup" in notes(restored.start())
    restored.restore(backup, overwrite=True)
    assert notes(address) == saved  # running again, at the same address


def test_the_server_stops_when_idle_and_not_before(server, place):
    folder = place / "restored"
    address = LocalServer(folder).start()
    jvm = psutil.Process(address.pid)
    impatient = LocalServer(folder, idle_minutes=4 / 60)
    with connect(address) as driver:
        driver.verify_connectivity()
        kill(state(impatient)["supervisor"])
        assert impatient.start() == address  # with a new supervisor
        supervisor = psutil.Process(state(impatient)["supervisor"])
        assert not processes.wait_for_exit(jvm, 8)
    for _ in range(40):
        assert impatient.start() == address
        time.sleep(0.2)
    assert processes.wait_for_exit(jvm, 60)
    assert processes.wait_for_exit(supervisor, 60)
    assert impatient.running() is None
    assert "told to stop" in str(impatient.failure())


def test_a_damaged_store_gives_cause_and_cure_and_leaves_no_server(server):
    server.stop()
    (server.folder / "data/databases/neo4j/neostore").write_bytes(b"x" * 8192)
    with pytest.raises(SemgraphError, match=r"could not open the store: .*metadata store.*semgraph restore"):
        server.start()
    assert not server.stop()
