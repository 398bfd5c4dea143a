"""Choose documents to mark, and save or undo the answers. Each change is checked first, and is saved whole.

Marks and draws lock only their topic, so that they do not wait for an ingest.
"""

import math
import re
import secrets
import shlex
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from semgraph._util import progress
from semgraph._util.wording import listed
from semgraph.errors import SemgraphError
from semgraph.graph.connection import Connection, Run
from semgraph.graph.topics.evidence import TopicEvidence
from semgraph.graph.topics.judgements import Judgement, Marks, read_frame, read_marks, save_frame
from semgraph.graph.topics.refreshing import outdate, refresh_topics, whole_collection
from semgraph.graph.topics.tree import read_tree
from semgraph.learning import prevalence
from semgraph.learning.relevance import most_doubtful
from semgraph.loaders.mark_sheets import Answer
from semgraph.results import Mark, MarkReport, Results, UnmarkedDocument

_IDS_SHOWN = 5
_FINGERPRINTED = 1000  # characters of a text, which a sheet may have cut short
_SHOWN_DIGITS = 1e-5  # the precision at which a spreadsheet saves a long number, as in 5.70306E+17


def next_documents(
    connection: Connection, collection: str, name: str, count: int, random: bool, seed: int | None
) -> Results[UnmarkedDocument]:
    name, judgement = _judgement(connection, collection, name)
    if random:
        rows = connection.writing_aside(partial(_draw, collection, name, judgement, count, seed))
    else:
        # Answers about drawn documents that were picked for doubt would bias the sample.
        is_last = judgement.is_settled.astype(int)
        is_last[judgement.documents.rows_of(judgement.marks.drawn)] = 2
        rows = most_doubtful(judgement.relevance.log_odds, judgement.answers, count, is_last)
    ids = [judgement.documents.ids[row] for row in rows]
    found = connection.read("topics/marks/documents", collection=collection, ids=ids)
    return Results(
        UnmarkedDocument(row["id"], row["text"], row["title"], random or row["id"] in judgement.marks.drawn)
        for row in found
    )


def save_answers(connection: Connection, collection: str, name: str, answers: Sequence[Answer]) -> MarkReport:
    def save(run: Run, name: str, marks: Marks) -> None:
        wanted = _by_document(run, collection, answers, marks)
        changes = [
            {"id": id, "yes": yes, "random": id in marks.drawn}
            for id, yes in wanted.items()
            if yes is not None and not (id in marks.by_id and marks.by_id[id].yes == yes)
        ]
        run("topics/marks/save", collection=collection, name=name, marks=changes, batch=marks.last_batch + 1)
        run("topics/marks/drop", collection=collection, name=name, ids=[id for id in wanted if wanted[id] is None])

    return _change(connection, collection, name, save)


def undo_last(connection: Connection, collection: str, name: str) -> MarkReport:
    def undo(run: Run, name: str, marks: Marks) -> None:
        if not marks.by_id:
            raise SemgraphError(f"The topic {name!r} has no marks to undo. `semgraph topic review` makes some.")
        run("topics/marks/undo", collection=collection, name=name, batch=marks.last_batch)

    return _change(connection, collection, name, undo)


def stored_marks(connection: Connection, collection: str, name: str) -> Results[Mark]:
    return Results(connection.reading(partial(_marks_of, collection, name))[1].by_id.values())


def note_if_alike(name: str, report: MarkReport) -> None:
    if bool(report.yes) != bool(report.no):
        given, lacking = ("yes", "no") if report.yes else ("no", "yes")
        progress.note(
            f"The marks of {name!r} are all alike ({given}), so they settle their own documents and teach it nothing "
            f"about the others. Mark at least one {lacking}: `semgraph topic next {shlex.quote(name)}` looks for those."
        )


def random_sample(connection: Connection, collection: str, name: str) -> tuple[Judgement, prevalence.Sample] | None:
    """What a topic's random marks say, if it has any."""
    name, marks = connection.reading(partial(_marks_of, collection, name))
    if not any(mark.random and id in marks.drawn for id, mark in marks.by_id.items()):
        return None
    tree = connection.reading(partial(read_tree, collection=collection))
    judgement = TopicEvidence(whole_collection(connection, collection), tree).judgement(name)
    frame = connection.reading(partial(read_frame, collection=collection, name=name, documents=judgement.documents))
    return judgement, prevalence.Sample(frame, judgement.answers, judgement.relevance)


