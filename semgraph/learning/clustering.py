"""Clustering by cosine. Vectors are the rows of a dense or sparse matrix, and none may be all zeros.

Clusters are numbered from 0, largest first; of two the same size, the one with the earlier member comes first.
"""

from operator import itemgetter

import numpy as np
from scipy import sparse

from semgraph._util.wording import counted
from semgraph.choices import CLUSTER_METHODS, LINKAGES, ClusterMethod, Linkage, at_least, one_of
from semgraph.errors import SemgraphError
from semgraph.features.matrices import Rows, dense
from semgraph.vectors.metrics import unit

MAX_LINKED = 20_000  # linking keeps the distance of every pair, twice: 3.2 GB at this size

_STARTS = 10
_MAX_STEPS = 100
_BLOCK_ROWS = 256


def cluster_vectors(vectors: Rows, k: int, method: ClusterMethod = "kmeans") -> np.ndarray:
    """Per row, its cluster: by spherical k-means, or by single, average or complete linkage."""
    one_of(CLUSTER_METHODS, method, "clustering method")
    return spherical_kmeans(vectors, k) if method == "kmeans" else agglomerative(vectors, k, method)


def spherical_kmeans(vectors: Rows, k: int) -> np.ndarray:
    """The tightest result of ten seeded k-means++ starts. With under `k` distinct vectors, there are fewer clusters."""
    _check_count(vectors.shape[0], k)
    vectors = _unit_rows(vectors)
    runs = (_settle(vectors, _first_centres(vectors, k, seed)) for seed in range(_STARTS))
    clusters, _ = max(runs, key=itemgetter(1))
    return _by_size(clusters)


def agglomerative(vectors: Rows, k: int, linkage: Linkage = "average") -> np.ndarray:
    """Join the two nearest clusters until `k` are left."""
    _check_count(vectors.shape[0], k)
    if k == 1:
        return np.zeros(vectors.shape[0], int)
    return cut(dendrogram(cosine_distances(vectors), linkage), k)


def cosine_distances(vectors: Rows) -> np.ndarray:
    """1 - cosine for every pair of rows, in SciPy's condensed order."""
    count = vectors.shape[0]
    if count > MAX_LINKED:
        raise SemgraphError(
            f"Linkage compares every pair of documents, and takes {MAX_LINKED:,} at most, not {count:,}. Use kmeans."
        )
    vectors, distances, end = _unit_rows(vectors), np.empty(count * (count - 1) // 2), 0
    columns = vectors.T if isinstance(vectors, np.ndarray) else vectors.T.tocsr()
    for start in range(0, count, _BLOCK_ROWS):
        for row, cosines in enumerate(dense(vectors[start : start + _BLOCK_ROWS] @ columns), start + 1):
            distances[end : end + count - row] = 1 - cosines[row:]
            end += count - row
    return distances.clip(0, 2, out=distances)


def dendrogram(distances: np.ndarray, linkage: Linkage) -> np.ndarray:
    """SciPy's linkage matrix for condensed distances."""
    from scipy.cluster import hierarchy  # importing it takes longer than k-means does

    return hierarchy.linkage(distances, one_of(LINKAGES, linkage, "linkage"))


def cut(tree: np.ndarray, k: int) -> np.ndarray:
    """The `k` clusters that are left when the last `k - 1` links of a dendrogram are undone."""
    count = len(tree) + 1
    _check_count(count, k)
    roots = np.arange(2 * count - k)
    for link in reversed(range(count - k)):
        roots[tree[link, :2].astype(int)] = roots[count + link]
    return _by_size(roots[:count])


def _unit_rows(vectors: Rows) -> Rows:
    if isinstance(vectors, np.ndarray):
        return unit(vectors)
    return sparse.csr_matrix(vectors.multiply(np.asarray(vectors.multiply(vectors).sum(axis=1)) ** -0.5))


def _first_centres(vectors: Rows, k: int, seed: int) -> np.ndarray:
    """Greedy k-means++ on unit vectors. Importing scikit-learn's would take longer than the whole clustering.

    A few rows are drawn, the likelier the farther from every centre. The one that leaves the least distance is next.
    """
    random, count = np.random.RandomState(seed), vectors.shape[0]

    def distances_to(rows: np.ndarray) -> np.ndarray:
        return (2 - 2 * (vectors @ dense(vectors[rows]).T).T).clip(0)

    chosen = [int(random.uniform() * count)]
    nearest = distances_to(np.array(chosen))[0]
    while len(chosen) < k:
        shares = nearest.cumsum(dtype=np.float64)
        drawn = shares.searchsorted(random.uniform(size=2 + int(np.log(k))) * shares[-1])
        left = np.minimum(nearest, distances_to(drawn))
        best = left.sum(axis=1).argmin()
        chosen.append(drawn[best])
        nearest = left[best]
    return dense(vectors[chosen])


def _settle(vectors: Rows, centres: np.ndarray) -> tuple[np.ndarray, float]:
    """The clusters that k-means reaches from `centres`, and the sum of the rows' cosines to their centres."""
    rows, clusters = np.arange(vectors.shape[0]), np.full(vectors.shape[0], -1)
    for _ in range(_MAX_STEPS):
        cosines = vectors @ centres.T
        before, clusters = clusters, cosines.argmax(axis=1)
        if (clusters == before).all():
            break
        members = sparse.csr_array((np.ones(len(rows), centres.dtype), (clusters, rows)), (len(centres), len(rows)))
        sums = dense(members @ vectors)
        centres = np.where(sums.any(axis=1, keepdims=True), unit(sums), centres)
    return clusters, float(cosines[rows, clusters].sum(dtype=np.float64))


def _by_size(clusters: np.ndarray) -> np.ndarray:
    _, firsts, inverse, sizes = np.unique(clusters, return_index=True, return_inverse=True, return_counts=True)
    return np.lexsort((firsts, -sizes)).argsort()[inverse]


def _check_count(count: int, k: int) -> None:
    if at_least(1, k, "The number of clusters") > count:
        raise SemgraphError(f"{counted(count)} cannot make {k:,} clusters. Ask for fewer, or add documents.")
