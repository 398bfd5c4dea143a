"""What a topic is made of, whether a user typed it or a file gave it."""

import unicodedata
from dataclasses import dataclass, field

PATH_SEPARATOR = " > "


@dataclass(frozen=True)
class Definition:
    """A document matches if it has a term or a phrase, or matches a topic below, and has nothing in `without`."""

    name: str
    terms: list[str] = field(default_factory=list)  # as `search` takes them
    without: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)  # a taxonomy's names, which are inflected but never widened
    parents: list[str] = field(default_factory=list)
    definition: str = ""  # for people to read
    marks: int = field(default=0, compare=False)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def topic_key(name: str) -> str:
    """Names with the same key are the same topic."""
    return tidy(name).casefold()
