"""Every Python example runs, in the pages and in the docstrings, and so do the commands of the main pages."""

import gzip
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import python_reference
from manual_pages import PAGES, blocks, read
from typer.testing import CliRunner

import semgraph
from semgraph.cli import app
from semgraph.samples import REVIEWS, SAMPLES
from semgraph.server import LocalServer

TEXTS = {"animals": "The dog chased a cat and a fox.", "music": "She plays the violin and the flute."}
CONTROLS_A_SERVER = re.compile(r"\.(start|stop|backup|restore|drop_store)\(")
STOPS_A_SERVER = re.compile(r"\.(stop|backup|restore)\(")

EXAMPLES = {call.name: call.doc.example for call in python_reference.calls()}
EXAMPLES["python.md"] = re.findall("```python\n(.*?)```", python_reference.INTRODUCTION, re.DOTALL)[0]
for page in [page for page in PAGES if page != "python"]:  # `tag_nodes` needs nodes, and has a test of its own
    EXAMPLES[f"{page}.md"] = "\n".join(code for code in blocks(page, "python") if "tag_nodes" not in code)


def collections(store):
    return {row["name"] for row in store.status().collections}


def remove_new(store, before):
    for name in collections(store) - before:
        store.remove(everything=True, collection=name)


@pytest.fixture(scope="module")
def demo(store_address, store_environment):
    """The shared store as `semgraph demo` leaves it, and where `semgraph.open()` finds it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("webbrowser.open", lambda url: False)
        for name, value in store_environment.items():
            patch.setenv(name, value)
        with semgraph.open(store_address.folder, collection="demo") as store:
            before = collections(store)
            store.demo()
            yield store
            remove_new(store, before)


@pytest.fixture
def workplace(demo, monkeypatch, tmp_path, caplog):
    """A folder with the files that examples name. What an example adds to the store goes afterwards."""
    monkeypatch.chdir(tmp_path)
    caplog.set_level("INFO", "semgraph")  # an example changes the level, and this puts it back
    write_inputs()
    before, spaces = collections(demo), demo.spaces()
    yield tmp_path
    remove_new(demo, before)
    while topics := demo.topics.list():
        demo.topics.remove(topics[0].name, yes=True)
    for space in demo.spaces():
        if space not in spaces:
            demo.drop_vectors(space.name)


def write_inputs():
    rows = [{"text": f"{text} It was day {day}.", "label": label} for label, text in TEXTS.items() for day in range(25)]
    Path("bbc.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    Path("articles").mkdir()
    for label, text in TEXTS.items():
        Path("articles", f"{label}.txt").write_text(f"{text}\n" * 12)
    Path("semgraph/samples").mkdir(parents=True)
    shutil.copy(REVIEWS, "semgraph/samples")
    Path("survey.csv").write_text("id,answer\n1,The toaster burns the bread.\n")
    Path("senses.bin").write_bytes(word2vec_binary(["dog#02084071#n", "cat#02121620#n"]))
    Path("vectors.bin.gz").write_bytes(gzip.compress(word2vec_binary(["dog", "Paris"])))


def word2vec_binary(keys):
    vectors = np.eye(len(keys), 4, dtype=np.float32)
    rows = (key.encode() + b" " + vector.tobytes() for key, vector in zip(keys, vectors, strict=True))
    return b"\n".join([f"{len(keys)} 4".encode(), *rows])


def run(code, **names):
    """Run an example, and give the names that it leaves."""
    exec(code, names := {"semgraph": semgraph, **names})
    return names


@pytest.mark.parametrize(
    "name", [name for name, code in EXAMPLES.items() if code and not CONTROLS_A_SERVER.search(code)]
)
def test_python(name, demo, workplace, capsys):
    if name == "Store.password" and not demo.location.server:
        pytest.skip("only a local server has a password to give")
    code = EXAMPLES[name].replace('open("news.semgraph")', "open()")
    run(code, store=demo)
    assert capsys.readouterr().out.strip() or "print(" not in code


@pytest.mark.downloads
def test_python_that_starts_and_stops_a_server(monkeypatch, tmp_path):
    """These share one server with nothing in it, which is started first and only once."""
    monkeypatch.chdir(tmp_path)
    examples = [code for code in EXAMPLES.values() if CONTROLS_A_SERVER.search(code)]
    try:
        LocalServer("news.semgraph").start()
        for code in sorted(examples, key=lambda code: (bool(STOPS_A_SERVER.search(code)), ".start(" not in code)):
            run(code)
        assert LocalServer("copy.semgraph").exists()
    finally:
        for folder in tmp_path.glob("*.semgraph"):
            LocalServer(folder).stop()


@pytest.mark.parametrize("page", ["tutorial", "search", "documents", "senses", "browser", "export"])
def test_commands(page, store, workplace):
    lines = "".join(blocks(page, "sh"))
    if "--reannotate" in read(page):  # on a small copy, so that the demo stays as it is
        store.ingest(map(json.loads, SAMPLES.read_text(encoding="utf-8").splitlines()[:4]))
        lines = re.sub(r"(--collection|-c) demo(?=.*--reannotate)", f"-c {store.collection}", lines)
    for line in lines.splitlines():
        if not line.startswith("semgraph"):
            subprocess.run(line, shell=True, check=True)
            continue
        result = CliRunner().invoke(app, shlex.split(line, comments=True)[1:])
        assert result.exit_code == 0, (line, result.exception)
        assert result.output, line
        assert not result.stdout.startswith("0 of"), line


@pytest.mark.parametrize("cypher", blocks("cookbook", "cypher"))
def test_cypher(cypher, demo):
    assert demo.query(cypher)


def test_the_example_of_tag_nodes_follows_the_chunks(demo, workplace):
    (recipe,) = (code for code in blocks("integrations", "python") if "tag_nodes" in code)
    (cypher,) = blocks("integrations", "cypher")

    def run_recipe():
        return len(run(recipe)["chunks"]), sorted(row["text"] for row in demo.query(cypher))

    texts = ["The poodle barked.", "The terrier barked.", "Prices rose."]
    demo.query("UNWIND $texts AS text CREATE (:Chunk {text: text})", {"texts": texts}, write=True)
    try:
        assert run_recipe() == (2, texts[:2])
        demo.query("MATCH (c:Chunk {text: $text}) DETACH DELETE c", {"text": texts[0]}, write=True)
        assert run_recipe() == (1, texts[1:2])
    finally:
        demo.query("MATCH (c:Chunk) WHERE c.text IN $texts DETACH DELETE c", {"texts": texts}, write=True)
