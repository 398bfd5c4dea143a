"""Long work, such as an ingest, as a folder and a child process. The folder outlives both the page and the app.

A job's folder has the files that were dropped, `plan.json` once the user has said what to do with them, `state.json`
as the child reports it, `cancel` to ask the child to stop, and `settled` once it has ended as the user wanted.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import threading
import time
import unicodedata
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any, Literal

import psutil
from filelock import FileLock

from semgraph._util.cache import cache_folder, digest_of, saving
from semgraph._util.child_python import child_python
from semgraph._util.files import atomic_write, make_private
from semgraph.choices import FieldType
from semgraph.errors import SemgraphError

Stage = Literal["running", "done", "cancelled", "interrupted", "failed"]

FEED = "upload"  # the name of the source of whole files; each table's has its file's name after this

SHELF = (
    "files"  # beside the jobs' folders: files are read from here, so that their documents' source is always the same
)
TURN = "turn.lock"  # held by the one job that is at work, and so has the shelf

_ID = re.compile("[0-9a-f]{12}")
_SECONDS_KEPT = 7 * 24 * 60 * 60
_LONGEST_NAME = 60  # characters, so that it fits any disk at four bytes each
_UNSAFE = re.compile(r'[<>:"|?*]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)
_EXTENSION = re.compile(r"(\.\w{1,8})?(\.gz|\.bz2)?$", re.IGNORECASE)


@dataclass(frozen=True)
class PlannedFile:
    name: str  # in the job's folder
    known_as: str  # in the collection
    is_table: bool = False
    text_field: str | None = None  # None is guessed
    id_field: str | None = None
    field_types: dict[str, FieldType] = field(default_factory=dict)
    sync: bool = False


@dataclass(frozen=True)
class Plan:
    kind: Literal["add", "correct", "uncorrect", "finish", "remove"]
    collection: str
    files: list[PlannedFile] = field(default_factory=list)
    replace: bool = False
    word: str = ""
    synset: str | None = None
    back: str = ""  # the page that asked for it

    @property
    def names(self) -> set[str]:
        return {file.known_as for file in self.files}


@dataclass
class State:
    stage: Stage = "running"
    message: str = "Getting ready"
    is_setting_up: bool = False  # the store has no documents, and may take minutes to answer
    done: int = 0
    total: int | None = None
    outcomes: dict[str, int] = field(default_factory=dict)  # as an IngestReport names them, and `blank` rows
    problems: list[dict[str, str]] = field(default_factory=list)  # the first few, each with `where` and `reason`
    clashes: int = 0  # how many were skipped because another source holds them
    ambiguous: list[str] = field(default_factory=list)
    error: str = ""


class Job:
    """It reads its folder once, so make a new one to see changes."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.id, self.uploads = folder, folder.name, folder / "files"

    def file_names(self) -> list[str]:
        return sorted(file.name for file in self.uploads.glob("*"))

    @cached_property
    def plan(self) -> Plan | None:
        if not (found := self._read("plan")):
            return None
        return Plan(files=[PlannedFile(**file) for file in found.pop("files")], **found)

    @cached_property
    def state(self) -> State:
        is_alive = self._is_alive()  # asked first, since the child reports before it ends
        state = State(**self._read("state") or {})
        if state.stage == "running" and not is_alive:
            state.stage = "interrupted"
        return state

    @property
    def is_cancelled(self) -> bool:
        return (self.folder / "cancel").exists()

    def cancel(self) -> None:
        (self.folder / "cancel").touch()

    @property
    def is_settled(self) -> bool:
        return (self.folder / "settled").exists()

    @property
    def last_begun(self) -> float:
        return (self.folder / "plan.json").stat().st_mtime

    def end(self, state: State) -> None:
        if state.stage in ("done", "cancelled"):
            (self.folder / "settled").touch()
        self.write("state", asdict(state))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def write(self, name: str, content: dict[str, Any]) -> None:
        with atomic_write(self.folder / f"{name}.json") as draft:
            draft.write_text(json.dumps(content))

    def _read(self, name: str) -> dict[str, Any] | None:
        try:
            return json.loads((self.folder / f"{name}.json").read_text())
        except FileNotFoundError:
            return None

    def _is_alive(self) -> bool:
        if not (started := self._read("process")):
            return False
        try:
            process = psutil.Process(started["pid"])
            return abs(process.create_time() - started["created"]) < 2 and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False


