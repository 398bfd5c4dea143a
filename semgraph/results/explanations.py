"""What `explain` and `browse` return."""

from collections.abc import Iterable
from dataclasses import dataclass

from semgraph.results.lists import Results


@dataclass(frozen=True)
class Candidate:
    """A sense that a word or phrase could have had.

    Attributes:
        text: The words that it covers.
        synset: The name of its synset, or None for "no sense".
        definition: The synset's gloss.
        cost: Its own cost, and that of its edges to the chosen senses beside it.
        margin: How much more the cheapest path through it costs than the Viterbi path.
        chosen: It is on the Viterbi path.
    """

    text: str
    synset: str | None
    definition: str | None
    cost: float
    margin: float
    chosen: bool


@dataclass(frozen=True)
class Choice:
    """A step of the Viterbi path, the cheapest way through a document's candidate senses.

    Attributes:
        collection: The document's collection.
        id: The document's id.
        sentence: The sentence that it is in, counted from 1.
        start: Where its words start.
        end: Where they end.
        text: The words as written.
        synset: The name of the synset that won, or None for "no sense".
        candidates: The winner, then its rivals by rising margin.
    """

    collection: str
    id: str
    sentence: int
    start: int
    end: int
    text: str
    synset: str | None
    candidates: list[Candidate]


class Explanation(Results[Choice]):
    """A list of `Choice`: why each word got its sense.

    Attributes:
        method: The method that chose the senses.
        sentences: How many sentences the document has.
        left_out: How many words were cut from the end.
        total: How many words there were before the cut.
        url: A link that draws the path in Neo4j Browser.
    """

    method: str
    sentences: int
    left_out: int
    total: int
    url: str

    def __init__(self, choices: Iterable[Choice], method: str, sentences: int, left_out: int, url: str) -> None:
        super().__init__(choices)
        self.method, self.sentences, self.left_out, self.url = method, sentences, left_out, url
        self.total = len(self) + left_out


@dataclass(frozen=True)
class BrowserLink:
    """A link that opens Neo4j Browser with a query filled in.

    Attributes:
        url: The link. It holds no password.
        query: The saved query's name.
        cypher: Its text, with the parameters' values.
        username: Whom to sign in as.
        limit: Where the view is cut, and of what. None if it is whole.
    """

    url: str
    query: str
    cypher: str
    username: str
    limit: str | None
