"""The `topic:` terms of a search. Their documents are those of the MATCHES edges, so Cypher gives the same."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection, InconsistentRead, Run
from semgraph.graph.search.matching import Corpus, ResolvedTerm
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.word_index import DocumentKey
from semgraph.graph.topics.evidence import Evidence, Found, TopicEvidence
from semgraph.graph.topics.phrase_finder import PhraseFinder, outermost
from semgraph.graph.topics.refreshing import unsaved_matches, whole_collection
from semgraph.graph.topics.tree import TopicTree, read_tree
from semgraph.results import Match, Term

_OPENING = 60  # characters that stand for a document in which no word matched


def resolve_topic(corpus: Corpus, name: str) -> ResolvedTerm:
    """The topic of this name in each of the corpus's collections that has one."""
    if not name:
        raise UsageError("The term topic: has no name. Write it as topic:bags. `semgraph topic list` shows the names.")
    connection, readers, errors = corpus.connection, {}, []
    for collection in corpus.scope.collections:
        tree = connection.reading(partial(read_tree, collection=collection))
        try:
            topic = tree.find(name)
        except SemgraphError as error:
            errors.append(error)
        else:
            readers[collection] = TopicReader(connection, tree, topic.name, unsaved_matches(connection, collection))
    if not readers:
        raise errors[0]
    scores = {
        DocumentKey(collection, id): evidence.score
        for collection, reader in readers.items()
        for id, evidence in reader.found.items()
    }
    denied = {
        DocumentKey(collection, row["id"]): row["share"]
        for collection, reader in readers.items()
        for row in connection.read("topics/denials", collection=collection, name=reader.name)
    }
    term = Term(f"topic:{name}", None, kind="topic", documents=corpus.count(scores))

    def locate(document: TaggedText) -> list[Match]:
        """Where no word matched, the opening stands for the document. That is close to nothing."""
        reader = readers[document.key.collection]
        return reader.locate(document) or ([] if corpus.within else [reader.opening(document)])

    return ResolvedTerm(term, scores, locate, denied=denied)


@dataclass(frozen=True, eq=False)
class TopicReader:
    """One topic's documents, and why each matches. Terms are resolved only when a document needs them."""

    connection: Connection
    tree: TopicTree
    name: str
    unsaved: dict[str, Found]

    @cached_property
    def found(self) -> Found:
        return self._matches_of([self.name])[self.name]

    def locate(self, document: TaggedText) -> list[Match]:
        id = document.key.id
        reached = {self.name}
        for name in self._holders[id]:
            if name in reached:
                reached.update(self.tree.included(name))
        names = [name for name in reversed(self._holders[id]) if name in reached]
        matches: dict[tuple[int, int], Match] = {}
        for name, match in self._own_matches(document, names):
            why = match.why if name == self.name else f'{match.why}, in the topic "{name}"'
            matches.setdefault((match.start, match.end), replace(match, why=why))
        return [matches[span] for span in outermost(matches)]

    def opening(self, document: TaggedText) -> Match:
        opening = document.text if len(document.text) <= _OPENING else document.text[:_OPENING].rsplit(" ", 1)[0]
        why = self.found[document.key.id].why or f'it matches the topic "{self.name}"'
        return document.match(0, len(opening), why)

    def _own_matches(self, document: TaggedText, names: list[str]) -> Iterator[tuple[str, Match]]:
        for found in self._finder.find(document.text) if self._finder else ():
            if found.topic in names:
                yield found.topic, document.match(found.start, found.end, found.why)
        for name in names:
            for term in self._evidence.terms_of(name):
                if document.key in term.scores:
                    yield from ((name, match) for match in term.locate(document))

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        """For each document, the topics that it matches among this one and those below, the higher first."""
        holders = defaultdict(list)
        for name, found in self._matches_of(self.tree.with_included(self.name)).items():
            for id in found:
                holders[id].append(name)
        return holders

    @cached_property
    def _finder(self) -> PhraseFinder:
        return PhraseFinder(
            map(self.tree.topics.__getitem__, self.tree.with_included(self.name)), self.connection.wordnet
        )

    @cached_property
    def _evidence(self) -> TopicEvidence:
        return TopicEvidence(whole_collection(self.connection, self.tree.collection), self.tree)

    def _matches_of(self, names: list[str]) -> dict[str, Found]:
        def read(run: Run) -> dict[str, Found]:
            rows = run("topics/scores", collection=self.tree.collection, names=names)
            if any(id is None or score is None for row in rows for id, score, _ in row["matches"]):
                raise InconsistentRead
            return {row["name"]: {id: Evidence(score, why=why) for id, score, why in row["matches"]} for row in rows}

        found = self.connection.reading(read) | self.unsaved
        return {name: found.get(name, {}) for name in names}
