"""The client's methods that say what a store holds, and what a file would add."""

from collections.abc import Iterable

from semgraph._util.files import user_path
from semgraph.choices import at_least, row_limit
from semgraph.graph.collections import check_name
from semgraph.graph.connection import Connection
from semgraph.graph.contents import listings
from semgraph.graph.filters import Where
from semgraph.graph.store_format import inspect
from semgraph.records import Record, Synset, Upload
from semgraph.results import CollectionSummary, FieldSummary, FilePreview, ListedDocuments, Results, SourceSummary
from semgraph.store.base import PathLike, StoreBase, strings


class Surveying(StoreBase):
    def collections(self) -> Results[CollectionSummary]:
        """List the collections. A store that is not set up yet has none, and stays as it is.

        Returns:
            Those that have documents, by name.

        Example:
            print({collection.name: collection.documents for collection in store.collections()})
        """
        connection = self._if_set_up()
        return listings.list_collections(connection) if connection else Results()

    def documents(
        self,
        ids: str | Iterable[str] | None = None,
        *,
        where: Where = None,
        limit: int | None = 10,
        offset: int = 0,
        collection: str | None = None,
    ) -> ListedDocuments:
        """List documents by id, a page at a time.

        Args:
            ids: Only these, in this order. One that the collection lacks is left out.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most documents, or None for all.
            offset: How many to pass over first.
            collection: The collection, if not the store's own.

        Returns:
            The documents' openings and fields. Its `total` counts all that pass the filters.

        Example:
            for document in store.documents(where="region=north", limit=3):
                print(document.id, document.opening)
        """
        page = row_limit(limit), at_least(0, offset, "The offset")
        return listings.list_documents(
            *self._reading(collection, where=where), None if ids is None else strings([ids]), *page
        )

    def fields(self, *, values: int = 20, collection: str | None = None) -> Results[FieldSummary]:
        """List the fields that `where` and `by` can take, with their values.

        Args:
            values: How many of each field's commonest values to give.
            collection: The collection, if not the store's own.

        Returns:
            The label, if documents have one, and the inputs' other columns.

        Example:
            for field in store.fields():
                print(field.name, field.kind, field.least, field.greatest, field.values)
        """
        most = at_least(0, values, "The number of values")
        return listings.list_fields(self._reading(collection)[0], self._name(collection), most)

    def sources(self, *, collection: str | None = None) -> Results[SourceSummary]:
        """List the files and other inputs that a collection's documents came from.

        Args:
            collection: The collection, if not the store's own.

        Returns:
            The sources, in order. A collection with no documents has none.

        Example:
            print([(source.source, source.documents) for source in store.sources()])
        """
        connection, name = self._if_set_up(), check_name(self._name(collection))
        return listings.list_sources(connection, name) if connection else Results()

    def preview(
        self,
        file: PathLike,
        *,
        text_field: str | None = None,
        id_field: str | None = None,
        rows: int = 5,
        collection: str | None = None,
    ) -> FilePreview:
        """Read the start of a file, up to 2,000 rows, and guess its text, id and date columns. Nothing is stored.

        Args:
            file: A file in any format that `ingest` reads.
            text_field: The column with the text, in place of a guess.
            id_field: The column with the id, in place of a guess, or "-" for none.
            rows: How many rows to give.
            collection: The collection that it would go into, if not the store's own.

        Returns:
            The first rows, the columns to give to `ingest`, and what that would skip.

        Example:
            from semgraph.samples import REVIEWS

            seen = store.preview(REVIEWS)
            store.ingest(REVIEWS, text_field=seen.text_field, id_field=seen.id_field, collection="reviews")
        """
        from semgraph.graph.contents.previews import preview

        def count_taken(records: list[Record]) -> int:
            connection = self._if_set_up()
            return listings.count_taken(connection, self._name(collection), records) if connection else 0

        given = file if isinstance(file, Upload) else user_path(file)
        return preview(given, text_field, id_field, at_least(0, rows, "The number of rows"), count_taken)

    def synset(self, reference: str) -> Synset:
        """Look a concept up in WordNet. It needs no server.

        Args:
            reference: A synset's name or id, or a sense key.

        Returns:
            Its words, definition and examples.

        Example:
            print(store.synset("bank.n.01").definition)
        """
        wordnet = self.location.resources.wordnet
        return wordnet.synset(wordnet.find(reference))

    def _if_set_up(self) -> Connection | None:
        if not self.location.exists():
            return None
        connection = self.location.connect()
        if connection.properties:
            return connection
        return self.location.ready() if (inspect(connection) or {}).get("ready") else None
