"""How alike two words or two synsets are. It needs no server."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph.choices import (
    CONTEXT_METRICS,
    SENSE_MEASURES,
    WORD_METRICS,
    ContextMetric,
    SenseMeasure,
    WordMetric,
    one_of,
)
from semgraph.errors import UsageError
from semgraph.text.function_words import STOP_WORDS
from semgraph.text.tokens import tokenize
from semgraph.vectors import metrics
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources, default_resources
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace, file_space
from semgraph.wordnet.taxonomy import taxonomy_of

_CACHED_WORDS = 1 << 12
_WORD_WEIGHT = 0.5  # a synset's vector has two equal parts, its gloss and its neighbours, and the word is a third
_SAMPLED_FORMS = 500


class Similarity:
    """Measures how alike two words or two synsets are. It needs no server.

    Args:
        vectors: A file of sense or word vectors, such as a synset2vec model, in place of the built-in ones.
        resources: The wordnet and the encoder, if not WordNet 3.0 and MiniLM.

    Example:
        similarity = semgraph.Similarity()
    """

    def __init__(self, vectors: str | Path | None = None, *, resources: Resources | None = None) -> None:
        self._file, self._resources = vectors, resources or default_resources()
        self._wordnet = self._resources.wordnet
        self._taxonomy = taxonomy_of(self._wordnet)
        self._space = self._resources.space if vectors is None else file_space(vectors, self._wordnet, STOP_WORDS)
        self._word = lru_cache(_CACHED_WORDS)(self._word_vectors)
        self._context = lru_cache(_CACHED_WORDS)(self._context_vector)
        self._senses = lru_cache(16 * _CACHED_WORDS)(self._wordnet.senses_of_word)

    def words(
        self,
        one: str,
        other: str,
        metric: WordMetric | ContextMetric = "globalsim",
        contexts: tuple[str, str] | None = None,
    ) -> float | None:
        """Compare two words by the vectors of their senses.

        Args:
            one: A word or phrase.
            other: Another.
            metric: How the senses' cosines become one score. `avgsimc` and `maxsimc` need `contexts`.
            contexts: A text around each of the two words.

        Returns:
            The score, or None if no sense of a word has a vector.

        Example:
            print(semgraph.Similarity().words("car", "automobile", "maxsim"))
        """
        one_of((*WORD_METRICS, *CONTEXT_METRICS), metric, "metric")
        if (metric in CONTEXT_METRICS) != (contexts is not None):
            raise UsageError(f"{' and '.join(CONTEXT_METRICS)} need a context for each word, and no other metric does.")
        if contexts is not None and (isinstance(contexts, str) or len(contexts) != 2):
            raise UsageError("Give two contexts, one for each word.")
        vectors = [self._word(one), self._word(other), *map(self._context, contexts or ())]
        return metrics.BY_NAME[metric](*vectors) if all(map(len, vectors)) else None

    def senses(self, one: str, other: str, measure: SenseMeasure = "cosine") -> float | None:
        """Compare two synsets.

        Args:
            one: A synset's name, id or sense key.
            other: Another.
            measure: The cosine of their vectors, or a measure on WordNet's taxonomy.

        Returns:
            The score, or None if a vector is missing.

        Example:
            print(semgraph.Similarity().senses("dog.n.01", "cat.n.01", "wu-palmer"))
        """
        one_of(SENSE_MEASURES, measure, "measure")
        synsets = self._wordnet.find(one), self._wordnet.find(other)
        if measure != "cosine":
            return getattr(self._taxonomy, measure.replace("-", "_"))(*synsets)
        ones, others = (_known(np.flatnonzero(self._wordnet.sense_synset == row), self._space) for row in synsets)
        return metrics.global_sim(ones, others) if len(ones) and len(others) else None

    def lowest_common_subsumer(self, one: str, other: str) -> str | None:
        """Find the deepest hypernym that two synsets share.

        Args:
            one: A synset's name, id or sense key.
            other: Another.

        Returns:
            Its name, or None if they share none.

        Example:
            print(semgraph.Similarity().lowest_common_subsumer("policeman.n.01", "chef.n.01"))
        """
        subsumer = self._taxonomy.lowest_common_subsumer(self._wordnet.find(one), self._wordnet.find(other))
        return None if subsumer is None else self._wordnet.names[subsumer]

    def depth(self, synset: str) -> int:
        """Measure how deep a synset lies in the taxonomy.

        Args:
            synset: Its name, id or sense key.

        Returns:
            The steps on the longest hypernym path to a root.

        Example:
            print(semgraph.Similarity().depth("person.n.01"))
        """
        return self._taxonomy.depth(self._wordnet.find(synset))

    def _word_vectors(self, word: str) -> np.ndarray:
        """A row for each sense. Synonyms share a built-in vector, so the word's own is added to tell them apart."""
        vectors = _known(self._senses(word), self._space)
        if self._file is not None or not len(vectors):
            return vectors
        own = self._resources.encoder.embed_texts([word.replace("_", " ")]) - _mean_word(self._resources)
        return unit(vectors + _WORD_WEIGHT * unit(own))

    def _context_vector(self, text: str) -> np.ndarray:
        """The mean over all the senses of the text's content words, or an empty array."""
        words = [form for form in tokenize(text).forms if form not in STOP_WORDS and form[0].isalpha()]
        vectors = _known([sense for word in words for sense in self._senses(word)], self._space)
        return vectors.mean(axis=0) if len(vectors) else vectors


def _known(senses: list[int] | np.ndarray, space: SenseSpace) -> np.ndarray:
    rows = space.rows[senses]
    rows = rows[rows != NO_VECTOR]
    return space.vectors[rows] * space.lengths[rows, None]


@cache
def _mean_word(resources: Resources) -> np.ndarray:
    def build() -> dict[str, np.ndarray]:
        words = [form for form in resources.wordnet.forms if form.isalpha()]
        return {"mean": resources.encoder.embed_texts(words[:: max(1, len(words) // _SAMPLED_FORMS)]).mean(axis=0)}

    return derived_arrays("mean-word-1", [resources.digest], build)["mean"]
