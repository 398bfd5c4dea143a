"""The client's methods that put documents in and take them out."""

import threading
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from semgraph.choices import ENGINES, ChainMethod, EngineName, FieldType, InputOptions, Method, one_of
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph import documents
from semgraph.graph.collections import check_name
from semgraph.graph.search.index_blocks import unindex, update_index
from semgraph.graph.topics.refreshing import keeping_topics_true
from semgraph.results import IngestReport
from semgraph.store.base import PathLike, StoreBase, strings

if TYPE_CHECKING:
    from semgraph.loaders.documents.inputs import Input


class Ingesting(StoreBase):
    def demo(self) -> list[IngestReport]:
        """Store the sample documents as `demo`, and with MSSA-D and FLLC II as `demo-mssa`.

        Returns:
            The report of each of the two ingests.

        Example:
            store.demo()
        """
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
        method: Method | None = None,
        chains: ChainMethod | None = None,
        chain_size: int | None = None,
        vectors: PathLike | None = None,
        corrections: str | Path | Mapping[str, str | None] | None = None,
        engine: EngineName = "neo4j",
        keep_graph: bool = False,
        source: str | None = None,
        replace: bool = False,
        sync: bool = False,
        yes: bool = False,
        reannotate: bool = False,
        scheduler: str | None = None,
        field_types: Mapping[str, FieldType] | None = None,
        cancel: threading.Event | None = None,
        **fields: Unpack[InputOptions],
    ) -> IngestReport:
        """Annotate documents and store them. Settings that are left out are the collection's own.

        Args:
            inputs: A file, a folder, a dict or a pandas DataFrame or Series, or any iterable of them.
            collection: The collection, if not the store's own.
            method: How senses are chosen.
            chains: How lexical chains are built.
            chain_size: The senses in each chunk, for the chain methods of fixed size.
            vectors: A word2vec, GloVe or gensim file, for `mssa`, `mssa-d` and the choice of chains' representatives.
            corrections: A file or a mapping that pins words and phrases to a synset, or to None.
            engine: Where `mssa-d` and `fllc2` run: as queries in Neo4j, or in this process.
            keep_graph: Store each document's candidate senses as nodes.
            source: A lasting name for this input, by which later calls update and sync its documents.
            replace: Let an id arrive from another source with other content.
            sync: Remove the documents that this input no longer has.
            yes: Do not ask before a `sync` that removes most of a source. With no terminal, that needs it.
            reannotate: Redo the collection from its stored text.
            scheduler: The address of a Dask scheduler, on whose workers to annotate.
            field_types: How to read columns, such as `{"date": "dmy"}`. Each source remembers this, until it is given
                `auto`. With no input, it applies to what is stored.
            cancel: Once another thread sets this, no further batch is written and nothing is synced away. What was
                written stays, and the same call goes on from there.
            **fields: How the input is read: see `InputOptions`.

        Returns:
            What was added, updated and removed. Bad input is skipped, and listed here.

        Example:
            report = store.ingest([{"id": "walk", "text": "We moored the boat at the bank."}], collection="notes")
            print(report.added, report.problems)
        """
        from semgraph.graph.ingest.field_values import check_field_types
        from semgraph.graph.ingest.job import IngestOptions, ingest, rehearse
        from semgraph.graph.ingest.origins import this_machine
        from semgraph.loaders.documents import Fields
        from semgraph.pipeline.workers import open_workers

        settings: dict[str, Any] = {"method": method, "chains": chains, "chain_size": chain_size}
        settings |= {"vectors": vectors, "corrections": corrections}
        engine, machine = one_of(ENGINES, engine, "engine"), this_machine(self.location.server is not None)
        options = IngestOptions(
            settings,
            engine,
            keep_graph,
            replace,
            sync,
            reannotate,
            source,
            yes,
            machine,
            check_field_types(field_types),
            cancel,
        )
        reading = Fields.of(fields)
        with open_workers(scheduler, processes=False) as workers:  # the writer sets the pace
            rehearsal = partial(rehearse, settings, self.location.resources)
            connect, name = partial(self.location.ready, True, rehearsal), check_name(self._name(collection))
            return ingest(connect, self.location.exists(), workers, name, inputs, reading, options)

    def correct(self, word: str, synset: str | None, *, collection: str | None = None) -> IngestReport:
        """Pin a word to one sense throughout a collection. Only the documents that have it are annotated again.

        Args:
            word: A word or phrase. It is matched in any letter case and inflection.
            synset: Its sense from now on, or None for no sense.
            collection: The collection, if not the store's own.

        Returns:
            The report, whose `updated` counts those documents.

        Example:
            store.ingest({"id": "desk", "text": "The mouse froze."}, collection="notes")
            print(store.correct("mouse", "mouse.n.04", collection="notes").updated)
        """
        from semgraph.graph.contents.correcting import save_correction

        connection, scope = self._reading(collection)
        save_correction(connection, scope.collections[self._name(collection)], word, synset)
        return self.ingest(collection=collection)

    def uncorrect(self, word: str, *, collection: str | None = None) -> IngestReport:
        """Take a correction back, so that the word's context decides its sense again.

        Args:
            word: The word or phrase, as the collection's corrections have it.
            collection: The collection, if not the store's own.

        Returns:
            The report, whose `updated` counts the documents that were annotated again.

        Example:
            store.ingest({"id": "desk", "text": "The mouse froze."}, collection="notes")
            store.correct("mouse", "mouse.n.04", collection="notes")
            store.uncorrect("mouse", collection="notes")
        """
        from semgraph.graph.contents.correcting import drop_correction

        connection, scope = self._reading(collection)
        drop_correction(connection, scope.collections[self._name(collection)], word)
        return self.ingest(collection=collection)

    def remove(self, *ids: str | Iterable[str], everything: bool = False, collection: str | None = None) -> int:
        """Remove documents, with their chains and sense graphs. If an id is unknown, nothing is removed.

        Args:
            *ids: The documents' ids, one by one or in lists.
            everything: Remove the whole collection.
            collection: The collection, if not the store's own.

        Returns:
            How many documents were removed.

        Example:
            store.ingest({"id": "draft", "text": "A heron fished."}, collection="notes")
            store.remove("draft", collection="notes")
        """
        if bool(wanted := strings(ids)) == everything:
            raise UsageError("Give either the ids of the documents to remove, or --everything.")
        connection, scope = self._reading(collection)
        name = self._name(collection)
        if everything:
            stored = [row["id"] for row in connection.read("documents/keys", **scope.parameters)]
        else:
            stored = [row["id"] for row in connection.read("documents/elements", keys=[[name, id] for id in wanted])]
        if unknown := set(wanted).difference(stored):
            raise SemgraphError(
                f"The collection {name!r} has no document {', '.join(map(repr, sorted(unknown)))}. "
                "Nothing was removed. Check the ids and --collection."
            )
        with keeping_topics_true(connection, name):
            unindex(connection, name, wanted)
            removed = documents.remove_documents(connection, name, stored)
            update_index(connection, name)
        return len(removed)
