"""From what a fitted model saw in a text, to how likely each candidate is."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE

_SURPRISE_FLOOR = 0.1  # a sense that a word has nowhere else is less likely, but never ruled out


class Tuning(NamedTuple):
    """The weights that are chosen on held-out text, after training."""

    sharpness: float = 1.0  # of the network's scores
    topic: float = 0.0  # of a sense's cosine to the whole text
    repeats: float = 0.0  # of how the text's other uses of the word are read
    names: float = 0.0  # the same, for a capitalised word


@dataclass(frozen=True)
class Evidence:
    """What a model saw in a text. The first two arrays are per node."""

    scores: np.ndarray
    topic_cosines: np.ndarray
    is_capitalised: np.ndarray  # per span
    summary: np.ndarray  # the text's vector, longer for a longer text


def probabilities(lattice: Lattice, evidence: Evidence, tuning: Tuning) -> np.ndarray:
    """Per node, its probability among its span's candidates."""
    seen = evidence.scores, evidence.topic_cosines, evidence.is_capitalised
    return _probabilities(lattice.bounds, lattice.senses, *seen, *map(float, tuning))


@kernel(nogil=True)
def _probabilities(
    bounds: np.ndarray,
    senses: np.ndarray,
    raw_scores: np.ndarray,
    cosines: np.ndarray,
    is_capitalised: np.ndarray,
    sharpness: float,
    topic: float,
    repeats: float,
    names: float,
) -> np.ndarray:
    scores = sharpness * raw_scores
    _add_topic(scores, bounds, senses, cosines, topic)
    _add_other_uses(scores, bounds, senses, is_capitalised, repeats, names)
    return _softmax(scores, bounds)


@kernel()
def _add_topic(scores: np.ndarray, bounds: np.ndarray, senses: np.ndarray, cosines: np.ndarray, weight: float) -> None:
    """The topic chooses among senses. It has no say in whether there is one, so their mean score stays."""
    alone = _softmax(scores, bounds)
    for span in range(len(bounds) - 1):
        total = usual = 0.0
        for node in range(bounds[span], bounds[span + 1]):
            if senses[node] != NO_SENSE:
                total, usual = total + alone[node], usual + alone[node] * cosines[node]
        for node in range(bounds[span], bounds[span + 1]):
            if senses[node] != NO_SENSE:
                scores[node] += weight * (cosines[node] - usual / total)


@kernel()
def _add_other_uses(
    scores: np.ndarray, bounds: np.ndarray, senses: np.ndarray, is_capitalised: np.ndarray, repeats: float, names: float
) -> None:
    """Spans with the same candidates are uses of one word, and each node is compared with its twins in the others."""
    alone, first_uses = _softmax(scores, bounds), {-1: 0}
    # A word's sums lie at the nodes of its first use.
    twins, uses, sums = np.empty(len(bounds), np.int64), np.zeros(len(scores)), np.zeros(len(scores))
    for span in range(len(bounds) - 1):
        start, size = bounds[span], bounds[span + 1] - bounds[span]
        if size > 1:
            twins[span] = twin = first_uses.setdefault((senses[start] * 256 + size) * 2 + is_capitalised[span], start)
            uses[twin] += 1
            for node in range(size):
                sums[twin + node] += alone[start + node]
    for span in range(len(bounds) - 1):
        start, size, twin = bounds[span], bounds[span + 1] - bounds[span], twins[span]
        for node in range(size if size > 1 and uses[twin] > 1 else 0):
            elsewhere = (sums[twin + node] - alone[start + node]) / (uses[twin] - 1)
            scores[start + node] += (names if is_capitalised[span] else repeats) * np.log(_SURPRISE_FLOOR + elsewhere)


@kernel()
def _softmax(scores: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    likely = np.empty(len(scores))
    for span in range(len(bounds) - 1):
        nodes, best, total = range(bounds[span], bounds[span + 1]), -np.inf, 0.0
        for node in nodes:
            best = max(best, scores[node])
        for node in nodes:
            likely[node] = np.exp(max(scores[node] - best, -25))
            total += likely[node]
        for node in nodes:
            likely[node] /= total
    return likely
