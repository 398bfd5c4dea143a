"""Rerun the dissertation's experiments on the data given, and print Markdown tables. See docs/dissertation.md."""

import argparse
import hashlib
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from semgraph import SemgraphError
from semgraph.choices import CLASSIFIERS, CLUSTER_METHODS
from semgraph.evaluation.classify import evaluate_classify
from semgraph.evaluation.cluster import evaluate_cluster
from semgraph.evaluation.features import make_features, scaled
from semgraph.evaluation.labelled import LabelledSet, read_labelled, text_keys
from semgraph.evaluation.statistics import rank_methods
from semgraph.evaluation.word_similarity import evaluate_similarity
from semgraph.features.vectorizer import SenseVectorizer
from semgraph.training.embeddings import train

EXPERIMENTS = ("similarity", "words", "documents", "cluster")
SWEEP = [f"M{rounds}R" for rounds in range(3)] + ["MD0R"]
SWEEP += [f"{chains}-{rounds}R" for chains in ("FL", "FX2", "FX4", "FX8") for rounds in range(3)]
DOCUMENT_SWEEP = ["M1R", "FL-1R", "FX2-1R", "FX4-1R"]
BASELINES = ("words", "bow", "word2vec", "built-in", "lda", "minilm")

_MODEL = re.compile(r"(M|MD|FL-|FX(\d+)-)(\d+)R")


class Models:
    """Models by the dissertation's names, each trained when first asked for and kept for later runs."""

    def __init__(self, options: argparse.Namespace, sets: Sequence[LabelledSet]) -> None:
        self.options = options
        self.corpus: list[Any] = options.corpus or [
            {"text": text}
            for data in sets
            for text in data.texts[slice(None) if data.is_test is None else ~data.is_test]
        ]
        settings = repr([self.corpus, options.dimensions, options.word_vectors])
        self.folder = options.work / hashlib.sha256(settings.encode()).hexdigest()[:12]

    def path(self, name: str, documents: bool = False) -> Path:
        path = self.folder / f"{name}.{'model' if documents else 'bin'}"
        if not path.exists():
            settings, start = self._settings(name), time.process_time()
            kind = "doc2vec" if documents else "chains2vec" if "chains" in settings else "synset2vec"
            made = train(kind, self.corpus, path, dimensions=self.options.dimensions, **settings)
            print(
                f"{path.name}: {made.documents:,} documents, {made.tokens:,} tokens, {made.vocabulary:,} vectors, "
                f"{time.process_time() - start:.0f} s of CPU",
                file=sys.stderr,
            )
        return path

    def _settings(self, name: str) -> dict[str, Any]:
        if name == "words":
            return {"words": True}
        prefix, size, rounds = _MODEL.fullmatch(name).groups()
        earlier = f"{'MD' if prefix == 'MD' else 'M'}{int(rounds) - 1}R"
        settings = {"vectors": self.path(earlier) if int(rounds) else self.options.word_vectors}
        settings["method"] = "mssa-d" if prefix == "MD" else "mssa"
        if prefix.startswith("F"):
            settings |= {"chains": "fxlc2", "chain_size": int(size)} if size else {"chains": "fllc2"}
        return settings


def similarity(options: argparse.Namespace, sets: Sequence[LabelledSet], models: Models) -> None:
    """Tables 4.2 to 4.7, with the built-in vectors and with each model of senses."""
    files = {name: models.path(name) for name in options.models if name.startswith("M")}
    files |= {"built-in": None} if "built-in" in options.baselines else {}
    rows = [
        [score.name, name, score.metric, score.spearman, f"{score.missing:,} of {score.pairs:,}"]
        for name, file in files.items()
        for score in evaluate_similarity(options.pairs, file)
    ]
    header = ["Set", "Vectors", "Metric", "Spearman", "Pairs with no vector"]
    _table("Word similarity", header, sorted(rows, key=lambda row: row[0]))


def words(options: argparse.Namespace, sets: Sequence[LabelledSet], models: Models) -> None:
    """Tables 4.11 and 4.12: a document is the mean of its tokens' vectors."""
    names = {name: name for name in options.baselines}
    if "word2vec" in names:
        names["word2vec"] = f"word-mean={models.path('words')}"
    if "built-in" in names:
        names["built-in"] = "mean"
    if options.word_vectors:
        names[options.word_vectors.name] = f"word-mean={options.word_vectors}"
    names |= {name: f"mean={models.path(name)}" for name in options.models}
    _classify("Mean vectors", names, options, sets)


def documents(options: argparse.Namespace, sets: Sequence[LabelledSet], models: Models) -> None:
    """Table 4.13: a document's vector is inferred by PV-DBOW."""
    names = {"PV-DBOW": f"pv-dbow={models.path('words', documents=True)}"}
    names |= {name: f"doc2vec={models.path(name, documents=True)}" for name in options.models if name in DOCUMENT_SWEEP}
    _classify("Document vectors", names, options, sets)


