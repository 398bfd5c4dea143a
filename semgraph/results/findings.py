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
    """A stored document that lies near something.

    Attributes:
        collection: Its collection.
        id: Its id.
        score: The cosine between the two vectors.
        title: Its title, if it has one.
        label: Its class, if it has one.
        opening: Its first words, on one line.
    """

    collection: str
    id: str
    score: float
    title: str | None
    label: str | None
    opening: str


@dataclass(frozen=True)
class SimilarDocument(Neighbour):
    """A document that `similar` found.

    Attributes:
        shared: The synsets that it has in common with the query, the most informative first.
    """

    shared: list[str]


@dataclass(frozen=True)
class SimilarChain(SimilarDocument):
    """A lexical chain that `similar` found, in the document `id`.

    Attributes:
        representative: The name of the synset that stands for the chain.
        start: Where its first mention starts.
        end: Where its last mention ends.
        words: Its mentions as written.
    """

    representative: str
    start: int
    end: int
    words: list[str]


@dataclass(frozen=True)
class SimilarSynset:
    """A synset that `similar` found.

    Attributes:
        id: Its name, such as `dog.n.01`.
        score: The cosine between its vector and the query's.
        definition: Its gloss.
        shared: The synsets that it has in common with the query.
    """

    id: str
    score: float
    definition: str
    shared: list[str]


@dataclass(frozen=True)
class Prediction:
    """The label that a text was given.

    Attributes:
        id: The text's id.
        label: The predicted class.
        confidence: The label's share of the vote, or the model's own estimate.
        given_label: The label that the input came with, if any.
        opening: The text's first words, on one line.
        neighbours: The nearest labelled documents, nearest first.
    """

    id: str
    label: str
    confidence: float
    given_label: str | None
    opening: str
    neighbours: list[Neighbour]


class Predictions(Results[Prediction]):
    """A list of `Prediction`, for the texts that could be labelled.

    Attributes:
        left_out: The input that could not be read.
        unknown: The ids of the texts with no known word.
    """

    left_out: Problems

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
        """Fill the gaps that texts with no known word leave.

        Returns:
            A prediction for every text that was read, in order. One with no known word has an empty label.

        Example:
            predictions = store.classify([{"text": "A heron fished."}, {"text": "???"}])
            labels = [prediction.label for prediction in predictions.with_unknown()]
        """
        labelled = iter(self)
        return (self._unknown.get(place) or next(labelled) for place in range(len(self) + len(self._unknown)))


@dataclass(frozen=True)
class Cluster:
    """A group of documents that are alike in meaning.

    Attributes:
        cluster: Its number, from 1 for the largest.
        size: How many documents it has.
        concepts: Its key concepts.
        documents: Its documents, nearest to the centre first.
    """

    cluster: int
    size: int
    concepts: list[str]
    documents: list[Neighbour]
