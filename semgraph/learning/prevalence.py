"""Draw documents at random by strata, and estimate from their marks how many documents are about a topic.

A document gets its stratum and a random number once, when a draw first sees it, and each stratum is drawn in the
order of those numbers. So nothing that is learned or marked later can change who is drawn. The estimate is the
posterior of each stratum's rate, under a prior in which neighbouring strata are alike.
"""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgraph.learning.relevance import NO, UNMARKED, YES, Relevance, fit_logistic, sigmoid

NOT_DRAWN = OUTSIDE = -1

# A row for each document. `wave` counts the draws that met new documents, and `turn` is a place in the order drawn.
FRAME = np.dtype([("stratum", "i1"), ("wave", "<i4"), ("number", "<f4"), ("turn", "<i4")])

_CUTS = np.arange(-6.0, 4.0)  # of the log-odds. Each band between them is two strata: the matches and the others.
_CENTRES = np.repeat(np.append(_CUTS - 0.5, _CUTS[-1] + 0.5), 2)
_IS_MATCH = np.arange(len(_CENTRES)) % 2
_SIMULATIONS = 2000
_TAIL = 0.04  # of the posterior on each side: a little under 5%, since the prior is never quite right


@dataclass(frozen=True)
class RatePrior:
    """The prior of a stratum's rate, in log-odds. A spread is a standard deviation."""

    slope: float = 1.15  # on the model's own log-odds
    level_spread: float = 1.0  # of all strata together
    slope_spread: float = 0.3
    match_spread: float = 1.0
    stratum_spread: float = 0.6  # of a stratum and its neighbours
    group_spread: float = 1.5  # between the documents that are counted and the others
    least_rate: float = 0.005  # what is expected of any stratum, when the draws are shared out


class Estimate(NamedTuple):
    """A number of documents, with its 90% interval."""

    estimate: int
    low: int
    high: int


def empty_frame(size: int) -> np.ndarray:
    return np.full(size, np.array((0, OUTSIDE, 0, NOT_DRAWN), FRAME))


def extend_frame(frame: np.ndarray, judged: Relevance, marks: np.ndarray, seed: int) -> np.ndarray:
    """Take in the documents that are new to the frame. One that is marked already is known, and stays outside."""
    frame, is_new = frame.copy(), (frame["wave"] == OUTSIDE) & (marks == UNMARKED)
    wave = int(frame["wave"].max(initial=OUTSIDE)) + 1
    frame["stratum"][is_new], frame["wave"][is_new] = _strata(judged)[is_new], wave
    frame["number"][is_new] = np.random.default_rng([seed, wave]).random(is_new.sum())
    return frame


def draw(frame: np.ndarray, marks: np.ndarray, count: int, settings: RatePrior = RatePrior()) -> np.ndarray:
    """The frame once `count` drawn documents await a mark, or all are drawn. Strata get Neyman's allocation.

    New documents that earlier draws would have taken come first. A document that was marked by choice meanwhile is
    drawn like any other, and needs no second answer.
    """
    frame, is_drawn = frame.copy(), frame["turn"] != NOT_DRAWN
    strata, is_inside = frame["stratum"], frame["wave"] != OUTSIDE
    rates = sigmoid(settings.slope * _CENTRES)
    shares = _per_stratum(strata[is_inside]) * np.sqrt(rates * (1 - rates) + settings.least_rate)
    taken, is_owed = _per_stratum(strata[is_drawn]), _is_owed(frame, is_drawn)
    waiting = np.flatnonzero(is_inside & ~is_drawn)
    waiting = waiting[np.argsort(frame["number"][waiting], kind="stable")]
    queues = []
    for stratum in np.flatnonzero(shares):
        rows = waiting[strata[waiting] == stratum]
        places = (taken[stratum] + np.arange(len(rows)) + 0.5) / shares[stratum]
        queues.append(zip((~is_owed[rows]).tolist(), places.tolist(), rows.tolist(), strict=True))
    lacking = count - int((is_drawn & (marks == UNMARKED)).sum())
    for turn, (*_, row) in enumerate(heapq.merge(*queues), int(frame["turn"].max(initial=NOT_DRAWN)) + 1):
        if lacking <= 0:
            break
        frame["turn"][row] = turn
        lacking -= int(marks[row] == UNMARKED)
    return frame


