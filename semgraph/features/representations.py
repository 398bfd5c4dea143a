"""The ways to turn annotated texts into rows of features."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.preprocessing import normalize

from semgraph.errors import UsageError
from semgraph.features.dispersion import gap_bins
from semgraph.features.memory import Reading
from semgraph.vectors.minilm import DIMENSIONS
from semgraph.vectors.spaces import NO_VECTOR, SenseSpace
from semgraph.wordnet import load_wordnet


@dataclass(frozen=True)
class Batch:
    texts: list[str]
    readings: list[Reading]
    senses: list[np.ndarray]  # per text, those of its mentions or of its chains' representatives
    space: SenseSpace

    @property
    def synsets(self) -> list[np.ndarray]:
        return [load_wordnet().sense_synset[senses] for senses in self.senses]


class Representation:
    def fit_transform(self, batch: Batch) -> Any:
        return self.transform(batch)

    def transform(self, batch: Batch) -> Any:
        raise NotImplementedError

    def names(self) -> list[str]:
        raise NotImplementedError


class Embedding(Representation):
    """The vector that a store keeps for a document."""

    def transform(self, batch: Batch) -> np.ndarray:
        rows = np.zeros((len(batch.texts), DIMENSIONS), np.float32)
        for row, reading in zip(rows, batch.readings, strict=True):
            if reading.vector is not None:
                row[:] = reading.vector
        return rows

    def names(self) -> list[str]:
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

    def names(self) -> list[str]:
        return [f"mean:{dimension}" for dimension in range(self.dimensions)]


class Concepts(Representation):
    """A bag of synsets: their counts, or count * log(documents / document frequency)."""

    def __init__(self, weighted: bool) -> None:
        self.weighted = weighted

    def fit_transform(self, batch: Batch) -> csr_matrix:
        frequencies = self._counts(batch).getnnz(axis=0)
        self.columns = _used_columns(frequencies)
        self.weights = np.log(len(batch.texts) / frequencies[self.columns]) if self.weighted else 1.0
        return self.transform(batch)

    def transform(self, batch: Batch) -> csr_matrix:
        return self._counts(batch)[:, self.columns].multiply(self.weights).tocsr()

    def names(self) -> list[str]:
        return [load_wordnet().names[synset] for synset in self.columns]

    def _counts(self, batch: Batch) -> csr_matrix:
        return _count(batch.synsets, len(load_wordnet()))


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
        return _unit_rows(_count([at[self.cells[at] == cells] for cells, at in places], len(self.cells)))

    def names(self) -> list[str]:
        return [f"{load_wordnet().names[cell // self.bins]}:{cell % self.bins}" for cell in self.cells.tolist()]

    def _cells(self, batch: Batch) -> list[np.ndarray]:
        gaps = (gap_bins(synsets, self.bins, self.variant) for synsets in batch.synsets)
        return [synsets.astype(np.int64) * self.bins + bins for synsets, bins in gaps]


class Combined(Representation):
    """Sublinear tf-idf of words and of synsets, beside the document's vector."""

    def fit_transform(self, batch: Batch) -> csr_matrix:
        self.concepts = Concepts(weighted=False)
        self.weights = TfidfTransformer(sublinear_tf=True).fit(self.concepts.fit_transform(batch))
        self.words = TfidfVectorizer(sublinear_tf=True).fit(batch.texts)
        return self.transform(batch)

    def transform(self, batch: Batch) -> csr_matrix:
        concepts = self.weights.transform(self.concepts.transform(batch))
        return hstack([self.words.transform(batch.texts), concepts, csr_matrix(Embedding().transform(batch))], "csr")

    def names(self) -> list[str]:
        return [*self.words.get_feature_names_out(), *self.concepts.names(), *Embedding().names()]


def _count(columns: list[np.ndarray], width: int, weights: list[np.ndarray] | None = None) -> csr_matrix:
    """A row for each array of column numbers, with their counts or the sums of their weights."""
    bounds = np.cumsum([0, *map(len, columns)])
    values = np.concatenate(weights) if weights else np.ones(bounds[-1], np.float32)
    counts = csr_matrix((values, np.concatenate([np.empty(0, int), *columns]), bounds), shape=(len(columns), width))
    counts.sum_duplicates()
    return counts


def _used_columns(frequencies: np.ndarray) -> np.ndarray:
    if not frequencies.any():
        raise UsageError("WordNet knows no word of these texts, so there is nothing to fit on. Give English text.")
    return np.flatnonzero(frequencies)


def _unit_rows(rows: csr_matrix) -> csr_matrix:
    return normalize(rows) if rows.shape[0] else rows
