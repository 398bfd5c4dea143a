"""Real worker processes, which start only for much text."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from sample_texts import TEXTS

import semgraph
from semgraph.parallel import core_count
from semgraph.server.processes import wait_for_exit

pytestmark = pytest.mark.skipif(core_count() < 2, reason="one core needs no more processes")

MUCH_TEXT = TEXTS * (2_500_000 // sum(map(len, TEXTS)))


def workers_of(pid):
    children = (process for process in psutil.process_iter(["ppid", "cmdline"]) if process.info["ppid"] == pid)
    return [child for child in children if "semgraph.workers.serving" in (child.info["cmdline"] or [])]


def test_processes_give_what_one_thread_gives_and_end_with_the_work():
    annotator = semgraph.Annotator("fast", corrections={"bank": "bank.n.03"})
    documents = annotator.annotate_many(MUCH_TEXT)
    first, workers = next(documents), workers_of(os.getpid())
    found = [(document.mentions, document.chains) for document in [first, *documents][-len(TEXTS) :]]
    assert found == [(document.mentions, document.chains) for document in map(annotator.annotate, TEXTS)]
    assert len(workers) > 1
    assert all(wait_for_exit(worker, 30) for worker in workers)


def test_little_text_starts_no_process():
    with closing(semgraph.Annotator("first").annotate_many(TEXTS)) as documents:
        assert next(documents).mentions
        assert not workers_of(os.getpid())


def test_a_slow_stream_gets_answers_before_it_ends():
    def feed():
        yield from TEXTS[:3]
        time.sleep(0.6)
        yield TEXTS[3]
        pytest.fail("The feed was read on with answers due.")

    assert next(semgraph.Annotator("first").annotate_many(feed())).mentions


def test_a_worker_that_dies_gives_cause_and_cure():
    documents = semgraph.Annotator("first").annotate_many(MUCH_TEXT)
    next(documents)
    workers_of(os.getpid())[0].kill()
    with pytest.raises(semgraph.SemgraphError, match="memory runs out"):
        list(documents)


def start_annotating(folder, texts):
    (file := folder / "rows.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    command = [Path(sys.executable).with_name("semgraph"), "annotate", file, "--method", "first", "--json"]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)


def last_words(client):
    try:
        return client.communicate(timeout=60)[1]
    finally:
        client.kill()


def test_workers_that_die_halfway_through_an_answer_give_cause_and_cure(tmp_path):
    """While the command is suspended, its workers stall on answers that are too long for a pipe."""
    with start_annotating(tmp_path, [" ".join(TEXTS * (300_000 // sum(map(len, TEXTS))))] * 20) as client:
        client.stdout.read(1)
        psutil.Process(client.pid).suspend()
        for worker in workers_of(client.pid):
            while worker.cpu_percent(interval=0.5):
                pass
            worker.kill()
        psutil.Process(client.pid).resume()
        errors = last_words(client)
    assert client.returncode == 1
    assert b"memory runs out" in b" ".join(errors.split())


@pytest.mark.skipif(sys.platform == "win32", reason="uses process groups")
@pytest.mark.parametrize("ending", ["ctrl-c", "killed", "closed pipe"])
def test_workers_end_quietly_with_their_command(tmp_path, ending):
    (tmp_path / "random.py").write_text("raise RuntimeError('a file in the working folder was imported')")
    with start_annotating(tmp_path, MUCH_TEXT) as client:
        client.stdout.readline()
        workers = workers_of(client.pid)
        if ending == "ctrl-c":
            os.killpg(client.pid, signal.SIGINT)
        elif ending == "killed":
            client.kill()
        else:
            client.stdout.close()
        errors = last_words(client)
    assert workers
    assert all(wait_for_exit(worker, 30) for worker in workers)
    assert b"Traceback" not in errors and b"Warning" not in errors