def awaiting(frame: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """The documents that were drawn and have no mark, in the order drawn."""
    rows = np.flatnonzero((frame["turn"] != NOT_DRAWN) & (marks == UNMARKED))
    return rows[np.argsort(frame["turn"][rows])]


class Sample:
    """What the random marks say. `judged` gives a stratum to the documents that came after the last draw."""

    def __init__(
        self, frame: np.ndarray, marks: np.ndarray, judged: Relevance, settings: RatePrior = RatePrior()
    ) -> None:
        self._marks, self._settings = marks, settings
        is_outside, is_drawn = frame["wave"] == OUTSIDE, frame["turn"] != NOT_DRAWN
        self._is_answered = is_drawn & (marks != UNMARKED)
        # To stop early does no harm, but to pass over a document may, since the user saw it first.
        last_turn = frame["turn"][self._is_answered].max(initial=0)
        self._is_skipped = is_drawn & (marks == UNMARKED) & (frame["turn"] < last_turn)
        self._is_known = is_outside & (marks != UNMARKED)
        self._strata = np.where(is_outside, _strata(judged), frame["stratum"])
        behind = np.unique(frame["wave"][_is_owed(frame, self._is_answered | self._is_skipped)])
        self._is_late = is_outside | np.isin(frame["wave"], behind)  # the draws have not caught up with these
        self._evidence = np.flatnonzero(self._is_answered | self._is_skipped)

    @property
    def size(self) -> int:
        return int(self._is_answered.sum())

    @property
    def skipped(self) -> int:
        return int(self._is_skipped.sum())

    def estimate(self, rows: np.ndarray) -> Estimate:
        """How many of these documents are about the topic. The interval allows skipped ones to be all no or all yes."""
        mean, low, high = self._posterior(rows, UNMARKED)
        if self.skipped:
            low, high = min(low, self._posterior(rows, NO).low), max(high, self._posterior(rows, YES).high)
        return Estimate(min(max(mean, low), high), low, high)

    def _posterior(self, rows: np.ndarray, if_skipped: int) -> Estimate:
        """A cell is a stratum's part in one class: counted, counted but late, or not counted."""
        marks, strata = self._marks, len(_CENTRES)
        unknown = rows[~self._is_known[rows]]
        seen = self._evidence if if_skipped != UNMARKED else np.flatnonzero(self._is_answered)
        is_yes = np.where(self._is_skipped[seen], if_skipped, marks[seen]) == YES
        cells = self._strata[seen] + strata * np.where(np.isin(seen, unknown), self._is_late[seen], 2)
        trials, yeses = np.bincount(cells, minlength=3 * strata), np.bincount(cells[is_yes], minlength=3 * strata)
        sizes = np.bincount(self._strata[unknown] + strata * self._is_late[unknown], minlength=3 * strata)
        used = np.flatnonzero(sizes + trials)
        # The more of the sampled documents are counted, the less they can differ from the whole.
        part = sizes[:strata].sum() / max((~self._is_late).sum(), 1)
        prior = self._settings.slope * _CENTRES[used % strata]
        covariance = _covariance(used % strata, used // strata, part, self._settings)

        random = np.random.default_rng(0)
        rates, weights = _simulate(prior, covariance, yeses[used], trials[used], random)
        unseen = np.maximum(sizes - trials, 0)[used]
        totals = (marks[rows] == YES)[self._is_known[rows]].sum() + yeses[: 2 * strata].sum()
        totals = totals + random.binomial(unseen, rates).sum(axis=1)
        totals = totals.clip((marks[rows] == YES).sum(), (marks[rows] != NO).sum())
        order = np.argsort(totals)
        low, high = totals[order][np.searchsorted(np.cumsum(weights[order]), [_TAIL, 1 - _TAIL])]
        return Estimate(round(float(weights @ totals)), int(low), int(high))


def _covariance(strata: np.ndarray, classes: np.ndarray, part: float, settings: RatePrior) -> np.ndarray:
    centres = _CENTRES[strata]
    closeness = np.exp(-np.abs(centres[:, None] - centres) / 2)
    terms = np.column_stack(
        [
            np.full(len(strata), settings.level_spread),
            settings.slope_spread * (centres + 1),
            settings.match_spread * (_IS_MATCH[strata] - 0.5),
        ]
    )
    differences = settings.group_spread * np.array([[1 - part, 0], [1 - part, 1], [-part, 0]])[classes]
    between_classes = differences @ differences.T * (1 + closeness) / 2
    return terms @ terms.T + settings.stratum_spread**2 * closeness + between_classes + 0.01 * np.eye(len(strata))


def _simulate(
    prior: np.ndarray, covariance: np.ndarray, yeses: np.ndarray, trials: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The cells' rates from Laplace's approximation of their posterior, with importance weights that correct it."""
    seen = np.flatnonzero(trials)
    fitted = fit_logistic(covariance[np.ix_(seen, seen)], prior[seen], yeses[seen] / trials[seen], trials[seen])
    mode = prior + covariance[:, seen] @ fitted
    precision = np.linalg.inv(covariance)
    curvature = precision + np.diag(trials * sigmoid(mode) * sigmoid(-mode))
    noise = random.standard_normal((_SIMULATIONS, len(prior)))
    log_odds = mode + noise @ np.linalg.cholesky(np.linalg.inv(curvature)).T
    shifts = log_odds - prior
    log_likelihood = log_odds @ yeses - np.logaddexp(0, log_odds[:, seen]) @ trials[seen]
    log_weights = log_likelihood + ((noise**2).sum(axis=1) - (shifts @ precision * shifts).sum(axis=1)) / 2
    weights = np.exp(log_weights - log_weights.max())
    return sigmoid(log_odds), weights / weights.sum()


def _strata(judged: Relevance) -> np.ndarray:
    return 2 * np.searchsorted(_CUTS, judged.log_odds) + judged.is_match


def _per_stratum(strata: np.ndarray) -> np.ndarray:
    return np.bincount(strata, minlength=len(_CENTRES))


def _is_owed(frame: np.ndarray, is_taken: np.ndarray) -> np.ndarray:
    """The documents that were not taken, though their number is below that of one of their stratum that was."""
    reached = np.zeros(len(_CENTRES), np.float32)
    np.maximum.at(reached, frame["stratum"][is_taken], frame["number"][is_taken])
    return (frame["wave"] != OUTSIDE) & ~is_taken & (frame["number"] < reached[frame["stratum"]])
