"""A search from start to finish: read its terms, find their documents, and explain the best."""

from collections.abc import Sequence
from dataclasses import replace

from semgraph.graph.connection import InconsistentRead
from semgraph.graph.search.matching import Corpus, best_first, find_matches, matching_documents
from semgraph.graph.search.polarity import only_denying, resolve_wanted
from semgraph.graph.search.terms import resolve_term
from semgraph.results import Hit, Hits


def search(
    corpus: Corpus,
    terms: Sequence[str],
    without: Sequence[str] = (),
    any: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Hits:
    """If a writer changes a hit between the steps, they all run again, on a corpus that has fetched nothing."""
    return corpus.connection.reading_quickly(lambda _: _search(replace(corpus), terms, without, any, limit, offset))


def _search(
    corpus: Corpus, terms: Sequence[str], without: Sequence[str], any: bool, limit: int | None, offset: int
) -> Hits:
    wanted = [resolve_wanted(corpus, given) for given in terms]
    unwanted = [resolve_term(corpus, given, excluding=True) for given in without]
    scores = matching_documents(corpus, wanted, unwanted, any)
    best = best_first(scores, limit and limit + offset)[offset:]
    hits = [
        Hit(*document.key, round(scores[document.key], 4), document.title, document.label, matches)
        for document, matches in find_matches(corpus, wanted, best)
        if matches
    ]
    if len(hits) < len(best):
        raise InconsistentRead
    return Hits(hits, len(scores), [each.term for each in [*wanted, *unwanted]], len(only_denying(wanted, scores, any)))
