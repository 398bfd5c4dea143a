"""Record on each document what annotated it. In format 1 that was the same for a whole collection."""

from semgraph.graph.annotation_versions import annotated_by
from semgraph.graph.collections import read_collections
from semgraph.graph.connection import Run
from semgraph.graph.migrations.step import Step


def migrate(step: Step) -> None:
    step.each_document("Recording what annotated each document", _stamp, size=2000)


def _stamp(run: Run, name: str, ids: list[str]) -> None:
    if collection := read_collections(run).get(name):
        run("migrations/stamp_documents", collection=name, ids=ids, annotated_by=annotated_by(collection.settings))
