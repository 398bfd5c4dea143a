"""What `search` and `senses` return."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semgraph.results.lists import Results


@dataclass(frozen=True)
class WordSense:
    synset: str
    definition: str
    lemmas: tuple[str, ...]
    key: str
    mentions: int = 0  # of the synset, by any of its words
    uses: int = 0  # those of them that are by this word


@dataclass(frozen=True)
class UntaggedWord:
    word: str
    count: int
    documents: int


@dataclass(frozen=True)
class Term:
    """How a search read one of its concepts. With no synset, it was matched as text."""

    given: str
    synset: str | None
    senses: list[WordSense] = field(default_factory=list)  # for a word, all that it could mean


@dataclass(frozen=True)
class Match:
    """`path` runs from the mention's synset up to the concept. A match as text has no synset and no path."""

    start: int
    end: int
    text: str
    synset: str | None
    path: list[str]
    confidence: float
    before: str  # the words around it
    after: str


@dataclass(frozen=True)
class Hit:
    collection: str
    id: str
    score: float
    title: str | None
    label: str | None
    matches: list[Match]


class Hits(Results[Hit]):
    """The best of `total` documents, and how the search read its `terms`."""

    def __init__(self, hits: Iterable[Hit], total: int, terms: list[Term]) -> None:
        super().__init__(hits)
        self.total, self.terms = total, terms
