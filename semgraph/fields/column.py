"""One field across the documents of a collection."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from semgraph._util import progress
from semgraph.fields.dates import ORDERS


class Column:
    """`cells` gives each document's values as text: none if it lacks the field, and several for a list."""

    def __init__(self, name: str, order: str | None, values: Mapping[str, Any]) -> None:
        self.name, self.order = name, order
        self.cells = {document: _texts(value) for document, value in values.items()}
        self.texts = list(dict.fromkeys(text for texts in self.cells.values() for text in texts))

    def note_unread(self, read: Mapping[str, Any], kind: str) -> None:
        """Tell the user of the documents whose value is not among those that were `read`."""
        if unread := [texts[0] for texts in self.cells.values() if texts and not any(text in read for text in texts)]:
            progress.note(f"In {len(unread):,} document(s), {self.name} is not a {kind}, such as {unread[0][:40]!r}.")


def split_order(field: str) -> tuple[str, str | None]:
    """`date:dmy` is the field `date`, with the day first."""
    name, _, order = field.rpartition(":")
    return (name, order.lower()) if name and order.lower() in ORDERS else (field, None)


def tidy(text: str) -> str:
    """One spelling for accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for item in values if item is not None and (text := tidy(_as_text(item)))]


def _as_text(value: Any) -> str:
    """A float such as 1.234 gets a fourth decimal, which no thousands separator has."""
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" * (len(text.partition(".")[2]) == 3 and "e" not in text)
    return str(value)
