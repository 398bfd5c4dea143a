"""Which stored document a record is, and what ingesting it should do."""

from dataclasses import dataclass
from typing import Any

from semgraph.browser.captions import caption
from semgraph.graph.connection import Run
from semgraph.graph.ingest.holders import Holder, Holding
from semgraph.graph.ingest.origins import Origins
from semgraph.graph.ingest.ownership import claim
from semgraph.graph.stored import Stored, read_stored
from semgraph.records import Record, Skipped
from semgraph.results.reports import CLASH


@dataclass(frozen=True)
class Change:
    """A record's effect on the store."""

    record: Record
    stored: Stored | None
    holding: Holding | None = None  # who holds the document from now on, if that changes
    read_with: list[str] | None = None  # the options that it was read with, if its source owns the document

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
        properties |= {"fields": list(fields), "text": self.record.text, "drawn_as": caption(self.id)}
        if self.holding:
            properties |= self.holding.properties()
        if self.read_with is not None:
            properties |= {"source": self.record.source, "whole_file": self.record.whole_file}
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


def decide(
    record: Record, stored: Stored | None, origins: Origins, replace: bool, read_with: list[str]
) -> Change | Skipped:
    holder = origins.holder(record.source)
    before = Holding.stored_as(stored.holders, stored.former_holders) if stored else None
    alike = stored is not None and _same_content(stored, record)
    if after := claim(before, holder, alike=alike, replace=replace, is_gone=origins.is_gone):
        owns = after.holders[0] == holder or after.holders[0].is_same(holder)
        return Change(record, stored, None if after == before else after, read_with if owns else None)
    clash = _describe_clash(before.holders[0], holder) if before and before.holders else "."
    cures = f"If this is a newer version, add --replace (in Python, replace=True). {clash_cure(record)}"
    return origins.skipped(record, f"{CLASH}{clash} {cures}")


def _describe_clash(owner: Holder, holder: Holder) -> str:
    naming = "Only under a name do later runs update documents: give --source NAME (in Python, source=)."
    if owner.is_unnamed:
        return f", from an earlier input with no name ({owner}). {naming}"
    if not owner.is_on(holder.machine):
        return f", from {owner} on the machine {owner.machine}. Machines share an input by naming it with --source."
    return f", from {owner}."


def clash_cure(record: Record) -> str:
    if record.whole_file:
        return "To keep both, rename one, ingest both through the folder above them, or use another --collection."
    return "To keep both, give them different ids, or use another --collection."


def _same_content(stored: Stored, record: Record) -> bool:
    # Compared as text too, since 1, 1.0 and True are equal in Python.
    return stored.text == record.text and repr(sorted(stored.fields.items())) == repr(sorted(fields_of(record).items()))
