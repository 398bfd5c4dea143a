"""The client's methods that put documents in and take them out."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semgraph.choices import ENGINES, one_of
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph import documents
from semgraph.graph.collections import check_name
from semgraph.results import (
    IngestReport,
)
from semgraph.store.base import PathLike, StoreBase, strings

if TYPE_CHECKING:
    from semgraph.loaders.documents.inputs import Input


class Ingesting(StoreBase):
    def demo(self) -> list[IngestReport]:
        """Store the sample documents as `demo`, and with MSSA-D and FLLC II as `demo-mssa`."""
        from semgraph.samples import SAMPLES

        return [
            self.ingest(SAMPLES, collection="demo"),
            self.ingest(SAMPLES, collection="demo-mssa", method="mssa-d", chains="fllc2"),
        ]

    def ingest(
        self,
        inputs: "Input | Iterable[Input]" = (),
        *,
        collection: str | None = None,
        method: str | None = None,
        chains: str | None = None,
        chain_size: int | None = None,
        vectors: PathLike | None = None,
        corrections: str | Path | Mapping[str, str | None] | None = None,
        engine: str = "neo4j",
        keep_graph: bool = False,
        replace: bool = False,
        sync: bool = False,
        reannotate: bool = False,
        scheduler: str | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        label_field: str | None = None,
        title_field: str | None = None,
        label_from_folder: bool = False,
        format: str | None = None,
    ) -> IngestReport:
        """Annotate and store files, folders or dicts. Settings that are left out are the collection's own.

        `replace` lets an id arrive from another source with other content. `sync` removes what the input no longer
        has. `reannotate` redoes the collection from its stored text. `scheduler` is the address of a Dask
        cluster to annotate on. Bad input is skipped, and listed in the report.
        """
        from semgraph.graph.ingest.job import IngestOptions, ingest
        from semgraph.loaders.documents import Fields
        from semgraph.pipeline.workers import open_workers

        settings: dict[str, Any] = {"method": method, "chains": chains, "chain_size": chain_size}
        settings |= {"vectors": vectors, "corrections": corrections}
        options = IngestOptions(settings, one_of(ENGINES, engine, "engine"), keep_graph, replace, sync, reannotate)
        fields = Fields(text_field, id_field, label_field, title_field, label_from_folder, format)
        with open_workers(scheduler, processes=False) as workers:  # the writer sets the pace
            connect, name = partial(self.location.ready, create=True), check_name(self._name(collection))
            return ingest(connect, self.location.exists(), workers, name, inputs, fields, options)

    def remove(self, *ids: str | Iterable[str], everything: bool = False, collection: str | None = None) -> int:
        """Remove documents, or `everything` in the collection, and return how many. An unknown id removes nothing."""
        if bool(wanted := strings(ids)) == everything:
            raise UsageError("Give either the ids of the documents to remove, or --everything.")
        connection, scope = self._reading(collection)
        stored = [row["id"] for row in connection.read("documents/keys", **scope.parameters)]
        if unknown := set(wanted).difference(stored):
            raise SemgraphError(
                f"The collection {self._name(collection)!r} has no document {', '.join(map(repr, sorted(unknown)))}. "
                "Nothing was removed. Check the ids and --collection."
            )
        return len(documents.remove_documents(connection, self._name(collection), wanted or stored))
