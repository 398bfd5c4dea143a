"""A real scheduler and two worker processes, on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from distributed import Client
from sample_texts import TEXTS

import semgraph
from semgraph.pipeline.workers import open_workers
from semgraph.samples import SAMPLES

pytestmark = pytest.mark.downloads


@contextmanager
def dask(*arguments, folder):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and one of its workers."""
    folder = tmp_path_factory.mktemp("dask")
    contact = str(folder / "scheduler.json")  # where it says which port it got
    worker = "worker", "--scheduler-file", contact, "--no-nanny", "--nthreads", "1"
    with (
        dask("scheduler", "--port", "0", "--scheduler-file", contact, folder=folder),
        dask(*worker, folder=folder),
        dask(*worker, folder=folder) as last,
    ):
        with Client(scheduler_file=contact, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, last


def test_files_read_and_annotated_by_workers_give_one_processs_output(cluster, offline_cli, tmp_path):
    for number, text in enumerate(TEXTS[:25]):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "rows.jsonl").write_text('{"text": "A dog."}\n{broken\n')
    alone, spread = (
        offline_cli("annotate", tmp_path, "--json", *more, env={"SEMGRAPH_PROGRESS": "0"})  # a cold cache has some
        for more in ([], ["--scheduler", cluster[0]])
    )
    assert len(alone.rows()) == 26
    assert (spread.stdout, spread.stderr, spread.returncode) == (alone.stdout, alone.stderr, 1)


def test_ingest_stores_the_same(cluster, store):
    rows, alone = [{"id": "a", "text": "The bank raised its interest rates."}], f"{store.collection}-alone"
    store.ingest(rows, method="mssa-d", keep_graph=True, scheduler=cluster[0])
    store.ingest(rows, method="mssa-d", collection=alone)
    assert store.show("a").mentions == store.show("a", collection=alone).mentions != []


def test_names_negation_and_passages_travel(cluster, store):
    text = "Ilse Marovic flew to Lisbon. Marovic got no refund. " + " ".join(TEXTS[:2])
    collections = {store.collection: cluster[0], f"{store.collection}-alone": None}
    passages = """
        MATCH (:TaggedDocument {collection: $name})-[:HAS_PASSAGE]->(passage)
        RETURN passage.start, passage.end, passage.vector ORDER BY passage.start
    """
    for name, scheduler in collections.items():
        store.ingest([{"id": "a", "text": text}], collection=name, scheduler=scheduler)
    spread, alone = (store.show("a", collection=name) for name in collections)
    assert (spread.mentions, spread.names, spread.chains) == (alone.mentions, alone.names, alone.chains)
    assert "Ilse Marovic" in [name.text for name in spread.names]
    assert "refund" in [mention.text for mention in spread.mentions if mention.negated]
    spread, alone = (list(store.query(passages, {"name": name})) for name in collections)
    assert spread == alone and len(spread) > 1


def test_training_gives_the_same_vectors(cluster, tmp_path):
    for name, scheduler in [("alone.txt", None), ("spread.txt", cluster[0])]:
        semgraph.train(
            "synset2vec", SAMPLES, tmp_path / name, min_count=3, dimensions=8, workers=1, scheduler=scheduler
        )
    assert (tmp_path / "alone.txt").read_text() == (tmp_path / "spread.txt").read_text()


def test_a_worker_with_other_models_is_refused(cluster):
    annotator = semgraph.Annotator("fast")
    annotator.settings["model"] = "another"
    with pytest.raises(semgraph.SemgraphError, match=r"has other models than this machine \(model\)"):
        list(annotator.annotate_many(TEXTS, scheduler=cluster[0]))


def test_a_workers_own_os_error_is_not_blamed_on_the_scheduler(cluster, tmp_path):
    with open_workers(cluster[0]) as workers, pytest.raises(semgraph.SemgraphError, match=r"On the worker .*missing"):
        workers._result(workers._submit((tmp_path / "missing").read_text))


def test_work_stays_just_ahead_of_the_reader_and_survives_a_killed_worker(cluster, monkeypatch):
    monkeypatch.setattr("semgraph.pipeline.workers.remote._ITEMS_PER_TASK", 1)
    (address, worker), annotator, remaining = cluster, semgraph.Annotator("fast"), iter(TEXTS)
    documents = annotator.annotate_many(remaining, scheduler=address)
    first = next(documents)
    assert remaining.__length_hint__() == len(TEXTS) - 5  # two tasks for each worker, and the one just taken
    worker.kill()
    assert [first, *documents] == list(annotator.annotate_many(TEXTS))


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("semgraph.pipeline.workers.dask_cluster._CONNECT_SECONDS", 1)
    with socket.socket() as unserved, pytest.raises(semgraph.SemgraphError, match="No Dask scheduler answers"):
        unserved.bind(("127.0.0.1", 0))
        list(semgraph.Annotator("first").annotate_many(TEXTS, scheduler=f"tcp://127.0.0.1:{unserved.getsockname()[1]}"))
