"""The examples of the pages about seeing the graph, run on the samples."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from semgraph.cli import app
from semgraph.cypher.saved_queries import saved_queries
from semgraph.wordnet.database import RELATIONS, WORD_RELATIONS

DOCS = Path(__file__).parents[2] / "docs"


def read(page):
    return (DOCS / f"{page}.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", read(page), re.DOTALL)


@pytest.fixture
def at_the_store(store_environment, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda url: False)
    for name, value in store_environment.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("line", "".join(blocks("browser", "sh") + blocks("export", "sh")).splitlines())
def test_commands(line, samples, at_the_store, tmp_path):
    result = CliRunner().invoke(
        app, shlex.split(line.replace("-c demo", f"-c {samples.collection}"), comments=True)[1:]
    )
    assert result.exit_code == 0, result.exception
    assert result.stdout or list(tmp_path.iterdir())


def test_python(samples, at_the_store, tmp_path):
    names = {}
    for code in blocks("export", "python"):
        exec(code.replace('"demo"', repr(samples.collection)), names)
    assert len(names["hits"]) > 0
    assert "bird.n.01" in names["concept"]
    assert len(list(tmp_path.glob("*.svg"))) == 2


@pytest.mark.parametrize("cypher", blocks("cookbook", "cypher")[:-1])
def test_cypher(cypher, samples):
    assert samples.query(cypher.replace("'demo'", repr(samples.collection)))


def test_the_graphrag_recipe_follows_the_chunks(store, at_the_store):
    def run_recipe():
        exec(blocks("cookbook", "python")[0].replace('"chunks"', repr(store.collection)), names := {})
        return len(names["passages"]), sorted(row["text"] for row in store.query(blocks("cookbook", "cypher")[-1]))

    texts = ["The poodle barked.", "The terrier barked.", "Prices rose."]
    store.query("UNWIND $texts AS text CREATE (:Chunk {text: text})", {"texts": texts}, write=True)
    try:
        assert run_recipe() == (2, texts[:2])
        store.query("MATCH (c:Chunk {text: $text}) DETACH DELETE c", {"text": texts[0]}, write=True)
        assert run_recipe() == (1, texts[1:2])
    finally:
        store.query("MATCH (c:Chunk) WHERE c.text IN $texts DETACH DELETE c", {"texts": texts}, write=True)


def test_every_saved_query_is_listed_with_its_defaults():
    for query in saved_queries().values():
        (row,) = re.findall(rf"^\| \[`{query.name}`\].*", read("browser"), re.MULTILINE)
        assert query.question in row
        assert all(f"`{name}={value}`" in row for name, value in query.defaults.items() if name != "collection")


def test_the_schema_page_names_all_that_is_stored(store):
    store.ingest([{"id": "a", "title": "t", "label": "l", "text": "A terrier met a poodle."}], keep_graph=True)
    rows = store.query(
        """
        MATCH (:TaggedDocument {collection: $collection})-[first]->(near)
        OPTIONAL MATCH (near)-[second]-(far) WHERE NOT far:TaggedDocument AND NOT near:Synset OR far:Lemma
        UNWIND [[first, startNode(first)], [first, near], [second, far]] AS pair
        UNWIND [type(pair[0])] + keys(pair[0]) + labels(pair[1]) + keys(pair[1]) AS name
        RETURN DISTINCT name
        """,
        {"collection": store.collection},
    )
    stored = {row["name"] for row in rows if not row["name"].startswith("vector_")} | {*RELATIONS, *WORD_RELATIONS}
    assert {"form", "CHOSEN_NEXT", "strength"} <= stored
    assert {name for name in stored if f"`{name}`" not in read("graph")} == set()
