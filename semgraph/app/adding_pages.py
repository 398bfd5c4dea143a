"""The pages that put documents in: dropping files, checking their columns, and following a job."""

from dataclasses import replace
from functools import partial

from starlette.responses import Response

from semgraph._util.wording import counted
from semgraph.app.gate import UPLOAD_FILES, UPLOAD_MEGABYTES
from semgraph.app.job_folders import Job, Plan
from semgraph.app.visits import Paging, Visit
from semgraph.errors import SemgraphError
from semgraph.loaders.uploads import Arrival, Choices, Namesake, find_namesakes, look_at, plan_files
from semgraph.samples import REVIEWS

LIMITS = {"megabytes": UPLOAD_MEGABYTES, "files": UPLOAD_FILES}


def home(visit: Visit) -> Response:
    return visit.render("home.html", collections=visit.collections(), limits=LIMITS)


def add(visit: Visit) -> Response:
    return visit.render("add.html", collection=visit.collection, limits=LIMITS)


def receive(visit: Visit) -> Response:
    if visit.get("sample"):
        with REVIEWS.open("rb") as sample:
            job = visit.jobs.new([(REVIEWS.name, sample)])
    else:  # browsers escape a quote in a file's name
        job = visit.jobs.new(((file.filename or "").replace("%22", '"'), file.file) for file in visit.files())
    if not (tops := {upload.name.partition("/")[0] for upload in job.uploads()}):
        job.discard()
        raise SemgraphError("No file came. Choose files, or a folder that has some, or drop them on the page.")
    name = "My documents" if len(tops) > 1 else tops.pop().partition(".")[0].strip()
    return visit.redirect(visit.url("/columns", job=job.id, into=visit.get("c", name)))


def columns(visit: Visit) -> Response:
    job = visit.jobs.get(visit.get("job"))
    if job.plan:
        return visit.redirect(visit.url("/job", job=job.id))
    into = visit.get("into").strip()
    files = _arrivals(visit, job, into)[0]
    known = [file for file in files if file.namesake]
    folders = sorted({folder for file in files for folder in file.name.split("/")[-2:-1]})
    return visit.render(
        "columns.html",
        job=job,
        into=into,
        files=files,
        known=known,
        again=visit.get("again", "more" if all(file.overwrites_nothing for file in known) else ""),
        folders=folders,
        labels=visit.get("labels", "folders" if len(folders) > 1 else "none"),
        collections={each.name: each.documents for each in visit.collections()},
    )


def begin(visit: Visit) -> Response:
    job, into, again = visit.jobs.get(visit.get("job")), visit.need("into").strip(), visit.get("again")
    if job.plan:
        return visit.redirect(visit.url("/job", job=job.id, c=job.plan.collection))
    files, namesakes = _arrivals(visit, job, into)
    is_unchecked = bool(namesakes) and into != visit.get("checked")
    if is_unchecked or (not again and any(file.namesake for file in files)):
        names = ["labels", *(f"{role}{file.number}" for file in files for role in Choices._fields)]
        url = visit.url("/columns", job=job.id, into=into, **{name: visit.get(name) for name in names})
        return visit.redirect(url, f"“{into}” has documents already. Check this page again, and then add the files.")
    planned = plan_files(files, namesakes, again)
    return start(visit, Plan("add", into, planned, label_from_folder=visit.get("labels") == "folders"), job)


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


def _arrivals(visit: Visit, job: Job, into: str) -> tuple[list[Arrival], dict[str, Namesake]]:
    def chosen(number: int) -> Choices:
        return Choices(*(visit.get(f"{role}{number}") for role in Choices._fields))

    uploads, sources = job.uploads(), visit.store.sources(collection=into) if into else []
    namesakes = find_namesakes(uploads, sources, visit.jobs.awaited_names(into))
    return look_at(uploads, namesakes, chosen, partial(visit.store.preview, collection=into)), namesakes
