"""The commands that compare words and turn documents into features. They need no server."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph.choices import (
    CONTEXT_METRICS,
    DEFAULT_METHOD,
    REPRESENTATIONS,
    SENSE_MEASURES,
    WORD_METRICS,
    ChainMethod,
    InputOptions,
    RepresentationName,
)
from semgraph.cli import options
from semgraph.cli.terminal.output import print_json, print_table
from semgraph.errors import SemgraphError, UsageError
from semgraph.results import Problems

if TYPE_CHECKING:
    import numpy as np
    from scipy.sparse import csr_matrix

Embeddings = Annotated[
    str | None,
    Option("--embeddings", metavar="FILE", help="A synset2vec or chains2vec model, in place of the built-in vectors."),
]
SenseVectors = Annotated[
    str | None, Option("--vectors", metavar="FILE", help="A sense or word model, in place of the built-in vectors.")
]
_KEY_CONCEPTS = 5


def compare(
    one: Annotated[str, Argument(metavar="A", help="A word, or a synset such as dog.n.01.", show_default=False)],
    other: Annotated[str, Argument(metavar="B", help="Another of the same kind.", show_default=False)],
    context: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Give it twice: a text around each of the two words.")
    ] = None,
    vectors: SenseVectors = None,
    json: options.Json = False,
) -> None:
    """How alike two words or two synsets are, by every measure.

    Example: semgraph compare dog.n.01 cat.n.01
    """
    from semgraph.wordnet.database import names_a_synset

    if names_a_synset(one) != names_a_synset(other):
        raise UsageError("Give two words or two synsets. `semgraph senses WORD` lists a word's synsets.")
    if context and (names_a_synset(one) or len(context) != 2):
        raise UsageError("--context goes with two words, once for each.")
    similarity, subsumer = semgraph.Similarity(vectors), None
    scores: dict[str, float | None]
    if names_a_synset(one):
        scores = {measure: similarity.senses(one, other, measure) for measure in SENSE_MEASURES}
        subsumer = similarity.lowest_common_subsumer(one, other)
    else:
        for word in (one, other):
            if similarity.words(word, word) is None:
                raise SemgraphError(f"No sense of {word!r} has a vector. Check its spelling, or try a synonym.")
        scores = {metric: similarity.words(one, other, metric) for metric in WORD_METRICS}
        if context:
            scores |= {name: similarity.words(one, other, name, (context[0], context[1])) for name in CONTEXT_METRICS}
    if json:
        print_json({"metric": name, "score": score, "subsumer": subsumer} for name, score in scores.items())
        return
    print_table(["metric", "score"], [(name, score and round(score, 3)) for name, score in scores.items()])
    if subsumer:
        print(f"\nLowest common subsumer: {subsumer}, at depth {similarity.depth(subsumer)}")


@options.with_input_options
def features(
    paths: options.Paths = None,
    text: options.Text = None,
    representation: Annotated[
        RepresentationName, Option(metavar="NAME", parser=str, help=f"One of {', '.join(REPRESENTATIONS)}.")
    ] = "tfidf",
    method: options.Method = DEFAULT_METHOD,
    chains: Annotated[
        ChainMethod | None,
        Option(metavar="METHOD", parser=str, help="Use these chains' representatives in place of the senses."),
    ] = None,
    chain_size: options.ChainSize = None,
    vectors: options.Vectors = None,
    embeddings: Embeddings = None,
    bins: Annotated[int, Option(min=1, metavar="N", help="The bins of a dispersion histogram.")] = 256,
    variant: Annotated[int, Option(min=1, max=3, metavar="1|2|3", help="The variant of dispersion.")] = 3,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """Each document's five largest features, or with --json all. By default these are its key concepts.

    Example: semgraph features articles/ --chains flc
    """
    from scipy.sparse import csr_matrix

    problems = Problems()
    records = list(options.input_records(paths, text, fields, problems))
    if len(records) == 1 and representation == "tfidf":
        raise UsageError("tf-idf compares two documents or more. For one, add --representation counts.")
    settings: dict[str, Any] = {"chain_size": chain_size, "embeddings": embeddings, "bins": bins, "variant": variant}
    vectorizer = semgraph.SenseVectorizer(representation, method=method, vectors=vectors, chains=chains, **settings)
    with progress.task("Annotating"):
        rows = csr_matrix(vectorizer.fit_transform([record.text for record in records]))
    names = vectorizer.get_feature_names_out()
    found = ((record.id, _largest_first(row, names)) for record, row in zip(records, rows, strict=True))
    if json:
        print_json({"id": id, "features": values} for id, values in found)
    else:
        print_table(["id", "features"], [(id, ", ".join(list(values)[:_KEY_CONCEPTS])) for id, values in found])
    options.exit_if_skipped(problems)


def _largest_first(row: "csr_matrix", names: "np.ndarray") -> dict[str, float]:
    values = dict(zip(row.indices.tolist(), row.data.tolist(), strict=True))
    columns = sorted(values, key=lambda column: (-values[column], column))
    return {names[column]: round(values[column], 6) for column in columns if values[column]}
