import gzip
import socket

import pytest


def test_documents_in_and_concept_search_out(cli, store, tmp_path):
    (tmp_path / "dog.md").write_text("# Pets\n\nThe terrier barked. \x1b[31m[bold]")
    (tmp_path / "rows.jsonl.gz").write_bytes(gzip.compress(b'{"id": 1, "text": "Prices rose."}\n{oops\n'))
    here = "--collection", store.collection

    ingest = cli("ingest", tmp_path, tmp_path / "missing.txt", *here, "--json")
    assert ingest.returncode == 1
    assert ingest.rows()[0].items() >= {"added": 2, "updated": 0, "unchanged": 0, "skipped": 2, "absent": 0}.items()
    assert "line 2" in ingest.stderr
    assert "missing.txt" in ingest.stderr

    search = cli("search", "animal", *here)
    assert "1 of 1 document" in search.stdout
    assert "[terrier]" in search.stdout
    assert "dog → domestic animal → animal" in search.stdout
    assert "\x1b" not in search.stdout
    assert "animal.n.01" in search.stderr

    (hit,) = cli("search", "dog.n.01", *here, "--json").rows()
    assert (hit["id"], hit["collection"], hit["matches"][0]["synset"]) == ("dog.md", store.collection, "terrier.n.01")
    assert cli("senses", "terrier", *here, "--json").rows()[0]["mentions"] == 1
    assert "terrier.n.01" in cli("show", "dog.md", *here).stdout
    assert {"name": store.collection, "documents": 2}.items() <= next(
        row for row in cli("status", "--json").rows()[0]["collections"] if row["name"] == store.collection
    ).items()

    unasked = cli("remove", "--everything", *here, input="y\n")
    assert (unasked.returncode, "add --yes" in unasked.stderr) == (1, True)
    assert "removed 2" in cli("remove", "--everything", "--yes", *here).stdout


def test_queries_are_read_only_and_take_parameters(cli):
    rows = cli("query", "RETURN $n + 1 AS n, $id AS id", "--param", "n=1", "--param", "id=007", "--json").rows()
    assert rows == [{"n": 2, "id": "007"}]
    assert cli("query", "RETURN $collection AS c", "--collection", "news", "--json").rows() == [{"c": "news"}]
    refused = cli("query", "CREATE (:Scribble)")
    assert (refused.returncode, "--write" in refused.stderr) == (1, True)


def test_annotate_needs_no_server_and_lists_every_chain(offline_cli):
    (document,) = offline_cli("annotate", "--text", "A terrier\u2028sleeps.", "--json").rows()
    assert document["mentions"][0].items() >= {"start": 2, "end": 9, "key": "terrier%1:05:00::"}.items()
    assert sum(len(chain["members"]) for chain in document["chains"]) == len(document["mentions"])


def test_an_unknown_synset_gets_a_suggestion(cli, samples):
    result = cli("search", "animl.n.01", "--collection", samples.collection)
    assert (result.returncode, "Did you mean animal.n.01" in result.stderr) == (1, True)


def test_a_mistyped_word_gets_a_suggestion(cli, samples):
    result = cli("senses", "terrior", "--collection", samples.collection)
    assert (result.returncode, "Did you mean 'terr" in result.stderr) == (1, True)


def test_a_wrong_password_is_named_but_not_shown(cli):
    result = cli("status", env={"NEO4J_PASSWORD": "not-the-secret"})
    assert (result.returncode, "NEO4J_PASSWORD" in result.stderr, "not-the-secret" in result.stderr) == (1, True, False)


def test_a_dead_server_is_named(offline_cli):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        result = offline_cli("search", "dog", "--store", f"bolt://127.0.0.1:{unserved.getsockname()[1]}")
    assert (result.returncode, "does not answer" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["ingest", "no-such-folder"], 1, "no such file"),
        (["search", "dog"], 1, "There is no store"),
        (["annotate", "--text", "a", "--method", "magic"], 2, "Choose one of"),
        (["annotate"], 2, "--text"),
        (["annotate", "We moored the boat."], 1, "put --text before it"),
        (["status", "--store", "bolt://neo4j:secret@localhost"], 2, "NEO4J_PASSWORD"),
    ],
)
def test_bad_input_gets_its_cure_and_starts_no_server(offline_cli, arguments, status, message):
    result = offline_cli(*arguments)
    assert (result.returncode, message in result.stderr, "Starting" in result.stderr) == (status, True, False)
