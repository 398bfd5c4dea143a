"""The commands that take documents in, show them and remove them."""

from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph._util import consent, progress
from semgraph._util.wording import counted, listed
from semgraph.choices import (
    DEFAULT_CHAINS,
    DEFAULT_COLLECTION,
    DEFAULT_METHOD,
    FIELD_TYPES,
    SUMMARY_SENTENCES,
    EngineName,
    FieldType,
    InputOptions,
    one_of,
)
from semgraph.cli import options, startup
from semgraph.cli.terminal.output import one_line, print_json
from semgraph.errors import SemgraphError, UsageError
from semgraph.results import IngestReport, Problems

_IDS_SHOWN = 10


@options.with_input_options
def ingest(
    paths: options.Paths = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    method: options.OptionalMethod = None,
    chains: options.OptionalChains = None,
    chain_size: options.ChainSize = None,
    vectors: options.Vectors = None,
    corrections: options.Corrections = None,
    engine: Annotated[
        EngineName, Option(metavar="neo4j|local", parser=str, help="Where mssa-d and fllc2 run.")
    ] = "neo4j",
    keep_graph: Annotated[bool, Option("--keep-graph", help="Store each sense graph as nodes.")] = False,
    source: Annotated[
        str | None, Option(metavar="NAME", help="A lasting name for this input, in place of its paths.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Let an id come from another source with other content.")
    ] = False,
    sync: Annotated[bool, Option("--sync", help="Remove documents that this input no longer has.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask before --sync removes most of a source.")] = False,
    reannotate: Annotated[bool, Option("--reannotate", help="Redo the collection from its stored text.")] = False,
    scheduler: options.Scheduler = None,
    field_type: Annotated[
        list[str] | None,
        Option(metavar="FIELD=TYPE", help=f"How to read a column: {', '.join(FIELD_TYPES)}. Remembered. Repeatable."),
    ] = None,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """Annotate documents and store them. Settings that are left out are the collection's own.

    Example: semgraph ingest articles/ --collection news
    """
    if not (paths or reannotate or field_type):
        raise UsageError("There is nothing to ingest. Give files or folders, or --reannotate to redo what is stored.")
    with semgraph.open(store, collection=collection) as opened:
        report = opened.ingest(
            paths or [],
            method=method,
            chains=chains,
            chain_size=chain_size,
            vectors=vectors,
            corrections=corrections,
            engine=engine,
            keep_graph=keep_graph,
            source=source,
            replace=replace,
            sync=sync,
            yes=yes,
            reannotate=reannotate,
            scheduler=scheduler,
            field_types=_field_types(field_type or []),
            **fields,
        )
    if json:
        print_json([report])
    else:
        print_report(report)
    _note_leftovers(report, sync)
    options.exit_if_skipped(report)


def _field_types(assignments: list[str]) -> dict[str, FieldType]:
    types = {}
    for assignment in assignments:
        name, _, type = assignment.rpartition("=")
        if not name:
            raise UsageError(f"--field-type {assignment} names no field. Write it as FIELD=TYPE, such as date=dmy.")
        types[name] = one_of(FIELD_TYPES, type.strip().lower(), "field type")
    return types


def print_report(report: IngestReport) -> None:
    always, sometimes = ["added", "updated", "unchanged"], ["skipped", "absent", "removed"]
    shown = always + [name for name in sometimes if getattr(report, name)]
    print(one_line(f"{report.collection}: " + ", ".join(f"{getattr(report, name):,} {name}" for name in shown)))


def _note_leftovers(report: IngestReport, sync: bool) -> None:
    if ids := report.not_english:
        shown = listed(ids, _IDS_SHOWN)
        progress.note(f"Not English, so stored with no senses ({counted(len(ids))}): {shown}")
    if ids := report.no_text:
        progress.note(f"No text, but counted in totals ({counted(len(ids))}): {listed(ids, _IDS_SHOWN)}")
    if report.absent > report.removed:
        cure = "They were kept, for the reason above." if sync else "Add --sync to remove them."
        progress.note(f"This input no longer has {counted(report.absent, 'stored document')}. {cure}")


@options.with_input_options
def annotate(
    paths: options.Paths = None,
    text: options.Text = None,
    method: options.Method = DEFAULT_METHOD,
    chains: options.Chains = DEFAULT_CHAINS,
    chain_size: options.ChainSize = None,
    vectors: options.Vectors = None,
    corrections: options.Corrections = None,
    scheduler: options.Scheduler = None,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """Print the senses and chains of documents. Needs no server, and stores nothing.

    Example: semgraph annotate --text "We moored the boat at the bank."
    """
    from semgraph.cli.terminal.text_views import print_document
    from semgraph.pipeline.workers import open_workers

    problems = Problems()
    with open_workers(scheduler) as workers, startup.kernels_for(text):
        records = options.input_records(paths, text, fields, problems, workers)
        annotator = semgraph.Annotator(method, chains, chain_size=chain_size, vectors=vectors, corrections=corrections)
        for number, document in enumerate(workers.annotate(annotator, records)):
            if not document.english:
                progress.note(f"Not English, so left with no senses: {document.id}")
            if json:
                print_json([document])
            else:
                if number:
                    print()
                print_document(document)
    options.exit_if_skipped(problems)


def show(
    id: Annotated[str, Argument(metavar="ID", help="The document's id.", show_default=False)],
    html: Annotated[str | None, Option(metavar="FILE", help="Write it as one self-contained page instead.")] = None,
    summary: Annotated[bool, Option("--summary", help="Print the sentences that carry its strongest chains.")] = False,
    sentences: Annotated[int | None, Option(min=1, metavar="N", help="The most sentences of a summary: 3.")] = None,
    overwrite: options.Overwrite = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """Print a stored document with its senses and chains.

    Example: semgraph show reports/june.txt
    """
    from semgraph.cli.terminal.text_views import print_document, print_summary

    if summary or sentences:
        if html is not None:
            raise UsageError("Give either --summary or --html.")
        with semgraph.open(store, collection=collection) as opened:
            (print_json if json else print_summary)(opened.summary(id, sentences or SUMMARY_SENTENCES, all=all))
        return
    with semgraph.open(store, collection=collection) as opened:
        document = opened.show(id, html=html, overwrite=overwrite, all=all)
    if json:
        print_json([document])
    elif html is not None:
        print(one_line(f"Wrote {html}."))
    else:
        print_document(document)


def remove(
    ids: Annotated[list[str] | None, Argument(metavar="ID...", help="The documents' ids.", show_default=False)] = None,
    everything: Annotated[bool, Option("--everything", help="Remove the whole collection, after asking.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Remove documents, with their chains and sense graphs.

    Example: semgraph remove reports/june.txt
    """
    if everything and not (ids or yes or consent.agrees(f"Remove every document of the collection {collection!r}?")):
        hint = "" if consent.can_ask() else " With no terminal to ask on, add --yes."
        raise SemgraphError(f"Nothing was removed.{hint}")
    with semgraph.open(store, collection=collection) as opened:
        removed = opened.remove(ids or [], everything=everything)
    if json:
        print_json([{"collection": collection, "removed": removed}])
    else:
        print(f"{collection}: removed {counted(removed)}")
