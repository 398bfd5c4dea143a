"""What a topic's `next`, `mark`, `undo` and `marks` return."""

from dataclasses import dataclass


@dataclass(frozen=True)
class UnmarkedDocument:
    """A document that is worth a yes or a no.

    Attributes:
        id: Its id.
        text: Its text.
        title: Its title, if it has one.
        random: It was drawn at random, so its mark goes into the estimate.
    """

    id: str
    text: str
    title: str | None
    random: bool


@dataclass(frozen=True)
class Mark:
    """The user's word on whether a document is about a topic.

    Attributes:
        id: The document's id.
        yes: It is about the topic.
        random: It was drawn at random.
    """

    id: str
    yes: bool
    random: bool


@dataclass(frozen=True)
class MarkReport:
    """What a change to a topic's marks did.

    Attributes:
        changed: How many marks were made, changed or taken back.
        yes: How many documents are now marked yes.
        no: How many are now marked no.
        random: How many of all those were drawn at random.
    """

    changed: int
    yes: int
    no: int
    random: int
