"""Work out which documents match each topic, from its terms, its phrases and the topics below it."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from neo4j import Record

from semgraph.graph.search.matching import Corpus, ResolvedTerm, density
from semgraph.graph.search.terms import resolve_term
from semgraph.graph.topics.judgements import Judgement, Start, judge
from semgraph.graph.topics.phrase_finder import PhraseFinder, Span
from semgraph.graph.topics.tree import TopicTree, topic_named_by
from semgraph.learning.relevance import sigmoid

_SCORE_DIGITS = 4
_LEARNED_SCORE = 0.2  # the most for a document that only the model brings in, so that matching words rank first


class Evidence(NamedTuple):
    """What makes one document match one topic."""

    score: float  # above 0, and at most 1
    basis: int = 0  # a checksum of what matched, so that the words are located again only if it changes
    why: str | None = None  # only if none of its words matched


Found = Mapping[str, Evidence]  # by the documents' ids


def apply_marks(name: str, found: Found, judgement: Judgement) -> Found:
    """A topic's final matches, from those that its definition gives."""
    learned = f'none of its words matched, but the model learned from your marks takes it to be about "{name}"'
    marked = Evidence(1.0, why=f'you marked it as being about "{name}"')
    ids, chances = judgement.documents.ids, sigmoid(judgement.relevance.log_odds)
    matches = {
        ids[row]: found.get(ids[row]) or Evidence(_rounded(round(_LEARNED_SCORE * chances[row], 2)), why=learned)
        for row in judgement.relevance.is_match.nonzero()[0].tolist()
    }
    for id in (id for id, mark in judgement.marks.by_id.items() if mark.yes):
        matches[id] = found[id]._replace(score=1.0) if id in found and not found[id].why else marked
    return matches


class TopicEvidence:
    """The matches of some of a collection's topics. Those of the topics that they need are read as stored.

    `corpus` is that one collection, with no filter. `settled` has the matches that cannot have changed, of topics that
    are made of phrases alone. Those topics are then looked for only in the `new` documents.
    """

    def __init__(
        self,
        corpus: Corpus,
        tree: TopicTree,
        names: Iterable[str] = (),
        settled: Mapping[str, Found] | None = None,
        new: list[str] | None = None,
    ) -> None:
        self.corpus, self.tree, self.names = corpus, tree, list(names)
        self._settled, self._new = settled or {}, new
        self._found: dict[str, Found] = {}
        self._terms: dict[tuple[str, bool], ResolvedTerm] = {}

    def work_out(self, known: Mapping[str, Found]) -> dict[str, Found]:
        """The matches of each of `names`, which are in the tree's order. `known` has those of all that they need."""
        self._found.update(known)
        for name in self.names:
            found = {**self.before_marks(name)[0], **self._settled.get(name, {})}
            self._found[name] = (
                apply_marks(name, found, self.judgement(name)) if self.tree.topics[name].marks else found
            )
        return {name: self._found[name] for name in self.names}

    def judgement(self, name: str) -> Judgement:
        """What a topic's definition and its marks say of every document."""

        def start() -> Start:
            found, terms = self.before_marks(name)
            included = set[str]().union(*map(self._of_topic, self.tree.included(name)))
            return Start({id: each.score for id, each in found.items()}, terms, self._excluded(name), included)

        return judge(self.corpus, self.tree, name, start)

    def before_marks(self, name: str) -> tuple[Found, list[ResolvedTerm]]:
        """What a topic's definition alone gives, and its own terms."""
        if name not in self.names and self.tree.topics[name].phrases:
            return TopicEvidence(self.corpus, self.tree, [name]).before_marks(name)
        terms, excluded = self.terms_of(name), self._excluded(name)
        sources = [
            *map(_of_term, terms),
            self._of_phrases(name),
            *map(self._of_topic, self.tree.included(name)),
        ]
        found: dict[str, Evidence] = {}
        for source in sources:
            for id, evidence in source.items():
                if id not in excluded:
                    found[id] = _joined(found[id], evidence) if id in found else evidence
        return found, terms

    def terms_of(self, name: str) -> list[ResolvedTerm]:
        """A topic's own terms, apart from those that are topics."""
        return self._resolved(self.tree.topics[name].terms, excluding=False)

    def spans_of_phrases(self, name: str, id: str) -> list[Span]:
        return self._phrases[0].get(name, {}).get(id, [])

    def _excluded(self, name: str) -> set[str]:
        without = self.tree.topics[name].without
        excluded = {key.id for term in self._resolved(without, excluding=True) for key in term.scores}
        return excluded.union(*map(self._of_topic, self.tree.named_in(without)))

    def _resolved(self, terms: Iterable[str], excluding: bool) -> list[ResolvedTerm]:
        keys = [(term, excluding) for term in terms if topic_named_by(term) is None]
        for key in keys:
            if key not in self._terms:
                self._terms[key] = resolve_term(self.corpus, *key)
        return [self._terms[key] for key in keys]

    def _of_topic(self, name: str) -> Found:
        if name not in self._found:
            (row,) = self.corpus.connection.read("topics/matches", collection=self.tree.collection, names=[name])
            self._found[name] = {id: Evidence(*evidence) for id, *evidence, _, _ in row["matches"]}
        return self._found[name]

    def _of_phrases(self, name: str) -> Found:
        if not self.tree.topics[name].phrases:
            return {}
        spans, sizes = self._phrases
        return {
            id: Evidence(_rounded(float(density(len(places), sizes[id]))), _checksum(places))
            for id, places in spans.get(name, {}).items()
        }

    @cached_property
    def _phrases(self) -> tuple[dict[str, dict[str, list[Span]]], dict[str, int]]:
        """Where the phrases are, by topic and document, and the documents' sizes. One pass finds them all."""
        spans: dict[str, dict[str, list[Span]]] = defaultdict(lambda: defaultdict(list))
        sizes = {}
        topics = [self.tree.topics[name] for name in self.names if self.tree.topics[name].phrases]
        ids = self._new if all(topic.name in self._settled for topic in topics) else None
        if topics and ids != []:
            finder = PhraseFinder(topics, self.corpus.connection.wordnet)
            for row in self._texts(ids):
                sizes[row["id"]] = row["size"] or 0
                for found in finder.find(row["text"] or ""):
                    spans[found.topic][row["id"]].append((found.start, found.end))
        return spans, sizes

    def _texts(self, ids: list[str] | None) -> Iterator[Record]:
        connection, collection = self.corpus.connection, self.tree.collection
        if ids is None:
            return connection.stream("topics/texts", collection=collection)
        return connection.stream("search/texts_of", keys=[[collection, id] for id in ids])


def _of_term(term: ResolvedTerm) -> Found:
    given, bases = term.term.given, term.checksums() if term.checksums else term.scores
    return {key.id: Evidence(_rounded(score), _checksum(given, bases[key])) for key, score in term.scores.items()}


def _joined(one: Evidence, other: Evidence) -> Evidence:
    why = one.why if other.why else None
    return Evidence(max(one.score, other.score), (31 * one.basis + other.basis) % 2**32, why)


def _rounded(score: float) -> float:
    return max(round(float(score), _SCORE_DIGITS), 10**-_SCORE_DIGITS)


def _checksum(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode())
