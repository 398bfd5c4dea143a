"""What `concepts` returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ConceptCount:
    """How many documents of a group mention a concept.

    Attributes:
        synset: The concept's name.
        group: The value of the field that groups. None with no groups, and for the documents that lack the field.
            With several fields, their values with " / " between them.
        documents: How many of the group's documents mention it.
        total: How many documents the group has.
        share: `documents / total`.
        mentions: How many times they mention it.
        words: The commonest lemmas that were counted.
        rolled_up: Its hyponyms were counted with it.
        definition: Its gloss.
        groups: The value of each field that groups, or None where the documents lack it.
    """

    synset: str
    group: str | None
    documents: int
    total: int
    share: float
    mentions: int
    words: list[str]
    rolled_up: bool
    definition: str
    groups: list[str | None]
