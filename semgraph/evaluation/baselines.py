"""The document representations that senses are compared with, and doc2vec. All are scikit-learn transformers."""

import sys
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from semgraph._util.cache import scratch_in_cache
from semgraph._util.extras import needs
from semgraph._util.files import user_path
from semgraph._util.parallel import threaded_map
from semgraph.errors import SemgraphError
from semgraph.features.matrices import Rows
from semgraph.loaders.word_vectors import read_word_vectors
from semgraph.pipeline.corpus import plain_words, write_tokens
from semgraph.records import PYTHON_SOURCE, Record
from semgraph.vectors.resources import default_resources

DIMENSIONS = 300
INFERENCE = {"alpha": 1e-4, "min_alpha": 1e-6, "epochs": 300}  # section 4.3.5

# LDA's settings were chosen within the training parts of 20 Newsgroups and Reuters.
LDA = {"topic_word_prior": 0.01, "max_iter": 20, "max_doc_update_iter": 10}
_TOPIC_PRIOR = 0.3  # under the usual 1 / topics, variational Bayes gives most of a document to one topic
_DOCUMENTS_PER_PRIOR = 3000  # few documents get a smaller prior, or all topics stay alike

Embed = Callable[[Sequence[str]], np.ndarray]
Tokenize = Callable[[str], list[str]]


class Fixed(TransformerMixin, BaseEstimator):
    """A representation that learns nothing from the training texts, so each text is embedded once for all folds."""

    def __init__(self, embed: Embed) -> None:
        self.embed = embed
        self.rows_: dict[str, np.ndarray] = {}

    def fit(self, texts: Sequence[str], y: object = None) -> Self:
        return self

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        if new := [text for text in dict.fromkeys(texts) if text not in self.rows_]:
            self.rows_.update(zip(new, self.embed(new), strict=True))
        return np.array([self.rows_[text] for text in texts])


