"""Concept search: rank documents in Neo4j, then fetch the words and paths that explain the best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection, InconsistentRead, Run
from semgraph.graph.documents import check_revisions
from semgraph.graph.search.text_terms import find_text, text_pattern
from semgraph.results import Hit, Hits, Match, Term
from semgraph.wordnet import WordNet

_CONTEXT = 60  # characters on each side of a match


@dataclass(frozen=True)
class Search:
    scope: Scope
    wanted: Sequence[Term]
    unwanted: Sequence[Term]
    any: bool
    related: bool
    min_confidence: float | None  # None for each collection's own
    limit: int

    @property
    def thresholds(self) -> dict[str, float]:
        thresholds = self.scope.thresholds
        return thresholds if self.min_confidence is None else dict.fromkeys(thresholds, self.min_confidence)


def search(connection: Connection, request: Search, wordnet: WordNet, broad_concepts: Sequence[str] = ()) -> Hits:
    find = partial(find_text, connection, request.scope)
    return connection.reading(partial(_search, request, wordnet, broad_concepts, find))


def _search(
    request: Search, wordnet: WordNet, broad_concepts: Sequence[str], find: Callable[[str], list[Any]], run: Run
) -> Hits:
    terms = [*request.wanted, *request.unwanted]
    roots = [_roots(term, request.related, wordnet) for term in terms]
    root_ids = [[wordnet.ids[root] for root in of_term] for of_term in roots]
    wanted = len(request.wanted)
    shared = {"needed": 1 if request.any else wanted, "limit": request.limit, **request.scope.parameters}
    is_plain = not request.unwanted and request.min_confidence is None
    if is_plain and all(len(ids) == 1 and ids[0] in broad_concepts for ids in root_ids):
        total, ranked = run("search/rank_broad", slots=[broad_concepts.index(ids[0]) for ids in root_ids], **shared)[0]
    else:
        rows = [
            {"number": number, "roots": ids, "found": [] if term.synset else find(term.given)}
            for number, (term, ids) in enumerate(zip(terms, root_ids, strict=True))
        ]
        total, ranked = run("search/rank", terms=rows, wanted=wanted, thresholds=request.thresholds, **shared)[0]

    scores = {hit["element"]: hit["score"] for hit in ranked}
    concept_of = {wordnet.names[root]: wordnet.names[of_term[0]] for of_term in roots[:wanted] for root in of_term[1:]}
    concept_of |= {term.synset: term.synset for term in request.wanted if term.synset}
    hits = []
    for row in run("search/matches", elements=list(scores), roots=[id for ids in root_ids[:wanted] for id in ids]):
        check_revisions(row["text"], row["mentions"])
        matches = list(
            _sense_matches(row["text"], row["mentions"], concept_of, request.thresholds.get(row["collection"], 0))
        )
        matches += [
            match for term in request.wanted if not term.synset for match in _text_matches(row["text"], term.given)
        ]
        if not matches or scores[row["element"]] is None:
            raise InconsistentRead
        matches.sort(key=lambda match: match.start)
        hits.append(
            Hit(row["collection"], row["id"], round(scores[row["element"]], 4), row["title"], row["label"], matches)
        )
    return Hits(hits, total, terms)


def _roots(term: Term, related: bool, wordnet: WordNet) -> list[int]:
    """The term's synset, then its derived forms if they are wanted."""
    if term.synset is None:
        return []
    synset = wordnet.find(term.synset)
    return [synset, *(wordnet.derived(synset) if related else ())]


def _sense_matches(text: str, mentions: list[Any], concept_of: dict[str, str], threshold: float) -> Iterator[Match]:
    for edge in mentions:
        paths = [path if concept_of[path[-1]] == path[-1] else [*path, concept_of[path[-1]]] for path in edge["paths"]]
        path = min(paths, key=lambda path: (len(path), path))
        for start, end, confidence in zip(edge["starts"], edge["ends"], edge["confidences"], strict=True):
            if confidence >= threshold:
                yield _match(text, start, end, path, confidence)


def _text_matches(text: str, given: str) -> Iterator[Match]:
    return (_match(text, *found.span(), [], 1.0) for found in text_pattern(given).finditer(text))


def _match(text: str, start: int, end: int, path: list[str], confidence: float) -> Match:
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    return Match(start, end, text[start:end], path[0] if path else None, path, confidence, before, after)
