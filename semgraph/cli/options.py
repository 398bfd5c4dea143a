"""The arguments and options that several commands share."""

import inspect
import os
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Literal, get_args, get_origin

from typer import Argument, Exit, Option

from semgraph import choices
from semgraph._util.files import user_path
from semgraph.choices import CHAIN_METHODS, METHODS, InputOptions
from semgraph.errors import SemgraphError, UsageError
from semgraph.records import PYTHON_SOURCE, Record
from semgraph.results import Problems

if TYPE_CHECKING:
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
Without = Annotated[list[str] | None, Option(metavar="TERM", help="Leave out documents that match this. Repeatable.")]
Within = Annotated[
    str | None, Option(metavar="sentence|N", help="The terms must be in one sentence, or at most N words apart.")
]
Affirmed = Annotated[bool, Option("--affirmed", help="Only matches that the text does not deny.")]
Negated = Annotated[bool, Option("--negated", help='Only matches that it denies, as in "no injuries".')]
Related = Annotated[bool, Option("--related", help="Add the forms derived from each synset.")]
MinConfidence = Annotated[
    float | None, Option(min=0, max=1, metavar="P", help="Ignore less certain mentions, except for --without.")
]
Parts = Annotated[bool, Option("--parts", help="List every word that a typed word took in.")]
Id = Annotated[str | None, Argument(metavar="[ID]", help="A stored document's id.", show_default=False)]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Limit = Annotated[int, Option("--limit", "-n", min=1, metavar="N", help="The most results to give.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")]
Parameters = Annotated[list[str] | None, Option("--param", metavar="NAME=VALUE", help="A parameter. Repeatable.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]

Paths = Annotated[
    list[str] | None, Argument(metavar="PATH...", help="Files, folders, or - for standard input.", show_default=False)
]
Text = Annotated[str | None, Option("--text", metavar="TEXT", help="A text to use in place of files.")]

# `parser=str` leaves the check of a Literal option to the library, whose message lists the choices.
METHOD = Option("--method", metavar="METHOD", parser=str, help=f"How senses are chosen: {', '.join(METHODS)}.")
CHAINS = Option("--chains", metavar="METHOD", parser=str, help=f"How chains are built: {', '.join(CHAIN_METHODS)}.")
Method = Annotated[choices.Method, METHOD]
Chains = Annotated[choices.ChainMethod, CHAINS]
OptionalMethod = Annotated[choices.Method | None, METHOD]
OptionalChains = Annotated[choices.ChainMethod | None, CHAINS]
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


def with_input_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each key of `InputOptions`. Its keyword-only `fields` receives their values."""

    @wraps(command)
    def gathering(**arguments: object) -> None:
        fields = {name: arguments.pop(name) for name in InputOptions.__annotations__}
        command(fields=fields, **arguments)

    signature = inspect.signature(command)
    parameters = list(signature.parameters.values())
    at = list(signature.parameters).index("fields")
    parameters[at : at + 1] = [_input_option(name) for name in InputOptions.__annotations__]
    gathering.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathering


def _input_option(name: str) -> inspect.Parameter:
    kind, help = get_args(InputOptions.__annotations__[name])
    is_named = any(get_origin(part) is Literal for part in (kind, *get_args(kind)))
    option = Option(
        f"--{name.replace('_', '-')}", metavar=help.metavar, help=help.text, parser=str if is_named else None
    )
    default = False if kind is bool else None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])


def input_records(
    paths: list[str] | None,
    text: str | None,
    fields: InputOptions,
    problems: Problems,
    workers: "Workers | None" = None,
) -> Iterator[Record]:
    """The records of PATH... or of --text, with what is skipped reported to `problems`."""
    from semgraph.loaders.documents import Fields
    from semgraph.loaders.documents.values import valid_unicode
    from semgraph.pipeline.workers import Workers

    if bool(paths) == (text is not None):
        raise UsageError("Give either files and folders, or --text.")
    if text is not None:
        return iter([Record("text", valid_unicode(text), PYTHON_SOURCE)])
    check_not_a_sentence(paths)
    return problems.records((workers or Workers()).read(paths or [], Fields.of(fields)))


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


def check_one_format(json: bool, csv: bool) -> None:
    if json and csv:
        raise UsageError("Give either --json or --csv.")


def exit_if_skipped(problems: Problems) -> None:
    if problems.skipped:
        raise Exit(1)
