"""Keep only a term's affirmed matches, or only its denied ones."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from semgraph.graph.search.matching import Corpus, ResolvedTerm
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.terms import resolve_with_spelling
from semgraph.graph.search.word_index import DocumentKey
from semgraph.results import Match


def resolve_wanted(corpus: Corpus, given: str) -> ResolvedTerm:
    """A term that is searched for, with the matches of the corpus's polarity. A score keeps their share of itself."""
    whole = resolve_with_spelling(corpus, given)
    if corpus.polarity is None:
        return whole
    negated, denied = corpus.polarity == "negated", whole.denied
    kept = {key: denied.get(key, 0) if negated else 1 - denied.get(key, 0) for key in whole.scores}
    scores = {key: whole.scores[key] * share for key, share in kept.items() if share > 0}

    def locate(document: TaggedText) -> Iterator[Match]:
        return (match for match in whole.locate(document) if match.negated == negated or document.key not in denied)

    documents = corpus.count(scores)
    parts, left_out = whole.parts_if_negated(negated), whole.term.documents - documents
    term = replace(whole.term, documents=documents, parts=parts, other_polarity=left_out)
    return replace(whole, term=term, scores=scores, locate=locate)


def only_denying(terms: Sequence[ResolvedTerm], found: Collection[DocumentKey], any: bool) -> set[DocumentKey]:
    """Those of the documents found that deny every match of some term or, if `any` term was enough, of each."""
    keys = {key for term in terms for key, share in term.denied.items() if share == 1 and key in found}
    return {
        key for key in keys if not any or all(key not in term.scores or term.denied.get(key) == 1 for term in terms)
    }
