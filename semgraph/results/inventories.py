"""What `collections`, `documents`, `fields`, `sources` and `preview` return."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from semgraph.records import Skipped
from semgraph.results.lists import Results

FieldKind = Literal["text", "number", "date", "time"]


@dataclass(frozen=True)
class CollectionSummary:
    """A collection that has documents.

    Attributes:
        name: Its name.
        documents: How many it has.
        corrections: The words and phrases that are pinned to a synset, or to None for no sense.
        unfinished: Some documents wait to be annotated again, which any `ingest` does.
    """

    name: str
    documents: int
    corrections: dict[str, str | None]
    unfinished: bool


@dataclass(frozen=True)
class ListedDocument:
    """A document as a list shows it.

    Attributes:
        id: Its id.
        title: Its title, if it has one.
        label: Its class, if it has one.
        opening: Its first few lines, as one.
        meta: The input's other fields.
    """

    id: str
    title: str | None
    label: str | None
    opening: str
    meta: dict[str, Any]


class ListedDocuments(Results[ListedDocument]):
    """A list of `ListedDocument`, by id.

    Attributes:
        total: How many documents pass the filters, whatever the limit.
    """

    total: int

    def __init__(self, documents: Iterable[ListedDocument], total: int) -> None:
        super().__init__(documents)
        self.total = total


@dataclass(frozen=True)
class FieldSummary:
    """A field by which documents can be filtered and grouped.

    Attributes:
        name: What `where` and `by` call it.
        kind: How most of its cells are read. Codes, such as postcodes, are text.
        documents: How many documents have it.
        distinct: How many different cells they have.
        values: The commonest values, each with its number of documents.
        least: The lowest number or the earliest day, in ISO 8601. None for text.
        greatest: The highest or the latest.
        ambiguous: In some source its dates or numbers can be read in two ways, so it cannot be compared.
    """

    name: str
    kind: FieldKind
    documents: int
    distinct: int
    values: dict[str, int]
    least: str | None
    greatest: str | None
    ambiguous: bool


@dataclass(frozen=True)
class SourceSummary:
    """An input that documents came from.

    Attributes:
        source: What its documents have as `source`: for a file, the resolved path.
        name: The name that `ingest` was given for it, if any.
        documents: How many documents it owns.
    """

    source: str
    name: str | None
    documents: int


@dataclass(frozen=True)
class FilePreview:
    """How a file would be read, judged by its start.

    Attributes:
        is_table: It has a document in each row. Otherwise it is one document, or cannot be read.
        columns: A table's columns.
        rows: Its first rows, as text by column. A file of one document has one, with the `text`.
        text_field: The column with the text, as `ingest` takes it.
        id_field: The column with the id, or "-" if none suits.
        date_fields: The columns that hold dates.
        ambiguous_dates: The columns in which the day or the month may come first.
        documents: How many documents the part that was read has.
        complete: That part is the whole file.
        taken_ids: How many of those documents have an id that the collection has for another text.
        problems: What would be skipped in that part.
    """

    is_table: bool
    columns: list[str] = field(default_factory=list)
    rows: list[dict[str, str]] = field(default_factory=list)
    text_field: str | None = None
    id_field: str | None = None
    date_fields: list[str] = field(default_factory=list)
    ambiguous_dates: list[str] = field(default_factory=list)
    documents: int = 0
    complete: bool = True
    taken_ids: int = 0
    problems: list[Skipped] = field(default_factory=list)
