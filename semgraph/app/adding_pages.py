"""The pages that put documents in: dropping files, checking their columns, and following a job."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from starlette.responses import Response

from semgraph.app.gate import UPLOAD_FILES, UPLOAD_MEGABYTES
from semgraph.app.job_folders import FEED, Job, Plan, PlannedFile, free_name
from semgraph.app.phrasing import counted
from semgraph.app.visits import Paging, Visit
from semgraph.choices import FieldType
from semgraph.errors import SemgraphError
from semgraph.loaders.documents.formats import ROW_FORMATS, format_from_name
from semgraph.loaders.documents.roles import NO_ID
from semgraph.results import FilePreview
from semgraph.samples import REVIEWS

LIMITS = {"megabytes": UPLOAD_MEGABYTES, "files": UPLOAD_FILES}

_TABLES_SHOWN = 12
_OTHERS_SHOWN = 3
_NO_DATE = "-"
_CHOICES = "text", "id", "date", "order"  # a form has these for each file, with its number after them
_ORDERS: dict[str, FieldType] = {"dmy": "dmy", "mdy": "mdy"}


@dataclass(frozen=True)
class Namesake:
    """A file that a collection has, or is about to have."""

    name: str
    is_upload: bool  # or else a command gave it, and an upload cannot remove its rows
    is_stored: bool = True


@dataclass(frozen=True)
class Dropped:
    """A file, and how the user has chosen to read it so far."""

    number: int
    name: str
    may_be_table: bool
    namesake: Namesake | None
    seen: FilePreview | None = None  # of many files, only the first are looked at
    date: str = _NO_DATE
    order: str = ""
    dropped_id: str | None = None  # a column that was guessed, but whose ids the collection has for other texts

    @property
    def is_known(self) -> bool:
        return self.namesake is not None

    @property
    def can_replace(self) -> bool:
        return self.may_be_table and self.namesake is not None and self.namesake.is_upload

    @property
    def is_shown_as_table(self) -> bool:
        return self.seen is not None and self.seen.is_table

    @property
    def needs_order(self) -> bool:
        return self.seen is not None and self.date in self.seen.ambiguous_dates

    @property
    def overwrites_nothing(self) -> bool:
        is_stored = self.namesake is not None and self.namesake.is_stored
        return is_stored and self.seen is not None and self.seen.complete and not self.seen.taken_ids

    def planned(self, known_as: str, sync: bool) -> PlannedFile:
        if not (seen := self.seen) or not seen.is_table:
            return PlannedFile(self.name, known_as, self.may_be_table and not seen, sync=sync)
        may_clash = seen.taken_ids or (self.namesake and not self.namesake.is_stored)
        id_field = NO_ID if may_clash and known_as.casefold() != self.name.casefold() else seen.id_field
        return PlannedFile(self.name, known_as, True, seen.text_field, id_field, self._types(seen), sync)

    def _types(self, seen: FilePreview) -> dict[str, FieldType]:
        if self.date == _NO_DATE:
            return dict.fromkeys(seen.date_fields, "text")
        types: dict[str, FieldType] = {self.date: "auto" if self.date in seen.date_fields else "date"}
        if self.order in _ORDERS:
            types |= {name: _ORDERS[self.order] for name in seen.ambiguous_dates if name in (*types, *seen.date_fields)}
        return types


def home(visit: Visit) -> Response:
    return visit.render("home.html", collections=visit.collections(), limits=LIMITS)


def add(visit: Visit) -> Response:
    return visit.render("add.html", collection=visit.collection, limits=LIMITS)


def receive(visit: Visit) -> Response:
    if visit.get("sample"):
        with REVIEWS.open("rb") as sample:
            job = visit.jobs.new([(REVIEWS.name, sample)])
    elif files := visit.files():
        job = visit.jobs.new((file.filename or "", file.file) for file in files)
    else:
        raise SemgraphError("No file came. Choose one or more, or drop them on the page.")
    first, *others = job.file_names()
    name = "My documents" if others else first.partition(".")[0].strip()
    return visit.redirect(visit.url("/columns", job=job.id, into=visit.get("c", name)))


def columns(visit: Visit) -> Response:
    job = visit.jobs.get(visit.get("job"))
    if job.plan:
        return visit.redirect(visit.url("/job", job=job.id))
    into = visit.get("into").strip()
    files = _dropped(visit, job, into, _namesakes(visit, into))
    known = [file for file in files if file.is_known]
    again = visit.get("again", "more" if all(file.overwrites_nothing for file in known) else "")
    collections = {each.name: each.documents for each in visit.collections()}
    return visit.render(
        "columns.html", job=job, into=into, files=files, known=known, again=again, collections=collections
    )


def begin(visit: Visit) -> Response:
    job, into, again = visit.jobs.get(visit.get("job")), visit.need("into").strip(), visit.get("again")
    if job.plan:
        return visit.redirect(visit.url("/job", job=job.id, c=job.plan.collection))
    known = _namesakes(visit, into)
    files = _dropped(visit, job, into, known)
    is_unchecked = bool(known) and into != visit.get("checked")
    if is_unchecked or (not again and any(file.is_known for file in files)):
        choices = {f"{role}{file.number}": visit.get(f"{role}{file.number}") for file in files for role in _CHOICES}
        url = visit.url("/columns", job=job.id, into=into, **choices)
        return visit.redirect(url, f"“{into}” has documents already. Check this page again, and then add the files.")
    taken, planned = {*known, *(file.name.casefold() for file in files)}, []
    for file in files:
        known_as = file.name
        if file.namesake:  # whose letters may be in another case
            known_as = free_name(file.name, taken) if again == "different" else file.namesake.name
        taken.add(known_as.casefold())
        planned.append(file.planned(known_as, sync=file.can_replace and again == "newer"))
    return start(visit, Plan("add", into, planned), job)


def start(visit: Visit, plan: Plan, job: Job | None = None) -> Response:
    job = job or visit.jobs.new()
    visit.jobs.start(job, replace(plan, back=plan.back.removeprefix(visit.root)))  # a job outlasts the root
    return visit.redirect(visit.url("/job", c=plan.collection, job=job.id))


def follow(visit: Visit) -> Response:
    """It asks the store nothing, so it is quick even while that is being set up."""
    job = visit.jobs.get(visit.get("job"))
    if not (plan := job.plan):
        return visit.redirect(visit.url("/columns", job=job.id))
    if job.state.stage == "done" and plan.kind == "remove":
        return visit.redirect(f"{visit.root}/", f"Removed “{plan.collection}”.")
    if job.state.stage == "done" and plan.back:
        updated = counted(job.state.outcomes.get("updated", 0))
        return visit.redirect(visit.root + plan.back, f"Done. Read {updated} again.")
    paging = Paging(visit.page, len(job.state.problems))
    return visit.render("job.html", job=job, plan=plan, state=job.state, paging=paging)


def steer(visit: Visit) -> Response:
    job, action = visit.jobs.get(visit.get("job")), visit.get("action")
    if action == "discard" and job.state.stage != "running":
        job.discard()
        return visit.redirect(f"{visit.root}/")
    if action == "cancel":
        job.cancel()
    elif action == "resume" and job.plan and job.state.stage not in ("running", "done"):
        if job.plan.kind == "remove":  # documents may have been added since the user agreed to it
            job.discard()
            return visit.redirect(
                visit.url("/overview"), "To remove the rest, type its name again, at this page’s foot."
            )
        visit.jobs.check_latest(job, job.plan)
        is_begun = job.plan.kind == "uncorrect" and job.state.total is not None
        return start(visit, replace(job.plan, kind="finish") if is_begun else job.plan, job)
    elif action == "replace" and job.plan and job.state.clashes:
        visit.jobs.check_latest(job, job.plan)
        return start(visit, replace(job.plan, replace=True), job)
    return visit.redirect(visit.url("/job", job=job.id))


def remove(visit: Visit) -> Response:
    if visit.get("confirm").strip() != visit.collection:
        raise SemgraphError("Nothing was removed. To remove the collection, type its name exactly.")
    visit.jobs.forget(visit.collection)
    return start(visit, Plan("remove", visit.collection))


def _namesakes(visit: Visit, collection: str) -> dict[str, Namesake]:
    """By name, in folded case. Of several with one name, an upload counts."""
    awaited = [Namesake(name, is_upload=True, is_stored=False) for name in visit.jobs.awaited_names(collection)]
    stored = [
        Namesake(PurePath(source.source).name, is_upload=(source.name or "").partition(" ")[0] == FEED)
        for source in (visit.store.sources(collection=collection) if collection else [])
    ]
    return {each.name.casefold(): each for each in sorted([*stored, *awaited], key=lambda each: each.is_upload)}


def _dropped(visit: Visit, job: Job, into: str, known: Mapping[str, Namesake]) -> list[Dropped]:
    files, room = [], {True: _TABLES_SHOWN, False: _OTHERS_SHOWN}
    for number, name in enumerate(job.file_names()):
        file = Dropped(number, name, _may_be_table(name), known.get(name.casefold()))
        room[file.may_be_table] -= 1
        files.append(_previewed(visit, job, into, file) if room[file.may_be_table] >= 0 else file)
    return files


def _previewed(visit: Visit, job: Job, into: str, file: Dropped) -> Dropped:
    text, id, date, order = (visit.get(f"{role}{file.number}") for role in _CHOICES)

    def preview(id: str) -> FilePreview:
        return visit.store.preview(
            job.uploads / file.name, text_field=text or None, id_field=id or None, collection=into
        )

    seen = preview(id := "" if id == text else id)
    if seen.is_table and not (id or file.is_known) and 2 * seen.taken_ids > seen.documents:
        file, seen = replace(file, dropped_id=seen.id_field), preview(NO_ID)
    return replace(file, seen=seen, date=date or next(iter(seen.date_fields), _NO_DATE), order=order)


def _may_be_table(name: str) -> bool:
    try:
        return format_from_name(name) in (None, *ROW_FORMATS)
    except SemgraphError:
        return False
