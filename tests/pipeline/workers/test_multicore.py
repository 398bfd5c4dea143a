"""Real worker processes, which start only for much text."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import psutil
import pytest
from sample_texts import TEXTS

import semgraph
from semgraph._util.parallel import core_count
from semgraph.server.processes import wait_for_exit

pytestmark = [pytest.mark.downloads, pytest.mark.skipif(core_count() < 2, reason="one core needs no more processes")]

MUCH_TEXT = TEXTS * (3_000_000 // sum(map(len, TEXTS)))
FORKING = """
import json, os, sys, semgraph
texts = json.load(sys.stdin)
for count, _ in enumerate(semgraph.Annotator("first").annotate_many(texts), 1):
    if count == len(texts) * 3 // 4:
        os.waitpid(os.fork() or sys.exit(), 0)
print(count)
"""


def workers_of(pid):
    children = (process for process in psutil.process_iter(["ppid", "cmdline"]) if process.info["ppid"] == pid)
    return [child for child in children if "semgraph.pipeline.workers.piped" in (child.info["cmdline"] or [])]


def read_until_workers_start(answers, pid):
    """On a slow machine, threads give the first answers."""
    return next(workers for _ in islice(answers, 0, None, 100) if (workers := workers_of(pid)))


def test_processes_give_what_one_thread_gives_and_end_with_the_work():
    annotator = semgraph.Annotator("fast", corrections={"bank": "bank.n.03"})
    documents = annotator.annotate_many(MUCH_TEXT)
    workers = read_until_workers_start(documents, os.getpid())
    found = [(document.mentions, document.chains, document.names) for document in list(documents)[-len(TEXTS) :]]
    assert found == [
        (document.mentions, document.chains, document.names) for document in map(annotator.annotate, TEXTS)
    ]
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


@pytest.mark.parametrize("texts", [TEXTS, MUCH_TEXT], ids=["threads", "processes"])
def test_the_texts_before_a_bad_one_get_their_answers(texts):
    documents = semgraph.Annotator("first").annotate_many([*texts, None, "A dog."])
    assert [document.text for document in islice(documents, len(texts))] == list(texts)
    with pytest.raises(semgraph.SemgraphError, match=f"Text {len(texts) + 1} is a NoneType"):
        next(documents)


def test_a_worker_that_dies_gives_cause_and_cure():
    documents = semgraph.Annotator("first").annotate_many(MUCH_TEXT)
    read_until_workers_start(documents, os.getpid())[0].kill()
    with pytest.raises(semgraph.SemgraphError, match="memory runs out"):
        list(documents)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_fork_that_exits_leaves_its_parents_work_alone():
    command = [sys.executable, "-c", FORKING]
    result = subprocess.run(command, input=json.dumps(MUCH_TEXT), capture_output=True, text=True, timeout=120)
    assert result.stdout.split() == [str(len(MUCH_TEXT))], result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="uses process groups")
@pytest.mark.parametrize("ending", ["ctrl-c", "killed", "closed pipe"])
def test_workers_end_quietly_with_their_command(tmp_path, ending):
    (file := tmp_path / "rows.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in MUCH_TEXT))
    command = [Path(sys.executable).with_name("semgraph"), "annotate", file, "--method", "first", "--json"]
    (tmp_path / "random.py").write_text("raise RuntimeError('a file in the working folder was imported')")
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as client:
        workers = read_until_workers_start(client.stdout, client.pid)
        if ending == "ctrl-c":
            os.killpg(client.pid, signal.SIGINT)
        elif ending == "killed":
            client.kill()
        else:
            client.stdout.close()
        _, errors = client.communicate(timeout=120)
    assert all(wait_for_exit(worker, 30) for worker in workers)
    assert b"Traceback" not in errors and b"Warning" not in errors
