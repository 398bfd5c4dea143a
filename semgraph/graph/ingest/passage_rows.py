"""Write documents' passages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from semgraph._util.parallel import batched
from semgraph.graph.connection import Run

_PASSAGES_PER_QUERY = 1000


def passage_rows(
    id: str, text: str, spans: Sequence[tuple[int, int]], vectors: np.ndarray | None = None
) -> Iterator[dict[str, Any]]:
    """Without `vectors`, the passages wait for theirs until a question needs them."""
    for at, (start, end) in enumerate(spans):
        vector = None if vectors is None else vectors[at]
        yield {"document": id, "start": start, "end": end, "text": text[start:end], "vector": vector}


def add_passages(run: Run, collection: str, rows: Iterable[dict[str, Any]]) -> None:
    """Their documents must have none yet."""
    listed = (row if row["vector"] is None else row | {"vector": row["vector"].tolist()} for row in rows)
    for batch in batched(listed, _PASSAGES_PER_QUERY):
        run("ingest/add_passages", collection=collection, rows=batch)