class TrainedOnTexts(TransformerMixin, BaseEstimator):
    """Word2vec's mean vector, or doc2vec's inferred one, from a model of the training texts alone."""

    def __init__(self, kind: str, tokens_of: Tokenize) -> None:
        self.kind, self.tokens_of = kind, tokens_of
        self.tokens_: dict[str, list[str]] = {}

    def fit(self, texts: Sequence[str], y: object = None) -> Self:
        from semgraph.learning.word2vec import fit_doc2vec, fit_word2vec

        self._tokenize(texts)
        records = (Record(str(number), text, PYTHON_SOURCE) for number, text in enumerate(texts))
        with scratch_in_cache() as scratch:
            corpus = write_tokens(records, self.tokens_.__getitem__, scratch / "tokens")
            self.model_ = (fit_doc2vec if self.kind == "doc2vec" else fit_word2vec)(corpus)
        return self

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        documents = self._tokenize(texts)
        if self.kind == "doc2vec":
            return inferred_vectors(documents, self.model_)
        return mean_vectors(documents, self.model_.wv.key_to_index, self.model_.wv.vectors)

    def _tokenize(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text is annotated once for all folds."""
        new = [text for text in dict.fromkeys(texts) if text not in self.tokens_]
        for text, tokens in zip(new, threaded_map(self.tokens_of, new), strict=True):
            self.tokens_[text] = list(map(sys.intern, tokens))
        return [self.tokens_[text] for text in texts]


class _TopicCounts(LatentDirichletAllocation):
    """Counts without the prior's pseudo-counts, which would make all short texts look alike."""

    def fit(self, X: Rows, y: object = None) -> Self:
        self.doc_topic_prior = min(_TOPIC_PRIOR, X.shape[0] / _DOCUMENTS_PER_PRIOR)
        return super().fit(X)

    def transform(self, X: Rows) -> np.ndarray:
        return super().transform(X, normalize=False) - self.doc_topic_prior

    def fit_transform(self, X: Rows, y: object = None) -> np.ndarray:
        return self.fit(X).transform(X)


def bag_of_words() -> Any:
    """Tf-idf of the 300 commonest words."""
    return TfidfVectorizer(analyzer=plain_words, max_features=DIMENSIONS)


def topics() -> Any:
    """The square root of how many words LDA gives to each of 300 topics."""
    model = _TopicCounts(DIMENSIONS, random_state=0, **LDA)
    counts = CountVectorizer(analyzer=plain_words, max_features=10_000, dtype=np.float32)
    return make_pipeline(counts, model, FunctionTransformer(np.sqrt))


def plain_embeddings(texts: Iterable[str]) -> np.ndarray:
    """MiniLM as it is published."""
    return default_resources().encoder.embed_texts(texts)


def nouns(text: str) -> list[str]:
    """The base forms of the words that WordNet has as nouns."""
    return [noun for noun in map(_noun, plain_words(text)) if noun]


def first_noun_senses(text: str) -> list[str]:
    wordnet = default_resources().wordnet
    return [wordnet.names[wordnet.sense_synset[wordnet.senses(noun, "n")[0]]] for noun in nouns(text)]


@cache
def _noun(word: str) -> str | None:
    return next(iter(default_resources().wordnet.base_forms(word, "n")), None)


def word_means(path: str | Path) -> Fixed:
    """The mean of the words' vectors in a word2vec, GloVe or gensim file."""
    model = read_word_vectors(path, lambda key: key.isalpha() and key.islower())
    if not model.keys:
        raise SemgraphError(f"{path} has no vectors of plain words. For a model of senses, use mean={path}.")
    rows = {key: row for row, key in enumerate(model.keys)}
    return Fixed(lambda texts: mean_vectors(map(plain_words, texts), rows, model.vectors))


def paragraph_vectors(path: str | Path, tokens_of: Tokenize) -> Fixed:
    """The vectors that a saved doc2vec model infers. The file is a pickle, which can run code."""
    with needs("gensim", "A doc2vec model"):
        from gensim.models import Doc2Vec

    try:
        model = Doc2Vec.load(str(user_path(path).absolute()))
        model.dv  # noqa: B018 - other gensim models load too
    except Exception as error:  # unpickling can raise anything
        raise SemgraphError(
            f"Cannot read a doc2vec model from {path} ({error}). Make one with: semgraph train doc2vec --out FILE.model"
        ) from error
    if ("#" in model.wv.index_to_key[0]) == (tokens_of is plain_words):
        raise SemgraphError(f"{path} was trained on other tokens. Use pv-dbow= for words, and doc2vec= for senses.")
    return Fixed(lambda texts: inferred_vectors(map(tokens_of, texts), model))


def mean_vectors(documents: Iterable[list[str]], rows: dict[str, int], vectors: np.ndarray) -> np.ndarray:
    """Per document, the mean vector of its known tokens, or zeros."""
    known = ([rows[token] for token in tokens if token in rows] for tokens in documents)
    return np.array([vectors[found].sum(axis=0) / max(len(found), 1) for found in known])


def inferred_vectors(documents: Iterable[list[str]], model: Any) -> np.ndarray:
    """Per document, PV-DBOW's vector. `infer_vector` starts from Python's salted hash, so it differs between runs."""
    from gensim.models.doc2vec_inner import train_document_dbow

    vectors, unlocked = [], np.ones(1, np.float32)
    work = np.zeros(model.layer1_size, np.float32)  # left to itself, gensim frees this before it uses it
    for tokens in documents:
        vector = np.zeros((1, model.vector_size), np.float32)
        model.random = np.random.RandomState(zlib.crc32(" ".join(tokens).encode()))
        for alpha in np.linspace(INFERENCE["alpha"], INFERENCE["min_alpha"], int(INFERENCE["epochs"])):
            train_document_dbow(
                model,
                tokens,
                [0],
                alpha,
                work,
                learn_words=False,
                learn_hidden=False,
                doctag_vectors=vector,
                doctags_lockf=unlocked,
            )
        vectors.append(vector[0])
    return np.array(vectors)
