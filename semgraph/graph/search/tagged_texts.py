"""Read stored documents as what a search looks at: a text and the uses of words in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from semgraph.graph.connection import InconsistentRead, Run
from semgraph.graph.documents import check_revisions
from semgraph.graph.search.word_index import DocumentKey, Use, lemma_of, uses_in
from semgraph.results import Match
from semgraph.wordnet import WordNet

_CONTEXT = 60  # characters on each side of a match


@dataclass(frozen=True)
class TaggedText:
    key: DocumentKey
    title: str | None
    label: str | None
    text: str
    mentions: list[Use]
    vector: list[float] | None

    @cached_property
    def uses(self) -> list[Use]:
        """The mentions, and the words that have no sense."""
        return list(uses_in(self.text, self.mentions))

    def match(self, start: int, end: int, why: str, path: Sequence[str] = (), confidence: float = 1.0) -> Match:
        """A span of the text with the words around it. `path` starts at its synset, if it has one."""
        before, after = self.text[max(0, start - _CONTEXT) : start], self.text[end : end + _CONTEXT]
        synset = path[0] if path else None
        return Match(start, end, self.text[start:end], synset, list(path), confidence, before, after, why)


def read_tagged(run: Run, keys: Iterable[DocumentKey], wordnet: WordNet, for_index: bool = False) -> list[TaggedText]:
    """Those of the documents that exist, in the order given.

    The index takes their vectors too, and accepts a text that was edited in Cypher, since it keeps no offsets.
    """

    @cache
    def meaning(sense_key: str) -> tuple[str, int]:
        return lemma_of(sense_key), wordnet.find(sense_key)

    documents = []
    for row in run("search/tagged_texts", keys=[list(key) for key in keys], with_vectors=for_index):
        edges = row["mentions"]
        if not for_index:
            check_revisions(row["text"], edges)
        elif any(None in edge.values() for edge in edges):
            raise InconsistentRead
        mentions = [
            Use(start, end, *meaning(key), confidence)
            for edge in edges
            for start, end, key, confidence in zip(
                edge["starts"], edge["ends"], edge["keys"], edge["confidences"], strict=True
            )
        ]
        key = DocumentKey(row["collection"], row["id"])
        documents.append(TaggedText(key, row["title"], row["label"], row["text"] or "", mentions, row["vector"]))
    return documents
