"""The commands that look after a store and its server."""

from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph.cli import options
from semgraph.cli.terminal.output import one_line, print_json, print_table


def status(
    store: options.StoreOption = None,
    password: Annotated[bool, Option("--password", help="Print only the local server's password.")] = False,
    json: options.Json = False,
) -> None:
    """Show the store's address and collections. Starts no server.

    Example: semgraph status --store news.semgraph
    """
    with semgraph.open(store) as opened:
        if password:
            print(opened.password())
            return
        found = opened.status()
    if json:
        print_json([found])
        return
    state = "running" if found.ready else "running, but not set up: `semgraph ingest` or `semgraph demo` does that"
    stopped = "not running" if found.ready is None else "none, since there is no store here yet"
    facts = {"Store": found.store, "Server": state if found.running else stopped}
    details = {"Format": found.format, "URI": found.uri, "Browser": found.browser, "Process": found.pid}
    for name, value in (facts | details).items():
        if value:
            print(f"{name + ':':9}{one_line(value)}")
    if found.collections:
        rows = [
            (row["name"], row["documents"], row["settings"]["method"], row["settings"]["chains"])
            for row in found.collections
        ]
        print()
        print_table(["collection", "documents", "method", "chains"], rows)
    for advice in filter(None, (row["advice"] for row in found.collections)):
        print(f"\n{one_line(advice)}")


def stop(store: options.StoreOption = None) -> None:
    """Stop the store's local server. The next command starts it again.

    Example: semgraph stop
    """
    print("Stopped Neo4j." if semgraph.open(store).stop() else "Neo4j was not running.")


def backup(
    file: Annotated[str, Argument(metavar="FILE", help="The file to write.", show_default=False)],
    store: options.StoreOption = None,
) -> None:
    """Write a local store to one file. Its server stops meanwhile.

    Example: semgraph backup news.backup
    """
    semgraph.open(store).backup(file)
    print(one_line(f"Wrote {file}."))


def restore(
    file: Annotated[str, Argument(metavar="FILE", help="A file that `backup` wrote.", show_default=False)],
    overwrite: Annotated[bool, Option("--overwrite", help="Replace all that the store holds now.")] = False,
    store: options.StoreOption = None,
) -> None:
    """Make a local store from a backup.

    Example: semgraph restore news.backup --store copy.semgraph
    """
    semgraph.open(store).restore(file, overwrite=overwrite)
    print(one_line(f"Restored {file}."))


def migrate(store: options.StoreOption = None) -> None:
    """Bring a store of an older semgraph up to date. Older versions then refuse it.

    Example: semgraph migrate --store bolt://127.0.0.1:7687
    """
    with semgraph.open(store) as opened:
        print("Migrated the store." if opened.migrate() else "The store is up to date.")


def drop_store(
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False, store: options.StoreOption = None
) -> None:
    """Remove all that semgraph wrote to a database, after asking.

    Example: semgraph drop-store --store bolt://127.0.0.1:7687
    """
    with semgraph.open(store) as opened:
        opened.drop_store(yes=yes)
    print("Removed all that semgraph wrote.")
