import numpy as np
import pytest
from scipy import sparse, stats
from scipy.cluster import hierarchy
from sklearn.metrics import silhouette_score

from semgraph.evaluation.statistics import cophenetic_correlation, inconsistency, rank_methods, silhouette


def test_three_methods_in_the_same_order_on_four_sets():
    ranking = rank_methods([[0.9, 0.8, 0.7]] * 4)
    assert ranking.mean_ranks == [1, 2, 3]
    assert ranking.chi_square == 8  # 12 * 4 / (3 * 4) * (1 + 4 + 9 - 12)
    assert ranking.p == pytest.approx(np.exp(-4))
    assert ranking.critical_difference == pytest.approx(2.343 * (3 * 4 / (6 * 4)) ** 0.5, abs=1e-3)


def test_ties_share_a_rank():
    scores = np.array([[1, 1, 0], [3, 2, 1], [1, 2, 1]])
    ranking = rank_methods(scores)
    assert ranking.mean_ranks == pytest.approx([5 / 3, 4.5 / 3, 8.5 / 3])
    assert ranking.p == pytest.approx(stats.friedmanchisquare(*scores.T).pvalue)
    assert rank_methods([[1, 1], [2, 2]]).p == 1


def test_silhouette_of_two_near_vectors_and_a_lone_one():
    vectors = np.array([[1, 0], [0.8, 0.6], [0, 1]])  # distances 0.2, 1 and 0.4
    assert silhouette(vectors, np.array([0, 0, 1])) == pytest.approx((0.8 / 1 + 0.2 / 0.4 + 0) / 3)
    assert silhouette(vectors, np.array([0, 0, 0])) is None


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_matrix], ids=["dense", "sparse"])
def test_silhouette_matches_the_pairwise_one(matrix):
    vectors, clusters = np.random.default_rng(0).normal(size=(40, 5)), np.arange(40) % 3
    assert silhouette(matrix(vectors), clusters) == pytest.approx(silhouette_score(vectors, clusters, metric="cosine"))


def test_a_tree_of_three():
    distances = np.array([1.0, 4.0, 2.0])
    tree = hierarchy.linkage(distances, "average")  # joins at 1, then at 3
    assert cophenetic_correlation(tree, distances) == pytest.approx((4 / 7) ** 0.5)  # r of (1, 4, 2) and (1, 3, 3)
    assert inconsistency(tree) == pytest.approx((0 + (3 - 2) / 2**0.5) / 2)
    assert cophenetic_correlation(hierarchy.linkage(np.ones(3)), np.ones(3)) is None
