"""A missing library names the command that installs it."""

import runpy
import sys

import pytest

import semgraph


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize(
    ("module", "library", "command"),
    [
        ("graphrag", "neo4j_graphrag", "pip install neo4j-graphrag"),
        ("langchain", "langchain_core", "pip install langchain-core"),
        ("mcp", "mcp", 'pip install "mcp>=2.4"'),
        ("spacy", "spacy", "pip install spacy"),
    ],
)
def test_a_missing_library(module, library, command, monkeypatch):
    for name in [library, *(name for name in sys.modules if name.startswith(f"{library}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(semgraph.SemgraphError, match=command):
        runpy.run_module(f"semgraph.integrations.{module}")
