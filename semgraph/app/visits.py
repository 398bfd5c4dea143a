"""One request as a page's function sees it, and the ways to answer it."""

import base64
import hashlib
import secrets
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import jinja2
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from semgraph._util import progress
from semgraph._util.cache import digest_of
from semgraph.app import phrasing
from semgraph.app.job_folders import Job, Jobs
from semgraph.errors import SemgraphError, UsageError
from semgraph.results import CollectionSummary
from semgraph.store import Store

STATIC = Path(__file__).with_name("static")
PAGE_SIZE = 20

_PATIENCE = 3  # seconds that a page waits for the store, before it says that it is waiting
_MOST_FLASHES = 100
_BARE_STYLE = (
    "body{max-width:30em;margin:22vh auto;padding:0 24px;font:16px/1.5 system-ui;text-align:center}h1{font-size:22px}"
)

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= phrasing.FILTERS
_TEMPLATES.globals["edition"] = digest_of(
    file.read_bytes() for file in sorted(STATIC.iterdir())
)  # for browsers' caches

Parameter = str | int | Iterable[str] | None


class Flash(NamedTuple):
    """What the page after a change says about it, once."""

    text: str
    kind: Literal["good", "bad"]


@dataclass(frozen=True)
class Shared:
    """What all requests have in common. `is_awake` is set once the store has answered for the first time."""

    store: Store
    jobs: Jobs
    is_awake: Event = field(default_factory=Event)
    waking: deque[progress.Update] = field(default_factory=lambda: deque(maxlen=1))  # the latest step until then
    flashes: dict[str, Flash] = field(default_factory=dict)


@dataclass(frozen=True)
class Paging:
    """One page of a list."""

    number: int
    total: int
    size: int = PAGE_SIZE

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))


