"""The commands that look after a store and its server, and that open it to other programs."""

from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph.choices import DEFAULT_COLLECTION
from semgraph.cli import options
from semgraph.cli.terminal.output import one_line, print_json, print_table
from semgraph.server.folder import StoreFolder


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


def start(store: options.StoreOption = None, json: options.Json = False) -> None:
    """Start the store's local server, and say how another program connects.

    Example: semgraph start --store news.semgraph
    """
    with semgraph.open(store) as opened:
        address = opened.start()
        password_file = StoreFolder(opened.location.name).password
    if json:
        login = {"username": address.username, "password_file": str(password_file), "database": "neo4j"}
        print_json([{"store": opened.location.name, "uri": address.uri, **login, "browser": address.browser}])
        return
    facts = {"Store": opened.location.name, "URI": address.uri, "Database": "neo4j", "Username": address.username}
    for name, value in (facts | {"Password": f"in the file {password_file}", "Browser": address.browser}).items():
        print(f"{name + ':':10}{one_line(value)}")
    print("\nAny Neo4j driver on this machine can connect. An open connection keeps the server running.")


def app(
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="The port. By default 7575, or any that is free.")
    ] = None,
    store: options.StoreOption = None,
) -> None:
    """Add, search, mark and chart documents in your web browser. It runs until Ctrl-C.

    Example: semgraph app --store news.semgraph
    """
    from semgraph.app.serving import serve

    def announce(link: str) -> None:
        print(link, flush=True)
        progress.note("The app is at this link, on this machine only. Press Ctrl-C to stop it.")

    serve(semgraph.open(store), port, not no_open, announce)


def mcp(
    store: options.StoreOption = None, collection: options.Collection = DEFAULT_COLLECTION, all: options.All = False
) -> None:
    """Serve read-only tools to an MCP client, on standard input and output.

    Example: semgraph mcp --store news.semgraph --collection articles
    """
    from semgraph.integrations.mcp import make_server

    with semgraph.open(store, collection=collection) as opened:
        make_server(opened, all).run()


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
