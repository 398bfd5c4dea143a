"""What each classifier of a grid predicts, without repeating the work that its settings have in common."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from semgraph._util.parallel import core_count, threaded_map
from semgraph.features.matrices import Rows

_KERNEL_BYTES = 2 << 30  # for the kernel matrices of all threads
_BYTES_PER_PAIR = 32  # of texts: a double, and a sparse product on its way to being one


class Trial(NamedTuple):
    """Labelled rows to fit on, and rows to predict."""

    known: Rows
    labels: np.ndarray
    unknown: Rows

    def predict(self, model: BaseEstimator) -> np.ndarray:
        return model.fit(self.known, self.labels).predict(self.unknown)


def grid_predictions(candidates: Sequence[BaseEstimator], trial: Trial) -> list[np.ndarray]:
    """Per candidate, the labels that it would predict if it were fitted alone."""
    families = defaultdict(list)
    for candidate in candidates:
        families[_family(candidate)].append(candidate)
    kernels_that_fit = _KERNEL_BYTES // (_BYTES_PER_PAIR * len(trial.labels) ** 2)

    def predict(family: list[BaseEstimator]) -> list[np.ndarray]:
        if isinstance(family[0], SVC) and kernels_that_fit:
            return _on_one_kernel(family, trial)
        if isinstance(family[0], RandomForestClassifier):
            return _from_growing_forests(family, trial)
        if isinstance(_inner(family[0]), LogisticRegression):
            return list(_once_converged(family, trial))
        return [trial.predict(clone(candidate)) for candidate in family]

    has_kernels = kernels_that_fit and any(isinstance(candidate, SVC) for candidate in candidates)
    answers = threaded_map(predict, families.values(), min(kernels_that_fit, core_count()) if has_kernels else None)
    found = {
        candidate: labels
        for family, of_family in zip(families.values(), answers, strict=True)
        for candidate, labels in zip(family, of_family, strict=True)
    }
    return [found[candidate] for candidate in candidates]


def _family(candidate: BaseEstimator) -> tuple[type, str]:
    """Its kind and its settings, less those across which work can be shared."""
    model = _inner(candidate)
    shared = {SVC: ["C"], LogisticRegression: ["max_iter"], RandomForestClassifier: ["n_estimators", "max_depth"]}
    settings = model.get_params() | dict.fromkeys(shared.get(type(model), []))
    return type(candidate), repr([type(model), settings])


def _inner(candidate: BaseEstimator) -> BaseEstimator:
    """The model that is set one against the rest, or else the candidate itself."""
    return candidate.get_params().get("estimator", candidate)


def _on_one_kernel(family: list[SVC], trial: Trial) -> list[np.ndarray]:
    """One matrix product gives the kernel for every C. libsvm would compute it pair by pair, for each."""
    known, unknown = trial.known.astype(np.float64), trial.unknown.astype(np.float64)
    settings = family[0].get_params()
    kernel = {name: settings[name] for name in ("gamma", "degree", "coef0")}
    kernel |= {"metric": settings["kernel"], "filter_params": True}
    ready = Trial(pairwise_kernels(known, **kernel), trial.labels, pairwise_kernels(unknown, known, **kernel))
    return [ready.predict(clone(candidate).set_params(kernel="precomputed")) for candidate in family]


def _once_converged(family: list[BaseEstimator], trial: Trial) -> Iterator[np.ndarray]:
    """A fit that converged in so many iterations is the fit for every limit above that."""
    needed, labels = inf, np.empty(0)
    for candidate in family:
        limit = _inner(candidate).max_iter
        if limit <= needed:
            labels = trial.predict(model := clone(candidate))
            taken = max(part.n_iter_.max() for part in getattr(model, "estimators_", [model]))
            needed = taken if taken < limit else inf
        yield labels


def _from_growing_forests(family: list[RandomForestClassifier], trial: Trial) -> list[np.ndarray]:
    """A forest is the first trees of a larger one, and a limit on depth that no tree reaches changes nothing."""
    sizes = sorted({candidate.n_estimators for candidate in family})
    deepest = inf
    by_size: dict[int, np.ndarray] = {}
    by_depth = {}
    for depth in sorted({candidate.max_depth for candidate in family}, key=lambda depth: -(depth or inf)):
        if (depth or inf) <= deepest:
            forest = clone(family[0]).set_params(max_depth=depth, warm_start=True)
            by_size = {size: trial.predict(forest.set_params(n_estimators=size)) for size in sizes}
            deepest = max(tree.get_depth() for tree in forest.estimators_)
        by_depth[depth] = by_size
    return [by_depth[candidate.max_depth][candidate.n_estimators] for candidate in family]
