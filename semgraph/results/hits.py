"""What `search` and `senses` return."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semgraph.results.lists import Results


@dataclass(frozen=True)
class WordSense:
    """One of a word's senses.

    Attributes:
        synset: The name of its synset.
        definition: The synset's gloss.
        lemmas: The words that can mean it.
        key: Its WordNet sense key.
        mentions: How often the collection mentions the synset, by any lemma.
        uses: How many of those mentions are by this word.
    """

    synset: str
    definition: str
    lemmas: tuple[str, ...]
    key: str
    mentions: int = 0
    uses: int = 0


@dataclass(frozen=True)
class UntaggedWord:
    """A word that WordNet lacks.

    Attributes:
        word: The word, in lower case.
        count: How often it occurs.
        documents: In how many documents.
    """

    word: str
    count: int
    documents: int


@dataclass(frozen=True)
class Term:
    """How a search read one of its terms.

    Attributes:
        given: The term as typed.
        synset: The name of the synset that it meant, or None if it was matched as text.
        senses: For a word, all that it could mean.
    """

    given: str
    synset: str | None
    senses: list[WordSense] = field(default_factory=list)


@dataclass(frozen=True)
class Match:
    """The words that made a document a hit.

    Attributes:
        start: Where they start in the document's text.
        end: Where they end.
        text: The words as written.
        synset: The name of their synset, or None for a match as text.
        path: The hypernyms from that synset up to the concept, both included. Empty for a match as text.
        confidence: How sure the method is of the sense, from 0 to 1.
        before: The text just before them.
        after: The text just after them.
    """

    start: int
    end: int
    text: str
    synset: str | None
    path: list[str]
    confidence: float
    before: str
    after: str


@dataclass(frozen=True)
class Hit:
    """A document that a search found.

    Attributes:
        collection: Its collection.
        id: Its id.
        score: What it was ranked by. Higher is better.
        title: Its title, if it has one.
        label: Its class, if it has one.
        matches: The words that matched, in order.
    """

    collection: str
    id: str
    score: float
    title: str | None
    label: str | None
    matches: list[Match]


class Hits(Results[Hit]):
    """A list of `Hit`, best first.

    Attributes:
        total: How many documents matched, whatever the limit.
        terms: How the search read each term.
    """

    total: int
    terms: list[Term]

    def __init__(self, hits: Iterable[Hit], total: int, terms: list[Term]) -> None:
        super().__init__(hits)
        self.total, self.terms = total, terms
