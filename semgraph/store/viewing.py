"""The client's methods that show documents, explain them and write them out."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

from semgraph.choices import PLOTS, at_least, one_of
from semgraph.graph import documents
from semgraph.graph.analysis import concepts, pictures
from semgraph.graph.filters import Where, meta_fields
from semgraph.records import StoredDocument
from semgraph.results import BrowserLink, Explanation
from semgraph.store import links
from semgraph.store.base import PathLike, StoreBase
from semgraph.views import page

if TYPE_CHECKING:
    import networkx

    from semgraph.views.plots import Plot


class Viewing(StoreBase):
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
            page.write_page(document, self.location.resources.wordnet, html, overwrite)
        return document

    def explain(
        self, id: str, *, sentence: int | None = None, collection: str | None = None, all: bool = False
    ) -> Explanation:
        """The candidates, costs and winner for each word of a document, or of a sentence. Stores that sense graph."""
        from semgraph.graph.analysis.explaining import explain

        def link(values: Mapping[str, Any]) -> str:
            return links.link(self.location, "sense-path", values).url

        return explain(*self._reading(collection, all), str(id), sentence, link)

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
        return export(
            documents.stream_documents(connection, scope), connection.wordnet, file, format, overwrite, read_fields
        )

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
