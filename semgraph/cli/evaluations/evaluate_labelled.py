"""The commands that score classification and clustering on labelled documents."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from semgraph.choices import (
    BASELINES,
    CLASSIFIERS,
    CLASSIFY_FEATURES,
    CLUSTER_FEATURES,
    CLUSTER_METHODS,
    REPRESENTATIONS,
    InputOptions,
    Name,
    one_of,
)
from semgraph.cli import options
from semgraph.cli.terminal.output import print_json, print_table, print_wrapped

if TYPE_CHECKING:
    from semgraph.evaluation.classify import ClassifyScore
    from semgraph.evaluation.labelled import LabelledSet

Sets = Annotated[
    list[str], Argument(metavar="PATH...", help="Labelled documents. Each path is one set.", show_default=False)
]
Features = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help=f"What to compare; repeat it for more. Ours: {', '.join(REPRESENTATIONS)}, doc2vec, or mean=FILE for a "
        f"trained model. Baselines: {', '.join(BASELINES)}.",
    ),
]


@options.with_input_options
def classify(
    paths: Sets,
    features: Features = None,
    model: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"{', '.join(CLASSIFIERS)} or all; repeat it for more. By default svm."),
    ] = None,
    grid: Annotated[bool, Option("--grid", help="Search the dissertation's settings in each fold. Slow.")] = False,
    folds: Annotated[int, Option(min=2, metavar="N", help="For a set with no `split` field.")] = 10,
    method: options.OptionalMethod = None,
    vectors: options.Vectors = None,
    chains: options.OptionalChains = None,
    chain_size: options.ChainSize = None,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """Accuracy with senses and with the baselines. Several sets add the Friedman and Nemenyi tests.

    Example: semgraph evaluate classify bbc.jsonl.gz --model all
    """
    from semgraph.evaluation.classify import evaluate_classify
    from semgraph.evaluation.features import make_features

    sets, names = _read_sets(paths, fields), features or CLASSIFY_FEATURES
    made = make_features(names, method=method, vectors=vectors, chains=chains, chain_size=chain_size)
    classifiers = _chosen(CLASSIFIERS, model or ["svm"], "classifier")
    scores = evaluate_classify(sets, made, classifiers, folds=folds, grid=grid)
    if json:
        print_json(scores)
    else:
        rows = [(s.name, s.features, s.classifier, f"{s.accuracy:.3f}", s.tested, s.folds) for s in scores]
        print_table(["name", "features", "classifier", "accuracy", "tested", "folds"], rows)
        _print_ranks(scores[: len(scores) // len(sets)])
    for data in sets:
        options.exit_if_skipped(data.left_out)


@options.with_input_options
def cluster(
    paths: Sets,
    features: Features = None,
    algorithm: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"{', '.join(CLUSTER_METHODS)} or all; repeat it for more. By default kmeans."),
    ] = None,
    clusters: Annotated[
        int | None, Option("--clusters", "-k", min=2, metavar="N", help="By default, as many as there are labels.")
    ] = None,
    method: options.OptionalMethod = None,
    vectors: options.Vectors = None,
    chains: options.OptionalChains = None,
    chain_size: options.ChainSize = None,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """How well clusters match the labels, with senses and with the baselines.

    Example: semgraph evaluate cluster bbc.jsonl.gz --algorithm kmeans --algorithm average
    """
    from semgraph.evaluation.cluster import evaluate_cluster
    from semgraph.evaluation.features import make_features

    sets, names = _read_sets(paths, fields), features or CLUSTER_FEATURES
    made = make_features(names, method=method, vectors=vectors, chains=chains, chain_size=chain_size)
    algorithms = _chosen(CLUSTER_METHODS, algorithm or ["kmeans"], "clustering method")
    scores = evaluate_cluster(sets, made, algorithms, clusters=clusters)
    if json:
        print_json(scores)
    else:
        rows = [
            (
                *(s.name, s.features, s.algorithm, s.clusters),
                *map(_decimals, (s.adjusted_rand, s.silhouette, s.cophenetic_correlation, s.inconsistency)),
                s.missing,
            )
            for s in scores
        ]
        measures = ["adjusted Rand", "silhouette", "cophenetic", "inconsistency"]
        print_table(["name", "features", "algorithm", "clusters", *measures, "no vector"], rows)
    for data in sets:
        options.exit_if_skipped(data.left_out)


def _read_sets(paths: list[str], fields: InputOptions) -> "list[LabelledSet]":
    from semgraph.evaluation.labelled import read_labelled
    from semgraph.loaders.documents import Fields

    return [read_labelled(path, Fields.of(fields)) for path in dict.fromkeys(paths)]


def _chosen(choices: tuple[Name, ...], given: list[str], what: str) -> list[Name]:
    return list(choices) if "all" in given else [one_of(choices, name, what) for name in given]


def _print_ranks(methods: "list[ClassifyScore]") -> None:
    p, difference = methods[0].friedman_p, methods[0].critical_difference
    if p is None:
        return
    print()
    ranked = sorted(methods, key=lambda score: score.mean_rank or 0)
    print_table(
        ["features", "classifier", "mean rank"], [(s.features, s.classifier, f"{s.mean_rank:.2f}") for s in ranked]
    )
    print()
    print_wrapped(
        f"Friedman's test gives p = {p:.3f}. If that is under 0.05, two methods differ when their mean ranks are "
        f"{difference:.2f} or more apart (Nemenyi)."
    )


def _decimals(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"
