"""From what a fitted model saw in a text, to how likely each candidate is."""

from typing import NamedTuple

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE

_NOUN, _GROUPS = 0, 5  # the four parts of speech, and then "no sense"
_SURPRISE_FLOOR = 0.1  # a sense that a word has nowhere else is less likely, but never ruled out


class Tuning(NamedTuple):
    """The weights that are chosen on held-out text, after training."""

    coarse: float = 1.0  # of the network's scores, in choosing a part of speech or "no sense"
    fine: float = 1.0  # of those scores less the prior, in choosing among the senses of one part of speech
    noun_prior: float = 1.0  # of how common a noun's sense is
    prior: float = 1.0  # the same for other parts of speech
    noun_sentence: float = 0.0  # of the cosine of a noun's sense to its sentence
    sentence: float = 0.0
    noun_topic: float = 0.0  # of its cosine to the whole text
    repeats: float = 0.0  # of how the text's other uses of the word are read


class Evidence(NamedTuple):
    """What a model saw for each node."""

    scores: np.ndarray  # the network's, with the prior
    priors: np.ndarray
    topic_cosines: np.ndarray
    sentence_cosines: np.ndarray
    is_capitalised: np.ndarray  # per span


def probabilities(lattice: Lattice, evidence: Evidence, tuning: Tuning, texts: np.ndarray | None = None) -> np.ndarray:
    """Per node, its probability among its span's candidates. `texts` has each span's, if they are of several."""
    texts = np.zeros(len(lattice), np.int64) if texts is None else texts
    return _probabilities(lattice.bounds, lattice.senses, lattice.kinds, texts, evidence, Tuning(*map(float, tuning)))


@kernel(nogil=True)
def _probabilities(
    bounds: np.ndarray, senses: np.ndarray, kinds: np.ndarray, texts: np.ndarray, evidence: Evidence, tuning: Tuning
) -> np.ndarray:
    """P(sense) = P(its part of speech) * P(sense | its part of speech), each a softmax with weights of its own."""
    coarse, scores = _softmax(tuning.coarse * evidence.scores, bounds), np.empty(len(senses))
    coarse_totals, fine_totals = np.empty(_GROUPS), np.empty(_GROUPS)
    for span in range(len(bounds) - 1):
        coarse_totals[:] = fine_totals[:] = 0
        for node in range(bounds[span], bounds[span + 1]):
            group, prior, cosine = (
                _group(senses[node], kinds[node]),
                evidence.priors[node],
                evidence.sentence_cosines[node],
            )
            scores[node] = tuning.fine * (evidence.scores[node] - prior)
            if group == _NOUN:
                scores[node] += tuning.noun_prior * prior + tuning.noun_sentence * cosine
                scores[node] += tuning.noun_topic * evidence.topic_cosines[node]
            else:
                scores[node] += tuning.prior * prior + tuning.sentence * cosine
            coarse_totals[group] += coarse[node]
            fine_totals[group] += np.exp(scores[node])
        for node in range(bounds[span], bounds[span + 1]):
            group = _group(senses[node], kinds[node])
            scores[node] += np.log(coarse_totals[group] / fine_totals[group])
    _add_other_uses(scores, bounds, senses, 2 * texts + evidence.is_capitalised, tuning.repeats)
    return _softmax(scores, bounds)


@kernel(inline="always")
def _group(sense: int, kind: int) -> int:
    return _GROUPS - 1 if sense == NO_SENSE else kind % (_GROUPS - 1)


@kernel()
def _add_other_uses(
    scores: np.ndarray, bounds: np.ndarray, senses: np.ndarray, groups: np.ndarray, repeats: float
) -> None:
    """A group's spans with the same candidates are uses of one word. Each node is compared with its twins in those."""
    alone, first_uses = _softmax(scores, bounds), {-1: 0}
    # A word's sums lie at the nodes of its first use.
    twins, uses, sums = np.empty(len(bounds), np.int64), np.zeros(len(scores)), np.zeros(len(scores))
    for span in range(len(bounds) - 1):
        start, size = bounds[span], bounds[span + 1] - bounds[span]
        if size > 1:
            twins[span] = twin = first_uses.setdefault((groups[span] << 32) + senses[start] * 256 + size, start)
            uses[twin] += 1
            for node in range(size):
                sums[twin + node] += alone[start + node]
    for span in range(len(bounds) - 1):
        start, size, twin = bounds[span], bounds[span + 1] - bounds[span], twins[span]
        for node in range(size if size > 1 and uses[twin] > 1 else 0):
            elsewhere = (sums[twin + node] - alone[start + node]) / (uses[twin] - 1)
            scores[start + node] += repeats * np.log(_SURPRISE_FLOOR + elsewhere)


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
