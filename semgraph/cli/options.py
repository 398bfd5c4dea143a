"""The arguments and options that several commands share."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from semgraph._util.files import user_path
from semgraph.choices import CHAIN_METHODS, METHODS
from semgraph.errors import SemgraphError, UsageError
from semgraph.records import PYTHON_SOURCE, Record
from semgraph.results import Problems

if TYPE_CHECKING:
    from semgraph.loaders.documents import Fields
    from semgraph.pipeline.workers import Workers

StoreOption = Annotated[
    str | None,
    Option("--store", metavar="FOLDER|URI", help="The store. By default SEMGRAPH_STORE, or a per-user folder."),
]
Collection = Annotated[str, Option("--collection", "-c", metavar="NAME", help="The collection to work on.")]
All = Annotated[bool, Option("--all", help="Read across all collections.")]
Label = Annotated[str | None, Option("--label", metavar="LABEL", help="Only documents with this label.")]
Where = Annotated[
    list[str] | None,
    Option("--where", metavar="CONDITION", help="Only documents with region=North or 'date>=2026-01-01'. Repeatable."),
]
Limit = Annotated[int, Option("--limit", "-n", min=1, metavar="N", help="The most results to give.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")]
Parameters = Annotated[list[str] | None, Option("--param", metavar="NAME=VALUE", help="A parameter. Repeatable.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]

Paths = Annotated[
    list[str] | None, Argument(metavar="PATH...", help="Files, folders, or - for standard input.", show_default=False)
]
Text = Annotated[str | None, Option("--text", metavar="TEXT", help="A text to use in place of files.")]
TextField = Annotated[str | None, Option("--text-field", metavar="NAME", help="The column or key with the text.")]
IdField = Annotated[str | None, Option("--id-field", metavar="NAME", help="The column or key with the id.")]
LabelField = Annotated[str | None, Option("--label-field", metavar="NAME", help="The column or key with the label.")]
TitleField = Annotated[str | None, Option("--title-field", metavar="NAME", help="The column or key with the title.")]
LabelFromFolder = Annotated[bool, Option("--label-from-folder", help="Label each file with its folder's name.")]
Format = Annotated[
    str | None, Option("--format", metavar="FORMAT", help="The input's format (csv, jsonl...), if its name hides it.")
]

METHOD = Option("--method", metavar="METHOD", help=f"How senses are chosen: {', '.join(METHODS)}.")
CHAINS = Option("--chains", metavar="METHOD", help=f"How chains are built: {', '.join(CHAIN_METHODS)}.")
Method = Annotated[str, METHOD]
Chains = Annotated[str, CHAINS]
ChainSize = Annotated[int | None, Option("--chain-size", min=1, metavar="N", help="The size of fixed chains.")]
Vectors = Annotated[
    str | None,
    Option("--vectors", metavar="FILE", help="A word2vec, GloVe or gensim file, for mssa, mssa-d and chains."),
]
Corrections = Annotated[
    str | None, Option("--corrections", metavar="FILE", help="Words pinned to a sense, as `mouse, mouse.n.04`.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Annotate on the workers of this Dask scheduler.")
]


def input_records(
    paths: list[str] | None, text: str | None, fields: "Fields", problems: Problems, workers: "Workers | None" = None
) -> Iterator[Record]:
    """The records of PATH... or of --text, with what is skipped reported to `problems`."""
    from semgraph.loaders.documents.values import valid_unicode
    from semgraph.pipeline.workers import Workers

    if bool(paths) == (text is not None):
        raise UsageError("Give either files and folders, or --text.")
    if text is not None:
        return iter([Record("text", valid_unicode(text), PYTHON_SOURCE)])
    check_not_a_sentence(paths)
    return problems.records((workers or Workers()).read(paths or [], fields))


def check_not_a_sentence(paths: list[str] | None) -> None:
    if paths and len(paths) == 1 and len(paths[0].split()) > 3 and not os.path.lexists(user_path(paths[0])):
        raise SemgraphError(f"There is no such file or folder: {paths[0]}. If that is the text, put --text before it.")


def parameters(assignments: list[str] | None) -> dict[str, str]:
    """What --param gave, each value still text."""
    parts = [assignment.partition("=") for assignment in assignments or []]
    for name, equals, value in parts:
        if not (name and equals):
            raise UsageError(f"--param {name}{equals}{value} has no name or no value. Write it as NAME=VALUE.")
    return {name: value for name, _, value in parts}


def exit_if_skipped(problems: Problems) -> None:
    if problems.skipped:
        raise Exit(1)