def cluster(options: argparse.Namespace, sets: Sequence[LabelledSet], models: Models) -> None:
    """Tables 6.5 and 6.8 to 6.10, and figures 6.6 to 6.8."""
    bags = {"BOWR": "words", "BOWN": "nouns", "BOWS": "first-senses", "BOWB": "bsd-senses"}
    features = dict(zip(bags, make_features(bags.values()).values(), strict=True))
    for chains in ("flc", "f2f", "fxlc"):
        for variant, numeral in enumerate(("I", "II", "III"), 1):
            histograms = SenseVectorizer("dispersion", method="bsd", chains=chains, variant=variant, bins=options.bins)
            features[f"{chains.upper()} {numeral}"] = histograms
    features["built-in"] = scaled(SenseVectorizer("mean", method="mssa"))
    for data in sets:
        scores = evaluate_cluster([data], features, options.algorithms)
        _table(
            f"Clustering: {data.name}, {scores[0].documents:,} documents",
            ["Features", "Algorithm", "Adjusted Rand", "Silhouette", "Cophenetic", "Inconsistency", "No vector"],
            (
                [
                    s.features,
                    s.algorithm,
                    s.adjusted_rand,
                    s.silhouette,
                    s.cophenetic_correlation,
                    s.inconsistency,
                    s.missing,
                ]
                for s in scores
            ),
        )


def _classify(title: str, names: dict[str, str], options: argparse.Namespace, sets: Sequence[LabelledSet]) -> None:
    made = make_features(names.values(), method="mssa", vectors=options.word_vectors)
    features, best = dict(zip(names, made.values(), strict=True)), []
    for data in sets:
        tested = sum(len(test) for _, test in data.folds())
        _table(f"{title}: accuracy on {data.name}, {tested:,} tested", ["Features", *options.classifiers, "CPU, s"], [])
        best.append([])
        for name, transformer in features.items():  # a row may take minutes, so each is printed when it is ready
            start = time.process_time()
            scores = evaluate_classify([data], {name: transformer}, options.classifiers, grid=options.grid)
            accuracies = [score.accuracy for score in scores]
            _row([name, *accuracies, round(time.process_time() - start)])
            best[-1].append(max(accuracies))
    if len(sets) > 1 and len(names) > 1:
        ranking = rank_methods(best)
        _table(
            f"{title}: Friedman p = {ranking.p:.3f}, Nemenyi critical difference = {ranking.critical_difference:.2f}",
            ["Features", "Mean rank, with its best classifier"],
            zip(names, ranking.mean_ranks, strict=True),
        )


def _table(title: str, header: list[str], rows: Iterable[Iterable[Any]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        _row(row)


def _row(row: Iterable[Any]) -> None:
    cells = ("" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
    print(f"| {' | '.join(cells)} |", flush=True)


def _sets(paths: Iterable[Path], most: int | None) -> Iterator[LabelledSet]:
    for data in map(read_labelled, paths):
        rows = np.sort(text_keys(data.texts).argsort(kind="stable")[:most])  # by hash, so a repeatable sample
        is_test = None if data.is_test is None else data.is_test[rows]
        yield replace(data, texts=data.texts[rows], labels=data.labels[rows], is_test=is_test)


def _model_name(name: str) -> str:
    if not _MODEL.fullmatch(name):
        raise argparse.ArgumentTypeError(f"{name!r} is no name such as M1R, MD0R, FL-1R or FX2-1R")
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--labelled", nargs="+", type=Path, default=[], help="sets to classify and to cluster")
    add("--pairs", nargs="+", type=Path, default=[], help="word similarity sets, or their folder")
    add("--corpus", nargs="+", type=Path, help="what models are trained on (default: all but the sets' test parts)")
    add("--word-vectors", type=Path, help="for MSSA's gloss vectors, and as a baseline: Google News, say")
    add("--work", type=Path, required=True, help="a folder that keeps the models for later runs")
    add("--experiments", nargs="+", choices=EXPERIMENTS, default=EXPERIMENTS)
    add("--models", nargs="*", type=_model_name, default=SWEEP, help=f"default: {' '.join(SWEEP)}")
    add("--baselines", nargs="*", choices=BASELINES, default=BASELINES)
    add("--classifiers", nargs="+", choices=CLASSIFIERS, default=CLASSIFIERS)
    add("--algorithms", nargs="+", choices=CLUSTER_METHODS, default=CLUSTER_METHODS)
    add("--grid", action="store_true", help="search Table 4.9's settings in each fold")
    add("--dimensions", type=int, default=300)
    add("--bins", type=int, default=256, help="of a dispersion histogram")
    add("--documents", type=int, help="use a sample of this many from each labelled set")
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if not options.labelled and not options.pairs:
        parser.error("give --labelled, --pairs or both")
    sets = list(_sets(options.labelled, options.documents))
    models = Models(options, sets)
    for experiment in (similarity, words, documents, cluster):
        if experiment.__name__ in options.experiments and (options.pairs if experiment is similarity else sets):
            experiment(options, sets, models)
    print(f"\nCPU time: {time.process_time():.0f} s", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except SemgraphError as error:
        sys.exit(str(error))
