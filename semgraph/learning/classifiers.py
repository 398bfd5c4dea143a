"""The dissertation's five classifiers, and the settings that it searches (Table 4.9)."""

from collections.abc import Sequence
from itertools import product
from typing import Self

import numpy as np
from scipy import sparse, special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC

from semgraph.choices import CLASSIFIERS, Classifier, one_of
from semgraph.errors import SemgraphError
from semgraph.features.matrices import Rows

_COSTS = (1, 10, 100)
_SMALL_STEPS = (1e-2, 1e-3, 1e-4, 1e-5)


class Neighbors(KNeighborsClassifier):
    """k-NN that asks every example if there are fewer than k."""

    def kneighbors(
        self, X: Rows | None = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> tuple[np.ndarray, np.ndarray] | np.ndarray:
        return super().kneighbors(X, min(n_neighbors or self.n_neighbors, self.n_samples_fit_), return_distance)


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """Gaussian on dense vectors. Multinomial on sparse ones, where a negative weight counts as another feature."""

    def fit(self, X: Rows, y: np.ndarray) -> Self:
        self.model_ = (MultinomialNB(alpha=0.01) if sparse.issparse(X) else GaussianNB()).fit(_unsigned(X), y)
        self.classes_ = self.model_.classes_
        return self

    def predict(self, X: Rows) -> np.ndarray:
        return self.model_.predict(_unsigned(X))

    def predict_proba(self, X: Rows) -> np.ndarray:
        return self.model_.predict_proba(_unsigned(X))


def _unsigned(vectors: Rows) -> Rows:
    if isinstance(vectors, np.ndarray) or not sparse.issparse(vectors):
        return vectors
    return sparse.hstack([vectors.maximum(0), (-vectors).maximum(0)], "csr")


def make_classifier(name: Classifier) -> BaseEstimator:
    """A new scikit-learn classifier, set for vectors of unit length. The same data always gives the same model."""
    return {
        "knn": Neighbors(15, metric="cosine", weights="distance"),
        "svm": LinearSVC(random_state=0),
        "logistic": LogisticRegression(C=10, max_iter=1000),
        "forest": RandomForestClassifier(random_state=0),
        "bayes": NaiveBayes(),
    }[one_of(CLASSIFIERS, name, "classifier")]


def classifier_grid(name: Classifier) -> list[BaseEstimator]:
    """`make_classifier(name)`, and then a new classifier for each of the dissertation's settings."""
    grid = [make_classifier(name)]
    if name == "knn":
        grid += [Neighbors(k) for k in (1, *range(5, 96, 10))]
    elif name == "svm":
        grid += [SVC(kernel="linear", C=cost) for cost in _COSTS]
        grid += [SVC(kernel="rbf", C=cost, gamma=gamma) for cost, gamma in product(_COSTS, _SMALL_STEPS)]
        grid += [
            SVC(kernel="poly", C=cost, gamma=gamma, degree=degree)
            for cost, gamma, degree in product(_COSTS, _SMALL_STEPS, range(1, 10))
        ]
    elif name == "logistic":
        for solver, steps, tolerance in product(("newton-cg", "lbfgs", "sag", "saga"), (500, 1000, 1500), _SMALL_STEPS):
            model = LogisticRegression(solver=solver, max_iter=steps, tol=tolerance, random_state=0)
            grid += [model, OneVsRestClassifier(model)]
    elif name == "forest":  # the table's two values of max_features, "auto" and "sqrt", mean the same
        grid += [
            RandomForestClassifier(
                trees, max_depth=depth, min_samples_split=split, min_samples_leaf=leaf, random_state=0
            )
            for trees, depth, split, leaf in product(
                (100, 325, 550, 775, 1000), (10, 32, 77, 100, None), (2, 5, 10), (1, 2, 4)
            )
        ]
    return grid


def fit_classifier(name: Classifier, vectors: Rows, labels: Sequence[str]) -> BaseEstimator:
    """`make_classifier(name)`, fitted to a row of `vectors` for each label."""
    if len(classes := set(labels)) < 2:
        found = f"Every labelled document is {classes.pop()!r}" if classes else "No document has a label"
        raise SemgraphError(f"{found}, and a classifier needs two labels or more. Add labelled documents.")
    return make_classifier(name).fit(vectors, np.asarray(labels))


def predict_labels(classifier: BaseEstimator, vectors: Rows) -> tuple[list[str], np.ndarray]:
    """Per row, a label and a confidence from 0 to 1. An SVM's is the softmax of its margins, not a probability."""
    if hasattr(classifier, "predict_proba"):
        shares = classifier.predict_proba(vectors)
    else:
        margins = classifier.decision_function(vectors)
        shares = special.softmax(np.column_stack([-margins, margins]) if margins.ndim == 1 else margins, axis=1)
    return classifier.classes_[shares.argmax(axis=1)].tolist(), shares.max(axis=1)
