"""PDF, Word, HTML and wikitext as the plain text that a person would read."""

from typing import NamedTuple


class Prose(NamedTuple):
    """The content of a file that is one document."""

    text: str
    title: str | None = None
    left_out: tuple[str, ...] = ()  # each part that could not be read, with cause and cure
