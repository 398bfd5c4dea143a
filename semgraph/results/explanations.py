"""What `explain` and `browse` return."""

from collections.abc import Iterable
from dataclasses import dataclass

from semgraph.results.lists import Results


@dataclass(frozen=True)
class Candidate:
    """A sense that a word or phrase could have had. With no synset, it is "no sense"."""

    text: str
    synset: str | None
    definition: str | None
    cost: float  # its own, and that of its edges to the chosen senses beside it
    margin: float  # how much more the cheapest path through it costs than the chosen one
    chosen: bool


@dataclass(frozen=True)
class Choice:
    """A step of the cheapest path. Its candidates start with the winner, and go on by margin."""

    collection: str
    id: str
    sentence: int
    start: int
    end: int
    text: str
    synset: str | None
    candidates: list[Candidate]


class Explanation(Results[Choice]):
    """`sentences` counts the document's. `left_out` counts the words that were cut. `url` shows the path."""

    def __init__(self, choices: Iterable[Choice], method: str, sentences: int, left_out: int, url: str) -> None:
        super().__init__(choices)
        self.method, self.sentences, self.left_out, self.url = method, sentences, left_out, url
        self.total = len(self) + left_out


@dataclass(frozen=True)
class BrowserLink:
    url: str
    query: str  # the saved query's name
    cypher: str
    username: str
    limit: str | None  # where the view is cut, and of what
