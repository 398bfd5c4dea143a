"""One real worker process."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from semgraph import SemgraphError
from semgraph.pipeline.workers.piped import PipedProcess
from semgraph.server.processes import wait_for_exit

BUSY = """
from functools import partial
from semgraph.pipeline.workers.piped import PipedProcess
PipedProcess().run(partial(exec, "import os, time; print(os.getpid(), flush=True); time.sleep(120)"))
"""


def test_a_tasks_error_reaches_the_parent_and_the_worker_goes_on():
    with closing(PipedProcess()) as process:
        with pytest.raises(ValueError, match="seven"):
            process.run(partial(int, "seven"))
        assert process.run(partial(int, "7")) == 7


def test_what_a_worker_prints_stays_out_of_its_answers(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Tracing\\nis on', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(PipedProcess()) as process:
        assert process.run(partial(os.write, 1, b"semgraph's answer\n")) == 18


def test_a_worker_imports_nothing_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise RuntimeError('a file in the working folder was imported')")
    monkeypatch.setattr(sys, "path", ["", *sys.path])  # as at Python's prompt
    monkeypatch.chdir(tmp_path)
    with closing(PipedProcess()) as process:
        assert process.run(os.getcwd) == str(tmp_path)


def test_a_busy_worker_ends_with_its_parent():
    with subprocess.Popen([sys.executable, "-c", BUSY], stderr=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stderr.readline()))
        parent.kill()
    assert wait_for_exit(worker, 60)


class Fatal:
    """Reading this kills the process that sent it."""

    def __reduce__(self):
        return os.kill, (os.getpid(), signal.SIGTERM)


def answer_that_is_cut_short():
    return [Fatal(), bytes(10_000_000)]  # more than a pipe holds


def test_a_worker_that_dies_halfway_through_an_answer_gives_cause_and_cure(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    task = partial(eval, "__import__('test_piped').answer_that_is_cut_short()")
    with closing(PipedProcess()) as process, pytest.raises(SemgraphError, match="memory runs out") as raised:
        process.run(task)
    assert "truncated" in str(raised.value.__cause__)


def test_tasks_do_not_come_by_standard_input():
    """On Windows, NumPy cannot be imported while a thread waits there."""
    with closing(PipedProcess()) as process:
        assert process.run(partial(os.read, 0, 1)) == b""
