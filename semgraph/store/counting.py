"""The client's methods that count documents."""

from typing import TYPE_CHECKING

from semgraph.graph.analysis import concepts
from semgraph.graph.filters import Where
from semgraph.results import (
    ConceptCount,
    Results,
)
from semgraph.store.base import StoreBase

if TYPE_CHECKING:
    pass


class Counting(StoreBase):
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
