"""Choose a fitted model's last weights on text that it was not trained on."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from semgraph.evaluation.disambiguation import gold_synsets, word_lattice
from semgraph.loaders.all_words import Text, join_words
from semgraph.senses.lexicon import NO_SENSE, Lexicon, lexicon_of
from semgraph.senses.neural.model import SenseModel
from semgraph.senses.neural.probabilities import Tuning, probabilities
from semgraph.text.tokens import tokenize
from semgraph.training.senses.corpora import is_fully_tagged
from semgraph.vectors.resources import Resources

_HELD_OUT = slice(7, None, 16)
_LEAST, _MOST = Tuning(0.3, 0.3, 0, 0, 0, 0, 0, 0), Tuning(1, 2, 1.5, 1.5, 15, 15, 15, 2)


def hold_out(semcor: list[Text]) -> tuple[list[Text], list[Text]]:
    """SemCor's texts to train on, and the one in sixteen of the fully tagged ones that are kept back."""
    held = [text for text in semcor if is_fully_tagged(text)][_HELD_OUT]
    return [text for text in semcor if not any(text is other for other in held)], held


def tune(file: Path, sets: list[list[Text]], resources: Resources) -> Tuning:
    """The weights under which the gold senses of raw words are likeliest. Each set counts alike."""
    model, lexicon = SenseModel(file, resources), lexicon_of(resources.wordnet)
    likelihoods = [[_likelihood(text, model, lexicon) for text in texts] for texts in sets]

    def loss(weights: np.ndarray) -> float:
        tuning = Tuning(*weights)
        return -sum(np.log(np.concatenate([of(tuning) for of in texts]) + 1e-3).mean() for texts in likelihoods)

    best = minimize(loss, np.array(Tuning()), method="L-BFGS-B", bounds=list(zip(_LEAST, _MOST, strict=True)))
    return Tuning(*best.x.round(2).tolist())


def _likelihood(text: Text, model: SenseModel, lexicon: Lexicon) -> Callable[[Tuning], np.ndarray]:
    wordnet = lexicon.wordnet
    plain, placed = join_words(text)
    tokens = tokenize(plain)
    lattice = word_lattice(tokens, placed, lexicon, "raw", refusals=True)
    gold = {start: gold_synsets(word, wordnet) for start, _, word in placed}
    is_right = [
        sense != NO_SENSE and wordnet.sense_synset[sense] in gold.get(start, ())
        for sense, start in zip(lattice.senses, tokens.starts[lattice.firsts][lattice.spans], strict=True)
    ]
    is_answerable = np.bincount(lattice.spans, is_right) > 0
    evidence = model.observe(tokens, lattice).evidence

    def likelihood(tuning: Tuning) -> np.ndarray:
        # The sets tag no word as having no sense, so they can tell only how likely a sense is, given that there is one.
        likely = probabilities(lattice, evidence, tuning) * (lattice.senses != NO_SENSE)
        right, total = (np.bincount(lattice.spans, each)[is_answerable] for each in (likely * is_right, likely))
        return right / total

    return likelihood
