"""The manual is true: its references are current, its links lead somewhere and its examples run."""

import re
import runpy
import shlex
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from semgraph.cli import app
from semgraph.samples import SAMPLES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_references_are_current():
    for page, write in runpy.run_path(str(ROOT / "tools" / "make_references.py"))["PAGES"].items():
        assert (ROOT / "docs" / page).read_text(encoding="utf-8") == write(), "run: python tools/make_references.py"


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {page: re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")) for page in PAGES}
    assert [link for page in PAGES for link in links[page] if not (page.parent / link).exists()] == []
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(links[PAGES[0]])


@pytest.mark.parametrize("page", ["tutorial", "search", "documents", "senses"])
def test_the_examples_run(page, store, store_environment, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda url: False)
    for name, value in store_environment.items():
        monkeypatch.setenv(name, value)
    store.ingest(SAMPLES)
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    text = re.sub(
        r'(--collection |collection=")(\w+)', lambda m: m[1] + store.collection + m[2].replace("demo", ""), text
    )
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(code, {})
            continue
        for line in code.splitlines():
            if line.startswith("semgraph"):
                result = CliRunner().invoke(app, shlex.split(line)[1:])
                assert result.exit_code == 0, (line, result.exception)
                assert not result.stdout.startswith("0 of"), line
            else:
                subprocess.run(line, shell=True, check=True)
