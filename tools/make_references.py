"""Write cli.md and python.md from the commands' help and the classes' docstrings: python tools/make_references.py"""

import dataclasses
import inspect
import re
import textwrap
from pathlib import Path

from typer.main import get_command

import semgraph
from semgraph import records, results
from semgraph.cli import app

CLI = """# Command line

Options follow the command's name. Results go to standard output, and progress to standard error. `--json` prints JSON
Lines with the fields of the [Python result](python.md#results). The exit status is 0 when done, 1 when something failed
or some input was skipped, 2 for wrong usage, and 130 after Ctrl-C.

| Variable | Meaning |
|---|---|
| `SEMGRAPH_STORE` | the store, if `--store` is not given: a folder, or the URI of your own Neo4j |
| `NEO4J_USERNAME`, `NEO4J_PASSWORD`, `NEO4J_DATABASE` | go with a URI |
| `SEMGRAPH_CACHE` | the folder for downloads and derived arrays, which all stores share |
| `SEMGRAPH_MAVEN_MIRROR`, `HF_ENDPOINT` | mirrors for Neo4j and WordNet, and for the encoder |

`python tools/make_references.py` writes this page from `--help`.
"""
PYTHON = """# Python

Each command on a store is a method of the same name. Faults that you can put right raise `semgraph.SemgraphError`.
Offsets count code points, so `text[start:end]` is the word as written. `python tools/make_references.py` writes this
page from the docstrings; the source has the types.
"""


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def cli_page():
    parts = [CLI]
    for name, command in commands(get_command(app)):
        context = command.make_context(name, [], resilient_parsing=True)
        pairs = filter(None, (parameter.get_help_record(context) for parameter in command.params))
        rows = [
            " | ".join(["", f"`{usage}`".replace("|", "\\|"), help.replace("|", "\\|"), ""]).strip()
            for usage, help in pairs
        ]
        about = re.sub(r"Example: (.*)", r"    \1", inspect.cleandoc(command.help).replace("\b\n", ""))
        parts.append("\n".join([f"## {name}", "", about, "", "| Argument | Meaning |", "|---|---|", *rows, ""]))
    return "\n".join(parts)


def entry(name, function):
    parameters = [
        p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values() if p.name != "self"
    ]
    call = re.sub(r"Fields\(.*?\)", "Fields()", f"{name}{inspect.Signature(parameters)}")
    call = textwrap.fill(call, 110, initial_indent=" " * 4, subsequent_indent=" " * 8)
    return f"{call}\n\n{inspect.getdoc(function)}\n"


def python_page():
    parts = [PYTHON]
    for name in ("open", "Store", "Annotator", "SenseVectorizer", "Similarity", "train"):
        thing = getattr(semgraph, name)
        parts += [f"## {name}\n", f"{inspect.getdoc(thing)}\n" if name == "Store" else entry(f"semgraph.{name}", thing)]
        for method, function in vars(thing).items() if inspect.isclass(thing) else ():
            if inspect.isfunction(function) and function.__doc__ and not method.startswith("_"):
                parts += [f"### {name}.{method}\n", entry(method, function)]
    parts.append(
        "## Results\n\nLists of results have `to_frame()`, for pandas. A search's also has `total` and `terms`.\n"
    )
    rows = [
        f"| `{name}` | {', '.join(field.name for field in dataclasses.fields(thing))} |"
        for module in (records, results)
        for name, thing in vars(module).items()
        if dataclasses.is_dataclass(thing) and thing.__module__.startswith(module.__name__)
    ]
    return "\n".join([*parts, "| Class | Fields |", "|---|---|", *rows, ""])


PAGES = {"cli.md": cli_page, "python.md": python_page}

if __name__ == "__main__":
    for page, write in PAGES.items():
        (Path(__file__).parents[1] / "docs" / page).write_text(write(), encoding="utf-8")