def _judgement(connection: Connection, collection: str, name: str) -> tuple[str, Judgement]:
    tree = connection.reading(partial(read_tree, collection=collection))
    name, corpus = tree.find(name).name, whole_collection(connection, collection)
    if not corpus.scope.collections:
        raise SemgraphError(f"The collection {collection!r} has no document to mark. Add some with `semgraph ingest`.")
    if tree.needs[name]:
        refresh_topics(connection, collection)
    return name, TopicEvidence(corpus, tree).judgement(name)


def _draw(collection: str, name: str, judgement: Judgement, count: int, seed: int | None, run: Run) -> np.ndarray:
    documents, (_, marks) = judgement.documents, _locked_marks(collection, name, run)
    frame, answers = read_frame(run, collection, name, documents), documents.answers(marks)
    if seed is not None and marks.drawn.isdisjoint(marks.by_id):
        frame = prevalence.empty_frame(len(frame))
    frame = prevalence.extend_frame(frame, judgement.relevance, answers, secrets.randbits(64) if seed is None else seed)
    frame = prevalence.draw(frame, answers, count)
    save_frame(run, collection, name, documents, frame)
    return prevalence.awaiting(frame, answers)[:count]


def _marks_of(collection: str, name: str, run: Run) -> tuple[str, Marks]:
    """A topic's name as it is stored, and its marks."""
    if not (found := read_marks(run, collection, [name])):
        found = read_marks(run, collection, [read_tree(run, collection).find(name).name])
    return found.popitem()


def _locked_marks(collection: str, name: str, run: Run) -> tuple[str, Marks]:
    if not run("topics/marks/lock", collection=collection, name=name):
        run("topics/marks/lock", collection=collection, name=read_tree(run, collection).find(name).name)
    return _marks_of(collection, name, run)


def _change(connection: Connection, collection: str, name: str, edit: Callable[[Run, str, Marks], None]) -> MarkReport:
    def change(run: Run) -> MarkReport:
        stored_name, before = _locked_marks(collection, name, run)
        edit(run, stored_name, before)
        after = _marks_of(collection, stored_name, run)[1].by_id
        if changed := sum(before.by_id.get(id) != after.get(id) for id in before.by_id.keys() | after):
            outdate(run, collection, [stored_name])
        yes = sum(mark.yes for mark in after.values())
        return MarkReport(changed, yes, len(after) - yes, sum(mark.random for mark in after.values()))

    return connection.writing_aside(change)


def _by_document(run: Run, collection: str, answers: Sequence[Answer], marks: Marks) -> dict[str, bool | None]:
    """The answers by the ids as they are stored.

    A spreadsheet may have turned 007 into 7, or 1-2 into a date. So a row whose text is not that of its id goes to the
    document that has the text.
    """
    spellings = [spelling for answer in answers for spelling in (answer.id, answer.id.removeprefix("'"))]
    rows = run("topics/marks/documents", collection=collection, ids=list(dict.fromkeys(spellings)))
    prints = {row["id"]: _fingerprint(row["text"]) for row in rows}
    holders: dict[str, list[str]] = defaultdict(list)
    wanted: dict[str, bool | None] = {}
    unknown = []
    for answer in answers:
        id = next((id for id in (answer.id, answer.id.removeprefix("'")) if id in prints), None)
        if (given := _fingerprint(answer.text or "")) and (id is None or prints[id] != given):
            for row in () if holders else run("topics/texts", collection=collection):
                holders[_fingerprint(row["text"] or "")].append(row["id"])
            id = _likeliest(answer.id, holders[given], marks) if holders[given] else id
        if id is None:
            unknown.append(answer.id)
        elif wanted.setdefault(id, answer.yes) != answer.yes:
            raise SemgraphError(f"The document {id!r} is marked both yes and no, so nothing was saved. Keep one.")
    if unknown:
        ids = listed([repr(id) for id in unknown], _IDS_SHOWN)
        raise SemgraphError(
            f"There is no document {ids} in {collection!r}, so nothing was saved. "
            "Take the ids from `semgraph topic next`. In a spreadsheet, open their column as text."
        )
    return wanted


def _fingerprint(text: str) -> str:
    """What is left of a text through any encoding, line ending and guard against formulas."""
    return re.sub("[^a-z0-9]", "", text[:_FINGERPRINTED].lower())[: _FINGERPRINTED // 4]


def _likeliest(given: str, ids: list[str], marks: Marks) -> str | None:
    """Of the documents that have one text, the only one that a damaged id can mean."""
    close = [id for id in ids if math.isclose(_number(id), _number(given), rel_tol=_SHOWN_DIGITS)]
    equal = [id for id in close if _number(id) == _number(given)]
    awaited = [id for id in close or ids if id in marks.drawn and id not in marks.by_id]
    return next((fitting[0] for fitting in (ids, equal, close, awaited) if len(fitting) == 1), None)


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
