"""An ingest from start to finish: its checks, its settings and its steps."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from semgraph._util.files import user_path
from semgraph.choices import CHAIN_METHODS, METHODS, one_of
from semgraph.graph.annotators import annotator_for, query_engine, settle
from semgraph.graph.collections import find_scope, read_collections
from semgraph.graph.connection import Connection
from semgraph.graph.ingest.stages import Ingest
from semgraph.graph.ingest.writer import Writer
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.inputs import Input, as_inputs
from semgraph.pipeline.workers import Workers
from semgraph.results import IngestReport


@dataclass(frozen=True)
class IngestOptions:
    settings: Mapping[str, Any]  # an Annotator's arguments; None is the collection's own
    engine: str
    keep_graph: bool
    replace: bool
    sync: bool
    reannotate: bool

    def __post_init__(self) -> None:
        for name, choices, what in [("method", METHODS, "method"), ("chains", CHAIN_METHODS, "chain method")]:
            if self.settings[name] is not None:
                one_of(choices, self.settings[name], what)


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
    report, paths = IngestReport(collection=name), list[Path]()
    records = report.records(workers.read(_noting_paths(inputs, paths), fields))
    first = next(records, None)
    if first is None and (report.skipped or not store_exists):
        return report  # a mistyped path should not cost a set-up

    connection = connect()
    stored = connection.reading(read_collections).get(name)
    if first is None and options.reannotate:
        find_scope(connection, name)  # raises if there is nothing to redo
    engine = query_engine(connection) if options.engine == "neo4j" else None
    annotator = annotator_for(connection, stored, options.settings, engine)
    collection = settle(name, stored, annotator, options.reannotate)
    writer = Writer(collection, annotator, tuple(connection.properties["broad_concepts"]), options.keep_graph)

    job = Ingest(connection, workers, writer, report, options.replace, fields.options())
    if stored and options.reannotate:
        job.start_reannotating()
    job.store(chain([first] if first else [], records))
    job.settle_absent(paths, options.sync)
    return report


def _noting_paths(inputs: Input | Iterable[Input], paths: list[Path]) -> Iterator[Input]:
    for item in as_inputs(inputs):
        if isinstance(item, str | os.PathLike) and item not in ("", "-"):
            paths.append(user_path(item))
        yield item
