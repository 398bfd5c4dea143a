"""The commands that count documents."""

from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph.choices import DEFAULT_COLLECTION, distance
from semgraph.cli import options
from semgraph.cli.terminal import analysis_views as views
from semgraph.cli.terminal.output import data_output, print_json, print_table

_NAMES_SHOWN = 20

By = Annotated[
    list[str] | None,
    Option(
        "--by",
        metavar="FIELD[:PERIOD]",
        help="Group by a field, or its day, week, month, quarter or year. Repeatable.",
    ),
]


def count(
    terms: Annotated[list[str], Argument(metavar="TERM...", help="Terms as `search` takes them.", show_default=False)],
    by: By = None,
    any: Annotated[bool, Option("--any", help="One count, of the documents with any of the terms.")] = False,
    together: Annotated[bool, Option("--together", help="One count, of the documents with every term.")] = False,
    without: options.Without = None,
    within: options.Within = None,
    affirmed: options.Affirmed = False,
    negated: options.Negated = False,
    related: options.Related = False,
    min_confidence: options.MinConfidence = None,
    label: options.Label = None,
    where: options.Where = None,
    quotes: Annotated[int, Option(min=0, metavar="N", help="Quote the best documents of each row.")] = 0,
    plot: Annotated[str | None, Option(metavar="FILE", help="Draw the shares, as .png, .svg or .pdf.")] = None,
    rows: Annotated[
        str | None, Option(metavar="FILE", help="Write the documents as CSV, with a column for each term.")
    ] = None,
    parts: options.Parts = False,
    overwrite: options.Overwrite = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Count the documents that match each term, in all or by groups.

    The numbers are those of `search`. A topic with random marks also gets an estimate and its 90% interval.

    Example: semgraph count animal music --by region --collection demo
    """
    from semgraph.cli.terminal.hit_views import explain_denials, explain_terms

    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        counts = opened.count(
            terms,
            by=by,
            any=any,
            together=together,
            without=without or (),
            within=distance(within, any),
            affirmed=affirmed,
            negated=negated,
            related=related,
            min_confidence=min_confidence,
            label=label,
            where=where,
            quotes=quotes,
            plot=plot,
            rows=rows,
            overwrite=overwrite,
            all=all,
        )
    explain_terms(counts.terms, parts, negated)
    for term in dict.fromkeys(row.term for row in counts):
        own = [row for row in counts if row.term == term]
        explain_denials(repr(term), sum(row.only_denied for row in own), sum(row.documents for row in own), negated)
    for file in filter(None, (plot, rows)):
        progress.note(f"Wrote {file}.")
    if json:
        print_json(counts)
    else:
        views.print_counts(counts, csv)


def concepts(
    id: options.Id = None,
    under: Annotated[
        str | None, Option("--under", metavar="SYNSET", help="Count the kinds of this, each with all below it.")
    ] = None,
    depth: Annotated[int, Option(min=1, metavar="N", help="List the kinds this many steps below --under.")] = 1,
    by: By = None,
    label: options.Label = None,
    where: options.Where = None,
    limit: Annotated[
        int | None, Option("--limit", "-n", min=1, metavar="N", help="The most concepts: 10, 5 a group, or every kind.")
    ] = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """List the key concepts of a document, a label or a collection, with how many documents mention each.

    With --by, they are those that set each group apart.

    Example: semgraph concepts --under animal.n.01 --by date:month --collection demo
    """
    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        counts = opened.concepts(
            id, under=under, depth=depth, by=by, label=label, where=where, limit=limit or "auto", all=all
        )
    if json:
        print_json(counts)
    elif counts or csv:
        views.print_concepts(counts, by or [], under is not None, csv)
    if not counts:
        progress.note(
            "No document that was selected mentions " + (f"{under} or a kind of it." if under else "a concept.")
        )


def names(
    kind: Annotated[
        str | None, Option("--kind", metavar="TERM", help="Only names of this kind, such as company or place.")
    ] = None,
    with_: Annotated[
        list[str] | None, Option("--with", metavar="TERM", help="Only in documents that match this. Repeatable.")
    ] = None,
    label: options.Label = None,
    where: options.Where = None,
    limit: Annotated[
        int | None, Option("--limit", "-n", min=1, metavar="N", help="The most names: 20, or all with --csv.")
    ] = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """List the names of people, organisations, places, products and works, with how many documents use each.

    Example: semgraph names --kind place --collection demo
    """
    from semgraph.views.spreadsheets import write_csv

    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        most = limit or (None if csv else _NAMES_SHOWN)
        counts = opened.names(kind=kind, with_=with_ or (), label=label, where=where, limit=most, all=all)
    columns = [*(["collection"] if all else []), "name", "synset", "documents", "mentions"]
    rows = [[*(getattr(row, column) for column in columns), "; ".join(row.forms)] for row in counts]
    if json:
        print_json(counts)
    elif csv:
        write_csv(data_output(), [*columns, "forms"], rows)
    elif counts:
        print_table([*columns, "forms"], rows)
    if not counts:
        progress.note("The selected documents have no such name. Only the methods context and fast find names.")
