"""An ingest from start to finish: its checks, its settings and its steps."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from semgraph.graph.collections import find_scope, read_collections
from semgraph.graph.ingest import Ingest
from semgraph.graph.ingest_settings import annotator_for, query_engine, settle
from semgraph.graph.location import Location
from semgraph.graph.writer import Writer
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.inputs import Input, as_inputs
from semgraph.paths import user_path
from semgraph.problems import IngestReport
from semgraph.settings import CHAIN_METHODS, METHODS, one_of
from semgraph.workers import Workers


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
    location: Location,
    workers: Workers,
    name: str,
    inputs: Input | Iterable[Input],
    fields: Fields,
    options: IngestOptions,
) -> IngestReport:
    report, paths = IngestReport(collection=name), list[Path]()
    records = report.records(workers.read(_noting_paths(inputs, paths), fields))
    first = next(records, None)
    if first is None and (report.skipped or (location.server and not location.server.exists())):
        return report  # a mistyped path should not cost a set-up

    connection = location.ready(create=True)
    stored = connection.reading(read_collections).get(name)
    if first is None and options.reannotate:
        find_scope(connection, name)  # raises if there is nothing to redo
    engine = query_engine(connection) if options.engine == "neo4j" else None
    annotator = annotator_for(stored, options.settings, engine)
    collection = settle(name, stored, annotator, options.reannotate)
    writer = Writer(collection, annotator, tuple(location.properties["broad_concepts"]), options.keep_graph)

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
