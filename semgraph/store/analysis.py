"""The client's methods that compare, label and group documents."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from semgraph.choices import (
    DEFAULT_CLUSTERS,
    DEFAULT_NEIGHBOURS,
    Classifier,
    ClusterMethod,
    InputOptions,
    SimilarKind,
    row_limit,
)
from semgraph.graph.filters import Where
from semgraph.results import Cluster, Predictions, Results, SimilarChain, SimilarDocument, SimilarSynset, SpaceStatus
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
        of: SimilarKind = "documents",
        mentioned: bool = False,
        space: str | None = None,
        label: str | None = None,
        where: Where = None,
        limit: int | None = 10,
        collection: str | None = None,
        all: bool = False,
    ) -> Results[SimilarDocument] | Results[SimilarChain] | Results[SimilarSynset]:
        """Find what is nearest, by cosine, to a stored document, a text or a synset. Give one of the three.

        Args:
            id: Compare with this stored document.
            text: Compare with this text.
            synset: Compare with this concept.
            of: What to find.
            mentioned: Only the synsets that the documents mention, not all of WordNet. `label` and `where` imply it.
            space: A named vector space, in place of the built-in one.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most results, or None for all.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The documents, chains or synsets, nearest first, each with the concepts that it shares.

        Example:
            for found in store.similar("otters", limit=3):
                print(found.id, found.score, found.shared)
        """
        from semgraph.graph.analysis.similar import Similar, similar

        limit = row_limit(limit)
        request = Similar(id, text, synset, of, space, mentioned, label, where, limit, self._name(collection), all)
        return similar(self.location.ready(), request)

    def classify(
        self,
        inputs: "Input | Iterable[Input] | None" = None,
        *,
        text: str | None = None,
        model: Classifier | None = None,
        neighbours: int = DEFAULT_NEIGHBOURS,
        space: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
        **fields: Unpack[InputOptions],
    ) -> Predictions:
        """Label texts by the collection's labelled documents. Nothing is stored.

        Args:
            inputs: A file, a folder, a dict or a pandas DataFrame or Series, or any iterable of them.
            text: One text, in place of `inputs`.
            model: Fit this classifier, in place of a vote of the nearest neighbours.
            neighbours: How many neighbours vote.
            space: A named vector space, in place of the built-in one.
            where: Learn only from the documents that meet this condition, or all of these.
            collection: The collection, if not the store's own.
            all: Read across all collections.
            **fields: How the input is read: see `InputOptions`.

        Returns:
            A prediction for each text that has a known word, in order.

        Example:
            print(store.classify(text="A heron fished in the reeds.")[0].label)
        """
        from semgraph.graph.analysis.predictions import Classify, classify
        from semgraph.loaders.documents import Fields

        request = Classify(inputs, text, Fields.of(fields), model, neighbours, space, self._name(collection))
        return classify(*self._reading(collection, all, where=where), request)

    def cluster(
        self,
        clusters: int = DEFAULT_CLUSTERS,
        *,
        method: ClusterMethod = "kmeans",
        space: str | None = None,
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> Results[Cluster]:
        """Group documents by meaning, and name each group by its key concepts. Nothing is stored.

        Args:
            clusters: How many groups.
            method: k-means, or the linkage of agglomerative clustering.
            space: A named vector space, in place of the built-in one.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The clusters, largest first.

        Example:
            for cluster in store.cluster(6):
                print(cluster.size, cluster.concepts)
        """
        from semgraph.graph.analysis.clusters import cluster

        return cluster(*self._reading(collection, all, label, where), clusters, method, space)

    def load_vectors(self, file: PathLike, space: str) -> SpaceStatus:
        """Load a model of senses or words as a named vector space. An interrupted load is finished by another.

        Args:
            file: A word2vec, GloVe or gensim file.
            space: The name to give it.

        Returns:
            The new space.

        Example:
            store.load_vectors("senses.bin", "mine")
        """
        from semgraph.graph.ingest.space_loading import load_space

        return load_space(partial(self.location.ready, create=True), self.location.resources.wordnet, Path(file), space)

    def drop_vectors(self, space: str) -> None:
        """Remove a named vector space, with all its vectors.

        Args:
            space: Its name.

        Example:
            store.load_vectors("senses.bin", "trial")
            store.drop_vectors("trial")
        """
        from semgraph.graph.ingest.space_loading import drop_space

        drop_space(self.location.ready(), space)

    def spaces(self) -> Results[SpaceStatus]:
        """List the named vector spaces.

        Returns:
            Every space but the built-in one.

        Example:
            print([space.name for space in store.spaces()])
        """
        from semgraph.graph.ingest.space_loading import list_spaces

        return list_spaces(self.location.ready())
