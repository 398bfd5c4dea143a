"""Streams of documents as JSON Lines, CSV, GraphML or sense tokens."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TextIO

from semgraph._util.files import new_file
from semgraph.choices import EXPORT_FORMATS, one_of
from semgraph.errors import UsageError
from semgraph.records import Document, field_values
from semgraph.vectors.sense_space import sense_token
from semgraph.views.elements import document_elements
from semgraph.views.frames import cell_text
from semgraph.views.graphml import write_graphml
from semgraph.views.json_lines import json_line
from semgraph.views.spreadsheets import write_csv
from semgraph.wordnet import WordNet

PortableCells = Callable[[Document], Mapping[str, object]]  # its fields that could be misread, written plainly

_FORMAT_OF = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".graphml": "graphml", ".txt": "tokens"}
_COLUMNS = ["collection", "id", "label", "start", "end", "text", "synset", "key", "confidence", "chain", "negated"]
_NAME_COLUMNS = ["collection", "id", "label", "start", "end", "name", "synset"]


def export(
    documents: Iterable[Document],
    wordnet: WordNet,
    file: str | os.PathLike[str] | TextIO,
    format: str | None,
    overwrite: bool,
    read_fields: Callable[[], Sequence[str]] = tuple,
    portable_cells: PortableCells = lambda _: {},
) -> int:
    """Write to a path or an open text file, and return how many documents there were. Only CSV calls `read_fields`."""
    written = 0

    def counted() -> Iterator[Document]:
        nonlocal written
        for document in documents:
            written += 1
            yield document

    if not isinstance(file, str | os.PathLike):
        _writer(format or "jsonl", wordnet, read_fields, portable_cells)(counted(), file)
        return written
    if not (format := format or _FORMAT_OF.get(Path(file).suffix.lower())):
        raise UsageError(f"The name {file} tells no format. End it in {', '.join(_FORMAT_OF)}, or give --format.")
    encoding = "utf-8-sig" if format in ("csv", "names") else "utf-8"  # without the mark, Excel takes another encoding
    with new_file(file, overwrite) as draft, draft.open("w", encoding=encoding, newline="") as out:
        _writer(format, wordnet, read_fields, portable_cells)(counted(), out)
    return written


def _writer(
    format: str, wordnet: WordNet, read_fields: Callable[[], Sequence[str]], portable_cells: PortableCells
) -> Callable[[Iterable[Document], TextIO], None]:
    writers: dict[str, Callable[[Iterable[Document], TextIO], None]] = {
        "jsonl": partial(_jsonl, portable_cells),
        "csv": partial(_csv, read_fields),
        "names": partial(_names_csv, read_fields),
        "graphml": partial(_graphml, wordnet),
        "tokens": partial(_tokens, wordnet),
    }
    return writers[one_of(EXPORT_FORMATS, format, "format")]


def _jsonl(portable_cells: PortableCells, documents: Iterable[Document], out: TextIO) -> None:
    for document in documents:
        values = portable_cells(document)
        out.write(json_line(field_values(document) | {"values": values} if values else document) + "\n")


def _csv(read_fields: Callable[[], Sequence[str]], documents: Iterable[Document], out: TextIO) -> None:
    fields = read_fields()
    rows = (row for document in documents for row in _mention_rows(document, fields))
    write_csv(out, _COLUMNS + [f"meta_{field}" for field in fields], rows)


def _mention_rows(document: Document, fields: Sequence[str]) -> Iterator[list[object]]:
    """A document with no mention still gets a row."""
    about: list[object] = [document.collection, document.id, document.label]
    meta = [cell_text(document.meta.get(field)) for field in fields]
    chain_at = {member.start: number for number, chain in enumerate(document.chains, 1) for member in chain.members}
    for m in document.mentions:
        yield [
            *about,
            m.start,
            m.end,
            m.text,
            m.synset,
            m.key,
            m.confidence,
            chain_at.get(m.start),
            int(m.negated),
            *meta,
        ]
    if not document.mentions:
        yield [*about, *[None] * (len(_COLUMNS) - len(about)), *meta]


def _names_csv(read_fields: Callable[[], Sequence[str]], documents: Iterable[Document], out: TextIO) -> None:
    fields = read_fields()

    def rows() -> Iterator[list[object]]:
        for document in documents:
            meta = [cell_text(document.meta.get(field)) for field in fields]
            for name in document.names:
                yield [
                    document.collection,
                    document.id,
                    document.label,
                    name.start,
                    name.end,
                    name.text,
                    name.synset,
                    *meta,
                ]

    write_csv(out, _NAME_COLUMNS + [f"meta_{field}" for field in fields], rows())


def _graphml(wordnet: WordNet, documents: Iterable[Document], out: TextIO) -> None:
    write_graphml(document_elements(documents, wordnet), out)


def _tokens(wordnet: WordNet, documents: Iterable[Document], out: TextIO) -> None:
    out.writelines(
        " ".join(_token(mention.key, wordnet) for mention in document.mentions) + "\n" for document in documents
    )


@cache
def _token(key: str, wordnet: WordNet) -> str:
    sense = wordnet.sense_of_key(key)
    assert sense is not None
    return sense_token(wordnet, sense)
