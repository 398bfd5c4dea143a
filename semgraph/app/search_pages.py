"""The search page: a list of documents, the hits for some words, or the passages for a question."""

from collections.abc import Iterable
from typing import Any

from starlette.responses import Response

from semgraph.app.filtering import Filters, conditions, is_question, join_terms, narrowing, split_terms
from semgraph.app.phrasing import plain
from semgraph.app.visits import PAGE_SIZE, Paging, Visit
from semgraph.errors import SemgraphError
from semgraph.results import Hit, ListedDocument, Passage

_MOST_PASSAGES = 100


def search(visit: Visit) -> Response:
    typed, filters = visit.get("q").strip(), Filters.of(visit)
    mode = visit.get("as", "question" if is_question(typed) else "words") if split_terms(typed) else "list"
    find = {"list": _listed, "question": _answered}.get(mode, _found)
    try:
        return visit.render("search.html", typed=typed, filters=filters, mode=mode, error="", **find(visit, typed))
    except SemgraphError as error:
        return visit.render("search.html", 400, typed=typed, filters=filters, mode=mode, error=plain(str(error)))


def search_options(visit: Visit) -> dict[str, Any]:
    """What a search and a count both take from the address."""
    return {
        "without": split_terms(visit.get("without")),
        "affirmed": visit.get("denied") == "out",
        "where": conditions(visit),
        "collection": visit.collection,
    }


def details(visit: Visit, found: Iterable[Hit | Passage]) -> dict[str, ListedDocument]:
    """The fields of the documents on a page."""
    ids = [each.id for each in found]
    listed = visit.store.documents(ids, limit=None, collection=visit.collection) if ids else []
    return {document.id: document for document in listed}


def _listed(visit: Visit, _: str) -> dict[str, Any]:
    documents = visit.store.documents(
        where=conditions(visit), limit=PAGE_SIZE, offset=visit.offset, collection=visit.collection
    )
    return {"documents": documents, "paging": Paging(visit.page, documents.total)}


def _answered(visit: Visit, question: str) -> dict[str, Any]:
    limit = min(visit.offset + PAGE_SIZE + 1, _MOST_PASSAGES)  # one more tells whether there is a next page
    found = visit.store.retrieve(question, limit, where=conditions(visit), collection=visit.collection)
    passages = found[visit.offset : visit.offset + PAGE_SIZE]
    return {"passages": passages, "details": details(visit, passages), "paging": Paging(visit.page, len(found))}


def _found(visit: Visit, typed: str) -> dict[str, Any]:
    terms = list(dict.fromkeys(split_terms(typed)))
    hits = visit.store.search(
        terms, any=visit.get("match") == "any", limit=PAGE_SIZE, offset=visit.offset, **search_options(visit)
    )

    def switched(old: str, *new: str) -> str:
        return join_terms([each for term in terms for each in (new if term == old else [term])])

    return {
        "terms": terms,
        "hits": hits,
        "readings": hits.terms[: len(terms)],
        "switched": switched,
        "unsaved": narrowing(visit, with_exclusions=False),
        "details": details(visit, hits),
        "paging": Paging(visit.page, hits.total),
    }
