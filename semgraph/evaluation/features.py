"""The document representations that `evaluate classify` and `evaluate cluster` know by name."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler

from semgraph.choices import BASELINES, DEFAULT_METHOD, REPRESENTATIONS, one_of
from semgraph.errors import SemgraphError, UsageError
from semgraph.evaluation import baselines
from semgraph.features.vectorizer import SenseVectorizer
from semgraph.pipeline.corpus import SenseTokens, plain_words

_TAKE_A_MODEL = ("mean", "doc2vec", "word-mean", "pv-dbow")
_TAKE_CHAINS = ("mean", "counts", "tfidf", "dispersion")


def make_features(
    names: Iterable[str],
    *,
    method: str | None = None,
    vectors: str | Path | None = None,
    chains: str | None = None,
    chain_size: int | None = None,
) -> dict[str, Any]:
    """A transformer for each name. `mean=FILE` and the like look tokens up in a trained model.

    With no `method`, senses for a trained model are MSSA's, as `train`'s are, and the others are the default method's.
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
                name, method=method or ("mssa" if file else DEFAULT_METHOD), vectors=vectors, embeddings=file or None
            )
            if name in _TAKE_CHAINS:
                vectorizer.set_params(chains=chains, chain_size=chain_size)
            features[given] = vectorizer if name in ("combined", "embedding") else scaled(vectorizer, name == "mean")
    if (chains or chain_size) and not chained:
        raise UsageError(f"None of these features uses chains. Add --features with one of: {', '.join(_TAKE_CHAINS)}.")
    return features


def scaled(transformer: Any, centre: bool = True) -> Any:
    """The transformer's rows at unit length. Means of many vectors all point much the same way until centred."""
    centring = _Centring(with_std=False) if centre else FunctionTransformer()
    return make_pipeline(transformer, centring, Normalizer())


class _Centring(StandardScaler):
    """Leaves a row of zeros as it is: it stands for a text with no vector."""

    def transform(self, X: Any, copy: bool | None = None) -> Any:
        return super().transform(X) * X.any(axis=1, keepdims=True)


def fit_features(name: str, transformer: Any, texts: Iterable[str]) -> Any:
    """The rows of the texts that the transformer is fitted to."""
    try:
        return transformer.fit_transform(list(texts))
    except ValueError as error:
        if "empty vocabulary" not in str(error):
            raise
        raise SemgraphError(f"The texts have no word that {name} can use. Check --text-field.") from error


def _baseline(name: str, file: str) -> Any:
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


def _doc2vec(tokens_of: baselines.Tokenize, file: str) -> Any:
    return scaled(
        baselines.paragraph_vectors(file, tokens_of) if file else baselines.TrainedOnTexts("doc2vec", tokens_of)
    )
