"""Score word similarity against people's ratings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scipy.stats import spearmanr

from semgraph.choices import CONTEXT_METRICS, WORD_METRICS
from semgraph.loaders.word_pairs import WordPair, find_pair_files, read_word_pairs
from semgraph.results import Results
from semgraph.similarity import Similarity


@dataclass(frozen=True)
class SimilarityScore:
    name: str  # of the set
    metric: str
    spearman: float | None  # None if the scores or the ratings are all alike
    pairs: int  # in the set
    missing: int  # pairs that were left out, because a word or a context has no vector


def evaluate_similarity(paths: Iterable[str | Path], vectors: str | Path | None = None) -> Results[SimilarityScore]:
    """A score for each set and metric. Only a set with contexts is scored by the metrics that use them."""
    sets = [(file.name.split(".")[0], read_word_pairs(file)) for file in find_pair_files(paths)]
    similarity = Similarity(vectors)
    return Results(score for name, pairs in sets for score in _scores(name, pairs, similarity))


def _scores(name: str, pairs: list[WordPair], similarity: Similarity) -> Iterator[SimilarityScore]:
    for metric in WORD_METRICS + (CONTEXT_METRICS if all(pair.contexts for pair in pairs) else ()):
        scores, ratings = [], []
        for pair in pairs:
            score = similarity.words(pair.one, pair.other, metric, pair.contexts if metric in CONTEXT_METRICS else None)
            if score is not None:
                scores.append(score)
                ratings.append(pair.rating)
        varies = len(set(scores)) > 1 and len(set(ratings)) > 1
        rho = round(float(spearmanr(scores, ratings).statistic), 4) if varies else None
        yield SimilarityScore(name, metric, rho, len(pairs), len(pairs) - len(scores))
