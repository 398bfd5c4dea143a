"""Whether methods differ across data sets (Friedman, Nemenyi), and how good a clustering is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, stats
from scipy.cluster import hierarchy
from sklearn.preprocessing import normalize

from semgraph.features.matrices import Rows

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Ranking:
    """Two methods differ if `p` is under 0.05 and their mean ranks are at least `critical_difference` apart."""

    mean_ranks: list[float]  # per method; 1 is the best
    chi_square: float
    p: float
    critical_difference: float


def rank_methods(scores: ArrayLike) -> Ranking:
    """Friedman's test, corrected for ties, and Nemenyi's. `scores` has a row per data set and a column per method."""
    ranks = stats.rankdata(-np.asarray(scores), axis=1)
    sets, methods = ranks.shape
    centred = ranks - (methods + 1) / 2
    spread = (centred**2).sum()
    chi_square = float((methods - 1) * (centred.sum(axis=0) ** 2).sum() / spread) if spread else 0.0
    quantile = stats.studentized_range.ppf(1 - SIGNIFICANCE, methods, np.inf)
    difference = float(quantile * np.sqrt(methods * (methods + 1) / (12 * sets)))
    return Ranking(ranks.mean(axis=0).tolist(), chi_square, float(stats.chi2.sf(chi_square, methods - 1)), difference)


def silhouette(vectors: Rows, clusters: np.ndarray) -> float | None:
    """The mean silhouette by cosine distance, for clusters numbered from 0. One cluster has none.

    A row's mean cosine to a cluster is its dot product with the cluster's mean, so no pair need be compared.
    """
    sizes, rows = np.bincount(clusters), np.arange(len(clusters))
    if len(sizes) < 2:
        return None
    vectors = normalize(vectors.astype(np.float64))
    cosines = vectors @ (sparse.csr_array((np.ones(len(rows)), (clusters, rows))) @ vectors).T
    distances = (sizes - (cosines.toarray() if sparse.issparse(cosines) else cosines)).round(9)
    within = distances[rows, clusters] / np.maximum(sizes[clusters] - 1, 1)
    distances[rows, clusters] = np.inf
    nearest = (distances / sizes).min(axis=1)
    widths = (nearest - within) / np.maximum(np.maximum(nearest, within), 1e-12)
    return float((widths * (sizes[clusters] > 1)).mean())


def cophenetic_correlation(tree: np.ndarray, distances: np.ndarray) -> float | None:
    """Pearson's r of each pair's distance and the height at which the tree joins it. None if either never varies."""
    heights = hierarchy.cophenet(tree)
    heights -= heights.mean()
    spread = len(heights) * distances.std() * np.sqrt(heights @ heights / len(heights))
    return float(heights @ distances / spread) if spread > 1e-12 else None


def inconsistency(tree: np.ndarray) -> float:
    """The mean over links of how far each stands above itself and the links just below, in standard deviations."""
    return float(hierarchy.inconsistent(tree, 2)[:, 3].mean())
