"""Learn a topic from a few yes and no marks, and choose the documents to ask about next.

The model is a Bayesian logistic regression. Its prior says that a document is relevant if the topic's terms find it
and it resembles the others that they find. The marks then move the weights of the document's vector and words.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semgraph.vectors.metrics import unit

YES, NO, UNMARKED = 1, 0, -1

_MOST_MARKS_FITTED = 1000  # the fit is cubic in them. The others still say what the topic's documents are like.
_NEWTON_STEPS = 50
_LONGEST_STEP = 3.0  # in log-odds


@dataclass(frozen=True)
class RelevanceSettings:
    """The prior's terms are in log-odds. A variance says how far marks may move a kind of weight."""

    hit: float = 1.5  # for being found by the terms
    typical: float = -0.5  # for a document that they miss, though it is as like their hits as the average hit is
    likeness: float = 1.0  # for each standard deviation of likeness to the hits
    words: float = 0.3  # the weight of shared words in that likeness, where the vectors weigh 1
    direction: float = 0.5  # the weight of the terms' senses, where the hits' vectors weigh 1
    length: float = 0.3  # for each standard deviation of the logarithm of a document's size
    vector_variance: float = 14.0
    word_variance: float = 9.0
    threshold: float = -0.2  # a little under even odds is best for F1
    inertia: float = 8.0  # divided by the number of marks, it is what they need to overrule the terms


@dataclass(frozen=True, eq=False)
class Features:
    """What the model sees of a collection."""

    vectors: np.ndarray  # centred unit vectors, shape (documents, dimensions)
    words: np.ndarray  # these two have a row for each word of each document
    documents: np.ndarray
    sizes: np.ndarray  # per document, its mentions

    def __len__(self) -> int:
        return len(self.vectors)

    @cached_property
    def lengths(self) -> np.ndarray:
        return _standardised(np.log(self.sizes + 2.0))

    @cached_property
    def tf_idf(self) -> np.ndarray:
        """Per row of `words`, its weight in a unit vector. A word of one document tells nothing about others."""
        frequencies = np.bincount(self.words)[self.words]
        weights = np.log(len(self) / frequencies) * (frequencies > 1)
        return weights / np.sqrt(np.bincount(self.documents, weights**2, len(self)) + 1e-9)[self.documents]

    def word_overlap(self, weights: np.ndarray) -> np.ndarray:
        """Per document, its cosines by words to all documents, added up with these weights."""
        rows = np.flatnonzero((weights != 0)[self.documents])
        totals = np.zeros(self.words.max(initial=0) + 1)
        np.add.at(totals, self.words[rows], self.tf_idf[rows] * weights[self.documents[rows]])
        return np.bincount(self.documents, totals[self.words] * self.tf_idf, len(self))

    def word_cosines(self, chosen: np.ndarray) -> np.ndarray:
        """The cosines by words among some documents, which are given in order."""
        rows = np.flatnonzero(np.isin(self.documents, chosen, kind="table"))
        words, columns = np.unique(self.words[rows], return_inverse=True)
        matrix = np.zeros((len(chosen), len(words)), np.float32)
        matrix[np.searchsorted(chosen, self.documents[rows]), columns] = self.tf_idf[rows]
        return matrix @ matrix.T


@dataclass(frozen=True, eq=False)
class Relevance:
    log_odds: np.ndarray  # per document, that it is about the topic
    is_match: np.ndarray  # a marked document is as it was marked


