import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from semgraph.learning import grid_fits
from semgraph.learning.classifiers import make_classifier
from semgraph.learning.grid_fits import Trial, grid_predictions

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

LOGISTIC = [
    LogisticRegression(solver=name, max_iter=steps, random_state=0)
    for name in ("lbfgs", "saga")
    for steps in (1, 2, 500, 1000, 3)
]
GRIDS = {
    "svm": [make_classifier("svm"), SVC(kernel="linear")]
    + [SVC(kernel=name, C=cost, gamma=0.1, degree=2) for name in ("rbf", "poly") for cost in (1, 100)],
    "logistic": LOGISTIC + [OneVsRestClassifier(model) for model in LOGISTIC],
    "forest": [
        RandomForestClassifier(trees, max_depth=depth, min_samples_leaf=leaf, random_state=0)
        for trees in (5, 2)
        for depth in (1, 3, 77, None)
        for leaf in (1, 4)
    ],
}


def noisy_trial(matrix=np.asarray):
    rows, labels = make_classification(160, n_informative=6, n_classes=3, flip_y=0.1, random_state=0)
    return Trial(matrix(rows[:80]), labels[:80], matrix(rows[80:]))


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_matrix], ids=["dense", "sparse"])
@pytest.mark.parametrize("name", GRIDS)
def test_shared_work_changes_no_prediction(name, matrix):
    trial = noisy_trial(matrix)
    alone = [trial.predict(clone(candidate)).tolist() for candidate in GRIDS[name]]
    assert [labels.tolist() for labels in grid_predictions(GRIDS[name], trial)] == alone
    assert len(set(map(tuple, alone))) > 3


def test_a_kernel_too_large_for_memory_is_left_to_libsvm(monkeypatch):
    shared = grid_predictions(GRIDS["svm"], noisy_trial())
    monkeypatch.setattr(grid_fits, "_KERNEL_BYTES", 1000)
    monkeypatch.delattr(grid_fits, "pairwise_kernels")
    assert np.array_equal(grid_predictions(GRIDS["svm"], noisy_trial()), shared)
