"""Give passages their vectors when they are first needed.

Only the default method runs the encoder while it annotates. With any other, encoding the passages would take several
times as long as annotating, for a collection that may never be asked a question.
"""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from semgraph._util import progress
from semgraph._util.jit import interpreted
from semgraph._util.parallel import batched, threaded_map
from semgraph.choices import ENCODER_METHOD
from semgraph.errors import SemgraphError
from semgraph.graph.collections import Collection, read_collections
from semgraph.graph.connection import Connection, Run

_FEW = 300  # passages, which take about a second
_ALL = 2**62
_PASSAGES_PER_BATCH = 1000
_PASSAGES_PER_TASK = 20
_PASSAGE = re.compile("TextPassage|HAS_PASSAGE|semgraph_passage")


def encodes_late(collection: Collection) -> bool:
    return collection.settings["method"] != ENCODER_METHOD


def encode_waiting(connection: Connection, collections: Iterable[Collection]) -> None:
    """It costs one query if no passage waits, and none for collections of the default method."""
    _encode(connection, _waiting(connection, collections, _ALL))


def encode_if_few(connection: Connection, collection: Collection) -> None:
    """For the end of an ingest."""
    elements = _waiting(connection, [collection], _FEW + 1)
    if len(elements) <= _FEW:
        _encode(connection, elements)
    else:
        progress.note(f"The passages of {collection.name!r} will get their vectors at its next `retrieve`.")


def encode_before_query(connection: Connection, cypher: str) -> None:
    """For a user's query, if it may read passages' vectors."""
    if connection.properties and "vector" in cypher and _PASSAGE.search(cypher):
        encode_waiting(connection, connection.reading(read_collections).values())


def _waiting(connection: Connection, collections: Iterable[Collection], limit: int) -> list[str]:
    if not (names := [each.name for each in collections if encodes_late(each) or each.is_reannotating]):
        return []
    [row] = connection.read("retrieval/unencoded", collections=names, limit=limit)
    return list(row["elements"])


def _encode(connection: Connection, elements: list[str]) -> None:
    if not elements:
        return
    from semgraph.pipeline.passages import encode_passage  # most queries need not wait for the tokeniser

    def encoded(part: list[Any]) -> list[list[Any]]:
        encoder = connection.resources.encoder
        return [[row["element"], row["text"], encode_passage(row["text"], encoder).tolist()] for row in part]

    def save(rows: list[list[Any]], run: Run) -> int:
        run("retrieval/set_vectors", rows=rows)
        return len(rows)

    read = partial(connection.read, "retrieval/unencoded_texts")
    texts = (row for batch in batched(elements, _PASSAGES_PER_BATCH) for row in read(elements=batch))
    rows = (row for part in threaded_map(encoded, batched(texts, _PASSAGES_PER_TASK)) for row in part)
    try:
        # The command may have one short question, but the store has many passages.
        with interpreted(False), progress.task("Encoding passages", len(elements)) as advance:
            batches = batched(rows, _PASSAGES_PER_BATCH)
            for count in threaded_map(lambda batch: connection.writing(partial(save, batch)), batches, threads=1):
                advance(count)
    except SemgraphError as error:
        raise SemgraphError(
            f"{error}\nSome passages still have no vectors. They get them when a user who may write runs `retrieve`."
        ) from error
