"""The command line: each command parses its arguments, calls one function and prints."""

import atexit
import gc
import inspect
import io
import os
import sys

import typer

from semgraph._util import progress
from semgraph._util.cache import cache_folder
from semgraph.cli import (
    admin,
    analysis,
    counting,
    demo,
    ingesting,
    marking,
    measures,
    searching,
    startup,
    topics,
    training,
    vector_spaces,
    viewing,
)
from semgraph.cli.evaluations import evaluate
from semgraph.errors import SemgraphError, UsageError

app = typer.Typer(
    help="A semantic store on Neo4j: WordNet senses, lexical chains and concept search. Start with `semgraph demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    demo.demo,
    admin.app,
    ingesting.ingest,
    ingesting.annotate,
    searching.search,
    searching.retrieve,
    counting.count,
    searching.senses,
    ingesting.show,
    viewing.explain,
    analysis.similar,
    analysis.classify,
    counting.concepts,
    counting.names,
    analysis.cluster,
    searching.query,
    viewing.browse,
    viewing.plot,
    viewing.export,
    ingesting.remove,
    measures.compare,
    measures.features,
    training.train,
    vector_spaces.load_vectors,
    vector_spaces.drop_vectors,
    vector_spaces.spaces,
    admin.status,
    admin.start,
    admin.stop,
    admin.mcp,
    admin.backup,
    admin.restore,
    admin.migrate,
    admin.drop_store,
):
    app.command()(command)
for name, command in marking.COMMANDS.items():
    topics.app.command(name)(command)
app.add_typer(topics.app, name="topic")
app.add_typer(evaluate.app, name="evaluate")
for entry in (*app.registered_commands, *topics.app.registered_commands, *evaluate.app.registered_commands):
    # Left alone, Click would cut each summary short, and break an example across lines.
    text = inspect.getdoc(entry.callback) or ""
    entry.short_help, entry.help = text.partition("\n")[0], text.replace("\nExample:", "\n\b\nExample:")


def main() -> None:
    """Exit with 0 when done, 1 when something failed or was skipped, and 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Commands spread their own work over the cores, and BLAS threads would only spin against it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))  # for its list of fonts
    progress.LOGGER.propagate = False  # a library may give the root logger a handler and a format
    gc.set_threshold(100_000)  # results are many small objects with no cycles, which collections would rescan
    atexit.register(gc.freeze)  # or Python would search them all once more as it exits
    try:
        startup.prepare(app, sys.argv[1:])(prog_name="semgraph")
    except SemgraphError as error:
        progress.note(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        progress.note(f"Error: {error.strerror or error}{place}. Check the path, its permissions and the disk's room.")
        sys.exit(1)
