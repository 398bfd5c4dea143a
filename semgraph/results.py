"""What a store's methods return."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args

if TYPE_CHECKING:
    import pandas

Row = TypeVar("Row")


class Results(list[Row], Generic[Row]):
    """A list of dataclasses or dicts, which Jupyter shows as a table."""

    def to_frame(self) -> "pandas.DataFrame":
        """A pandas frame with a row for each result."""
        from semgraph.views.frames import to_frame

        return to_frame(self, *get_args(getattr(self, "__orig_bases__", [None])[0])[:1])

    def _repr_html_(self) -> str:
        from semgraph.views.frames import table_html

        return table_html(self, getattr(self, "total", None))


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


@dataclass(frozen=True)
class Status:
    """A stopped local server has no address, and its collections are not known."""

    store: str
    running: bool
    ready: bool | None = None  # WordNet is loaded whole
    uri: str | None = None
    browser: str | None = None
    pid: int | None = None
    collections: list[dict[str, Any]] = field(default_factory=list)  # name, documents, settings
