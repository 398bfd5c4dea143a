"""The child process that does a job: `python -m semgraph.app.job_runner FOLDER STORE`.

A collection's uploads and its removal take their `turn` in full. A correction changes the settings that an upload
annotates with, so only the holder of the lock `work` may write, and an upload gives that up between two batches.
"""

import os
import shutil
import sys
import threading
import traceback
from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

import semgraph
from semgraph._util import progress
from semgraph.app.job_folders import Job, Plan, State
from semgraph.app.phrasing import UNFORESEEN, disk_fault
from semgraph.errors import SemgraphError
from semgraph.loaders.uploads import PlannedFile
from semgraph.results import IngestReport
from semgraph.results.reports import CLASH, STORING

_OUTCOMES = ("added", "updated", "unchanged", "absent", "removed", "skipped")
_PROBLEMS_KEPT = 2000
_IDS_KEPT = 5
_SECONDS_BETWEEN_REPORTS = 0.3
_NICENESS = 5  # so that pages come first


class _Stopped(BaseException):
    """The job was cancelled, or its app has gone."""


class Runner:
    def __init__(self, job: Job, plan: Plan, store: "semgraph.Store") -> None:
        self._job, self._plan, self._store = job, plan, store
        self._state, self._stop, self._is_over = State(), threading.Event(), threading.Event()
        self._pause = threading.Event()  # ends an ingest, for good if `_stop` is set too
        self._turn, self._work = job.lock(plan.collection, "turn"), job.lock(plan.collection, "work")
        self._read_before = 0  # documents, in the files that are done

    def run(self) -> None:
        threading.Thread(target=self._stop_with_app, daemon=True).start()
        (reporter := threading.Thread(target=self._keep_reporting, daemon=True)).start()
        state = self._state
        locks = {"add": [self._turn], "remove": [self._turn, self._work]}.get(self._plan.kind, [self._work])
        try:
            with ExitStack() as held, progress.listening(self._hear):
                for lock in locks:
                    if not self._acquire(lock):
                        raise _Stopped
                    held.callback(lock.release)
                self._do()
            ending = replace(state, stage="done")
        except _Stopped:
            ending = replace(state, stage="cancelled" if self._job.is_cancelled else "interrupted")
        except SemgraphError as error:
            ending = replace(state, stage="failed", error=str(error))
        except OSError as error:
            ending = replace(state, stage="failed", error=disk_fault(error))
        except Exception:
            traceback.print_exc()
            ending = replace(state, stage="failed", error=UNFORESEEN)
        finally:
            self._is_over.set()
        reporter.join()
        if ending.stage == "done" and not ending.clashes:
            shutil.rmtree(self._job.copies, ignore_errors=True)
        self._job.end(ending)

    def _acquire(self, lock: FileLock) -> bool:
        """False if the job is stopped first."""
        while not self._stop.is_set():
            if not self._must_give_way():
                try:
                    return bool(lock.acquire(blocking=False))
                except Timeout:
                    waits_for = "a batch of documents" if self._plan.is_urgent else "the job before this one"
                    self._state.message = f"Waiting for {waits_for}"
            self._stop.wait(_SECONDS_BETWEEN_REPORTS)
        return False

    def _must_give_way(self) -> bool:
        return self._plan.kind == "add" and self._job.must_give_way(self._plan.collection)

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
        tables = [
            file if file.text_field else file.as_seen(self._store.preview(file.upload))
            for file in self._plan.files
            if file.is_table
        ]
        others = [file for file in self._plan.files if not file.is_table]
        threading.Thread(target=self._count, args=[tables + others], daemon=True).start()
        if not self._store.collections():
            self._state.is_setting_up = True
        elif hasattr(os, "nice"):  # only now, since a server that this process started would inherit it
            os.nice(_NICENESS)
        for file in tables:
            self._ingest(
                [file],
                text_field=file.text_field,
                id_field=file.id_field,
                field_types=file.field_types,
                sync=file.sync and not self._plan.replace,  # together they would sync what it took over, too
                yes=file.sync,
            )
        if others:
            self._ingest(others)

    def _count(self, files: list[PlannedFile]) -> None:
        self._state.total = sum(file.count_documents() for file in files)

    def _ingest(self, files: list[PlannedFile], **options: Any) -> None:
        """After a pause, the same call goes on from where it was."""
        options |= {"label_from_folder": self._plan.label_from_folder, "replace": self._plan.replace}
        report = IngestReport(cancelled=True)
        while report.cancelled and self._acquire(self._work):
            self._pause.clear()
            try:
                latest = self._store.ingest([file.upload for file in files], cancel=self._pause, **options)
            finally:
                self._work.release()
            report = _continued(report, latest)
        self._tally(report)

    def _tally(self, report: IngestReport) -> None:
        state, self._read_before = self._state, self._state.done
        counts = {name: getattr(report, name) for name in _OUTCOMES}
        counts |= {"not_english": len(report.not_english), "no_text": len(report.no_text)}
        state.outcomes = dict(Counter(state.outcomes) + Counter(counts))
        state.no_text += report.no_text[: _IDS_KEPT - len(state.no_text)]
        state.clashes += sum(problem.reason.startswith(CLASH) for problem in report.problems)
        state.ambiguous += report.ambiguous
        state.problems += map(asdict, report.problems[: _PROBLEMS_KEPT - len(state.problems)])
        if report.cancelled:
            raise _Stopped

    def _hear(self, update: progress.Update) -> None:
        state = self._state
        if update.kind == "note":
            return
        if update.message == STORING:
            state.is_setting_up, state.done = False, max(state.done, self._read_before + update.done)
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
            if self._stop.is_set():
                self._pause.set()
            elif self._must_give_way():
                self._pause.set()
                self._state.message = "Pausing for a correction"
            if (now := asdict(self._state)) != reported:
                self._job.write("state", reported := now)

    def _stop_with_app(self) -> None:
        """The app holds the other end of standard input, and never writes."""
        os.read(sys.stdin.fileno(), 1)
        self._stop.set()


def _continued(before: IngestReport, latest: IngestReport) -> IngestReport:
    """One report for two calls, of which the later found unchanged what the earlier had stored."""
    return replace(
        latest,
        added=before.added + latest.added,
        updated=before.updated + latest.updated,
        unchanged=max(latest.unchanged - before.added - before.updated, before.unchanged),
        not_english=before.not_english + latest.not_english,
        no_text=before.no_text + latest.no_text,
    )


def main(folder: str, store: str) -> None:
    job = Job(Path(folder))
    if job.plan:
        with semgraph.open(store, collection=job.plan.collection) as opened:
            Runner(job, job.plan, opened).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
