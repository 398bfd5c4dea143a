"""The client's methods that count documents."""

from typing import Literal

from semgraph.choices import row_limit
from semgraph.graph.analysis import concepts
from semgraph.graph.filters import By, Where
from semgraph.results import ConceptCount, Results
from semgraph.store.base import StoreBase


class Counting(StoreBase):
    def concepts(
        self,
        id: str | None = None,
        *,
        under: str | None = None,
        depth: int = 1,
        by: By = None,
        label: str | None = None,
        where: Where = None,
        limit: int | Literal["auto"] | None = "auto",
        collection: str | None = None,
        all: bool = False,
    ) -> Results[ConceptCount]:
        """List key concepts, or the kinds of one concept, with how many documents mention each.

        Args:
            id: Only this document.
            under: Count the hyponyms of this word or synset, each with all below it, in place of the key concepts.
            depth: List the hyponyms this many steps below `under`.
            by: Count in groups by one field or several. A date may add
                `:day`, `:week`, `:month`, `:quarter` or `:year`.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most concepts, or None for all. `auto` gives ten key concepts, or every hyponym.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            A row for each concept and group, even where the count is 0.

        Example:
            for row in store.concepts(under="animal.n.01", by="date:quarter"):
                print(row.synset, row.group, row.documents)
        """
        most = None if limit == "auto" else row_limit(limit)
        with self.location.ready().pausing_writers():
            return concepts.concepts(*self._reading(collection, all, label, where), id, under, by, most, depth)
