"""The passages that hold a match of every required term."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from semgraph.graph.connection import Run
from semgraph.graph.retrieval.rankings import Place, Ranking
from semgraph.graph.search.matching import Corpus, matching_documents
from semgraph.graph.search.tagged_texts import TaggedText, read_tagged
from semgraph.graph.search.terms import resolve_with_spelling
from semgraph.graph.search.word_index import DocumentKey
from semgraph.results import Match


class RequiredTerms:
    """`scope` has the documents that match them all. Only those that a ranking brings up are read, and once."""

    def __init__(self, run: Run, corpus: Corpus, terms: Sequence[str]) -> None:
        self._run, self._wordnet = run, corpus.connection.wordnet
        self.terms = [resolve_with_spelling(corpus, given) for given in terms]
        rows = run("documents/elements", keys=[list(key) for key in matching_documents(corpus, self.terms)])
        self._unread = {row["element"]: DocumentKey(row["collection"], row["id"]) for row in rows}
        self.scope = replace(corpus.scope, only=list(self._unread))
        self.passages: list[str] = []  # the element ids of those found so far
        self._holders: set[Place] = set()  # these passages, and their documents
        self._matches: dict[tuple[DocumentKey, int], list[Match]] = {}

    def keep(self, ranking: Ranking) -> Ranking:
        """The ranking's passages that hold every term, and its documents that have such a passage."""
        self._read(place.document for place in ranking)
        return {place: score for place, score in ranking.items() if place in self._holders}

    def matches(self, key: DocumentKey, start: int) -> list[Match]:
        """Each term's first match in the passage that starts there."""
        return self._matches.get((key, start), [])

    def _read(self, documents: Iterable[str]) -> None:
        keys = {element: self._unread.pop(element) for element in documents if element in self._unread}
        located = {text.key: self._locate(text) for text in read_tagged(self._run, keys.values(), self._wordnet)}
        for row in self._run("retrieval/spans", documents=list(keys)):
            key = keys[row["document"]]
            inside = [_first_in(matches, row["start"], row["end"]) for matches in located.get(key, [[]])]
            if all(inside):
                self.passages.append(row["passage"])
                self._holders |= {Place(row["document"], row["passage"]), Place(row["document"], None)}
                self._matches[key, row["start"]] = list(filter(None, inside))

    def _locate(self, text: TaggedText) -> list[list[Match]]:
        return [sorted(term.locate(text), key=lambda match: match.start) for term in self.terms]


def _first_in(matches: list[Match], start: int, end: int) -> Match | None:
    at = bisect_left(matches, start, key=lambda match: match.start)
    return matches[at] if at < len(matches) and matches[at].start < end else None
