"""The client's methods that compare, label and group documents."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semgraph.choices import DEFAULT_CLUSTERS, DEFAULT_NEIGHBOURS
from semgraph.graph.filters import Where
from semgraph.results import (
    Cluster,
    Predictions,
    Results,
    SpaceStatus,
)
from semgraph.store.base import PathLike, StoreBase

if TYPE_CHECKING:
    from semgraph.loaders.documents.inputs import Input


class Analysis(StoreBase):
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
        from semgraph.graph.analysis.similar import Similar, similar

        request = Similar(id, text, synset, of, space, mentioned, label, where, limit, self._name(collection), all)
        return similar(self.location.ready(create=not request.needs_documents), request)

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
        from semgraph.graph.analysis.predictions import Classify, classify
        from semgraph.loaders.documents import Fields

        fields = Fields(text_field, id_field, label_field, title_field, label_from_folder, format)
        request = Classify(inputs, text, fields, model, neighbours, space, self._name(collection))
        return classify(*self._reading(collection, all, where=where), request)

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
        from semgraph.graph.analysis.clusters import cluster

        return cluster(*self._reading(collection, all, label, where), clusters, method, space)

    def load_vectors(self, file: PathLike, space: str) -> SpaceStatus:
        """Load a model of senses or words as a named vector space. An interrupted load is finished by another."""
        from semgraph.graph.ingest.space_loading import load_space

        return load_space(partial(self.location.ready, create=True), self.location.resources.wordnet, Path(file), space)

    def drop_vectors(self, space: str) -> None:
        """Remove a named vector space, with all its vectors."""
        from semgraph.graph.ingest.space_loading import drop_space

        drop_space(self.location.ready(), space)

    def spaces(self) -> Results[SpaceStatus]:
        """The named vector spaces."""
        from semgraph.graph.ingest.space_loading import list_spaces

        return list_spaces(self.location.ready())
