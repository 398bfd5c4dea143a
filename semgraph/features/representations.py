"""The ways to turn annotated texts into rows of features."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from semgraph.chains.topicality import topicality_of
from semgraph.errors import UsageError
from semgraph.features.dispersion import gap_bins
from semgraph.features.matrices import Rows
from semgraph.features.memory import TextSenses
from semgraph.vectors.encoder import DIMENSIONS
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace
from semgraph.wordnet import RELATIONS, WordNet
from semgraph.wordnet.database import UPWARD

_CONCEPT_LENGTH, _VECTOR_LENGTH = 0.25, 0.4  # of those parts of a combined row, whose words have length 1


@dataclass(frozen=True)
class Batch:
    texts: list[str]
    annotated: list[TextSenses]
    senses: list[np.ndarray]  # per text, those of its mentions or of its chains' representatives
    space: SenseSpace
    wordnet: WordNet

    @property
    def synsets(self) -> list[np.ndarray]:
        return [self.wordnet.sense_synset[senses] for senses in self.senses]


class Representation(ABC):
    def fit_transform(self, batch: Batch) -> Rows:
        return self.transform(batch)

    @abstractmethod
    def transform(self, batch: Batch) -> Rows: ...

    @abstractmethod
    def names(self, wordnet: WordNet) -> list[str]: ...


class Embedding(Representation):
    """The vector that a store keeps for a document."""

    def transform(self, batch: Batch) -> np.ndarray:
        return np.array([each.vector for each in batch.annotated])

    def names(self, wordnet: WordNet) -> list[str]:
        return [f"vector:{dimension}" for dimension in range(DIMENSIONS)]


class Mean(Representation):
    """The mean of the vectors that the senses have."""

    def fit_transform(self, batch: Batch) -> np.ndarray:
        self.dimensions = batch.space.vectors.shape[1]
        return self.transform(batch)

    def transform(self, batch: Batch) -> np.ndarray:
        space = batch.space
        known = [rows[rows != NO_VECTOR] for rows in (space.rows[senses] for senses in batch.senses)]
        weights = [space.lengths[rows] / max(len(rows), 1) for rows in known]
        return _count(known, len(space.vectors), weights) @ space.vectors

    def names(self, wordnet: WordNet) -> list[str]:
        return [f"mean:{dimension}" for dimension in range(self.dimensions)]


class Concepts(Representation):
    """A bag of synsets: their counts, or count * log(documents / document frequency)."""

    def __init__(self, weighted: bool) -> None:
        self.weighted = weighted

    def fit_transform(self, batch: Batch) -> csr_matrix:
        frequencies = self._counts(batch).getnnz(axis=0)
        self.columns = np.flatnonzero(frequencies)
        if not len(self.columns):
            raise UsageError("WordNet knows no word of these texts, so there is nothing to fit on. Give English text.")
        self.weights = np.log(len(batch.texts) / frequencies[self.columns]) if self.weighted else 1.0
        return self.transform(batch)

    def transform(self, batch: Batch) -> csr_matrix:
        return self._counts(batch)[:, self.columns].multiply(self.weights).tocsr()

    def names(self, wordnet: WordNet) -> list[str]:
        return [wordnet.names[synset] for synset in self.columns]

    def _counts(self, batch: Batch) -> csr_matrix:
        return _count(batch.synsets, len(batch.wordnet))


class Dispersion(Representation):
    """The synsets' histograms end to end, at unit length. Bins that no training text filled are left out."""

    def __init__(self, bins: int, variant: int) -> None:
        self.bins, self.variant = bins, variant

    def fit_transform(self, batch: Batch) -> csr_matrix:
        self.cells = np.unique(np.concatenate(self._cells(batch)))
        if not len(self.cells):
            raise UsageError("These texts have no gap to count. Give longer English texts, or use variant 2 or 3.")
        return self.transform(batch)

    def transform(self, batch: Batch) -> csr_matrix:
        places = [(cells, np.searchsorted(self.cells[:-1], cells)) for cells in self._cells(batch)]
        return normalize(_count([at[self.cells[at] == cells] for cells, at in places], len(self.cells)))

    def names(self, wordnet: WordNet) -> list[str]:
        return [f"{wordnet.names[cell // self.bins]}:{cell % self.bins}" for cell in self.cells.tolist()]

    def _cells(self, batch: Batch) -> list[np.ndarray]:
        gaps = (gap_bins(synsets, self.bins, self.variant) for synsets in batch.synsets)
        return [synsets.astype(np.int64) * self.bins + bins for synsets, bins in gaps]


class Combined(Representation):
    """Sublinear tf-idf of words, and of topical synsets with their parents, beside the document's vector."""

    def fit_transform(self, batch: Batch) -> csr_matrix:
        self.words = TfidfVectorizer(sublinear_tf=True)
        if not any(map(self.words.build_analyzer(), batch.texts)):
            raise UsageError("These texts have no word, so there is nothing to fit on. Give English text.")
        concepts = _topical_counts(batch)
        frequencies = concepts.getnnz(axis=0)
        self.columns = np.flatnonzero(frequencies)
        self.weights = 1 + np.log((1 + len(batch.texts)) / (1 + frequencies[self.columns]))
        return self._join(self.words.fit_transform(batch.texts), concepts, batch)

    def transform(self, batch: Batch) -> csr_matrix:
        return self._join(self.words.transform(batch.texts), _topical_counts(batch), batch)

    def names(self, wordnet: WordNet) -> list[str]:
        synsets = [wordnet.names[synset] for synset in self.columns]
        return [*self.words.get_feature_names_out(), *synsets, *Embedding().names(wordnet)]

    def _join(self, words: csr_matrix, counts: csr_matrix, batch: Batch) -> csr_matrix:
        concepts = counts[:, self.columns]
        concepts.data = (1 + np.log(concepts.data)) * self.weights[concepts.indices]
        concepts = normalize(concepts) if len(self.columns) else concepts
        vectors = csr_matrix(Embedding().transform(batch))
        return hstack([words, _CONCEPT_LENGTH * concepts, _VECTOR_LENGTH * vectors], "csr")


def _topical_counts(batch: Batch) -> csr_matrix:
    return _count(batch.synsets, len(batch.wordnet)) @ _lift(batch.wordnet)


@cache
def _lift(wordnet: WordNet) -> csr_matrix:
    """A row for each topical synset, with a one at itself and at its parents and topic domains."""
    upward = wordnet.edges[np.isin(wordnet.edges[:, 1], [RELATIONS.index(name) for name in (*UPWARD, "TOPIC_DOMAIN")])]
    pairs = np.vstack([upward[:, ::2], np.arange(len(wordnet)).repeat(2).reshape(-1, 2)])
    pairs = pairs[topicality_of(wordnet).is_topical[pairs[:, 0]]]
    return csr_matrix((np.ones(len(pairs), np.float32), tuple(pairs.T)), shape=(len(wordnet),) * 2)


def _count(columns: list[np.ndarray], width: int, weights: list[np.ndarray] | None = None) -> csr_matrix:
    """A row for each array of column numbers, with their counts or the sums of their weights."""
    bounds = np.cumsum([0, *map(len, columns)])
    values = np.concatenate(weights) if weights else np.ones(bounds[-1], np.float32)
    counts = csr_matrix((values, np.concatenate(columns), bounds), shape=(len(columns), width))
    counts.sum_duplicates()
    return counts
