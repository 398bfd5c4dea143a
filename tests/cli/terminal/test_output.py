import re
import shlex
import sys

import pytest
from make_references import commands
from tiny import WORDNET
from typer.main import get_command
from typer.testing import CliRunner

from semgraph.cli import app
from semgraph.cli.terminal.output import data_output, print_table
from semgraph.records import Document
from semgraph.views.exports import export

COMMANDS = dict(commands(get_command(app)))


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_parses_and_fits_80_columns(name):
    (example,) = re.findall(f"Example: semgraph {name}(.*)", COMMANDS[name].help)
    COMMANDS[name].make_context(name, shlex.split(example))
    shown = CliRunner().invoke(app, [*name.split(), "--help"], terminal_width=80).output
    assert f"semgraph {name}{example}\n" in shown  # on one line, so that it can be pasted
    assert max(len(line) for line in shown.splitlines() if "Example:" not in line) <= 80


def test_the_list_of_commands_cuts_no_summary_short():
    assert "...\n" not in CliRunner().invoke(app, ["--help"]).output.partition("Commands:")[2]


def test_a_table_wraps_on_a_terminal_and_keeps_a_line_a_row_when_piped(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [("long words " * 9, 0.5, "x" * 100), ("漢字", 10.25, "a\nb")]
    print_table(["first", "n", "last"], rows)
    _, long, short = capsys.readouterr().out.splitlines()
    assert "  0.50  x" in long
    assert short.index("10.25") + len("漢字") == long.index(" 0.50")

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_table(["first", "n", "last"], rows)
    wrapped = capsys.readouterr().out
    assert max(map(len, wrapped.splitlines())) <= 80
    assert (wrapped.count("x"), wrapped.count("words")) == (100, 9)
    print_table(["synset", "definition"], [("depository_financial_institution_and_more.n.01", "long words " * 9)])
    assert "depository_financial_institution_and_more.n.01" in capsys.readouterr().out


def test_escape_codes_and_markup_stay_text(cli, store):
    hostile = "\x1b[2J\x9b[bold]x[/bold]\x07"
    store.ingest([{"id": hostile, "title": hostile, "label": hostile, "text": f"A terrier {hostile}"}], method="first")
    for command in ["show", hostile], ["search", "dog"], ["explain", hostile], ["query", "concordance"], ["export"]:
        extra = ["--param", "synset=terrier.n.01"] * (command[0] == "query")
        result = cli(*command, *extra, "-c", store.collection)
        assert "[bold]x[/bold]" in result.stdout
        assert not set("\x1b\x9b\x07") & set(result.stdout + result.stderr)


def test_a_huge_document_is_cut_and_says_so(offline_cli):
    shown = offline_cli("annotate", "--method", "first", "--text", "The terrier met a poodle. " * 2000).stdout
    assert "Cut at 20,000 of 52,000 characters" in shown
    assert shown.count("\n") < 3000


@pytest.mark.parametrize("format", ["csv", "graphml"])
@pytest.mark.parametrize("is_terminal", [True, False])
def test_an_export_has_control_characters_only_when_piped(format, is_terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    export([Document("a\x9b2J", "", [], [])], WORDNET, data_output(), format, False)
    assert ("a\ufffd2J" if is_terminal else "a\x9b2J") in capsys.readouterr().out
