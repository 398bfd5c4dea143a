"""What `retrieve` and `summary` return."""

from collections.abc import Iterable
from dataclasses import dataclass

from semgraph.results.hits import Term
from semgraph.results.lists import Results


@dataclass(frozen=True)
class Passage:
    """A few sentences of a document that may answer a question.

    Attributes:
        collection: The document's collection.
        id: The document's id.
        start: Where the passage starts in the document's text.
        end: Where it ends.
        text: The passage.
        score: From 0 to 1, how it stands among this question's passages. It is not comparable between questions.
        why: The question's words and senses that it has, and how near its vector is.
        title: The document's title, if it has one.
        label: The document's label, if it has one.
    """

    collection: str
    id: str
    start: int
    end: int
    text: str
    score: float
    why: str
    title: str | None
    label: str | None


class RetrievedPassages(Results[Passage]):
    """A question's passages, best first.

    Attributes:
        terms: How each required term was read.
    """

    def __init__(self, passages: Iterable[Passage] = (), terms: Iterable[Term] = ()) -> None:
        super().__init__(passages)
        self.terms = list(terms)


@dataclass(frozen=True)
class SummarySentence:
    """A sentence of a document's summary.

    Attributes:
        start: Where it starts in the document's text.
        end: Where it ends.
        text: The sentence.
        chains: The representatives of the chains that it was chosen for, strongest first.
    """

    start: int
    end: int
    text: str
    chains: list[str]