class Jobs:
    """The jobs on one store, whichever app began them."""

    def __init__(self, store: str, database: str | None) -> None:
        self._store, self.folder = store, cache_folder() / "uploads" / digest_of([store, database or ""])
        self._starting = threading.Lock()

    def new(self, files: Iterable[tuple[str, IO[bytes]]] = ()) -> Job:
        """A job with no plan yet, and with copies of some files, given by name and content."""
        job, taken = Job(self.folder / secrets.token_hex(6)), set[str]()
        with saving("the files"):
            self.folder.mkdir(parents=True, exist_ok=True)
            make_private(self.folder)
            job.uploads.mkdir(parents=True)
            for given, content in files:
                name = free_name(safe_name(given), taken)
                taken.add(name.casefold())
                with (job.uploads / name).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
        return job

    def get(self, id: str) -> Job:
        if not (_ID.fullmatch(id) and (self.folder / id).is_dir()):
            raise SemgraphError("These files are no longer here. Add them again.")
        return Job(self.folder / id)

    def start(self, job: Job, plan: Plan) -> None:
        """Begin a job, or begin it again, unless it is running. The child stops early once this process has gone."""
        with self._starting:
            if Job(job.folder).state.stage == "running":
                return
            for flag in ("cancel", "settled"):
                (job.folder / flag).unlink(missing_ok=True)
            job.write("state", asdict(State()))
            job.write("plan", asdict(plan))
            login = {name: value for name, value in os.environ.items() if name.startswith("NEO4J_")}
            launch = child_python("-m", "semgraph.app.job_runner", str(job.folder), self._store, **login)
            child = subprocess.Popen(**launch, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True)
            job.write("process", {"pid": child.pid, "created": psutil.Process(child.pid).create_time()})
            threading.Thread(target=_reap, args=[child], daemon=True).start()

    def unsettled(self) -> list[Job]:
        """Those that are running, or that stopped without being told to. The others are not even read."""
        return [job for job in self._all() if not job.is_settled and job.plan and job.state.stage != "done"]

    def awaited_names(self, collection: str) -> set[str]:
        """The files that are on their way into a collection. The store may not know of them yet."""
        return {name for job, plan in self._into(collection) if job.state.stage != "done" for name in plan.names}

    def check_latest(self, job: Job, plan: Plan) -> None:
        """Refuse to run a job again after a later one with the same file, whose rows it would overwrite."""
        for other, its_plan in self._into(plan.collection):
            if other.last_begun > job.last_begun and (both := plan.names & its_plan.names):
                raise SemgraphError(
                    f"{min(both)} was added again after this, so going on would put older rows over newer ones. "
                    "Nothing was changed. Add any files that you still need again."
                )

    def forget(self, collection: str) -> None:
        """Delete a collection's jobs and their copies of files, unless they are running."""
        for job, _ in self._into(collection):
            if job.state.stage != "running":
                job.discard()

    def forget_old(self) -> None:
        if (shelf := self.folder / SHELF).exists():  # a job is at work, or was killed
            with suppress(OSError), FileLock(self.folder / TURN, timeout=0):
                shutil.rmtree(shelf)
        for job in self._all():
            with suppress(OSError):
                if time.time() - job.folder.stat().st_mtime > _SECONDS_KEPT:
                    job.discard()

    def _into(self, collection: str) -> list[tuple[Job, Plan]]:
        return [(job, job.plan) for job in self._all() if job.plan and job.plan.collection == collection]

    def _all(self) -> list[Job]:
        return [Job(folder) for folder in self.folder.glob("*") if _ID.fullmatch(folder.name)]


def safe_name(given: str) -> str:
    """The last part of an upload's name, as one that any disk can hold."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", given)[-1])
    stem, extension = _split(_UNSAFE.sub("_", "".join(filter(str.isprintable, last))).strip(" ."))
    return (stem[:_LONGEST_NAME] or "file") + extension


def free_name(name: str, taken: Container[str]) -> str:
    """`notes (2).txt` if `notes.txt` is among the `taken`, which are in folded case."""
    (stem, extension), number = _split(name), 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} ({number}){extension}"
    return name


def _split(name: str) -> tuple[str, str]:
    stem = _EXTENSION.sub("", name, count=1)
    return stem, name[len(stem) :]


def _reap(child: subprocess.Popen[bytes]) -> None:
    """Keep the child's standard input open until it has ended."""
    child.wait()
    if child.stdin:
        child.stdin.close()
