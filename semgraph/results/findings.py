"""What `similar`, `classify` and `cluster` return. A score of likeness is a cosine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from semgraph.records import Record
from semgraph.results.lists import Results
from semgraph.results.reports import Problems

_OPENING = 100  # characters


def opening(text: str) -> str:
    """A text's first words on one line, by which to know a document that has no title."""
    start = " ".join(text[: 2 * _OPENING].split())
    return start if len(start) <= _OPENING else f"{start[:_OPENING].rsplit(' ', 1)[0]}…"


@dataclass(frozen=True)
class Neighbour:
    collection: str
    id: str
    score: float
    title: str | None
    label: str | None
    opening: str


@dataclass(frozen=True)
class SimilarDocument(Neighbour):
    shared: list[str]  # the synsets that it has in common with the query, most telling first


@dataclass(frozen=True)
class SimilarChain(SimilarDocument):
    """The chain from `start` to `end` of the document `id`."""

    representative: str
    start: int
    end: int
    words: list[str]


@dataclass(frozen=True)
class SimilarSynset:
    id: str  # its name, such as dog.n.01
    score: float
    definition: str
    shared: list[str]


@dataclass(frozen=True)
class Prediction:
    id: str
    label: str
    confidence: float  # the label's share of the vote, or the model's own estimate
    given_label: str | None  # the one that the input came with
    opening: str
    neighbours: list[Neighbour]


class Predictions(Results[Prediction]):
    """`unknown` has the ids of the texts with no known word, and `left_out` the input that could not be read."""

    def __init__(self, predictions: Iterable[Prediction] = ()) -> None:
        super().__init__(predictions)
        self.left_out = Problems()
        self._unknown: dict[int, Prediction] = {}  # by place in the input

    @property
    def unknown(self) -> list[str]:
        return [blank.id for blank in self._unknown.values()]

    def add_unknown(self, place: int, record: Record) -> None:
        self._unknown[place] = Prediction(record.id, "", 0.0, record.label, opening(record.text), [])

    def with_unknown(self) -> Iterator[Prediction]:
        """One for every text that was read, in order. A text with no known word has an empty label."""
        labelled = iter(self)
        return (self._unknown.get(place) or next(labelled) for place in range(len(self) + len(self._unknown)))


@dataclass(frozen=True)
class Cluster:
    cluster: int  # from 1, largest first
    size: int
    concepts: list[str]
    documents: list[Neighbour]  # nearest to the centre first
