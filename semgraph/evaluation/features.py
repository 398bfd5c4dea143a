"""The document representations that `evaluate classify` and `evaluate cluster` know by name."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler

from semgraph.choices import BASELINES, DEFAULT_METHOD, REPRESENTATIONS, ChainMethod, Method, one_of
from semgraph.errors import SemgraphError, UsageError
from semgraph.evaluation import baselines
from semgraph.features.matrices import Rows
from semgraph.features.vectorizer import SenseVectorizer
from semgraph.pipeline.corpus import SenseTokens, plain_words

_TAKE_A_MODEL = ("mean", "doc2vec", "word-mean", "pv-dbow")
_TAKE_CHAINS = ("mean", "counts", "tfidf", "dispersion")


def make_features(
    names: Iterable[str],
    *,
    method: Method | None = None,
    vectors: str | Path | None = None,
    chains: ChainMethod | None = None,
    chain_size: int | None = None,
) -> dict[str, TransformerMixin]:
    """Make the transformers that the evaluations know by name.

    Args:
        names: Representations, `doc2vec` or baselines. `mean=FILE` and the like look tokens up in a trained model.
        method: How senses are chosen. By default `mssa` for a trained model, as in `train`, and otherwise `context`.
        vectors: A word2vec, GloVe or gensim file, for `mssa`, `mssa-d` and the choice of chains' representatives.
        chains: Use these chains' representatives in place of the senses.
        chain_size: The senses in each chunk, for the chain methods of fixed size.

    Returns:
        A scikit-learn transformer for each name.

    Example:
        from semgraph.evaluation.features import make_features

        features = make_features(["tfidf", "words"], chains="fllc2")
    """
    features, chained = {}, False
    for given in names:
        name, _, file = given.partition("=")
        one_of((*REPRESENTATIONS, "doc2vec", *BASELINES), name, "kind of features")
        if file and name not in _TAKE_A_MODEL:
            raise UsageError(f"{name} takes no file. Those that do are: {', '.join(_TAKE_A_MODEL)}.")
        if name in BASELINES:
            features[given] = _baseline(name, file)
        elif name == "doc2vec":
            features[given] = _doc2vec(SenseTokens(method or "mssa", None, vectors=vectors), file)
        else:
            chained |= name in _TAKE_CHAINS
            vectorizer = SenseVectorizer(
                one_of(REPRESENTATIONS, name, "representation"),
                method=method or ("mssa" if file else DEFAULT_METHOD),
                vectors=vectors,
                embeddings=file or None,
            )
            if name in _TAKE_CHAINS:
                vectorizer.set_params(chains=chains, chain_size=chain_size)
            features[given] = vectorizer if name in ("combined", "embedding") else scaled(vectorizer, name == "mean")
    if (chains or chain_size) and not chained:
        raise UsageError(f"None of these features uses chains. Add --features with one of: {', '.join(_TAKE_CHAINS)}.")
    return features


def scaled(transformer: TransformerMixin, centre: bool = True) -> TransformerMixin:
    """The transformer's rows at unit length. Means of many vectors all point much the same way until centred."""
    centring = _Centring(with_std=False) if centre else FunctionTransformer()
    return make_pipeline(transformer, centring, Normalizer())


class _Centring(StandardScaler):
    """Leaves a row of zeros as it is: it stands for a text with no vector."""

    def transform(self, X: np.ndarray, copy: bool | None = None) -> np.ndarray:
        return super().transform(X) * X.any(axis=1, keepdims=True)


def fit_features(name: str, transformer: TransformerMixin, texts: Iterable[str]) -> Rows:
    """The rows of the texts that the transformer is fitted to."""
    try:
        return transformer.fit_transform(list(texts))
    except ValueError as error:
        if "empty vocabulary" not in str(error):
            raise
        raise SemgraphError(f"The texts have no word that {name} can use. Check --text-field.") from error


def _baseline(name: str, file: str) -> TransformerMixin:
    if name == "word-mean":
        return scaled(baselines.word_means(file) if file else baselines.TrainedOnTexts("word2vec", plain_words))
    if name == "pv-dbow":
        return _doc2vec(plain_words, file)
    return {
        "words": TfidfVectorizer(sublinear_tf=True),
        "bow": baselines.bag_of_words(),
        "lda": scaled(baselines.topics(), centre=False),
        "minilm": baselines.Fixed(baselines.plain_embeddings),
        "nouns": TfidfVectorizer(analyzer=baselines.nouns),
        "first-senses": TfidfVectorizer(analyzer=baselines.first_noun_senses),
        "bsd-senses": scaled(SenseVectorizer("tfidf", method="bsd"), centre=False),
    }[name]


def _doc2vec(tokens_of: baselines.Tokenize, file: str) -> TransformerMixin:
    return scaled(
        baselines.paragraph_vectors(file, tokens_of) if file else baselines.TrainedOnTexts("doc2vec", tokens_of)
    )
