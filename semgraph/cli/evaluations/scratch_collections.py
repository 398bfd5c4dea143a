"""A collection that lasts as long as an evaluation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from semgraph._util.cache import digest_of
from semgraph.choices import Method

if TYPE_CHECKING:
    from semgraph.store import Store


@contextmanager
def scratch_collection(store: "Store", purpose: str, texts: Sequence[str], method: Method | None) -> Iterator[str]:
    """A collection of the texts alone, with their rows for ids.

    It is named by its contents, so if a run is killed, the next one takes up what is left and removes it.
    """
    collection = f"evaluate-{purpose}-{digest_of([method or '', *texts])}"
    try:
        rows = ({"id": str(row), "text": text} for row, text in enumerate(texts))
        store.ingest(rows, collection=collection, method=method)
        yield collection
    finally:
        if any(each["name"] == collection for each in store.status().collections):
            store.topics.remove(everything=True, yes=True, collection=collection)
            store.remove(everything=True, collection=collection)
