"""The rankings that a question's passages are drawn from, each cut after the filters, and their fusion."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from semgraph._util.parallel import in_background
from semgraph.graph.analysis.neighbours import candidates_for
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection, Run
from semgraph.graph.retrieval.accents import known_spellings, spellings
from semgraph.graph.retrieval.questions import Question

# Tuned on SciFact's training questions.
_DOCUMENT_WORDS, _PASSAGE_WORDS, _PASSAGE_VECTOR = 1 / 3, 1 / 6, 1 / 2
_SPARE_CANDIDATES = 2  # times as many as the scope's share of the store calls for


class Place(NamedTuple):
    """Element ids. With no passage, it is the whole document."""

    document: str
    passage: str | None


Ranking = dict[Place, float]  # best first


class Rankings(NamedTuple):
    documents_by_words: Ranking
    passages_by_words: Ranking
    passages_by_vector: Ranking


def rank(connection: Connection, run: Run, scope: Scope, question: Question, depth: int) -> Rankings:
    """The scope's best `depth` by each measure. The ranking by vector is shorter only if it holds every passage.

    The server ranks by words, on another connection, while it ranks by vector.
    """

    def ranking(run: Run, name: str, **parameters: object) -> Ranking:
        [row] = run(f"retrieval/{name}", depth=depth, **parameters, **scope.parameters)
        return {Place(document, passage): score for document, passage, score in row["found"]}

    def nearest() -> Ranking:
        for candidates in _candidate_counts(run, scope, depth):
            found = ranking(run, "passages_by_index", vector=question.vector, candidates=candidates)
            if len(found) == depth:
                return found
        return ranking(run, "passages_by_scan", vector=question.vector)

    def by_words(spelled: list[str], run: Run) -> tuple[Ranking, Ranking]:
        words = " ".join(spelled)
        return ranking(run, "documents_by_words", words=words), ranking(run, "passages_by_words", words=words)

    if not question.words:
        return Rankings({}, {}, nearest())
    expected = known_spellings(connection, question.words)
    lexical = in_background(lambda: connection.reading_quickly(partial(by_words, expected)))
    by_vector, spelled = nearest(), spellings(connection, run, question.words)
    by_expected = lexical.result()
    return Rankings(*(by_expected if spelled == expected else by_words(spelled, run)), by_vector)


def fuse(rankings: Rankings, depth: int) -> Ranking:
    """Scale each ranking from 0 to 1, and add them up by their weights.

    A document's own score goes to its best passage alone, so a second passage comes early only on its own merit.
    """
    fused: Ranking = defaultdict(float)
    for place, score in _scaled(rankings.passages_by_vector, is_cut=True):
        fused[place] += _PASSAGE_VECTOR * score
    for place, score in _scaled(rankings.passages_by_words, len(rankings.passages_by_words) == depth):
        fused[place] += _PASSAGE_WORDS * score
    best = {place.document: place for place in sorted(fused, key=lambda place: (fused[place], place))}
    for place, score in _scaled(rankings.documents_by_words, len(rankings.documents_by_words) == depth):
        fused[best.get(place.document, place)] += _DOCUMENT_WORDS * score
    return dict(sorted(fused.items(), key=lambda item: -item[1]))


def _scaled(ranking: Ranking, is_cut: bool) -> Iterable[tuple[Place, float]]:
    """The best scores 1. The last scores 0, unless all that the ranking lacks are known to score nothing."""
    best, least = max(ranking.values(), default=0), min(ranking.values(), default=0) if is_cut else 0
    return ((place, (score - least) / (best - least) if best > least else 1.0) for place, score in ranking.items())


def _candidate_counts(run: Run, scope: Scope, depth: int) -> Iterable[int]:
    """What to ask the index for, in turn. A collection is often most of the store, so the first try counts nothing."""
    if scope.only is None:
        yield depth + depth // 5
    if candidates := candidates_for(run, scope, _SPARE_CANDIDATES * depth):
        yield candidates
