"""The commands that show the graph, explain it, plot it and write it out."""

import shlex
from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph._util.files import user_path
from semgraph._util.wording import counted
from semgraph.choices import DEFAULT_COLLECTION, EXPORT_FORMATS, PLOTS, ExportFormat, PlotKind
from semgraph.cli import options
from semgraph.cli.terminal.output import data_output, one_line, print_json, print_wrapped


def browse(
    target: Annotated[
        str | None, Argument(metavar="[ID|SYNSET|QUERY]", help="What to show. By default, an overview.")
    ] = None,
    param: options.Parameters = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
    browser: Annotated[
        str | None, Option(metavar="URL", help="Neo4j Browser's address, if your own server has it elsewhere.")
    ] = None,
    files: Annotated[
        str | None, Option(metavar="FOLDER", help="Only write the style, guide and queries, for another Browser.")
    ] = None,
    overwrite: options.Overwrite = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Open Neo4j Browser on a document, a synset or a saved query.

    Example: semgraph browse animal.n.01 --collection demo
    """
    if files is not None:
        from semgraph.browser.assets import write_files

        print(*map(one_line, write_files(user_path(files), overwrite=overwrite)), sep="\n")
        return
    with semgraph.open(store, collection=collection) as opened:
        link = opened.browse(target, options.parameters(param), browser=browser, open=not (no_open or json))
    if json:
        print_json([link])
        return
    if link.limit:
        print_wrapped(f"The view is cut at limit={link.limit}.")
    print_link(link.url, opened, store)


def print_link(url: str, opened: "semgraph.Store", store: str | None) -> None:
    """How to sign in, and the link on a line of its own."""
    if opened.location.server:
        print("Sign in as neo4j, then press the blue Run arrow. This prints the password:")
        print(one_line(f"semgraph status --password{store_suffix(store)}"))
    else:
        print_wrapped(f"Sign in as {opened.location.username} with your Neo4j password, then run the query.")
    print(f"\n{one_line(url)}")


def store_suffix(store: str | None) -> str:
    return f" --store {shlex.quote(store)}" if store else ""


def explain(
    id: Annotated[str, Argument(metavar="ID", help="The document's id.", show_default=False)],
    sentence: Annotated[int | None, Option(min=1, metavar="N", help="Only this sentence, counted from 1.")] = None,
    candidates: Annotated[int, Option(min=1, metavar="N", help="The most to print for a word. --json has all.")] = 3,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """Show why each word got its sense, and link to the path in Neo4j Browser.

    Example: semgraph explain otters --sentence 2 --collection demo
    """
    from semgraph.cli.terminal.text_views import print_explanation

    with semgraph.open(store, collection=collection) as opened:
        explanation = opened.explain(id, sentence=sentence, all=all)
    if json:
        print_json(explanation)
        progress.note(f"The path in Neo4j Browser: {explanation.url}")
    else:
        print_explanation(explanation, candidates)
        print("\nThe link shows the start of the path, in Neo4j Browser.")
        print_link(explanation.url, opened, store)
    if explanation.left_out:
        progress.note(
            f"Cut in sentence {explanation[-1].sentence:,} of {explanation.sentences:,}, with "
            f"{counted(explanation.left_out, 'word')} left out. --sentence N explains any one."
        )


def export(
    file: Annotated[str, Argument(metavar="[FILE]", help="The file to write, or - for standard output.")] = "-",
    format: Annotated[
        ExportFormat | None,
        Option(metavar="|".join(EXPORT_FORMATS), parser=str, help="By default, what the file's name says, or jsonl."),
    ] = None,
    overwrite: options.Overwrite = False,
    label: options.Label = None,
    where: options.Where = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """Write documents with their senses as JSON Lines, CSV, GraphML or word#offset#pos tokens.

    Example: semgraph export mentions.csv --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        target = data_output() if file == "-" else file
        written = opened.export(target, format=format, overwrite=overwrite, label=label, where=where, all=all)
    if json and file != "-":
        print_json([{"file": file, "documents": written}])
    else:
        progress.note(f"Exported {counted(written)}.")


def plot(
    kind: Annotated[
        PlotKind, Argument(metavar="KIND", parser=str, help=f"One of {', '.join(PLOTS)}.", show_default=False)
    ],
    out: Annotated[str, Option(metavar="FILE", help="The picture to write: .png, .svg or .pdf.")],
    id: Annotated[str | None, Argument(metavar="[ID]", help="A document, for dispersion or concepts.")] = None,
    overwrite: options.Overwrite = False,
    label: options.Label = None,
    where: options.Where = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
) -> None:
    """Draw key concepts, their dispersion in a document, a map of documents or a confusion matrix.

    Example: semgraph plot map --out map.png --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        opened.plot(kind, id, label=label, where=where, all=all).save(out, overwrite)
    print(one_line(f"Wrote {out}."))
