"""The pages about the user's own topics: the list, one topic, and marking its documents."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from semgraph._util.wording import counted
from semgraph.app.filtering import join_terms, split_terms
from semgraph.app.job_folders import safe_name
from semgraph.app.visits import Paging, Visit, attachment
from semgraph.errors import SemgraphError
from semgraph.results import UnmarkedDocument
from semgraph.store.topics import Topic

_TOPICS_PER_PAGE = 50
_SUGGESTIONS = 8
_REMEMBERED = 25  # marks that can be undone, and documents that were skipped; the address holds their ids


def topics(visit: Visit) -> Response:
    every = visit.store.topics.list(collection=visit.collection)
    wanted = visit.get("find").strip().casefold()
    found = [each for each in every if wanted in each.name.casefold() and (each.documents or not visit.get("used"))]
    paging = Paging(visit.page, len(found), _TOPICS_PER_PAGE)
    total = next((each.documents for each in visit.store.collections() if each.name == visit.collection), 0)
    shown = found[paging.offset : paging.offset + paging.size]
    return visit.render("topics.html", every=len(every), topics=shown, paging=paging, total=total)


def save(visit: Visit) -> Response:
    """Make a topic, or add terms to one."""
    terms, without = [*visit.all("term"), *split_terms(visit.get("words"))], split_terms(visit.get("without"))
    if not terms and not without:
        raise SemgraphError("Type at least one word.")
    saved = visit.store.topics.add(visit.need("name"), terms, without=without, collection=visit.collection)
    return visit.redirect(visit.url("/topic", name=saved.name))


def import_(visit: Visit) -> Response:
    if not (files := visit.files()):
        raise SemgraphError("No file came. Choose one.")
    with TemporaryDirectory() as folder:
        path = Path(folder, safe_name(files[0].filename or ""))
        with path.open("wb") as copy:
            shutil.copyfileobj(files[0].file, copy)
        try:
            done = visit.store.topics.import_(path, collection=visit.collection)
        except SemgraphError as error:
            raise SemgraphError(str(error).replace(str(path), path.name)) from error
    outcomes = {"added": done.added, "changed": done.updated, "already here": done.unchanged}
    changes = ", ".join(f"{counted(number, 'topic')} {outcome}" for outcome, number in outcomes.items() if number)
    found = f"Documents were found for {done.matched:,}."
    return visit.redirect(visit.url("/topics"), f"Imported {path.name}: {changes or 'no topics'}. {found}")


def export(visit: Visit) -> Response:
    with TemporaryDirectory() as folder:
        visit.store.topics.export(path := Path(folder, "topics.csv"), collection=visit.collection)
        headers = attachment(f"{visit.collection} topics.csv")
        return Response(path.read_bytes(), media_type="text/csv", headers=headers)


def topic(visit: Visit) -> Response:
    shown = visit.store.topics.show(visit.need("name"), collection=visit.collection)
    return visit.render("topic.html", topic=shown, query=join_terms([f"topic:{shown.name}"]))


def suggestions(visit: Visit) -> Response:
    found = _topic(visit)
    return visit.render("suggestions.html", name=found.name, suggestions=found.suggest(_SUGGESTIONS))


def change_term(visit: Visit) -> Response:
    (found := _topic(visit)).replace_term(visit.need("old"), visit.get("new") or None)
    return visit.redirect(visit.url("/topic", name=found.name))


def remove(visit: Visit) -> Response:
    if (marked := len(_topic(visit).marks())) > visit.number("marks"):  # more than the page warned of
        raise SemgraphError(
            f"Nothing was removed: the topic now has {counted(marked, 'mark')}. To lose them, ask again."
        )
    visit.store.topics.remove(name := visit.need("name"), yes=True, collection=visit.collection)
    return visit.redirect(visit.url("/topics"), f"Removed the topic “{name}”.")


def mark(visit: Visit) -> Response:
    found = _topic(visit)
    marks = found.marks()
    answers, last = {mark.id: mark.yes for mark in marks}, next(reversed(visit.all("marked")), None)
    if (again := visit.get("again")) and again not in answers:
        stored = visit.store.show(again, collection=visit.collection)
        offered: UnmarkedDocument | None = UnmarkedDocument(stored.id, stored.text, stored.title, random=False)
    else:
        is_random = {"random": True, "doubt": False}.get(visit.get("pick"), len(marks) % 2 == 0)
        offered = _next(found, is_random, visit.all("skipped"))
    return visit.render("mark.html", name=found.name, offered=offered, marks=marks, last=answers.get(last or ""))


def answer(visit: Visit) -> Response:
    """The count is left for the page to fetch, so that the next document does not wait for it."""
    found, given, marked, skipped = _topic(visit), visit.need("answer"), visit.all("marked"), visit.all("skipped")
    again = None
    if given == "skip":
        skipped.append(visit.need("id"))
    elif given != "undo":
        found.mark({visit.need("id"): given == "yes"}, refresh=False)
        marked.append(visit.need("id"))
    elif marked:  # this tab's own last mark, whatever another has done since
        found.undo(again := marked.pop(), refresh=False)
    return visit.redirect(visit.here(marked=marked[-_REMEMBERED:], skipped=skipped[-_REMEMBERED:], again=again))


def tally(visit: Visit) -> Response:
    name = visit.need("name")
    (row,) = visit.store.count(f"topic:{name}", collection=visit.collection)
    return visit.render("tally.html", name=name, row=row)


def marks(visit: Visit) -> Response:
    found = _topic(visit)
    every = found.marks()
    paging = Paging(visit.page, len(every))
    shown = every[paging.offset : paging.offset + paging.size]
    listed = visit.store.documents([mark.id for mark in shown], limit=None, collection=visit.collection)
    details = {document.id: document for document in listed}
    return visit.render("marks.html", name=found.name, marks=shown, details=details, paging=paging)


def change_mark(visit: Visit) -> Response:
    _topic(visit).mark({visit.need("id"): {"yes": True, "no": False}.get(visit.get("answer"))}, refresh=False)
    return visit.redirect(visit.here())


def _topic(visit: Visit) -> Topic:
    return visit.store.topics.get(visit.need("name"), collection=visit.collection)


def _next(found: Topic, is_random: bool, skipped: list[str]) -> UnmarkedDocument | None:
    """A random draw is a promise to answer, so no more are drawn than it takes to get past the skipped ones."""
    count = 1 if is_random else len(skipped) + 1
    while True:
        offered = found.next(count, random=is_random)
        if (fresh := next((each for each in offered if each.id not in skipped), None)) or len(offered) < count:
            return fresh
        count += 1
