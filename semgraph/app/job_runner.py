"""The child process that does a job: `python -m semgraph.app.job_runner FOLDER STORE`."""

import os
import shutil
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from filelock import FileLock, Timeout

import semgraph
from semgraph._util import progress
from semgraph.app.job_folders import FEED, SHELF, TURN, Job, Plan, PlannedFile, State
from semgraph.app.phrasing import UNFORESEEN
from semgraph.errors import SemgraphError
from semgraph.graph.ingest.identity import CLASH
from semgraph.graph.ingest.stages import STORING
from semgraph.loaders.documents import Fields, read_documents
from semgraph.results import IngestReport

_OUTCOMES = ("added", "updated", "unchanged", "absent", "removed", "skipped")
_PROBLEMS_KEPT = 2000
_SECONDS_BETWEEN_REPORTS = 0.3
_NICENESS = 5  # so that pages come first


class _Stopped(BaseException):
    """The job was cancelled before it stored anything."""


class Runner:
    def __init__(self, job: Job, plan: Plan, store: "semgraph.Store") -> None:
        self._job, self._plan, self._store = job, plan, store
        self._state, self._stop, self._is_over = State(), threading.Event(), threading.Event()
        self._shelf = job.folder.with_name(SHELF)
        self._read_before = 0  # documents, in the files that are done

    def run(self) -> None:
        threading.Thread(target=self._stop_with_app, daemon=True).start()
        (reporter := threading.Thread(target=self._keep_reporting, daemon=True)).start()
        state, turn = self._state, FileLock(self._job.folder.with_name(TURN))
        try:
            self._wait_for(turn)
            with progress.listening(self._hear):
                self._do()
            ending = replace(state, stage="done")
        except _Stopped:
            ending = replace(state, stage="cancelled" if self._job.is_cancelled else "interrupted")
        except (SemgraphError, OSError) as error:
            ending = replace(state, stage="failed", error=self._without_shelf(str(error)))
        except Exception:
            traceback.print_exc()
            ending = replace(state, stage="failed", error=UNFORESEEN)
        finally:
            self._is_over.set()
            if turn.is_locked:
                shutil.rmtree(self._shelf, ignore_errors=True)
                turn.release()
        reporter.join()
        if ending.stage == "done" and not ending.clashes:
            shutil.rmtree(self._job.uploads, ignore_errors=True)
        self._job.end(ending)

    def _wait_for(self, turn: FileLock) -> None:
        while not self._stop.is_set():
            try:
                turn.acquire(_SECONDS_BETWEEN_REPORTS)
                return
            except Timeout:
                self._state.message = "Waiting for the job before this one"
        raise _Stopped

    def _do(self) -> None:
        plan, store = self._plan, self._store
        if plan.kind == "add":
            self._add()
        elif plan.kind == "correct":
            self._tally(store.correct(plan.word, plan.synset))
        elif plan.kind == "uncorrect":
            self._tally(store.uncorrect(plan.word))
        elif plan.kind == "finish":
            self._tally(store.ingest())
        else:
            self._state.message = "Removing the documents"
            store.topics.remove(everything=True, yes=True)
            self._state.outcomes = {"removed": store.remove(everything=True)}

    def _add(self) -> None:
        self._state.message = "Reading the files"
        self._shelf.mkdir(exist_ok=True)
        for file in self._plan.files:
            shutil.copyfile(self._job.uploads / file.name, self._shelf / file.known_as)
        tables = [self._with_columns(file) for file in self._plan.files if file.is_table]
        others = [self._shelf / file.known_as for file in self._plan.files if not file.is_table]
        is_blank = [not record.text.strip() for file in tables for record in self._records(file)]
        self._state.total, self._state.outcomes = len(others) + len(is_blank), {"blank": sum(is_blank)}
        if not self._store.collections():
            self._state.is_setting_up = True
        elif hasattr(os, "nice"):  # only now, since a server that this process started would inherit it
            os.nice(_NICENESS)
        for file in tables:
            report = self._store.ingest(
                self._shelf / file.known_as,
                source=f"{FEED} {file.known_as}",
                text_field=file.text_field,
                id_field=file.id_field,
                field_types=file.field_types,
                sync=file.sync and not self._plan.replace,  # together they would sync what it took over, too
                yes=file.sync,
                replace=self._plan.replace,
                cancel=self._stop,
            )
            self._tally(report)
        if others:
            self._tally(self._store.ingest(others, source=FEED, replace=self._plan.replace, cancel=self._stop))

    def _with_columns(self, file: PlannedFile) -> PlannedFile:
        if file.text_field:
            return file
        seen = self._store.preview(self._shelf / file.known_as)
        return replace(file, text_field=seen.text_field, id_field=seen.id_field)

    def _records(self, file: PlannedFile) -> Iterator[semgraph.Record]:
        for item in read_documents(self._shelf / file.known_as, Fields(file.text_field, file.id_field)):
            if self._stop.is_set():
                raise _Stopped
            if isinstance(item, semgraph.Record):
                yield item

    def _tally(self, report: IngestReport) -> None:
        state, self._read_before = self._state, self._state.done
        counts = {name: getattr(report, name) for name in _OUTCOMES} | {"not_english": len(report.not_english)}
        state.outcomes = dict(Counter(state.outcomes) + Counter(counts))
        state.clashes += sum(problem.reason.startswith(CLASH) for problem in report.problems)
        state.ambiguous += map(self._without_shelf, report.ambiguous)
        state.problems += [
            {"where": self._without_shelf(problem.where), "reason": self._without_shelf(problem.reason)}
            for problem in report.problems[: _PROBLEMS_KEPT - len(state.problems)]
        ]
        if report.cancelled:
            raise _Stopped

    def _without_shelf(self, text: str) -> str:
        return text.replace(f"{self._shelf.resolve()}{os.sep}", "").replace(f"{self._shelf}{os.sep}", "")

    def _hear(self, update: progress.Update) -> None:
        state = self._state
        if update.kind == "note":
            return
        if update.message == STORING:
            state.is_setting_up, state.done = False, self._read_before + update.done
            state.message = "Finding the meaning of each word" if update.kind == "progress" else "Finishing"
        elif state.is_setting_up:
            if self._stop.is_set():
                raise _Stopped  # a set-up goes on later from where it was
            state.message = update.message + (f", {update.done / update.total:.0%}" if update.total else "")
        elif self._plan.kind == "add":
            state.message = update.message
        elif update.total:
            state.message, state.done, state.total = update.message, update.done, update.total

    def _keep_reporting(self) -> None:
        reported = None
        while not self._is_over.wait(_SECONDS_BETWEEN_REPORTS):
            if self._job.is_cancelled:
                self._stop.set()
            if (now := asdict(self._state)) != reported:
                self._job.write("state", reported := now)

    def _stop_with_app(self) -> None:
        """The app holds the other end of standard input, and never writes."""
        os.read(sys.stdin.fileno(), 1)
        self._stop.set()


def main(folder: str, store: str) -> None:
    job = Job(Path(folder))
    if job.plan:
        with semgraph.open(store, collection=job.plan.collection) as opened:
            Runner(job, job.plan, opened).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
