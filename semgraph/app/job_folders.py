"""Long work, such as an ingest, as a folder and a child process. The folder outlives both the page and the app.

A job's folder has copies of the files that were dropped, with their paths in `names.json`; `plan.json` once the user
has said what to do with them; `state.json` as the child reports it; `cancel` to ask the child to stop; and `settled`
once it has ended as the user wanted.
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
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any, Literal, Self, TypeVar

import psutil
from filelock import FileLock

from semgraph._util.cache import cache_folder, digest_of, saving
from semgraph._util.child_python import child_python
from semgraph._util.files import atomic_write, make_private
from semgraph.errors import SemgraphError
from semgraph.loaders.uploads import PlannedFile, as_uploads, free_name, split_extension, upload_name
from semgraph.records import Upload
from semgraph.server.processes import is_alive

Stage = Literal["running", "done", "cancelled", "interrupted", "failed"]
Content = TypeVar("Content")

_ID = re.compile("[0-9a-f]{12}")
_SECONDS_KEPT = 7 * 24 * 60 * 60
_LONGEST_NAME = 60  # characters, so that it fits any disk at four bytes each
_UNSAFE = re.compile(r'[<>:"|?*]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)


@dataclass(frozen=True)
class Plan:
    kind: Literal["add", "correct", "uncorrect", "finish", "remove"]
    collection: str
    files: list[PlannedFile] = field(default_factory=list)
    label_from_folder: bool = False
    replace: bool = False
    word: str = ""
    synset: str | None = None
    back: str = ""  # the page that asked for it

    @classmethod
    def from_json(cls, files: list[dict[str, Any]], **rest: Any) -> Self:
        return cls(files=[PlannedFile(**file) for file in files], **rest)

    @property
    def names(self) -> set[str]:
        return {file.name for file in self.files}

    @property
    def is_urgent(self) -> bool:
        """It is short, and an upload pauses for it."""
        return self.kind not in ("add", "remove")


@dataclass
class State:
    stage: Stage = "running"
    message: str = "Getting ready"
    is_setting_up: bool = False  # the store has no documents, and may take minutes to answer
    done: int = 0
    total: int | None = None
    outcomes: dict[str, int] = field(default_factory=dict)  # as an IngestReport names them
    no_text: list[str] = field(default_factory=list)  # the first few ids
    problems: list[dict[str, Any]] = field(default_factory=list)  # the first few, each with `where` and `reason`
    clashes: int = 0  # how many were skipped because another source holds them
    ambiguous: list[str] = field(default_factory=list)
    error: str = ""


class Job:
    """It reads its folder once, so make a new one to see changes."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.id, self.copies = folder, folder.name, folder / "files"

    def uploads(self) -> list[Upload]:
        copies = self._read("names", dict[str, str]) or {}
        return as_uploads({self.copies / copy: name for name, copy in copies.items()})

    @cached_property
    def plan(self) -> Plan | None:
        return self._read("plan", Plan.from_json)

    @cached_property
    def state(self) -> State:
        is_running = self._read("process", _is_running)  # asked first, since the child reports before it ends
        state = self._read("state", State) or State()
        if state.stage == "running" and not is_running:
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

    def lock(self, collection: str, purpose: str) -> FileLock:
        """One that all the jobs on a collection share."""
        return FileLock(self.folder.with_name(f"{digest_of([collection])}.{purpose}"))

    def must_give_way(self, collection: str) -> bool:
        others = ((job, job.plan) for job in _jobs_in(self.folder.parent) if not job.is_settled and job.plan)
        return any(
            plan.is_urgent and plan.collection == collection and job.state.stage == "running" for job, plan in others
        )

    def end(self, state: State) -> None:
        if state.stage in ("done", "cancelled"):
            (self.folder / "settled").touch()
        self.write("state", asdict(state))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def write(self, name: str, content: dict[str, Any]) -> None:
        with atomic_write(self.folder / f"{name}.json") as draft:
            draft.write_text(json.dumps(content))

    def _read(self, name: str, build: Callable[..., Content]) -> Content | None:
        """A file that is damaged, or that another version wrote, counts as missing, since every page reads these."""
        try:
            return build(**json.loads((self.folder / f"{name}.json").read_text()))
        except (OSError, ValueError, TypeError):
            return None


class Jobs:
    """The jobs on one store, whichever app began them."""

    def __init__(self, store: str, database: str | None) -> None:
        self._store, self.folder = store, cache_folder() / "uploads" / digest_of([store, database or ""])
        self._starting = threading.Lock()

    def new(self, files: Iterable[tuple[str, IO[bytes]]] = ()) -> Job:
        """A job with no plan yet, and with copies of some files, given by name and content."""
        job, names = Job(self.folder / secrets.token_hex(6)), dict[str, str]()
        with saving("the files"):
            self.folder.mkdir(parents=True, exist_ok=True)
            make_private(self.folder)
            job.copies.mkdir(parents=True)
            for number, (given, content) in enumerate(files):
                if name := upload_name(given):
                    names[free_name(name, names)] = copy = f"{number}-{safe_name(name)}"
                    with (job.copies / copy).open("wb") as file:
                        shutil.copyfileobj(content, file)
            job.write("names", names)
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
        return [job for job in _jobs_in(self.folder) if not job.is_settled and job.plan and job.state.stage != "done"]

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
        for job in _jobs_in(self.folder):
            with suppress(OSError):
                if time.time() - job.folder.stat().st_mtime > _SECONDS_KEPT:
                    job.discard()

    def _into(self, collection: str) -> list[tuple[Job, Plan]]:
        return [(job, job.plan) for job in _jobs_in(self.folder) if job.plan and job.plan.collection == collection]


def _jobs_in(folder: Path) -> list[Job]:
    return [Job(each) for each in folder.glob("*") if _ID.fullmatch(each.name)]


def _is_running(pid: int, created: float) -> bool:
    try:
        process = psutil.Process(pid)
        return abs(process.create_time() - created) < 2 and is_alive(process)
    except psutil.Error:
        return False


def safe_name(given: str) -> str:
    """The last part of an upload's name, as one that any disk can hold."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", given)[-1])
    stem, extension = split_extension(_UNSAFE.sub("_", "".join(filter(str.isprintable, last))).strip(" ."))
    return (stem[:_LONGEST_NAME] or "file") + extension


def _reap(child: subprocess.Popen[bytes]) -> None:
    """Keep the child's standard input open until it has ended."""
    child.wait()
    if child.stdin:
        child.stdin.close()
