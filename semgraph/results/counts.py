"""What `concepts` returns."""

from dataclasses import dataclass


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
