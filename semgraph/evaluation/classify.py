"""The accuracy of classifiers on labelled documents, for each way of representing them."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from semgraph._util import progress
from semgraph._util.parallel import threaded_map
from semgraph.choices import CLASSIFIERS, CLASSIFY_FEATURES, one_of
from semgraph.evaluation.features import fit_features, make_features
from semgraph.evaluation.labelled import Fold, LabelledSet, cross_validation, text_keys
from semgraph.evaluation.statistics import rank_methods
from semgraph.learning.classifiers import classifier_grid, make_classifier
from semgraph.results import Results

_SEARCH_FOLDS = 3


@dataclass(frozen=True)
class ClassifyScore:
    """The last three compare all the methods, and are given when there are several sets and several methods."""

    name: str  # of the set
    features: str
    classifier: str
    accuracy: float
    tested: int
    folds: int  # 1 for the set's own split
    chosen: list[str] | None = None  # per fold, the classifier that the grid search chose
    mean_rank: float | None = None
    friedman_p: float | None = None
    critical_difference: float | None = None


def evaluate_classify(
    sets: Sequence[LabelledSet],
    features: Mapping[str, Any] | None = None,
    classifiers: Sequence[str] = ("svm",),
    *,
    folds: int = 10,
    grid: bool = False,
) -> Results[ClassifyScore]:
    """A score for each set, each of the named scikit-learn transformers of text, and each classifier.

    Transformers and classifiers are fitted, and with `grid` tuned, on the training part of each fold alone.
    """
    features = features or make_features(CLASSIFY_FEATURES)
    classifiers = [one_of(CLASSIFIERS, name, "classifier") for name in dict.fromkeys(classifiers)]
    divisions = [data.folds(folds) for data in sets]
    scores = [
        score
        for data, division in zip(sets, divisions, strict=True)
        for name, transformer in features.items()
        for score in _scores(data, division, name, transformer, classifiers, grid)
    ]
    return Results(with_ranks(scores, len(sets)))


def with_ranks(scores: list[ClassifyScore], sets: int) -> list[ClassifyScore]:
    """Add Friedman's and Nemenyi's tests to scores that come set by set, with the methods in the same order."""
    if sets < 2 or len(scores) == sets:
        return scores
    ranking = rank_methods(np.reshape([score.accuracy for score in scores], (sets, -1)))
    return [
        replace(score, mean_rank=rank, friedman_p=ranking.p, critical_difference=ranking.critical_difference)
        for score, rank in zip(scores, ranking.mean_ranks * sets, strict=True)
    ]


def grid_search(candidates: Sequence[Any], vectors: Any, labels: np.ndarray, keys: np.ndarray) -> Any:
    """The candidate with the most right answers in three-fold cross-validation. The first wins a tie."""
    folds = [fold for fold in cross_validation(keys, labels, _SEARCH_FOLDS) if len(set(labels[fold[0]])) > 1]

    def right_answers(candidate: Any) -> int:
        return sum(
            (clone(candidate).fit(vectors[train], labels[train]).predict(vectors[test]) == labels[test]).sum()
            for train, test in folds
        )

    return candidates[int(np.argmax(list(threaded_map(right_answers, candidates))))]


def _scores(
    data: LabelledSet, folds: list[Fold], features: str, transformer: Any, classifiers: list[str], grid: bool
) -> Iterator[ClassifyScore]:
    right = dict.fromkeys(classifiers, 0)
    chosen: dict[str, list[str]] = {name: [] for name in classifiers}
    with progress.task(f"Testing {features} on {data.name}", len(folds)) as advance, warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the grid limits the iterations on purpose
        warnings.filterwarnings("ignore", "The number of unique classes")
        for train, test in folds:
            known, labels = fit_features(features, transformer, data.texts[train]), data.labels[train]
            unknown = transformer.transform(list(data.texts[test]))
            for name in classifiers:
                model = make_classifier(name)
                if grid:
                    model = grid_search(classifier_grid(name), known, labels, text_keys(data.texts[train]))
                    chosen[name].append(" ".join(repr(model).split()))
                right[name] += int((model.fit(known, labels).predict(unknown) == data.labels[test]).sum())
            advance(1)
    tested = sum(len(test) for _, test in folds)
    for name in classifiers:
        yield ClassifyScore(data.name, features, name, right[name] / tested, tested, len(folds), chosen[name] or None)
