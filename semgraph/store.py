"""The Python client. Each command on a store is a method of the same name."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from semgraph.errors import SemgraphError, UsageError
from semgraph.findings import Cluster, ConceptCount, Predictions, SpaceStatus
from semgraph.graph import concepts, documents, links, pictures, search, terms
from semgraph.graph.collections import Scope, check_name, find_scope, read_collections
from semgraph.graph.connection import Connection
from semgraph.graph.fields import Where, meta_fields
from semgraph.graph.location import Location
from semgraph.graph.queries import run_query
from semgraph.graph.store_format import inspect
from semgraph.problems import IngestReport
from semgraph.records import StoredDocument
from semgraph.results import BrowserLink, Explanation, Hits, Results, Status, UntaggedWord, WordSense
from semgraph.settings import DEFAULT_CLUSTERS, DEFAULT_COLLECTION, DEFAULT_NEIGHBOURS, ENGINES, PLOTS, at_least, one_of
from semgraph.views import page
from semgraph.wordnet import load_wordnet

if TYPE_CHECKING:
    import networkx

    from semgraph.loaders.documents.inputs import Input
    from semgraph.views.plots import Plot

PathLike = str | os.PathLike[str]


def open(
    store: PathLike | None = None,
    *,
    collection: str = DEFAULT_COLLECTION,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
) -> "Store":
    """Open a store: a folder, or the URI of your own Neo4j. By default SEMGRAPH_STORE, or a per-user folder.

    `collection` is the one that methods work on unless they are told another. The last three go with a URI, and
    default to NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE. Nothing starts or connects until it is needed.
    """
    return Store(Location(store, username, password, database), collection)


class Store:
    """Documents, senses, chains and WordNet in one graph. One store may be used from several threads.

    Methods that read take `collection`, or `all=True` to read across collections. `where` narrows them to the
    documents that meet a condition, or a list of them, such as "region=North" or "date>=2026-01-01".
    """

    def __init__(self, location: Location, collection: str) -> None:
        self.location, self.collection = location, check_name(collection)

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A local server keeps running until `stop`, or until it has been idle for a while."""
        self.location.close()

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
        from semgraph.graph.ingest_job import IngestOptions, ingest
        from semgraph.loaders.documents import Fields
        from semgraph.workers import open_workers

        settings: dict[str, Any] = {"method": method, "chains": chains, "chain_size": chain_size}
        settings |= {"vectors": vectors, "corrections": corrections}
        options = IngestOptions(settings, one_of(ENGINES, engine, "engine"), keep_graph, replace, sync, reannotate)
        fields = Fields(text_field, id_field, label_field, title_field, label_from_folder, format)
        with open_workers(scheduler, processes=False) as workers:  # the writer sets the pace
            return ingest(self.location, workers, check_name(self._name(collection)), inputs, fields, options)

    def search(
        self,
        *concepts: str | Iterable[str],
        any: bool = False,
        without: str | Iterable[str] = (),
        related: bool = False,
        min_confidence: float | None = None,
        label: str | None = None,
        where: Where = None,
        limit: int = 10,
        collection: str | None = None,
        all: bool = False,
    ) -> Hits:
        """The documents that mention every concept (or `any`), or a kind of it, and none of `without`; best first.

        A concept is a synset, or a word, which means its sense that the collection mentions most. `related` adds
        derived forms. Mentions below `min_confidence` do not count, except to exclude a document.
        """
        if not (given := _strings(concepts)):
            raise UsageError("There is nothing to search for. Give a word or a synset, such as dog or dog.n.01.")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise UsageError(f"The least confidence must be from 0 to 1, not {min_confidence}.")
        at_least(1, limit, "The limit")
        (connection, scope), wordnet = self._reading(collection, all, label, where), load_wordnet()
        wanted, unwanted = (
            [terms.read_term(connection, scope, concept, wordnet) for concept in group]
            for group in (given, _strings([without]))
        )
        request = search.Search(scope, wanted, unwanted, any, related, min_confidence, limit)
        return search.search(connection, request, wordnet, self.location.properties["broad_concepts"])

    def senses(
        self, word: str, *, where: Where = None, collection: str | None = None, all: bool = False
    ) -> Results[WordSense]:
        """A word's senses, and how often the collection mentions each."""
        connection = self.location.ready(create=self.location.server is not None)
        scope = self._reading(collection, all, where=where)[1] if connection.reading(read_collections) else Scope({})
        return terms.known_senses(connection, scope, word, load_wordnet())

    def untagged(
        self, *, where: Where = None, limit: int = 20, collection: str | None = None, all: bool = False
    ) -> Results[UntaggedWord]:
        """The commonest words that WordNet lacks: candidates for a corrections file."""
        return terms.untagged_words(*self._reading(collection, all, where=where), at_least(1, limit, "The limit"))

    def show(
        self,
        id: str,
        *,
        html: PathLike | None = None,
        overwrite: bool = False,
        collection: str | None = None,
        all: bool = False,
    ) -> StoredDocument:
        """A document with its senses, key concepts and stored chains (of two members or more). `html` gets its page."""
        document = concepts.show(*self._reading(collection, all), str(id))
        if html is not None:
            page.write_page(document, html, overwrite)
        return document

    def explain(
        self, id: str, *, sentence: int | None = None, collection: str | None = None, all: bool = False
    ) -> Explanation:
        """The candidates, costs and winner for each word of a document, or of a sentence. Stores that sense graph."""
        from semgraph.graph.explaining import explain

        return explain(self.location, self._reading(collection, all)[1], str(id), sentence)

    def similar(
        self,
        id: str | None = None,
        *,
        text: str | None = None,
        synset: str | None = None,
        of: str = "documents",
        mentioned: bool = False,
        space: str | None = None,
        label: str | None = None,
        where: Where = None,
        limit: int = 10,
        collection: str | None = None,
        all: bool = False,
    ) -> Results[Any]:
        """The `documents`, `chains` or `synsets` nearest to a stored document, a text or a synset, by cosine.

        Synsets come from all of WordNet or, with `mentioned`, `label` or `where`, from the documents' mentions.
        """
        from semgraph.graph.similar import Similar, similar

        name = self._name(collection)
        return similar(self.location, Similar(id, text, synset, of, space, mentioned, label, where, limit, name, all))

    def classify(
        self,
        inputs: "Input | Iterable[Input] | None" = None,
        *,
        text: str | None = None,
        model: str | None = None,
        neighbours: int = DEFAULT_NEIGHBOURS,
        space: str | None = None,
        where: Where = None,
        text_field: str | None = None,
        id_field: str | None = None,
        label_field: str | None = None,
        title_field: str | None = None,
        label_from_folder: bool = False,
        format: str | None = None,
        collection: str | None = None,
        all: bool = False,
    ) -> Predictions:
        """Label files, folders, dicts or a `text` by a vote of the nearest labelled documents, or a fitted `model`."""
        from semgraph.graph.classify import Classify, classify
        from semgraph.loaders.documents import Fields

        fields = Fields(text_field, id_field, label_field, title_field, label_from_folder, format)
        request = Classify(inputs, text, fields, model, neighbours, space, self._name(collection))
        return classify(*self._reading(collection, all, where=where), request)

    def concepts(
        self,
        id: str | None = None,
        *,
        under: str | None = None,
        depth: int = 1,
        by: str | None = None,
        label: str | None = None,
        where: Where = None,
        limit: int | None = None,
        collection: str | None = None,
        all: bool = False,
    ) -> Results[ConceptCount]:
        """Ten key concepts, or every kind `under` a synset, counted in each group `by` a field or its month."""
        return concepts.concepts(*self._reading(collection, all, label, where), id, under, by, limit, depth)

    def cluster(
        self,
        clusters: int = DEFAULT_CLUSTERS,
        *,
        method: str = "kmeans",
        space: str | None = None,
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> Results[Cluster]:
        """Group documents by `kmeans`, or `single`, `average` or `complete` linkage, each named by its key concepts."""
        from semgraph.graph.cluster import cluster

        return cluster(*self._reading(collection, all, label, where), clusters, method, space)

    def load_vectors(self, file: PathLike, space: str) -> SpaceStatus:
        """Load a model of senses or words as a named vector space. An interrupted load is finished by another."""
        from semgraph.graph.space_loading import load_space

        return load_space(self.location, Path(file), space)

    def drop_vectors(self, space: str) -> None:
        """Remove a named vector space, with all its vectors."""
        from semgraph.graph.space_loading import drop_space

        drop_space(self.location.ready(), space)

    def spaces(self) -> Results[SpaceStatus]:
        """The named vector spaces."""
        from semgraph.graph.space_loading import list_spaces

        return list_spaces(self.location.ready())

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        collection: str | None = None,
    ) -> Results[dict[str, Any]]:
        """Run a saved query, or Cypher, read-only unless `write`. Each row is a dict, and a node is its properties."""
        return run_query(self.location.for_queries(), cypher, parameters or {}, self._name(collection), write)

    def browse(
        self,
        target: str | None = None,
        parameters: Mapping[str, Any] | None = None,
        *,
        open: bool = True,
        browser: str | None = None,
        collection: str | None = None,
    ) -> BrowserLink:
        """Open Neo4j Browser on a document's id, a synset or a saved query. `browser` is its address, if unusual."""
        link = links.view(self.location, self._name(collection), target, parameters or {}, browser)
        return links.opened(link) if open else link

    def export(
        self,
        file: PathLike | TextIO,
        *,
        format: str | None = None,
        overwrite: bool = False,
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> int:
        """Stream documents to a path or an open file as jsonl, csv, graphml or tokens, and return how many."""
        from semgraph.views.exports import export

        connection, scope = self._reading(collection, all, label, where)
        read_fields = partial(meta_fields, connection, list(scope.collections))
        return export(documents.stream_documents(connection, scope), file, format, overwrite, read_fields)

    def to_networkx(
        self, target: str, *, limit: int = 100, where: Where = None, collection: str | None = None, all: bool = False
    ) -> "networkx.MultiDiGraph":
        """A document with its senses and chains, or a synset with its neighbours and its best `limit` documents."""
        connection, scope = self._reading(collection, all, where=where)
        return pictures.neighbourhood(connection, scope, str(target), at_least(1, limit, "The limit"))

    def plot(
        self,
        kind: str,
        id: str | None = None,
        *,
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> "Plot":
        """A matplotlib figure: key `concepts`, their `dispersion` in a document, a `map` or a `confusion` matrix."""
        return pictures.plot(*self._reading(collection, all, label, where), one_of(PLOTS, kind, "plot"), id)

    def remove(self, *ids: str | Iterable[str], everything: bool = False, collection: str | None = None) -> int:
        """Remove documents, or `everything` in the collection, and return how many. An unknown id removes nothing."""
        if bool(wanted := _strings(ids)) == everything:
            raise UsageError("Give either the ids of the documents to remove, or --everything.")
        connection, scope = self._reading(collection)
        stored = [row["id"] for row in connection.read("documents/keys", **scope.parameters)]
        if unknown := set(wanted).difference(stored):
            raise SemgraphError(
                f"The collection {self._name(collection)!r} has no document {', '.join(map(repr, sorted(unknown)))}. "
                "Nothing was removed. Check the ids and --collection."
            )
        return len(documents.remove_documents(connection, self._name(collection), wanted or stored))

    def status(self) -> Status:
        """The store's address and collections. It starts no server and sets nothing up."""
        location = self.location
        address = location.server.running() if location.server else None
        if location.server and not address:
            return Status(location.name, running=False, ready=None if location.server.exists() else False)
        connection = location.connect()
        store = inspect(connection) or {}
        collections = [
            {"name": row["name"], "documents": row["documents"], "settings": json.loads(row["settings"])}
            for row in connection.read("collections/list")
        ]
        browser, pid = (address.browser, address.pid) if address else (None, None)
        return Status(location.name, True, bool(store.get("ready")), connection.uri, browser, pid, collections)

    def password(self) -> str:
        """The local server's password, for signing in to Neo4j Browser as `neo4j`."""
        server = self.location.local_server("sign in to")
        self.location.ready()
        return server.start().password

    def stop(self) -> bool:
        """Stop the local server, and return whether it was running. The next use starts it again."""
        self.close()
        return self.location.local_server("stop").stop()

    def backup(self, file: PathLike) -> None:
        """Write a local store to one file. Its server stops meanwhile."""
        self.close()
        self.location.local_server("back up").backup(file)

    def restore(self, file: PathLike, *, overwrite: bool = False) -> None:
        """Make a local store from a backup. A store that is there already is replaced only if `overwrite`."""
        self.close()
        self.location.local_server("restore").restore(file, overwrite)

    def _name(self, collection: str | None) -> str:
        return self.collection if collection is None else collection

    def _reading(
        self, collection: str | None, all: bool = False, label: str | None = None, where: Where = None
    ) -> tuple[Connection, Scope]:
        connection = self.location.ready()
        return connection, find_scope(connection, self._name(collection), all, label, where)


def _strings(groups: Iterable[Any]) -> list[str]:
    """Arguments given one by one or in lists, each once."""
    items = chain.from_iterable([group] if isinstance(group, str | int) else group for group in groups)
    return list(dict.fromkeys(map(str, items)))
