"""The commands that score semgraph on public data."""

from typing import Annotated

from typer import Argument, Option, Typer

import semgraph
from semgraph.choices import DEFAULT_METHOD, EVALUATION_SETTINGS, one_of
from semgraph.cli import options
from semgraph.cli.evaluations import evaluate_labelled, evaluate_retrieval, evaluate_topics
from semgraph.cli.measures import SenseVectors
from semgraph.cli.terminal.output import print_json, print_table

app = Typer(help="Score semgraph on data in the public formats.", no_args_is_help=True)


@app.command()
def senses(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="NAME.data.xml files, or folders of them.", show_default=False)
    ],
    setting: Annotated[
        str,
        Option(
            metavar="|".join(EVALUATION_SETTINGS),
            help="What the method is told: each lemma and part of speech, the words' boundaries, or nothing.",
        ),
    ] = "given",
    method: options.Method = DEFAULT_METHOD,
    vectors: options.Vectors = None,
    corrections: options.Corrections = None,
    json: options.Json = False,
) -> None:
    """F1 of word senses, per set, per part of speech and over ALL.

    Example: semgraph evaluate senses wsd/ --setting text
    """
    from semgraph.evaluation.disambiguation import evaluate_senses

    one_of(EVALUATION_SETTINGS, setting, "setting")
    scores = evaluate_senses(paths, semgraph.Annotator(method, vectors=vectors, corrections=corrections), setting)
    if json:
        print_json(scores)
        return
    rows = [(score.name, score.f1, score.precision, score.recall, score.instances) for score in scores]
    print_table(["name", "F1", "precision", "recall", "instances"], rows)
    print(f"\nExpected calibration error: {scores[-1].calibration_error}")
    if scores[-1].concept_f1 is not None:
        print(f"Concept F1: {scores[-1].concept_f1}")


@app.command()
def similarity(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="Files of rated word pairs, or folders of them.", show_default=False),
    ],
    vectors: SenseVectors = None,
    json: options.Json = False,
) -> None:
    """Spearman's rho between word similarity and people's ratings, per set and metric.

    Example: semgraph evaluate similarity wordsim/
    """
    from semgraph.evaluation.word_similarity import evaluate_similarity

    scores = evaluate_similarity(paths, vectors)
    if json:
        print_json(scores)
        return
    rows = [(score.name, score.metric, score.spearman, score.pairs, score.missing) for score in scores]
    print_table(["name", "metric", "spearman", "pairs", "missing"], rows)


app.command()(evaluate_topics.topics)
app.command()(evaluate_retrieval.retrieval)
app.command()(evaluate_labelled.classify)
app.command()(evaluate_labelled.cluster)
