"""Write cli.md and python.md from the commands' help and the docstrings: python tools/make_references.py"""

import inspect
import re
from pathlib import Path

from python_reference import python_page, table
from typer.main import get_command

from semgraph.cli import app

CLI = """# Command line

Options follow the command's name. Results go to standard output, and progress to standard error. `--json` prints JSON
Lines with the fields of the [Python result](python.md#results). The exit status is 0 when done, 1 when something failed
or some input was skipped, 2 for wrong usage, and 130 after Ctrl-C.
[Installing and settings](environment.md#variables) lists the environment variables.

`python tools/make_references.py` writes this page from `--help`.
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
        rows = [(f"`{usage}`", help) for usage, help in pairs]
        about = re.sub(r"Example: (.*)", r"    \1", inspect.cleandoc(command.help).replace("\b\n", ""))
        parts.append("\n".join([f"## {name}", "", about, "", table(["Argument", "Meaning"], rows), ""]))
    return "\n".join(parts)


PAGES = {"cli.md": cli_page, "python.md": python_page}

if __name__ == "__main__":
    for page, write in PAGES.items():
        (Path(__file__).parents[1] / "docs" / page).write_text(write(), encoding="utf-8")
