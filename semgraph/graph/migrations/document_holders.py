"""Give each document its holders, from the paths that format 1 kept.

Format 1 knew no machines and no paths as typed, so the first ingest that reads a file adopts its documents. All dicts
were one source, so they become one feed, which dicts with no name go on feeding.
"""

from semgraph.graph.connection import Run
from semgraph.graph.ingest.holders import ANY_MACHINE, UNKNOWN_ROUTE, UNNAMED_FEED, Holder, Holding
from semgraph.graph.migrations.step import Step
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE


def migrate(step: Step) -> None:
    step.each_document("Recording each document's source", _give_holders, size=2000)


def _give_holders(run: Run, collection: str, ids: list[str]) -> None:
    rows = []
    for id, sources, former in run("migrations/read_sources", collection=collection, ids=ids):
        holding = Holding(tuple(map(_holder, sources)), (_holder(former),) if former else ())
        rows.append({"id": id, "properties": holding.properties() | {"shared_with": None, "former_source": None}})
    run("ingest/set_holders", collection=collection, rows=rows)


def _holder(source: str) -> Holder:
    pathless = {PYTHON_SOURCE: UNNAMED_FEED, STDIN_SOURCE: Holder.unnamed(STDIN_SOURCE)}
    return pathless.get(source) or Holder(ANY_MACHINE, UNKNOWN_ROUTE, source)
