"""What `similar`, `classify`, `concepts`, `cluster` and `spaces` return. A score of likeness is a cosine."""

from collections.abc import Iterable
from dataclasses import dataclass

from semgraph.results import Problems, Results


@dataclass(frozen=True)
class Neighbour:
    collection: str
    id: str
    score: float
    title: str | None
    label: str | None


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
    neighbours: list[Neighbour]


class Predictions(Results[Prediction]):
    """`unknown` has the ids of the texts with no known word, and `left_out` the input that could not be read."""

    def __init__(self, predictions: Iterable[Prediction] = ()) -> None:
        super().__init__(predictions)
        self.unknown: list[str] = []
        self.left_out = Problems()


@dataclass(frozen=True)
class ConceptCount:
    """`documents` of the group's `total` mention the synset or, if it is `rolled_up`, a kind of it."""

    synset: str
    group: str | None  # None if there are no groups, and for the documents that lack the field
    documents: int
    total: int
    share: float
    mentions: int
    words: list[str]  # the commonest that were counted
    rolled_up: bool
    definition: str


@dataclass(frozen=True)
class Cluster:
    cluster: int  # from 1, largest first
    size: int
    concepts: list[str]
    documents: list[Neighbour]  # nearest to the centre first


@dataclass(frozen=True)
class SpaceStatus:
    name: str
    dimensions: int
    file: str  # that it was loaded from
    ready: bool
