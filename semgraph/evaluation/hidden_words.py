"""Score the concepts that a model gives to words that it was never taught."""

import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from semgraph.senses.lattice import Lattice
from semgraph.senses.neural.model import SenseModel
from semgraph.senses.neural.unknown_nouns import guess_concept
from semgraph.text.chunks import Case
from semgraph.text.tokens import tokenize
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

_HIDDEN_ONE_IN = 8


@cache
def hidden_senses(wordnet: WordNet) -> np.ndarray:
    """Per sense, whether fitting leaves it out: one in eight of the words with one sense and no tag count."""
    is_hidden = np.zeros(len(wordnet.sense_synset), bool)
    is_drawn = [form.isalpha() and zlib.crc32(form.encode()) % _HIDDEN_ONE_IN == 0 for form in wordnet.forms]
    is_hidden[wordnet.form_starts[:-1][np.array(is_drawn) & (np.diff(wordnet.form_starts) == 1)]] = True
    return is_hidden & (wordnet.sense_count == 0) & ~wordnet.sense_is_proper


class GuessScore(NamedTuple):
    words: int  # uses of hidden words
    guessed: int
    right: int  # the guess is the word's own synset or a hypernym of it


def score_guesses(texts: Iterable[str], model: SenseModel, uses_per_word: int = 3) -> GuessScore:
    """Over the first few uses in lower case of each hidden word, of whatever part of speech."""
    wordnet, uses = model.wordnet, Counter[int]()
    is_hidden, senses_of = hidden_senses(wordnet), cache(wordnet.senses_of_word)
    guessed = right = 0
    for text in texts:
        tokens, targets = tokenize(text), {}
        for token in np.flatnonzero(tokens.cases == Case.LOWER.value).tolist():
            senses = senses_of(tokens.form(token))
            if len(senses) == 1 and is_hidden[senses[0]] and uses[senses[0]] < uses_per_word:
                uses[senses[0]] += 1
                targets[token] = wordnet.sense_synset[senses[0]]
        if not targets:
            continue
        seen = model.observe(tokens, Lattice.of([]))
        for token, synset in targets.items():
            if guess := guess_concept(model, seen, token):
                guessed, right = guessed + 1, right + (guess.synset in wordnet.closure(synset, UPWARD))
    return GuessScore(uses.total(), guessed, right)
