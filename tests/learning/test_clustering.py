import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist

from semgraph import SemgraphError
from semgraph.choices import CLUSTER_METHODS
from semgraph.learning.clustering import agglomerative, cluster_vectors, cosine_distances


def at_angles(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_matrix], ids=["dense", "sparse"])
@pytest.mark.parametrize("method", CLUSTER_METHODS)
def test_direction_decides_and_the_largest_cluster_is_first(method, matrix):
    vectors = at_angles(0, 90, 5, 95, 180, 85) * np.array([[1], [100], [100], [1], [1], [1]])
    assert cluster_vectors(matrix(vectors), 3, method).tolist() == [1, 0, 1, 0, 2, 0]


def test_single_linkage_follows_a_string_that_complete_linkage_cuts():
    vectors = at_angles(0, 10, 21, 33, 46)  # gaps of 10, 11, 12 and 13 degrees
    assert agglomerative(vectors, 2, "single").tolist() == [0, 0, 0, 0, 1]
    assert agglomerative(vectors, 2, "complete").tolist() == [1, 1, 0, 0, 0]


def test_distances_match_scipy_across_blocks():
    vectors = np.random.default_rng(0).normal(size=(300, 4))
    assert cosine_distances(vectors) == pytest.approx(pdist(vectors, "cosine"))


@pytest.mark.parametrize("method", CLUSTER_METHODS)
def test_few_or_equal_vectors(method):
    assert cluster_vectors(at_angles(0), 1, method).tolist() == [0]
    assert len(set(cluster_vectors(at_angles(0, 0, 0), 2, method))) <= 2
    with pytest.raises(SemgraphError, match="cannot make 3 clusters"):
        cluster_vectors(at_angles(0, 90), 3, method)