class Visit:
    def __init__(self, shared: Shared, request: Request, form: FormData) -> None:
        self.store, self.jobs, self._flashes = shared.store, shared.jobs, shared.flashes
        self.root: str = request.scope["root_path"]  # what every address begins with; see `Gate`
        self.path, self.is_post = request.url.path.removeprefix(self.root), request.method == "POST"
        self._query, self._form, self._referer = request.query_params, form, request.headers.get("referer", "")
        self.notes: list[str] = []  # what the library said meanwhile

    def all(self, name: str) -> list[str]:
        """The values that are not blank, from the form or else from the address."""
        values = self._form.getlist(name) or self._query.getlist(name)
        return [value for value in values if isinstance(value, str) and value.strip()]

    def get(self, name: str, default: str = "") -> str:
        return next(iter(self.all(name)), default)

    def need(self, name: str) -> str:
        if not (value := self.get(name)):
            raise UsageError("A part of this address or form is missing. Go back, and follow the link again.")
        return value

    def number(self, name: str, default: int = 0) -> int:
        value = self.get(name)
        return int(value) if value.isascii() and value.isdecimal() and len(value) < 9 else default

    def files(self) -> list[UploadFile]:
        return [file for file in self._form.getlist("files") if isinstance(file, UploadFile) and file.filename]

    @property
    def collection(self) -> str:
        return self.need("c")

    @cached_property
    def unsettled(self) -> list[Job]:
        return self.jobs.unsettled()

    def collections(self) -> list[CollectionSummary]:
        """The store is not asked while a job is setting it up."""
        is_setting_up = any(job.state.stage == "running" and job.state.is_setting_up for job in self.unsettled)
        return [] if is_setting_up else self.store.collections()

    @property
    def page(self) -> int:
        return max(1, self.number("page"))

    @property
    def offset(self) -> int:
        return (self.page - 1) * PAGE_SIZE

    def parameters(self, *left_out: str) -> list[tuple[str, str]]:
        """Those of the address, less some."""
        return [(name, value) for name, value in self._query.multi_items() if value and name not in ("said", *left_out)]

    def url(self, path: str, **parameters: Parameter) -> str:
        """The address of a page about the same collection. None or "" leaves a parameter out."""
        return _address(self.root + path, [], {"c": self.get("c")} | parameters)

    def here(self, path: str | None = None, **changes: Parameter) -> str:
        """This address with some parameters changed, or another page's with the same."""
        return _address(self.root + (path or self.path), self.parameters(*changes), changes)

    def render(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        about_this = (job for job in self.unsettled if job.plan and self.get("c") in ("", job.plan.collection))
        unsettled = [job for job in about_this if job.id != self.get("job")]
        flash = self._flashes.pop(self.get("said"), None)
        return HTMLResponse(fill(template, visit=self, unsettled=unsettled, flash=flash, **values), status)

    def redirect(self, url: str, saying: str = "", kind: Literal["good", "bad"] = "good") -> Response:
        if saying:
            if len(self._flashes) >= _MOST_FLASHES:
                self._flashes.clear()
            self._flashes[key := secrets.token_hex(4)] = Flash(saying, kind)
            url += f"{'&' if '?' in url else '?'}said={key}"
        return RedirectResponse(url, 303)

    def failure(self, message: str, status: int) -> Response:
        """A form that failed leads back to its page, so that reloading sends nothing again."""
        if self.is_post and (sender := urlsplit(self._referer)).path.startswith(f"{self.root}/"):
            return self.redirect(f"{sender.path}?{sender.query}", message, "bad")
        return self.render("error.html", status, heading="That did not work", message=message)

    def hear(self, update: progress.Update) -> None:
        if update.kind == "note" and (note := phrasing.plain(update.message)) and note not in self.notes:
            self.notes.append(note)


Page = Callable[[Visit], Response]


def endpoint(shared: Shared, page: Page, most_files: int) -> Callable[[Request], Awaitable[Response]]:
    """A page's function as Starlette takes it. It runs on a thread, so a slow page holds up no other."""

    def answer(visit: Visit) -> Response:
        if not (visit.is_post or shared.is_awake.wait(_PATIENCE)):
            return visit.render("starting.html", steps=list(shared.waking))
        try:
            with progress.listening(visit.hear):
                return page(visit)
        except SemgraphError as error:
            return visit.failure(phrasing.plain(str(error)), 400)
        except OSError as error:
            return visit.failure(phrasing.disk_fault(error), 500)
        except Exception:
            traceback.print_exc()
            return visit.failure(phrasing.UNFORESEEN, 500)

    async def respond(request: Request) -> Response:
        async with request.form(max_files=most_files) as form:
            return await run_in_threadpool(answer, Visit(shared, request, form))

    return respond


def needing_documents(page: Page) -> Page:
    """A page about a collection, which says so if that is empty, and never waits on a set-up that a job has begun."""

    def is_empty(visit: Visit) -> bool:
        return all(each.name != visit.collection for each in visit.collections())

    def answer(visit: Visit) -> Response:
        if not visit.get("c"):
            return visit.redirect(f"{visit.root}/")
        try:
            if not (visit.unsettled and is_empty(visit)):
                return page(visit)
        except SemgraphError:
            if not is_empty(visit):
                raise
        return visit.render("unfilled.html", 404)

    return answer


def compile_templates() -> None:
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)


def fill(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def bare_page(status: int, heading: str, advice: str) -> HTMLResponse:
    """A refusal. It needs nothing else from the app, which would refuse that too."""
    digest = base64.b64encode(hashlib.sha256(_BARE_STYLE.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; frame-ancestors 'none'"
    content = fill("refused.html", heading=heading, advice=advice, style=_BARE_STYLE)
    return HTMLResponse(content, status, {"Content-Security-Policy": policy})


def attachment(name: str) -> dict[str, str]:
    """The header that makes a response a download."""
    safe = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in name[-100:])
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(safe)}"}


def _address(path: str, kept: list[tuple[str, str]], added: dict[str, Parameter]) -> str:
    pairs = [*kept, *((name, value) for name, value in added.items() if value is not None and value != "")]
    return f"{path}?{query}" if (query := urlencode(pairs, doseq=True, safe=":,")) else path
