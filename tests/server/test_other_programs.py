"""What the local server gives another program: a way in, and of APOC only what reads the schema."""

import json
from pathlib import Path

import neo4j
import pytest
from langchain_neo4j import Neo4jGraph
from typer.testing import CliRunner

import semgraph
from semgraph.cli import app
from semgraph.server import apoc

pytestmark = pytest.mark.downloads


@pytest.fixture
def local(store_address):
    if not store_address.folder:
        pytest.skip("The server is not a local one.")
    return store_address


def test_start_says_how_to_connect_and_prints_no_password(local):
    command = ["start", "--store", str(local.folder)]
    text, said = (
        CliRunner().invoke(app, command).output,
        json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout),
    )
    login = said["username"], Path(said["password_file"]).read_text()
    with neo4j.GraphDatabase.driver(said["uri"], auth=login) as driver:
        assert driver.execute_query("MATCH (s:SemgraphStore) RETURN s", database_=said["database"]).records
    assert said["uri"] in text
    assert local.password not in text + json.dumps(said)


def test_only_a_local_server_can_be_started():
    with pytest.raises(semgraph.SemgraphError, match="own tools to start it"):
        semgraph.open("bolt://127.0.0.1:1").start()


def test_langchain_reads_the_schema(local, samples):
    with Neo4jGraph(local.uri, local.username, local.password, enhanced_schema=True) as graph:
        assert "(:TaggedDocument)-[:MENTIONS]->(:Synset)" in graph.schema
        assert "Example" in graph.schema
        assert graph.structured_schema["metadata"]["index"]


def test_no_other_part_of_apoc_is_there(local, samples, tmp_path):
    for kind, allowed in [("PROCEDURES", apoc.PROCEDURES), ("FUNCTIONS", apoc.FUNCTIONS)]:
        names = {row["name"] for row in samples.query(f"SHOW {kind} YIELD name")}
        assert {name for name in names if name.startswith("apoc")} == set(allowed)
    (file := tmp_path / "own.json").write_text("{}")
    for call in ("load.json($url)", "load.xml($url)", "import.json($url)", "export.csv.all($url, {})"):
        with pytest.raises(semgraph.SemgraphError, match="no procedure"):
            samples.query(f"CALL apoc.{call}", {"url": file.as_uri()}, write=True)
