"""Cut each stored text into passages, and encode them. No sense changes."""

from functools import partial
from itertools import chain

from semgraph._util.parallel import threaded_map
from semgraph.graph.connection import Run
from semgraph.graph.ingest.passage_rows import add_passages, passage_rows
from semgraph.graph.migrations.step import Step
from semgraph.pipeline.passages import encode_passages
from semgraph.vectors.encoder import Encoder


def migrate(step: Step) -> None:
    step.each_document("Encoding passages", partial(_add, step.connection.resources.encoder))


def _add(encoder: Encoder, run: Run, collection: str, ids: list[str]) -> None:
    rows = run("migrations/without_passages", collection=collection, ids=ids)
    encoded = threaded_map(lambda row: encode_passages(row["text"], encoder), rows)
    of_each = (
        passage_rows(row["id"], row["text"], each.spans, each.vectors) for row, each in zip(rows, encoded, strict=True)
    )
    add_passages(run, collection, chain.from_iterable(of_each))
