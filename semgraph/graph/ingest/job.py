"""An ingest from start to finish: its checks, its settings and its steps."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from semgraph._util import progress
from semgraph.choices import CHAIN_METHODS, METHODS, FieldType, one_of
from semgraph.errors import UsageError
from semgraph.graph.annotation_versions import advise_once
from semgraph.graph.annotators import annotator_for, query_engine, settle
from semgraph.graph.collections import find_scope, read_collections
from semgraph.graph.connection import Connection
from semgraph.graph.ingest.field_values import FieldValues, types_of_feed
from semgraph.graph.ingest.origins import Origins
from semgraph.graph.ingest.stages import Ingest
from semgraph.graph.ingest.unnamed_columns import UnnamedColumns
from semgraph.graph.ingest.writer import Writer
from semgraph.graph.retrieval.late_vectors import encode_if_few
from semgraph.graph.search.index_blocks import forget_deleted, update_index
from semgraph.graph.topics.refreshing import keeping_topics_true
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.inputs import Input
from semgraph.pipeline.annotator import Annotator
from semgraph.pipeline.workers import Workers
from semgraph.records import Record
from semgraph.results import IngestReport
from semgraph.vectors.resources import Resources


@dataclass(frozen=True)
class IngestOptions:
    settings: Mapping[str, Any]  # an Annotator's arguments; None is the collection's own
    engine: str
    keep_graph: bool
    replace: bool
    sync: bool
    reannotate: bool
    source: str | None
    yes: bool
    machine: str
    field_types: Mapping[str, FieldType]
    cancel: threading.Event | None = None

    def __post_init__(self) -> None:
        for name, choices, what in [("method", METHODS, "method"), ("chains", CHAIN_METHODS, "chain method")]:
            if self.settings[name] is not None:
                one_of(choices, self.settings[name], what)
        source = self.source
        if source is not None and not (isinstance(source, str) and source.strip() and source.isprintable()):
            raise UsageError("A source's name must be printable text, such as crm. Choose another.")


def ingest(
    connect: Callable[[], Connection],
    store_exists: bool,
    workers: Workers,
    name: str,
    inputs: Input | Iterable[Input],
    fields: Fields,
    options: IngestOptions,
) -> IngestReport:
    """`connect` sets the store up if need be, and is not called unless there is something to do."""
    report, origins = IngestReport(collection=name), Origins(options.machine, options.source)
    records = origins.named(report.records(workers.read(origins.noting(inputs), fields)))
    records = _until(options.cancel, records, report)
    first = next(records, None)
    if first is None and (report.skipped or report.cancelled or not store_exists):
        return report  # a mistyped path should not cost a set-up

    connection = connect()
    stored = connection.reading(read_collections).get(name)
    if first is None and stored is None and (options.reannotate or options.field_types):
        find_scope(connection, name)  # raises, since there is nothing to redo
    engine = query_engine(connection) if options.engine == "neo4j" else None
    annotator = annotator_for(connection, stored, options.settings, engine)
    collection = settle(name, stored, annotator, options.settings, options.reannotate)
    types = {**(types_of_feed(connection, name, options.source) if options.source else {}), **options.field_types}
    unnamed = UnnamedColumns(connection, name, options.field_types)
    writer = Writer(
        collection, annotator, tuple(connection.properties["broad_concepts"]), options.keep_graph, types, unnamed.groups
    )

    forget_deleted(connection, name)
    job = Ingest(connection, workers, writer, report, origins, options.replace, fields.options(), options.cancel)
    with keeping_topics_true(connection, name):
        if stored and options.reannotate:
            job.start_reannotating()
        has_input = options.source is not None or not isinstance(inputs, list | tuple) or bool(inputs)
        with FieldValues(connection, report, options.field_types, has_input, unnamed, job.given_ids) as values:
            job.store(values.noting(chain([first] if first else [], records)))
            if not report.cancelled:  # what was not read is not absent
                job.settle_absent(options.sync, options.yes)
        if left := connection.reading(read_collections).get(name):
            if left.is_reannotating and not report.cancelled:
                job.finish_reannotating()
            update_index(connection, name)
            encode_if_few(connection, left)
            advise_once(connection, left)
    return report


def rehearse(settings: Mapping[str, Any], resources: Resources) -> None:
    """Annotate a sentence, which in an empty cache compiles the kernels and derives the method's arrays."""
    progress.step("Preparing to annotate...")
    chosen = {name: settings[name] for name in ("method", "chains") if settings[name] is not None}
    Annotator(**chosen, resources=resources).analyse("Maria's dog did not bark. The dog swam to the bank of the Nile.")


def _until(cancel: threading.Event | None, records: Iterator[Record], report: IngestReport) -> Iterator[Record]:
    for record in records:
        if cancel and cancel.is_set():
            report.cancelled = True
            return
        yield record
