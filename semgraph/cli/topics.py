"""The commands for the user's own topics."""

import shlex
from typing import Annotated

import typer
from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.choices import DEFAULT_COLLECTION
from semgraph.cli import options
from semgraph.cli.terminal.output import print_json, print_table

app = typer.Typer(help="Keep your own topics, or a whole taxonomy, in a collection.", no_args_is_help=True)

Name = Annotated[str, Argument(metavar="NAME", help="The topic's name.", show_default=False)]


@app.command()
def add(
    name: Name,
    terms: Annotated[
        list[str] | None, Argument(metavar="TERM...", help="Terms as `search` takes them.", show_default=False)
    ] = None,
    without: Annotated[
        list[str] | None, Option(metavar="TERM", help="Keep out documents that match this. Repeatable.")
    ] = None,
    parent: Annotated[list[str] | None, Option(metavar="NAME", help="A topic that it is part of. Repeatable.")] = None,
    definition: Annotated[str, Option(metavar="TEXT", help="What it is meant to cover.", show_default=False)] = "",
    replace: Annotated[bool, Option("--replace", help="Drop the terms, exclusions and parents that it had.")] = False,
    allow_empty: Annotated[bool, Option("--allow-empty", help="Accept a term that finds no document yet.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Make a topic, or add to the one of this name.

    A document matches if it has any of the terms, or matches a topic below. topic:NAME is then a term too.

    Example: semgraph topic add pets dog cat --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        topic = opened.topics.add(
            name,
            terms or (),
            without=without or (),
            parent=parent,
            definition=definition,
            replace=replace,
            allow_empty=allow_empty,
        )
    show(topic.name, store=store, collection=collection, json=json)


@app.command("list")
def list_topics(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Only this topic and those below it.")] = None,
    found: Annotated[bool, Option("--found", help="Only the topics that match a document.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """List the topics, each with its number of documents.

    Example: semgraph topic list --collection demo
    """
    from semgraph.cli.terminal.topic_views import print_outline

    with semgraph.open(store, collection=collection) as opened:
        topics = opened.topics.list(name)
    if not topics:
        progress.note(f"The collection {collection!r} has no topics. Make one with `semgraph topic add`.")
    else:
        (print_json if json else print_outline)([topic for topic in topics if topic.documents or not found])


@app.command()
def show(
    name: Name,
    parts: options.Parts = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Show a topic's definition, and what each of its terms took in.

    Example: semgraph topic show pets --collection demo
    """
    from semgraph.cli.terminal.topic_views import print_topic

    with semgraph.open(store, collection=collection) as opened:
        topic = opened.topics.show(name)
    if json:
        print_json([topic])
    else:
        print_topic(topic, parts)


@app.command()
def remove(
    names: Annotated[list[str] | None, Argument(metavar="NAME...", help="The topics.", show_default=False)] = None,
    below: Annotated[bool, Option("--below", help="Also those below them that have no other parent.")] = False,
    everything: Annotated[bool, Option("--everything", help="All of the collection's topics.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask before marks are lost.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
) -> None:
    """Remove topics, with their marks. The documents stay.

    Example: semgraph topic remove pets --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        removed = opened.topics.remove(names or (), below=below, everything=everything, yes=yes)
    print(f"Removed {counted(removed, 'topic')}.")


@app.command()
def suggest(
    name: Name,
    limit: options.Limit = 10,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Offer words of the collection that might belong in a topic.

    Example: semgraph topic suggest pets --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        topic = opened.topics.get(name)
        words = topic.suggest(limit)
    if json:
        print_json(words)
    elif words:
        columns = ["term", "documents", "new", "example"]
        print_table(columns, ([getattr(word, column) for column in columns] for word in words))
        progress.note(f"To take one: semgraph topic add {shlex.join([topic.name, words[0].term, '-c', collection])}")
    if not words:
        progress.note("No word would bring in another document.")


@app.command()
def export(
    file: Annotated[str, Argument(metavar="FILE", help="A .csv or .xlsx file.", show_default=False)],
    overwrite: options.Overwrite = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
) -> None:
    """Write the topics as a table that you can edit and import again.

    Example: semgraph topic export topics.csv --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        written = opened.topics.export(file, overwrite=overwrite)
    print(f"Wrote {counted(written, 'topic')} to {file}.")


@app.command("import")
def import_topics(
    file: Annotated[str, Argument(metavar="FILE", help="A table, a list of paths, SKOS or OBO.", show_default=False)],
    parent: Annotated[
        str | None, Option(metavar="NAME", help="Put the file's top topics below this one, which is made if need be.")
    ] = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Read topics from a table, a list of A > B > C paths, SKOS or OBO.

    An imported name is matched as a name, in the singular or plural, and is not widened.

    Example: semgraph topic import topics.csv --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        report = opened.topics.import_(file, parent=parent)
    if json:
        print_json([report])
    else:
        print(
            f"Added {counted(report.added, 'topic')}, updated {report.updated:,} and left {report.unchanged:,} alone."
        )
        print(f"Topics that match a document: {report.matched:,}. `semgraph topic list --found` shows them.")
