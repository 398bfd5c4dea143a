"""Which stored document a record is, and what ingesting it should do."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semgraph.graph.connection import Run
from semgraph.graph.stored import Stored, read_stored
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE, Record, Skipped


@dataclass(frozen=True)
class Change:
    """A record's effect on the store."""

    record: Record
    stored: Stored | None
    takes_over: bool  # the document came from another source, and belongs to this one from now on
    replaces: bool = False  # and that is because the user said so
    read_with: list[str] | None = None  # the options that it was read with, unless it came from the store

    @property
    def id(self) -> str:
        return self.stored.id if self.stored else self.record.id

    @property
    def alters_content(self) -> bool:
        return not (self.stored and _same_content(self.stored, self.record))

    def properties(self) -> dict[str, Any]:
        """What to set on the node. A field that the input has lost is null; those that a user added are left out."""
        fields = fields_of(self.record)
        properties = dict.fromkeys(self.stored.fields if self.stored else ()) | fields
        properties |= {"fields": sorted(fields), "text": self.record.text}
        if self.takes_over or not self.stored:
            properties |= {"source": self.record.source, "whole_file": self.record.whole_file}
        if self.stored and self.takes_over and self.replaces:
            properties["former_source"] = self.stored.source
        if self.stored and self.alters_content:
            properties["shared_with"] = None  # what other sources hold is the old content
        if self.read_with is not None:
            properties["read_with"] = self.read_with or None
        return properties


def fields_of(record: Record) -> dict[str, Any]:
    fields = {"title": record.title, "label": record.label} | {f"meta_{name}": v for name, v in record.meta.items()}
    return {name: value for name, value in fields.items() if value is not None}


def match_stored(run: Run, collection: str, records: list[Record]) -> list[Stored | None]:
    """A file is the document that came from it, by whatever route. Failing that, ids decide."""
    files = [record.source for record in records if record.whole_file]
    stored = read_stored(run, collection, [record.id for record in records], files)
    by_id = {document.id: document for document in stored}
    by_file = {document.source: document for document in stored if document.whole_file}
    return [(by_file.get(record.source) if record.whole_file else None) or by_id.get(record.id) for record in records]


def decide(record: Record, stored: Stored | None, replace: bool) -> Change | Skipped:
    if stored is None or (stored.source == record.source != STDIN_SOURCE):
        return Change(record, stored, takes_over=False)
    if replace or (_same_content(stored, record) and is_gone(stored.source)):
        return Change(record, stored, takes_over=stored.source != record.source, replaces=replace)
    if _same_content(stored, record):
        return Change(record, stored, takes_over=False)
    return Skipped(
        f"{record.source}, id {record.id!r}",
        f"That id is stored with other content, from {stored.source}. If this is a newer version, add --replace. "
        + clash_cure(record),
    )


def forgotten_options(run: Run, collection: str, sources: set[str], given: list[str]) -> dict[str, Skipped]:
    """A refusal for each file that was stored with an option now left out, which would drop its ids or labels."""
    files, flags = list(sources - {STDIN_SOURCE, PYTHON_SOURCE}), {option.split()[0] for option in given}
    return {
        source: Skipped(
            source, f"It was stored with {' '.join(lost)}. Give that again, or add --replace to do without."
        )
        for source, options in run("ingest/reading_options", collection=collection, sources=files)
        if (lost := [option for option in options if option.split()[0] not in flags])
    }


def clash_cure(record: Record) -> str:
    if record.whole_file:
        return "To keep both, rename one, ingest both through the folder above them, or use another --collection."
    return "To keep both, give them different ids, or use another --collection."


def _same_content(stored: Stored, record: Record) -> bool:
    # Compared as text too, since 1, 1.0 and True are equal in Python.
    return stored.text == record.text and repr(sorted(stored.fields.items())) == repr(sorted(fields_of(record).items()))


def is_gone(source: str) -> bool:
    """A file that was moved, renamed or deleted."""
    return source not in (STDIN_SOURCE, PYTHON_SOURCE) and not Path(source).exists()
