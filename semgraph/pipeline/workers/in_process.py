"""Reading and annotating in this process."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from semgraph._util.parallel import threaded_map
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.inputs import Input
from semgraph.records import Document, Record, Skipped

if TYPE_CHECKING:
    from semgraph.pipeline.annotation import Annotation
    from semgraph.pipeline.workers.analyser import Analyser

Item = TypeVar("Item")


class Workers:
    """A thread for each core. Results come in the input's order, and work stays just ahead of whoever takes them."""

    def read(self, inputs: Input | Iterable[Input], fields: Fields) -> Iterator[Record | Skipped]:
        return read_documents(inputs, fields)

    def analyse(
        self, annotator: "Analyser", items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> "Iterator[tuple[Item, Annotation]]":
        """Each item with its text's annotation, which keeps its sense graph only if `graphs`."""

        def analyse(item: Item) -> "tuple[Item, Annotation]":
            annotation = annotator.analyse(text_of(item))
            return item, annotation if graphs else annotation.without_graph()

        return threaded_map(analyse, items)

    def annotate(self, annotator: "Analyser", records: Iterable[Record]) -> Iterator[Document]:
        for record, annotation in self.analyse(annotator, records, lambda record: record.text):
            yield annotation.to_document(record, annotator.resources.wordnet)

    def close(self) -> None:
        """Threads end with their work."""
