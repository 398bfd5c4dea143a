"""The client's methods that show documents, explain them and write them out."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

from semgraph.choices import PLOTS, ExportFormat, PlotKind, one_of, row_limit
from semgraph.graph import documents
from semgraph.graph.analysis import concepts, pictures
from semgraph.graph.filters import Where, meta_fields
from semgraph.graph.portable_cells import portable_cells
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
        """Fetch a stored document.

        Args:
            id: Its id.
            html: Also write it to this file, as one self-contained page.
            overwrite: Replace the file if it exists.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The document, with its senses, its key concepts and its chains of two members or more.

        Example:
            print(store.show("otters").key_concepts)
        """
        document = concepts.show(*self._reading(collection, all), str(id))
        if html is not None:
            page.write_page(document, self.location.resources.wordnet, html, overwrite)
        return document

    def explain(
        self, id: str, *, sentence: int | None = None, collection: str | None = None, all: bool = False
    ) -> Explanation:
        """Show why each word got its sense. The candidates are stored as nodes, for Neo4j Browser to draw.

        Args:
            id: The document's id.
            sentence: Only this sentence, counted from 1.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            For each word, the winner and its rivals, with their costs.

        Example:
            for choice in store.explain("otters", sentence=2):
                print(choice.text, [(rival.synset, rival.margin) for rival in choice.candidates[:3]])
        """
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
        """Open Neo4j Browser on a document, a synset or a saved query.

        Args:
            target: A document's id, a synset or a saved query's name. By default, an overview.
            parameters: The values of the query's parameters.
            open: Hand the link to the web browser.
            browser: Neo4j Browser's address, if your own server has it elsewhere.
            collection: The collection, if not the store's own.

        Returns:
            The link.

        Example:
            print(store.browse("carnivore.n.01", open=False).url)
        """
        link = links.view(self.location, self._name(collection), target, parameters or {}, browser)
        return links.opened(link) if open else link

    def export(
        self,
        file: PathLike | TextIO,
        *,
        format: ExportFormat | None = None,
        overwrite: bool = False,
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> int:
        """Write documents with their senses, as a stream.

        Args:
            file: A path, or a file that is open for text.
            format: By default what the file's name says, or `jsonl`.
            overwrite: Replace the file if it exists.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            How many documents were written.

        Example:
            store.export("nature.csv", label="nature")
        """
        from semgraph.views.exports import export

        connection, scope = self._reading(collection, all, label, where)
        read_fields = partial(meta_fields, connection, list(scope.collections))
        found, cells = documents.stream_documents(connection, scope), portable_cells(connection, scope.collections)
        return export(found, connection.wordnet, file, format, overwrite, read_fields, cells)

    def to_networkx(
        self,
        target: str,
        *,
        limit: int | None = 100,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> "networkx.MultiDiGraph":
        """Give a part of the graph to networkx.

        Args:
            target: A document's id, for its senses and chains; or a synset, for its neighbours and its best documents.
            limit: The most documents of a synset, or None for all.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The nodes and relationships, with their properties.

        Example:
            print(store.to_networkx("bird.n.01", limit=20).number_of_nodes())
        """
        connection, scope = self._reading(collection, all, where=where)
        return pictures.neighbourhood(connection, scope, str(target), row_limit(limit))

    def plot(
        self,
        kind: PlotKind,
        id: str | None = None,
        *,
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> "Plot":
        """Draw a figure. It needs matplotlib.

        Args:
            kind: Key `concepts`, their `dispersion` in a document, a `map` of documents or a `confusion` matrix.
            id: The document, for `dispersion` or `concepts`.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            A matplotlib figure.

        Example:
            store.plot("dispersion", "otters").save("otters.svg")
        """
        return pictures.plot(*self._reading(collection, all, label, where), one_of(PLOTS, kind, "plot"), id)
