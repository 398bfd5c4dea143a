"""A scikit-learn transformer from texts to their senses' features. It needs no server."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from semgraph._util.files import user_path
from semgraph.chains.builder import ChainBuilder
from semgraph.choices import (
    DEFAULT_METHOD,
    REPRESENTATIONS,
    ChainMethod,
    Method,
    RepresentationName,
    chunk_size,
    one_of,
)
from semgraph.errors import UsageError
from semgraph.features.matrices import Rows
from semgraph.features.memory import MEMORY
from semgraph.features.representations import Batch, Combined, Concepts, Dispersion, Embedding, Mean, Representation
from semgraph.pipeline.annotator import Annotator
from semgraph.text.function_words import STOP_WORDS
from semgraph.vectors.resources import Resources, default_resources
from semgraph.vectors.sense_space import SenseSpace, file_space


class SenseVectorizer(TransformerMixin, BaseEstimator):
    """A scikit-learn transformer that turns texts into rows of features. It needs no server.

    Args:
        representation: `combined` is words, concepts and the document's vector, and `embedding` that vector alone.
            `mean` averages the senses' vectors. `counts`, `tfidf` and `dispersion` are of synsets.
        method: How senses are chosen.
        vectors: A word2vec, GloVe or gensim file, for `mssa`, `mssa-d` and the choice of chains' representatives.
        chains: Count or average the representatives of these chains, in place of the senses.
        chain_size: The senses in each chunk, for the chain methods of fixed size.
        embeddings: A file of vectors, such as a synset2vec model, for `mean` and for chains' representatives.
        bins: The bins of a dispersion histogram.
        variant: The variant of dispersion: 1, 2 or 3.

    Example:
        vectorizer = semgraph.SenseVectorizer("tfidf", chains="fllc2")
    """

    def __init__(
        self,
        representation: RepresentationName = "combined",
        *,
        method: Method = DEFAULT_METHOD,
        vectors: str | Path | None = None,
        chains: ChainMethod | None = None,
        chain_size: int | None = None,
        embeddings: str | Path | None = None,
        bins: int = 256,
        variant: int = 3,
    ) -> None:
        self.representation = representation
        self.method = method
        self.vectors = vectors
        self.chains = chains
        self.chain_size = chain_size
        self.embeddings = embeddings
        self.bins = bins
        self.variant = variant

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Learn the columns and their weights.

        Args:
            texts: A list or one column of texts.
            y: Ignored. A pipeline passes it.

        Returns:
            This vectorizer.

        Example:
            vectorizer = semgraph.SenseVectorizer("counts").fit(["The dog chased a cat.", "She plays the violin."])
        """
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Iterable[str], y: object = None) -> Rows:
        """Fit, and transform the same texts.

        Args:
            texts: A list or one column of texts.
            y: Ignored. A pipeline passes it.

        Returns:
            Shape (texts, features): an array for `mean` and `embedding`, and otherwise a sparse matrix.

        Example:
            rows = semgraph.SenseVectorizer().fit_transform(["The dog chased a cat.", "She plays the violin."])
        """
        representation = self._new_representation()
        rows = representation.fit_transform(self._read(texts))
        self.representation_ = representation
        return rows

    def transform(self, texts: Iterable[str]) -> Rows:
        """Give texts the columns that `fit` learned.

        Args:
            texts: A list or one column of texts.

        Returns:
            Shape (texts, features), as for `fit_transform`. A text with nothing known in it gets zeros.

        Example:
            vectorizer = semgraph.SenseVectorizer("counts").fit(["The dog chased a cat."])
            print(vectorizer.transform(["A dog barked."]).toarray())
        """
        check_is_fitted(self)
        return self.representation_.transform(self._read(texts))

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Name the columns.

        Args:
            input_features: Ignored. A pipeline passes it.

        Returns:
            A name for each column, such as `dog.n.01`.

        Example:
            print(semgraph.SenseVectorizer("counts").fit(["The dog chased a cat."]).get_feature_names_out())
        """
        check_is_fitted(self)
        return np.array(self.representation_.names(default_resources().wordnet), object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _new_representation(self) -> Representation:
        name = one_of(REPRESENTATIONS, self.representation, "representation")
        if name == "dispersion":
            return Dispersion(self.bins, self.variant)
        if name in ("counts", "tfidf"):
            return Concepts(weighted=name == "tfidf")
        if name == "mean":
            return Mean()
        if self.chains or self.embeddings:
            raise UsageError(
                f"{name} uses neither chains nor embeddings. Leave them out, or use representation='mean'."
            )
        return Combined() if name == "combined" else Embedding()

    def _read(self, texts: Iterable[str]) -> Batch:
        if self.chains is None and self.chain_size is not None:
            raise UsageError("chain_size needs chains. Leave it out, or add chains='fxlc2'.")
        size = chunk_size(self.chains, self.chain_size) if self.chains else None
        annotator, checked = _annotator(self.method, _stamp(self.vectors)), _checked(texts)
        space = _space(_stamp(self.embeddings or self.vectors), annotator.resources)
        annotated = MEMORY.read(checked, annotator)
        if self.chains is None:
            return Batch(checked, annotated, [each.senses for each in annotated], space, annotator.wordnet)
        senses = MEMORY.representatives(annotated, ChainBuilder(self.chains, size, annotator.resources, space))
        return Batch(checked, annotated, senses, space, annotator.wordnet)


def _checked(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes | Mapping) or getattr(texts, "ndim", 1) != 1:
        raise UsageError("SenseVectorizer takes a list or one column of texts. For a single text, pass [text].")
    if not (listed := list(texts)):
        raise UsageError("SenseVectorizer was given no text. Give at least one.")
    for number, text in enumerate(listed):
        if not isinstance(text, str):
            raise UsageError(f"Text {number} is {type(text).__name__}, not str. Give '' for a missing text.")
    return listed


Stamp = tuple[Path, int] | None


def _stamp(file: str | Path | None) -> Stamp:
    """A file and when it last changed, so that each fold need not read it again."""
    if file is None:
        return None
    path = user_path(file).resolve()
    return path, path.stat().st_mtime_ns if path.exists() else 0


@lru_cache(8)
def _annotator(method: Method, vectors: Stamp) -> Annotator:
    return Annotator(method, "fllc2", vectors=vectors[0] if vectors else None)


@lru_cache(8)
def _space(file: Stamp, resources: Resources) -> SenseSpace:
    return file_space(file[0], resources.wordnet, STOP_WORDS) if file else resources.space
