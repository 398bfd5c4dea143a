"""The accuracy of classifiers on labelled documents, for each way of representing them."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import ConvergenceWarning

from semgraph._util import progress
from semgraph.choices import CLASSIFIERS, CLASSIFY_FEATURES, Classifier, one_of
from semgraph.evaluation.features import fit_features, make_features
from semgraph.evaluation.labelled import Fold, LabelledSet, cross_validation, text_keys
from semgraph.evaluation.statistics import rank_methods
from semgraph.features.matrices import Rows
from semgraph.learning.classifiers import classifier_grid, make_classifier
from semgraph.learning.grid_fits import Trial, grid_predictions
from semgraph.results import Results

_SEARCH_FOLDS = 3


@dataclass(frozen=True)
class ClassifyScore:
    """How well one classifier did on one set. The last three need several sets and several methods.

    Attributes:
        name: The set's name.
        features: The features' name.
        classifier: The classifier's name.
        accuracy: The share of tested documents that got their label.
        tested: How many documents were tested.
        folds: How many folds, or 1 for the set's own split.
        chosen: Per fold, the classifier that the grid search chose.
        mean_rank: The method's mean rank over the sets.
        friedman_p: The p-value of Friedman's test over all the methods.
        critical_difference: How far apart two mean ranks must be to differ, by Nemenyi's test.
    """

    name: str
    features: str
    classifier: str
    accuracy: float
    tested: int
    folds: int
    chosen: list[str] | None = None
    mean_rank: float | None = None
    friedman_p: float | None = None
    critical_difference: float | None = None


def evaluate_classify(
    sets: Sequence[LabelledSet],
    features: Mapping[str, TransformerMixin] | None = None,
    classifiers: Sequence[Classifier] = ("svm",),
    *,
    folds: int = 10,
    grid: bool = False,
) -> Results[ClassifyScore]:
    """Score classifiers on labelled documents. All fitting and tuning sees only the training part of each fold.

    Args:
        sets: The data sets.
        features: scikit-learn transformers of text, by name. By default those of `evaluate classify`.
        classifiers: The classifiers to try with each.
        folds: The folds of cross-validation, for a set with no split of its own.
        grid: Search the dissertation's settings for each classifier.

    Returns:
        A score for each set, transformer and classifier.

    Example:
        from semgraph.evaluation.classify import evaluate_classify
        from semgraph.evaluation.labelled import read_labelled

        print(evaluate_classify([read_labelled("bbc.jsonl.gz")], folds=2)[0].accuracy)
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


def grid_search(
    candidates: Sequence[BaseEstimator], vectors: Rows, labels: np.ndarray, keys: np.ndarray
) -> BaseEstimator:
    """The candidate with the most right answers in three-fold cross-validation. The first wins a tie."""
    right = np.zeros(len(candidates), int)
    for train, test in cross_validation(keys, labels, _SEARCH_FOLDS):
        if len(set(labels[train])) > 1:
            predicted = grid_predictions(candidates, Trial(vectors[train], labels[train], vectors[test]))
            right += [(each == labels[test]).sum() for each in predicted]
    return candidates[int(right.argmax())]


def _scores(
    data: LabelledSet,
    folds: list[Fold],
    features: str,
    transformer: TransformerMixin,
    classifiers: list[Classifier],
    grid: bool,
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