def relevance(
    features: Features,
    scores: np.ndarray,
    direction: np.ndarray,
    marks: np.ndarray,
    settings: RelevanceSettings = RelevanceSettings(),
) -> Relevance:
    """Judge every document. Until there is both a yes and a no, the terms alone decide on those with no mark.

    `scores` are above 0 where the terms find a document, `direction` is a unit vector for their senses or zero, and
    `marks` holds YES, NO or UNMARKED for each document.
    """
    is_hit, is_marked = scores > 0, marks != UNMARKED
    is_match = np.where(is_marked, marks == YES, is_hit)
    likeness = _likeness(features, is_match, direction, settings)
    log_odds = _prior(features, likeness, is_hit, settings)
    if not can_learn(marks):
        return Relevance(log_odds, is_match)

    fitted = np.flatnonzero(is_marked)
    fitted = fitted[:: -(-len(fitted) // _MOST_MARKS_FITTED)]
    vectors = features.vectors[fitted]
    kernel = settings.vector_variance * vectors @ vectors.T + settings.word_variance * features.word_cosines(fitted)
    strength = np.zeros(len(features))
    strength[is_hit] = _standardised(scores[is_hit])
    margin = settings.threshold - np.where(is_hit, 1, -1) * settings.inertia / is_marked.sum()
    for is_second_pass in (False, True):
        if is_second_pass:  # what the first pass found is a better picture of the topic than the terms' hits
            likeness = _likeness(features, is_match, direction, settings)
        prior = _prior(features, likeness, is_hit, settings)
        # Marks may also shift the whole topic, and reweigh the prior's terms. Each factor is a standard deviation.
        terms = np.column_stack(
            [np.full(len(features), 1.7), 0.3 * (likeness + 1), 1.3 * (is_hit - 0.5), 0.7 * strength]
        )
        weights = np.zeros(len(features))
        weights[fitted] = fit_logistic(kernel + terms[fitted] @ terms[fitted].T, prior[fitted], marks[fitted])
        log_odds = (
            prior
            + terms @ (weights @ terms)
            + settings.vector_variance * (features.vectors @ (weights[fitted] @ vectors).astype(np.float32))
            + settings.word_variance * features.word_overlap(weights)
        )
        is_match = np.where(is_marked, marks == YES, log_odds > margin)
    return Relevance(log_odds, is_match)


def can_learn(marks: np.ndarray) -> bool:
    return bool((marks == YES).any() and (marks == NO).any())


def most_doubtful(log_odds: np.ndarray, marks: np.ndarray, count: int, tiers: np.ndarray | None = None) -> np.ndarray:
    """The unmarked documents nearest to even odds: uncertainty sampling.

    While the marks are all alike, the aim moves towards the answer that is lacking. A document of a higher tier is
    taken only when the lower ones have run out.
    """
    lean = 0 if can_learn(marks) else ((marks == NO).sum() - (marks == YES).sum()) / 5
    unmarked = np.flatnonzero(marks == UNMARKED)
    distances = np.abs(log_odds - lean)[unmarked]
    return unmarked[np.lexsort([distances] if tiers is None else [distances, tiers[unmarked]])[:count]]


def fit_logistic(
    covariance: np.ndarray, prior: np.ndarray, shares: np.ndarray, trials: np.ndarray | int = 1
) -> np.ndarray:
    """The weights for which `prior + covariance @ weights` are the likeliest log-odds, by Newton's method.

    Each row had a yes in this share of its trials. The prior is Gaussian.
    """
    weights = np.zeros(len(prior))
    for _ in range(_NEWTON_STEPS):
        shift = covariance @ weights
        chances = sigmoid(prior + shift)
        curvature = np.maximum(chances * (1 - chances), 1e-4)
        target = shift + (shares - chances) / curvature
        step = np.linalg.solve(covariance + np.diag(1 / (trials * curvature)), target) - weights
        length = np.abs(covariance @ step).max(initial=0)
        weights += step * _LONGEST_STEP / max(length, _LONGEST_STEP)
        if length < 0.01:
            break
    return weights


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _likeness(
    features: Features, is_typical: np.ndarray, direction: np.ndarray, settings: RelevanceSettings
) -> np.ndarray:
    """Per document, how like the typical ones it is, in standard deviations above their own mean."""
    weights = is_typical.astype(np.float32)
    by_vector = features.vectors @ unit(unit(weights @ features.vectors) + settings.direction * direction)
    by_words = features.word_overlap(weights) - weights
    likeness = _standardised(_standardised(by_vector) + settings.words * _standardised(by_words))
    return likeness - (likeness[is_typical].mean() if is_typical.any() else likeness.max(initial=0))


def _prior(features: Features, likeness: np.ndarray, is_hit: np.ndarray, settings: RelevanceSettings) -> np.ndarray:
    return settings.typical + settings.hit * is_hit + settings.likeness * likeness + settings.length * features.lengths


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / max(values.std(), 1e-6) if len(values) else values
