import csv
import io
import itertools
import json

import networkx
import pytest
from tiny import WORDNET

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph import documents
from semgraph.records import Document
from semgraph.views.exports import export

HOSTILE = "</data><b>&amp; \x1b[31m\x00 ]]>\r\n🐕 A terrier met a poodle and a dog."
ROWS = [
    {"id": "=1+1", "label": "@é", "text": HOSTILE, "region": "north"},
    {"id": "empty", "text": "...", "region": "south"},
]


@pytest.fixture
def stored(store):
    store.ingest(ROWS, method="first")
    return store


def test_json_lines_hold_what_show_gives(stored, cli):
    (row,) = cli("export", "-c", stored.collection, "--where", "region=north").rows()
    shown = cli("show", "=1+1", "-c", stored.collection, "--json").rows()[0]
    assert row.items() <= shown.items()
    assert row["text"] == HOSTILE


def test_a_document_that_a_writer_spoils_is_read_again_and_none_twice(store, monkeypatch):
    store.ingest([{"id": id, "text": "A dog."} for id in "abcd"], method="first")
    check, calls = documents.check_revisions, itertools.count()
    monkeypatch.setattr(
        documents, "check_revisions", lambda text, names: check(None if next(calls) == 1 else text, names)
    )
    store.export(out := io.StringIO())
    assert [json.loads(line)["id"] for line in out.getvalue().splitlines()] == list("abcd")
    store.query("MATCH (d:TaggedDocument {collection: $collection, id: 'c'}) SET d.text = 'A cat.'", write=True)
    with pytest.raises(SemgraphError, match="do not agree"):
        store.export(io.StringIO())


def test_csv_has_a_row_for_each_mention_and_no_formula(stored, tmp_path):
    assert stored.export(tmp_path / "out.csv") == 2
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        *mentions, empty = csv.DictReader(file)
    assert {(row["id"], row["label"], row["meta_region"]) for row in mentions} == {("'=1+1", "'@é", "north")}
    assert [row["synset"] for row in mentions] == [mention.synset for mention in stored.show("=1+1").mentions]
    assert (empty["id"], empty["synset"]) == ("empty", "")


def test_graphml_keeps_markup_as_text_and_offsets_right(stored, tmp_path):
    stored.export(tmp_path / "out.graphml", label="@é")
    graph = networkx.read_graphml(tmp_path / "out.graphml", force_multigraph=True)
    (document,) = [node for node, kind in graph.nodes(data="kind") if kind == "TaggedDocument"]
    text = graph.nodes[document]["text"]
    assert text == HOSTILE.replace("\x1b", "\ufffd").replace("\0", "\ufffd")
    assert json.loads(graph.nodes[document]["meta"]) == {"region": "north"}
    assert text[int(graph[document]["terrier.n.01"][0]["starts"]) :].startswith("terrier")
    assert graph["poodle.n.01"]["dog.n.01"][0]["type"] == "HYPERNYM"
    assert sorted(graph.edges(data="type")) == sorted(stored.to_networkx("=1+1").edges(data="type"))


def test_tokens_are_a_line_for_each_document(stored):
    stored.export(out := io.StringIO(), format="tokens")
    first, second = out.getvalue().splitlines()
    assert first.endswith(" poodle#02113335#n dog#02084071#n")
    assert second == ""


def test_a_concepts_neighbourhood_says_where_it_was_cut(samples):
    graph = samples.to_networkx("animal.n.01", limit=3)
    documents = [node for node, kind in graph.nodes(data="kind") if kind == "TaggedDocument"]
    assert len(documents) == graph.graph["documents"] == 3 < graph.graph["total"]
    assert all(networkx.has_path(graph, document, "animal.n.01") for document in documents)
    assert graph.has_edge("animal.n.01", "organism.n.01", "HYPERNYM")


@pytest.mark.parametrize("format", ["jsonl", "csv", "graphml", "tokens"])
def test_each_document_is_written_before_the_next_is_read(format):
    out, sizes = io.StringIO(), []

    def documents():
        for id in "abc":
            sizes.append(out.tell())
            yield Document(id, "", [], [])

    export(documents(), WORDNET, out, format, False)
    assert sizes[0] < sizes[1] < sizes[2]


def test_no_file_is_lost(tmp_path):
    def failing():
        yield Document("a", "", [], [])
        raise SemgraphError("Neo4j stopped")

    (file := tmp_path / "input.csv").write_text("mine")
    with pytest.raises(SemgraphError, match="--overwrite"):
        export([], WORDNET, file, None, False)
    with pytest.raises(SemgraphError, match="stopped"):
        export(failing(), WORDNET, file, None, True)
    with pytest.raises(UsageError, match="--format"):
        export([], WORDNET, tmp_path / "out.xlsx", None, False)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "mine")
    export([], WORDNET, file, None, True)
    assert "synset" in file.read_text(encoding="utf-8")


def test_an_export_of_us_and_european_files_keeps_each_ones_dates_and_numbers(store, tmp_path):
    (tmp_path / "us.csv").write_text('id,text,sent,paid\nus,A dog.,03/04/2026,"1,200"\n')
    (tmp_path / "eu.csv").write_text('id,text,sent,paid\neu,A cat.,03/04/2026,1.200\nlate,A cow.,25/04/2026,"2,5"\n')
    store.ingest(tmp_path / "us.csv", method="first", field_types={"sent": "mdy"})
    store.ingest(tmp_path / "eu.csv")
    store.export(tmp_path / "all.jsonl")
    assert json.loads((tmp_path / "all.jsonl").read_text().splitlines()[0])["meta"]["sent"] == "03/04/2026"
    store.ingest(tmp_path / "all.jsonl", method="first", collection=(copy := f"{store.collection}-copy"))
    values = """MATCH (d:TaggedDocument {collection: $c})
        RETURN d.id AS id, toString(d.value_sent) AS sent, d.value_paid AS paid ORDER BY id"""
    assert [tuple(row.values()) for row in store.query(values, {"c": copy})] == [
        ("eu", "2026-04-03", 1200),
        ("late", "2026-04-25", 2.5),
        ("us", "2026-03-04", 1200),
    ]
