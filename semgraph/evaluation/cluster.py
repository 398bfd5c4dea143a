"""How well clusters of documents match their labels, for each way of representing and clustering them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.metrics import adjusted_rand_score

from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.choices import CLUSTER_FEATURES, CLUSTER_METHODS, LINKAGES, ClusterMethod, at_least, one_of
from semgraph.errors import SemgraphError
from semgraph.evaluation.features import fit_features, make_features
from semgraph.evaluation.labelled import LabelledSet
from semgraph.evaluation.statistics import cophenetic_correlation, inconsistency, silhouette
from semgraph.features.matrices import Rows
from semgraph.learning.clustering import cosine_distances, cut, dendrogram, spherical_kmeans
from semgraph.results import Results


@dataclass(frozen=True)
class ClusterScore:
    """How well one clustering of one set matches its labels.

    Attributes:
        name: The set's name.
        features: The features' name.
        algorithm: The algorithm's name.
        clusters: How many clusters it found.
        documents: How many documents were scored.
        missing: How many had no vector. They are one more cluster for `adjusted_rand`, and left out of the rest.
        adjusted_rand: The adjusted Rand index between the clusters and the labels.
        silhouette: The mean silhouette, by cosine distance.
        cophenetic_correlation: For a linkage, how well its dendrogram keeps the distances.
        inconsistency: For a linkage, its dendrogram's inconsistency coefficient.
    """

    name: str
    features: str
    algorithm: str
    clusters: int
    documents: int
    missing: int
    adjusted_rand: float
    silhouette: float | None
    cophenetic_correlation: float | None = None
    inconsistency: float | None = None


def evaluate_cluster(
    sets: Sequence[LabelledSet],
    features: Mapping[str, TransformerMixin] | None = None,
    algorithms: Sequence[ClusterMethod] = ("kmeans",),
    *,
    clusters: int | None = None,
) -> Results[ClusterScore]:
    """Score clusterings of labelled documents. A set with a split is scored on its test part.

    Args:
        sets: The data sets.
        features: scikit-learn transformers of text, by name. By default those of `evaluate cluster`.
        algorithms: The algorithms to try with each.
        clusters: How many clusters. By default, as many as there are labels.

    Returns:
        A score for each set, transformer and algorithm.

    Example:
        from semgraph.evaluation.cluster import evaluate_cluster
        from semgraph.evaluation.labelled import read_labelled

        print(evaluate_cluster([read_labelled("bbc.jsonl.gz")])[0].adjusted_rand)
    """
    features = features or make_features(CLUSTER_FEATURES)
    algorithms = [one_of(CLUSTER_METHODS, name, "clustering method") for name in dict.fromkeys(algorithms)]
    if clusters is not None:
        at_least(2, clusters, "The number of clusters")
    scores = Results[ClusterScore]()
    for data in sets:
        rows = slice(None) if data.is_test is None else data.is_test
        texts, labels = data.texts[rows], data.labels[rows]
        if len(set(labels)) < 2:
            raise SemgraphError(f"The test part of {data.name} has only one class. Add examples of the others.")
        for name, transformer in features.items():
            with progress.task(
                f"Clustering {'' if data.is_test is None else 'the test part of '}{data.name} by {name}"
            ):
                vectors = fit_features(name, transformer, texts)
                scores += _scores(data.name, name, vectors, labels, algorithms, clusters or len(set(labels)))
    return scores


def _scores(
    name: str, features: str, vectors: Rows, labels: np.ndarray, algorithms: list[ClusterMethod], k: int
) -> Iterator[ClusterScore]:
    known = np.flatnonzero(abs(vectors).sum(axis=1))
    if len(known) < k:
        raise SemgraphError(
            f"{name} has {counted(len(known))} with {features} features, too few for {k:,} clusters. "
            "Ask for fewer, or add English documents."
        )
    vectors, missing = vectors[known], len(labels) - len(known)
    distances = cosine_distances(vectors) if set(algorithms) & set(LINKAGES) else np.empty(0)
    for algorithm in algorithms:
        found = np.full(len(labels), -1)
        tree = None if algorithm == "kmeans" else dendrogram(distances, algorithm)
        found[known] = spherical_kmeans(vectors, k) if tree is None else cut(tree, k)
        agreement = adjusted_rand_score(labels, found), silhouette(vectors, found[known])
        shape = (None, None) if tree is None else (cophenetic_correlation(tree, distances), inconsistency(tree))
        yield ClusterScore(name, features, algorithm, int(found.max()) + 1, len(labels), missing, *agreement, *shape)
