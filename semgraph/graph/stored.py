"""A stored document as its input gave it, and what annotated it."""

from dataclasses import dataclass
from typing import Any

from semgraph.graph.connection import Run
from semgraph.records import Record


@dataclass(frozen=True)
class Stored:
    """What is stored of a document. `fields` are the properties that its input wrote, as they are now."""

    id: str
    source: str
    whole_file: bool
    text: str
    annotated_by: str | None  # None while it waits to be annotated again
    holders: list[str] | None  # these two are a `Holding`, as it is stored
    former_holders: list[str] | None
    has_graph: bool
    fields: dict[str, Any]

    def as_record(self) -> Record:
        meta = {name.removeprefix("meta_"): value for name, value in self.fields.items() if name.startswith("meta_")}
        title, label = self.fields.get("title"), self.fields.get("label")
        return Record(self.id, self.text, self.source, title, label, meta, self.whole_file)


def read_stored(run: Run, collection: str, ids: list[str], files: list[str]) -> list[Stored]:
    rows = run("documents/stored", collection=collection, ids=ids, files=files)
    return [Stored(**{**row, "fields": dict(row["fields"] or ())}) for row in rows]
