"""Write documents' passages."""

from collections.abc import Iterable

from semgraph._util.parallel import batched
from semgraph.graph.connection import Run
from semgraph.pipeline.passages import Passages

_PASSAGES_PER_QUERY = 1000


def add_passages(run: Run, collection: str, documents: Iterable[tuple[str, str, Passages]]) -> None:
    """Each document is its id, its text and its passages. It must have none yet."""
    rows = (
        {"document": id, "start": start, "end": end, "text": text[start:end], "vector": vector.tolist()}
        for id, text, passages in documents
        for (start, end), vector in zip(passages.spans, passages.vectors, strict=True)
    )
    for batch in batched(rows, _PASSAGES_PER_QUERY):
        run("ingest/add_passages", collection=collection, rows=batch)
