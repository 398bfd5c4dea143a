"""From resolved terms to the documents that match them, and to the words that make each one match."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain

import numpy as np

from semgraph._util.parallel import batched
from semgraph.choices import Polarity, Within
from semgraph.errors import UsageError
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.search.index_blocks import load_index
from semgraph.graph.search.proximity import close_together
from semgraph.graph.search.tagged_texts import TaggedText, read_tagged
from semgraph.graph.search.word_index import DocumentKey, WordIndex
from semgraph.results import Match, Term, TermPart

_DOCUMENTS_PER_READ = 200


@dataclass(frozen=True, eq=False)
class ResolvedTerm:
    """A term of any kind, with all that it matches in a corpus's collections, whatever the corpus's filters."""

    term: Term  # what the user is told
    scores: Mapping[DocumentKey, float]  # of each document that it matches, above 0 and at most 1
    locate: Callable[[TaggedText], Iterable[Match]]  # its matches in one of those documents
    direction: np.ndarray | None = None  # a unit vector for its senses, if it has any
    denied: Mapping[DocumentKey, float] = field(default_factory=dict)  # the share of its matches, where that is not 0
    # For a term whose scores drift as the collection grows: by document, a number that changes only with its matches.
    checksums: Callable[[], Mapping[DocumentKey, int]] | None = None
    # For a word: its parts, counting only the denied matches or only the others.
    parts_if_negated: Callable[[bool], list[TermPart]] = lambda _: []


Resolver = Callable[["Corpus", str], ResolvedTerm]  # is given what follows its prefix and the colon


@dataclass(frozen=True, eq=False)
class Corpus:
    """The documents that one command searches, and how it reads terms. It keeps what it fetches, so make it anew."""

    connection: Connection
    scope: Scope
    resolvers: Mapping[str, Resolver] = field(default_factory=dict)  # by prefix, such as `topic`
    related: bool = False  # a synset takes in its derived forms
    min_confidence: float | None = None  # None for each collection's own
    polarity: Polarity | None = None  # which matches of the wanted terms count
    within: Within | None = None  # how close the wanted terms must be, if there are several

    def __post_init__(self) -> None:
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise UsageError(f"The least confidence must be from 0 to 1, not {self.min_confidence}.")

    @property
    def thresholds(self) -> dict[str, float]:
        """The least confidence at which a mention counts, by collection."""
        thresholds = self.scope.thresholds
        return thresholds if self.min_confidence is None else dict.fromkeys(thresholds, self.min_confidence)

    @cached_property
    def index(self) -> WordIndex:
        """The words and vectors of the whole collections, so that a filter never changes what a word means."""
        return load_index(self.connection, list(self.scope.collections))

    @cached_property
    def allowed(self) -> set[DocumentKey] | None:
        """The documents that pass the filters, if there are any."""
        if self.scope.only is None:
            return None
        return {DocumentKey(*row) for row in self.connection.read("documents/keys", **self.scope.parameters)}

    def count(self, keys: Collection[DocumentKey]) -> int:
        """How many of these documents pass the filters."""
        return len(keys if self.allowed is None else self.allowed.intersection(keys))


def density(weight: float | np.ndarray, size: int | np.ndarray) -> float | np.ndarray:
    """From 0 to 1, how much a document with `size` mentions is about matches whose confidences add up to `weight`."""
    return weight / (weight + 1 + size / 50)


def matching_documents(
    corpus: Corpus, wanted: Sequence[ResolvedTerm], unwanted: Sequence[ResolvedTerm] = (), any: bool = False
) -> dict[DocumentKey, float]:
    """Every document that passes the filters, with all wanted terms (or `any`) and no unwanted one, and its score."""
    first, *rest = wanted
    totals = dict(first.scores)
    for term in rest:
        keys = totals.keys() | term.scores.keys() if any else totals.keys() & term.scores.keys()
        totals = {key: totals.get(key, 0) + term.scores.get(key, 0) for key in keys}
    for term in unwanted:
        totals = {key: total for key, total in totals.items() if key not in term.scores}
    if corpus.allowed is not None:
        totals = {key: total for key, total in totals.items() if key in corpus.allowed}
    if corpus.within:
        close = (document.key for document, matches in find_matches(corpus, wanted, totals) if matches)
        totals = {key: totals[key] for key in close}
    return {key: total / len(wanted) for key, total in totals.items()} if rest else totals


def best_first(scores: Mapping[DocumentKey, float], limit: int | None = None) -> list[DocumentKey]:
    """Ties go by collection and id."""
    keys, values = list(scores), np.fromiter(scores.values(), float, len(scores))
    if limit is not None and limit < len(keys):
        keys = [keys[at] for at in np.flatnonzero(values >= np.partition(values, -limit)[-limit]).tolist()]
    return sorted(keys, key=lambda key: (-scores[key], key))[:limit]


def find_matches(
    corpus: Corpus, terms: Sequence[ResolvedTerm], keys: Iterable[DocumentKey]
) -> Iterator[tuple[TaggedText, list[Match]]]:
    """Each of these documents that still exists, with the terms' matches in the order of its text."""
    connection = corpus.connection
    for batch in batched(keys, _DOCUMENTS_PER_READ):
        for document in connection.reading_quickly(partial(read_tagged, keys=batch, wordnet=connection.wordnet)):
            by_span: dict[tuple[int, int], Match] = {}
            by_term = [list(term.locate(document)) if document.key in term.scores else [] for term in terms]
            if corpus.within:
                by_term = close_together(document, by_term, corpus.within)
            for match in chain.from_iterable(by_term):
                by_span.setdefault((match.start, match.end), match)
            yield document, [by_span[span] for span in sorted(by_span)]
