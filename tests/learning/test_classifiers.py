import numpy as np
import pytest
from scipy import sparse

from semgraph import SemgraphError
from semgraph.choices import CLASSIFIERS
from semgraph.learning.classifiers import classifier_grid, fit_classifier, make_classifier, predict_labels

EAST_AND_WEST = np.array([[1, 0.1], [0.9, -0.1], [0.8, 0.2], [-1, 0.1], [-0.9, -0.1], [-0.8, 0.2]])
LABELS = ["east"] * 3 + ["west"] * 3


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_matrix], ids=["dense", "sparse"])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_six_signed_vectors_are_enough_to_tell_east_from_west(name, matrix):
    classifier = fit_classifier(name, matrix(EAST_AND_WEST), LABELS)
    labels, confidences = predict_labels(classifier, matrix([[-0.95, 0], [0.95, 0]]))
    assert labels == ["west", "east"]
    assert ((confidences > 0.5) & (confidences <= 1)).all()


def test_grids_hold_the_default_and_table_4_9():
    sizes = {name: len(classifier_grid(name)) - 1 for name in CLASSIFIERS}
    assert sizes == {
        "knn": 11,
        "svm": 3 + 3 * 4 + 3 * 4 * 9,
        "logistic": 4 * 3 * 2 * 4,
        "forest": 5 * 5 * 9,
        "bayes": 0,
    }
    assert [model.n_neighbors for model in classifier_grid("knn")[1:]] == [1, 5, 15, 25, 35, 45, 55, 65, 75, 85, 95]


def test_one_label_and_unknown_names_are_refused():
    with pytest.raises(SemgraphError, match="Every labelled document is 'east'"):
        fit_classifier("svm", EAST_AND_WEST[:3], LABELS[:3])
    with pytest.raises(SemgraphError, match="knn, svm, logistic, forest, bayes"):
        make_classifier("tree")
