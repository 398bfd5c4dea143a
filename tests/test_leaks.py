"""A warm run reaches nothing but its store, and writes nowhere but in the cache and the output."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from semgraph._util.cache import cache_folder
from semgraph.server.folder import StoreFolder

# Python's audit hook sees what Python code does. What native libraries write shows in the clean folders.
WATCHED = """
import json, os, sys
reached, written = set(), set()

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        reached.add(repr(arguments[1][:2]))
    elif event == "socket.getaddrinfo":
        reached.add(repr(arguments[:2]))
    elif event == "os.mkdir" and not os.path.exists(arguments[0]):
        written.add(os.path.abspath(arguments[0]))
    elif event == "open" and not isinstance(arguments[0], int) and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        written.add(os.path.abspath(arguments[0]))

sys.addaudithook(watch)
from semgraph.cli import main
for sys.argv[1:] in json.loads(sys.argv[1]):
    try:
        main()
    except SystemExit as exit:
        assert not exit.code, sys.argv
print(json.dumps([sorted(reached), sorted(written)]))
"""


def test_a_warm_run_with_a_clean_home_leaves_no_trace(store, store_environment, tmp_path):
    home, temporary, work, out = folders = [tmp_path / name for name in ("home", "temporary", "work", "out")]
    for folder in folders:
        folder.mkdir()
    (text := tmp_path / "pets.txt").write_text("The terrier barked at the postman.")
    here = "--collection", store.collection
    commands = [
        ["annotate", str(text)],
        ["ingest", str(text), *here],
        ["search", "dog", *here],
        ["similar", "--text", "a puppy", *here],
        ["export", str(out / "mentions.csv"), *here],
    ]
    # Nothing else is passed on: ONNX Runtime keeps quiet by itself where it sees a variable such as CI.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(home), "TMPDIR": str(temporary), "SEMGRAPH_CACHE": str(cache_folder())}
    command = [sys.executable, "-B", "-c", WATCHED, json.dumps(commands)]
    output = subprocess.check_output(command, env=environment | store_environment, cwd=work, text=True)
    reached, written = json.loads(output.splitlines()[-1])

    address = urlsplit(store_environment["SEMGRAPH_STORE"])
    hosts = address.hostname, "127.0.0.1", "::1"
    assert reached and set(reached) <= {repr((host, address.port)) for host in hosts}
    allowed = cache_folder(), out, os.devnull
    assert [path for path in written if not any(map(Path(path).is_relative_to, allowed))] == []
    assert [path for folder in folders for path in folder.iterdir()] == [out / "mentions.csv"]


def test_java_keeps_its_temporary_files_in_the_store(store_address):
    if not store_address.folder:
        pytest.skip("The server is not a local one.")
    assert list(StoreFolder(store_address.folder).java_files.glob("jetty-*"))
