"""The commands that compare, label, count and group stored documents."""

from typing import Annotated

from typer import Option

import semgraph
from semgraph._util import progress
from semgraph.choices import (
    CLASSIFIERS,
    CLUSTER_METHODS,
    DEFAULT_CLUSTERS,
    DEFAULT_COLLECTION,
    DEFAULT_NEIGHBOURS,
    SIMILAR_KINDS,
    Classifier,
    ClusterMethod,
    InputOptions,
    SimilarKind,
)
from semgraph.cli import options, startup
from semgraph.cli.terminal import analysis_views as views
from semgraph.cli.terminal.output import print_json

Space = Annotated[str | None, Option("--space", metavar="NAME", help="A vector space in place of the built-in one.")]


def similar(
    id: options.Id = None,
    text: Annotated[str | None, Option("--text", metavar="TEXT", help="Compare with this text.")] = None,
    synset: Annotated[str | None, Option("--synset", metavar="SYNSET", help="Compare with this concept.")] = None,
    of: Annotated[
        SimilarKind, Option("--of", parser=str, metavar="|".join(SIMILAR_KINDS), help="What to find.")
    ] = "documents",
    mentioned: Annotated[bool, Option("--mentioned", help="Only synsets that the collection mentions.")] = False,
    space: Space = None,
    label: options.Label = None,
    where: options.Where = None,
    limit: options.Limit = 10,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """Find the documents, chains or synsets nearest to a document, a text or a synset.

    Example: semgraph similar otters --collection demo
    """
    with semgraph.open(store, collection=collection) as opened, startup.kernels_for(text):
        found = opened.similar(
            id,
            text=text,
            synset=synset,
            of=of,
            mentioned=mentioned,
            space=space,
            label=label,
            where=where,
            limit=limit,
            all=all,
        )
    if json:
        print_json(found)
    elif found:
        views.print_similar(found, name_collections=all)
    else:
        progress.note(f"No {of} found.")


@options.with_input_options
def classify(
    paths: options.Paths = None,
    text: options.Text = None,
    model: Annotated[
        Classifier | None,
        Option("--model", parser=str, metavar="MODEL", help=f"Fit one of these instead: {', '.join(CLASSIFIERS)}."),
    ] = None,
    neighbours: Annotated[int, Option(min=1, metavar="K", help="How many neighbours vote.")] = DEFAULT_NEIGHBOURS,
    space: Space = None,
    where: options.Where = None,
    *,
    fields: InputOptions,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Label texts by the collection's labelled documents. Stores nothing.

    Example: semgraph classify --text "A heron fished in the reeds." --collection demo
    """
    options.check_one_format(json, csv)
    options.check_not_a_sentence(paths)
    with semgraph.open(store, collection=collection) as opened, startup.kernels_for(text):
        predictions = opened.classify(
            paths or None,
            text=text,
            model=model,
            neighbours=neighbours,
            space=space,
            where=where,
            all=all,
            **fields,
        )
    if json:
        print_json(predictions)
    elif predictions or csv:
        views.print_predictions(predictions, csv, name_collections=all)
    options.exit_if_skipped(predictions.left_out)


def cluster(
    clusters: Annotated[int, Option("--clusters", "-k", min=1, metavar="K", help="How many.")] = DEFAULT_CLUSTERS,
    method: Annotated[
        ClusterMethod,
        Option("--method", parser=str, metavar="METHOD", help=f"k-means, or a linkage: {', '.join(CLUSTER_METHODS)}."),
    ] = "kmeans",
    space: Space = None,
    label: options.Label = None,
    where: options.Where = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Group documents by meaning, and name each group by its key concepts. Stores nothing.

    Example: semgraph cluster -k 6 --collection demo
    """
    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        found = opened.cluster(clusters, method=method, space=space, label=label, where=where, all=all)
    if json:
        print_json(found)
    else:
        views.print_clusters(found, csv, name_collections=all)
