"""Reading and annotating in this process."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from semgraph._util.parallel import core_count, threaded_map
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.inputs import Input
from semgraph.records import Document, Record, Skipped

if TYPE_CHECKING:
    from semgraph.pipeline.annotation import Annotation
    from semgraph.pipeline.workers.analyser import Analyser

Item = TypeVar("Item")

_MOST_ITEMS, _MOST_CHARACTERS = 400, 24_000  # in a batch
_SECONDS_TO_FILL = 0.1


class Workers:
    """A thread for each core. Results come in the input's order, and work stays just ahead of whoever takes them."""

    def read(self, inputs: Input | Iterable[Input], fields: Fields) -> Iterator[Record | Skipped]:
        return read_documents(inputs, fields)

    def analyse(
        self, annotator: "Analyser", items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> "Iterator[tuple[Item, Annotation]]":
        """Each item with its text's annotation, which keeps its sense graph only if `graphs`."""

        def analyse(batch: list[Item]) -> "list[tuple[Item, Annotation]]":
            found = annotator.analyse_batch([text_of(item) for item in batch])
            return [(item, each if graphs else each.without_graph()) for item, each in zip(batch, found, strict=True)]

        for analysed in threaded_map(analyse, _batches_to_annotate(items, text_of)):
            yield from analysed

    def annotate(self, annotator: "Analyser", records: Iterable[Record]) -> Iterator[Document]:
        for record, annotation in self.analyse(annotator, records, lambda record: record.text):
            yield annotation.to_document(record, annotator.resources.wordnet)

    def close(self) -> None:
        """Threads end with their work."""


def _batches_to_annotate(items: Iterable[Item], text_of: Callable[[Item], str]) -> Iterator[list[Item]]:
    """Each is a small share of what came before, so that a few texts use every core. A slow stream's stay small."""
    batch: list[Item] = []
    shares, characters, deadline = 2 * core_count(), 0, time.monotonic() + _SECONDS_TO_FILL
    for count, item in enumerate(items):
        batch.append(item)
        characters += len(text_of(item))
        is_full = len(batch) >= min(count / shares, _MOST_ITEMS) or characters >= _MOST_CHARACTERS
        if is_full or time.monotonic() > deadline:
            yield batch
            batch, characters, deadline = [], 0, time.monotonic() + _SECONDS_TO_FILL
    if batch:
        yield batch
