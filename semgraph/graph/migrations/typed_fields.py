"""Settle each source's columns, and give its documents their native values."""

from semgraph._util import progress
from semgraph.graph.columns import read_sources, settle_stale, type_documents
from semgraph.graph.ingest.field_values import doubts, index_values
from semgraph.graph.migrations.step import Step


def migrate(step: Step) -> None:
    step.each_document("Reading dates and numbers", type_documents)
    settle_stale(step.connection, None)
    index_values(step.connection)
    for source in step.connection.reading(lambda run: read_sources(run, None)):
        for message in doubts(source):
            progress.note(f"Collection {source.collection!r}: {message}")
