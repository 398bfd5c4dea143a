"""Who reads and annotates a stream of documents: this process's threads, or a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from semgraph.errors import SemgraphError
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.inputs import Input
from semgraph.parallel import threaded_map
from semgraph.records import Document, Record, Skipped

if TYPE_CHECKING:
    from semgraph.annotation import Annotation
    from semgraph.annotator import Annotator

Item = TypeVar("Item")


class Workers:
    """A thread for each core. Results come in the input's order, and work stays just ahead of whoever takes them."""

    def read(self, inputs: Input | Iterable[Input], fields: Fields) -> Iterator[Record | Skipped]:
        return read_documents(inputs, fields)

    def analyse(
        self, annotator: "Annotator", items: Iterable[Item], text_of: Callable[[Item], str], graphs: bool = False
    ) -> "Iterator[tuple[Item, Annotation]]":
        """Each item with its text's annotation, which keeps its sense graph only if `graphs`."""

        def analyse(item: Item) -> "tuple[Item, Annotation]":
            annotation = annotator.analyse(text_of(item))
            return item, annotation if graphs else annotation.without_graph()

        return threaded_map(analyse, items)

    def annotate(self, annotator: "Annotator", records: Iterable[Record]) -> Iterator[Document]:
        return threaded_map(annotator.annotate, records)

    def close(self) -> None:
        """Threads end with their work."""


def open_workers(scheduler: str | None) -> closing[Workers]:
    """The workers of the Dask scheduler at this address, or with none, this process."""
    if scheduler is None:
        return closing(Workers())
    try:
        from semgraph.dask_workers import DaskWorkers
    except ImportError as error:
        raise SemgraphError('--scheduler needs Dask. In semgraph\'s folder, run: pip install ".[dask]"') from error
    return closing(DaskWorkers(scheduler))
