"""What `store.topics` returns."""

from dataclasses import dataclass, field

from semgraph.results.hits import Term


@dataclass(frozen=True)
class TopicSummary:
    """A topic's definition, its place among the others, and its count.

    Attributes:
        name: Its name.
        documents: How many documents match it, with those of the topics below it.
        terms: Its terms, of which one is enough.
        without: The terms that keep a document out.
        phrases: The names that a taxonomy gave it, which are matched as they are, in the singular or plural.
        parents: The topics just above it.
        children: The topics just below it.
        definition: What it is meant to cover, for people to read.
        marks: How many documents have been marked for it.
        depth: How far down it stands in the list that it came in, from 0.
    """

    name: str
    documents: int
    terms: list[str]
    without: list[str]
    phrases: list[str]
    parents: list[str]
    children: list[str]
    definition: str
    marks: int
    depth: int


@dataclass(frozen=True)
class TopicDetails(TopicSummary):
    """A `TopicSummary`, and what each part of the definition does.

    Attributes:
        total: How many documents the collection has.
        readings: How each of `terms` was read, and what it finds alone.
        exclusions: The same for each of `without`.
        below: The topics just below it, those with the most documents first.
    """

    total: int = 0
    readings: list[Term] = field(default_factory=list)
    exclusions: list[Term] = field(default_factory=list)
    below: list[TopicSummary] = field(default_factory=list)


@dataclass(frozen=True)
class Suggestion:
    """A word of the collection that might belong in a topic.

    Attributes:
        term: The term to add.
        documents: How many documents it finds.
        new: How many of those the topic does not have yet.
        example: The word in one of the new documents, with the text around it.
        id: That document's id.
    """

    term: str
    documents: int
    new: int
    example: str
    id: str


@dataclass(frozen=True)
class TopicImport:
    """What importing a file of topics did.

    Attributes:
        added: How many topics are new.
        updated: How many were there already, and changed.
        unchanged: How many were there already, just as the file has them.
        matched: How many of the file's topics match at least one document.
    """

    added: int
    updated: int
    unchanged: int
    matched: int
