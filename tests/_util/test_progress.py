import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from semgraph._util import progress
from semgraph._util.parallel import threaded_map
from semgraph._util.progress import LOGGER, Update


def work():
    with progress.task("Reading", 2) as advance:
        advance(2)
    progress.note("Skipped a.txt")


def test_all_is_logged_and_by_default_shown_on_standard_error(capsys, caplog):
    work()
    assert capsys.readouterr() == ("", "Reading...\nSkipped a.txt\n")
    assert caplog.record_tuples == [
        ("semgraph", logging.INFO, "Reading..."),
        ("semgraph", logging.WARNING, "Skipped a.txt"),
    ]


@pytest.mark.parametrize("is_terminal", [False, True])
def test_the_level_or_a_variable_turns_progress_off_and_leaves_the_notes(capsys, caplog, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with caplog.at_level(logging.WARNING, "semgraph"):
        work()
    monkeypatch.setenv("SEMGRAPH_PROGRESS", "0")
    work()
    assert capsys.readouterr().err == "Skipped a.txt\n" * 2


@pytest.mark.parametrize("logger", [LOGGER, logging.root])
def test_a_program_that_logs_to_standard_error_sees_each_line_once(capsys, monkeypatch, logger):
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(levelname)s %(message)s"))
    monkeypatch.setattr(logger, "handlers", [*logger.handlers, handler])
    work()
    assert capsys.readouterr().err == "INFO Reading...\nWARNING Skipped a.txt\n"


def test_a_listener_hears_its_own_work_and_no_other(capsys):
    both_listen = Barrier(2)

    def job(name):
        heard = []
        with progress.listening(heard.append):
            both_listen.wait()
            work()
            list(threaded_map(progress.note, [name]))
        return heard

    with ThreadPoolExecutor(2) as pool:
        for name, heard in zip("ab", pool.map(job, "ab"), strict=True):
            assert heard == [
                Update("progress", "Reading", 0, 2),
                Update("progress", "Reading", 2, 2),
                Update("finished", "Reading", 2, 2),
                Update("note", "Skipped a.txt"),
                Update("note", name),
            ]
    assert capsys.readouterr().err == ""


def test_nothing_that_a_terminal_obeys_is_shown(capsys):
    progress.note("a\x1b[2J b\u202etxt.exe c\u2067 שלום")
    assert capsys.readouterr().err == "a\ufffd[2J b\ufffdtxt.exe c\ufffd שלום\n"
