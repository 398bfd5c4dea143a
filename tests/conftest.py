"""Stores for tests. Most share one with all of WordNet, each test in collections of its own."""

import json
import os
import signal
import subprocess
import sys
import uuid

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from neo4j_fixtures import ServerAddress, neo4j_address, wipe  # noqa: F401
from released import migrated, old_store, released  # noqa: F401

import semgraph
from semgraph.samples import SAMPLES
from semgraph.server import LocalServer
from semgraph.wordnet import load_wordnet

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of all modules imported so far, so its examples would depend on earlier tests.
pytest.MonkeyPatch().setattr(providers, "_get_local_constants", providers.Constants)
signal.signal(signal.SIGINT, signal.default_int_handler)  # under `pytest &`, children would ignore Ctrl-C


SHARED_SERVER = {"neo4j_address", "store_address"}
DOWNLOADING = {"wordnet", "annotator", "offline_cli", "released", *SHARED_SERVER}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests whose fixtures need downloads, and keep those that share a server or a file in one process."""
    for item in items:
        fixtures = set(item.fixturenames)
        if fixtures & DOWNLOADING:
            item.add_marker(pytest.mark.downloads)
        group = "shared" if fixtures & SHARED_SERVER else "released" if "released" in fixtures else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: "empty_database" not in item.fixturenames)  # these wipe it, so WordNet loads after


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of a test's name. Gzip and zip hold the time, and every worker must collect the same names."""
    return argname if isinstance(val, bytes) else None


def open_at(address, collection="default"):
    login = {"username": address.username, "password": address.password, "database": address.database}
    return semgraph.open(address.uri, collection=collection, **login)


@pytest.fixture(scope="session")
def wordnet():
    return load_wordnet()


@pytest.fixture(scope="session")
def annotator():
    return semgraph.Annotator()


@pytest.fixture
def empty_database(neo4j_address):  # noqa: F811
    """A store at a database with nothing in it."""
    with open_at(neo4j_address) as store:
        yield store
    wipe(neo4j_address)


@pytest.fixture(scope="session")
def store_address(request):
    """A store that is set up. SEMGRAPH_TEST_STORE names a folder in which to keep one between runs."""
    if folder := os.environ.get("SEMGRAPH_TEST_STORE"):
        local = LocalServer(folder).start()
        address = ServerAddress(local.uri, local.username, local.password, folder=folder)
    else:
        address = request.getfixturevalue("neo4j_address")
    with open_at(address) as store:
        if store.status().ready:
            store.migrate()
        store.location.ready(create=True)
    return address


def own_collections(address):
    with open_at(address, f"test-{uuid.uuid4().hex[:8]}") as store:
        yield store
        for collection in store.status().collections:
            if collection["name"].startswith(store.collection):
                store.remove(everything=True, collection=collection["name"])


@pytest.fixture
def store(store_address):
    """The shared store, on a new collection. Those whose names start with `store.collection` go afterwards."""
    yield from own_collections(store_address)


@pytest.fixture(scope="session")
def samples(store_address):
    """The shared store, on a collection of the sample documents. Only read it."""
    for store in own_collections(store_address):
        store.ingest(SAMPLES)
        yield store


def run_semgraph(*arguments, env=None, input=""):
    """Run the command line as a process. `.rows()` of the result parses its JSON Lines."""
    result = subprocess.run(
        [sys.executable, "-m", "semgraph", *map(str, arguments)],
        env=os.environ | (env or {}),
        input=input,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert "Traceback" not in result.stderr, result.stderr
    result.rows = lambda: [json.loads(line) for line in result.stdout.splitlines()]
    return result


@pytest.fixture(scope="session")
def offline_cli(tmp_path_factory):
    """The command line, with a default store that does not exist."""
    default = {"SEMGRAPH_STORE": str(tmp_path_factory.mktemp("none") / "store")}
    return lambda *arguments, env=None, **options: run_semgraph(*arguments, env=default | (env or {}), **options)


@pytest.fixture(scope="session")
def store_environment(store_address):
    return {
        "SEMGRAPH_STORE": store_address.uri,
        "NEO4J_USERNAME": store_address.username,
        "NEO4J_PASSWORD": store_address.password,
        "NEO4J_DATABASE": store_address.database,
    }


@pytest.fixture(scope="session")
def cli(store_environment):
    """The command line, on the shared store."""
    return lambda *arguments, env=None, **options: run_semgraph(
        *arguments, env=store_environment | (env or {}), **options
    )
