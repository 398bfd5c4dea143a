"""Kill things in mid-work on a local store of its own. A rerun must give the graph that a clean run gives."""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import psutil
import pytest
from sample_texts import TEXTS
from snapshots import snapshot
from waiting import ingests_held_at, wait_until

import semgraph
from semgraph.graph.setup import set_up
from semgraph.graph.store_format import inspect
from semgraph.server.processes import is_alive

pytestmark = [
    pytest.mark.downloads,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits"),
]

DOCUMENTS, HELD = 600, 150  # a fault comes in the second batch, while the last is not yet under way
ANY_DOCUMENT = "MATCH (d:TaggedDocument {collection: $collection}) RETURN 1 LIMIT 1"
SET_UP = """
import json, sys, semgraph
from semgraph.graph import setup
setup._SYNSETS_PER_BATCH = 20
setup.set_up(semgraph.open(sys.argv[1]).location.connect(), json.load(sys.stdin))
"""


def kill_client(client, server):
    client.kill()


def press_ctrl_c(client, server):
    client.send_signal(signal.SIGINT)


def kill_server(client, server):
    server.kill()


def fill_disk(client, server):
    server.rlimit(psutil.RLIMIT_FSIZE, (4096, 4096))


@pytest.fixture(scope="module")
def local(tmp_path_factory, request):
    """A store whose miniature WordNet was loaded in three goes: the client was killed, and then the server."""
    annotator = semgraph.Annotator("first")
    miniature = np.unique(np.concatenate([annotator.analyse(text).synsets for text in TEXTS])).tolist()
    with semgraph.open(tmp_path_factory.mktemp("faults") / "a store") as store:
        request.addfinalizer(store.stop)
        for fault, step in [(kill_client, "loaded_synsets"), (kill_server, "loaded_relations")]:
            connection, command = store.location.connect(), [sys.executable, "-c", SET_UP, store.location.name]
            server = psutil.Process(store.status().pid)
            with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as client:
                print(json.dumps(miniature), file=client.stdin)
                client.stdin.close()
                wait_until(lambda: step in (inspect(connection) or {}), client)  # noqa: B023
                fault(client, server)
            assert inspect(store.location.connect())["ready"] is False
        set_up(store.location.connect(), miniature)
        store.miniature = miniature
        yield store


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    file = tmp_path_factory.mktemp("corpus") / "rows.jsonl"
    file.write_text("\n".join(json.dumps({"id": n, "text": TEXTS[n % len(TEXTS)]}) for n in range(DOCUMENTS)))
    return file


@pytest.fixture(scope="module")
def clean(local, corpus):
    local.ingest(corpus, collection="clean", method="first")
    return snapshot(local, "clean")


def test_a_set_up_that_was_killed_twice_ends_whole(local, wordnet):
    (row,) = local.query(
        "MATCH (s:Synset) RETURN count(s.vector) AS vectors, sum(COUNT { (s)<-[:SENSE]-() }) AS senses"
    )
    assert row == {"vectors": len(local.miniature), "senses": np.isin(wordnet.sense_synset, local.miniature).sum()}


@pytest.mark.parametrize("fault", [kill_client, press_ctrl_c, kill_server, fill_disk])
def test_an_ingest_that_is_cut_short_leaves_whole_documents_and_a_rerun_ends_it(local, corpus, clean, fault):
    name, server = fault.__name__, psutil.Process(local.location.server.start().pid)
    options = "--method", "first", "--collection", name, "--store", local.location.name
    command = [sys.executable, "-m", "semgraph", "ingest", corpus, *options]
    with ExitStack() as running:
        with ingests_held_at(local, name, HELD):
            client = running.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            wait_until(lambda: local.query(ANY_DOCUMENT, collection=name), client)
            fault(client, server)
        errors = client.stderr.read()
    assert "Traceback" not in errors
    assert client.returncode != 0
    if fault is fill_disk:
        assert "Free some space" in errors
        assert not is_alive(server)  # or, once there is room, a clean stop would spoil its transaction log

    partial = snapshot(local, name)
    assert 0 < len(partial) < DOCUMENTS
    assert partial == {id: clean[id] for id in partial}
    assert local.ingest(corpus, collection=name).added == DOCUMENTS - len(partial)
    assert snapshot(local, name) == clean


def test_a_backup_restores_the_graph_and_overwrites_only_when_told(local, clean, tmp_path):
    def judgements():
        return local.query(
            """MATCH (d:TaggedDocument)-[r:MARKED|MATCHES]->(t:SearchTopic {collection: 'marked'})
            RETURN d.id AS id, type(r) AS type, r.yes AS yes, t.name AS topic, t.terms AS terms
            ORDER BY id, type, topic"""
        )

    with semgraph.open(local.location.name, collection="marked") as marked:
        marked.ingest([{"id": id, "text": f"A {id}."} for id in ("dog", "hot dog", "cat")], method="first")
        marked.topics.add("animals", "text:cat")
        marked.topics.add("pets", "text:dog", parent="animals").mark({"hot dog": False, "cat": True})
        before = judgements()
        local.backup(tmp_path / "store.backup")
    with semgraph.open(local.location.name, collection="marked") as marked:
        marked.topics.remove(everything=True, yes=True)
    local.remove("0", collection="clean")
    with pytest.raises(semgraph.SemgraphError, match="--overwrite"):
        local.restore(tmp_path / "store.backup")
    local.restore(tmp_path / "store.backup", overwrite=True)
    assert snapshot(local, "clean") == clean
    assert judgements() == before
    assert {row["id"]: row["yes"] for row in before if row["type"] == "MARKED"} == {"hot dog": False, "cat": True}
    assert {hit.id for hit in local.search("topic:animals", collection="marked")} == {"dog", "cat"}
