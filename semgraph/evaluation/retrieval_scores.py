"""Score rankings against people's judgements of relevance, beside BM25 and plain embeddings."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log2
from statistics import fmean

import numpy as np
from Stemmer import Stemmer

from semgraph._util import progress
from semgraph.loaders.judged_sets import JudgedSet
from semgraph.text.chunks import fold
from semgraph.text.function_words import STOP_WORDS
from semgraph.vectors.encoder import Encoder

CUT = 10

Ranker = Callable[[str], list[str]]  # a question to the ids of its first ten answers' documents

_WORD = re.compile(r"[^\W_]+")
_K1, _B = 1.2, 0.75


@dataclass(frozen=True)
class RetrievalScore:
    """A method's means over a set's questions, as percentages. All are of the first ten answers."""

    name: str
    method: str
    ndcg: float
    recall: float
    mrr: float
    questions: int


def score_ranker(data: JudgedSet, method: str, rank: Ranker) -> RetrievalScore:
    rows = []
    with progress.task(f"Asking {method}", len(data.questions)) as advance:
        for id, question in data.questions.items():
            rows.append(measures(rank(question), data.gains[id]))
            advance(1)
    ndcg, recall, mrr = (round(100 * fmean(column), 2) for column in zip(*rows, strict=True))
    return RetrievalScore(data.name, method, ndcg, recall, mrr, len(rows))


def measures(ranking: Sequence[str], gains: Mapping[str, float]) -> tuple[float, float, float]:
    """nDCG with linear gains, recall and reciprocal rank. A repeated document takes a place and gains nothing."""
    ranks = {id: ranking.index(id) + 1 for id in ranking[:CUT] if id in gains}
    ideal = sum(gain / log2(rank + 1) for rank, gain in enumerate(sorted(gains.values(), reverse=True)[:CUT], 1))
    gained = sum(gains[id] / log2(rank + 1) for id, rank in ranks.items())
    return gained / ideal, len(ranks) / len(gains), 1 / min(ranks.values()) if ranks else 0.0


def bm25_ranker(texts: Mapping[str, str]) -> Ranker:
    """Okapi BM25 as Lucene has it, over whole documents, with stop words out and the Snowball stemmer."""
    from sklearn.feature_extraction.text import CountVectorizer

    stem = cache(Stemmer("english").stemWord)
    vectorizer = CountVectorizer(
        analyzer=lambda text: [stem(word) for word in map(fold, _WORD.findall(text)) if word not in STOP_WORDS]
    )
    weights = vectorizer.fit_transform(texts.values()).astype(float).tocoo()
    lengths, frequencies = np.asarray(weights.sum(axis=1)).ravel(), np.bincount(weights.col)
    idf = np.log(1 + (len(texts) - frequencies + 0.5) / (frequencies + 0.5))
    saturation = _K1 * (1 - _B + _B * lengths / lengths.mean())
    weights.data = idf[weights.col] * weights.data / (weights.data + saturation[weights.row])
    by_word = weights.T.tocsr()
    return _best_by(list(texts), lambda question: (vectorizer.transform([question]) @ by_word).toarray().ravel())


def embedding_ranker(texts: Mapping[str, str], encoder: Encoder) -> Ranker:
    """The cosine to each document's first 256 word pieces, as the published model is used."""
    progress.step(f"Embedding {len(texts):,} documents with plain MiniLM...")
    vectors = encoder.embed_texts(texts.values())
    return _best_by(list(texts), lambda question: vectors @ encoder.embed_text(question))


def _best_by(ids: list[str], score: Callable[[str], np.ndarray]) -> Ranker:
    return lambda question: [ids[row] for row in np.argsort(-score(question), kind="stable")[:CUT]]
