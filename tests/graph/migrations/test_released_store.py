"""What the release of format 1 stored opens whole."""

import zipfile

import psutil
import pytest
from released import whole_graph

import semgraph
from semgraph.graph.store_format import FORMAT, MIGRATIONS, schema_names
from semgraph.server.processes import is_alive
from semgraph.wordnet.packing import MINOR_WORD_RELATIONS

# What semgraph keeps for its own use, which a migration may rewrite.
INTERNAL = {"format", "settings", "annotation", "fields", "former_source", "read_with", "shared_with", "whole_file"}


def assert_kept(old_store, store):
    graph = whole_graph(store)
    for key, (kind, properties) in old_store.graph.items():
        assert kind <= graph[key][0]
        assert {name: properties[name] for name in properties.keys() - INTERNAL}.items() <= graph[key][1].items()
    assert [hit.id for hit in store.search("animal.n.01")] == old_store.answers["hits"] != []
    assert [[near.id, near.score] for near in store.similar("r1", space="toy")] == old_store.answers["similar"] != []


def test_all_that_was_stored_is_kept(old_store, migrated):
    kinds = {name for kind, _ in old_store.graph.values() for name in kind}
    assert {"Reviewer", "REVIEWED", "SenseCandidate", "SemgraphVectors", "LexicalChain"} <= kinds
    assert (old_store.status.format, migrated.status().format) == (1, FORMAT)
    assert_kept(old_store, migrated)


def test_the_store_is_what_a_new_one_would_be(migrated):
    [row] = migrated.query("MATCH (store:SemgraphStore) RETURN store")
    resources = migrated.location.resources
    assert (row["store"]["wordnet"], row["store"]["vectors"]) == (resources.wordnet.digest, resources.digest)
    assert row["store"]["migrations"] == MIGRATIONS
    assert [name for name in row["store"] if name.startswith("migrating")] == []
    assert set(schema_names()) <= {row["name"] for row in migrated.query("SHOW INDEXES YIELD name")}
    assert not migrated.migrate()


def test_it_gains_the_word_index(migrated):
    indexed = migrated.query("MATCH (block:SemgraphWordIndex) UNWIND block.ids AS id RETURN block.collection, id")
    stored = migrated.query("MATCH (document:TaggedDocument) RETURN document.collection, document.id")
    assert sorted(list(row.values()) for row in indexed) == sorted(list(row.values()) for row in stored) != []


def test_it_gains_sentences_positions_and_denials_but_no_names(migrated):
    [row] = migrated.query(
        """MATCH (d:TaggedDocument {id: 'r1'})-[m:MENTIONS]->(:Synset {name: 'dog.n.01'}) WHERE m.by IS NULL
        RETURN d.sentence_starts AS starts, m.sentences AS sentences, m.positions AS positions"""
    )
    assert row == {"starts": [0, 26], "sentences": [1], "positions": [6]}
    assert [mention.text for mention in migrated.show("r2").mentions if mention.negated] == ["interest"]
    assert [(hits.total, hits.only_denied) for hits in map(migrated.search, ["interest", "text:interest"])] == [
        (1, 1)
    ] * 2
    lengths = migrated.query("MATCH ()-[m:MEMBER]->() RETURN DISTINCT m.ends[-1] > m.starts[-1] AS has_length")
    assert lengths == [{"has_length": True}]
    assert migrated.names() == []


def test_a_search_says_once_that_reannotating_would_find_names(migrated, caplog):
    migrated.query("MATCH (c:SemgraphCollection) REMOVE c.advised", write=True)
    for _ in range(2):
        migrated.search("dog.n.01")
    assert ["find its names" in message for message in caplog.messages if "--reannotate" in message] == [True]


def test_names_says_each_time_why_it_has_none(migrated, caplog):
    assert migrated.names() == migrated.names() == []
    assert sum("without its names" in message for message in caplog.messages) == 2


def test_it_gains_passages(migrated):
    rows = migrated.query(
        """
        MATCH (d:TaggedDocument)
        RETURN d.text AS text, COLLECT { MATCH (d)-[:HAS_PASSAGE]->(p) RETURN p.text ORDER BY p.start } AS passages
        """
    )
    assert [" ".join(row["passages"]).split() for row in rows] == [row["text"].split() for row in rows] != []
    text = migrated.show("r1").text
    assert text in [passage.text for passage in migrated.retrieve(text)]


def test_it_gains_captions_and_inflections(migrated):
    rows = migrated.query(
        """MATCH (n:TaggedDocument|Synset|LexicalChain|SenseCandidate)
        RETURN labels(n)[0] AS label, count(n) - count(n.drawn_as) AS lacking"""
    )
    assert {row["lacking"] for row in rows} == {0}
    assert migrated.query("word-senses", {"word": "Dogs"})[0]["synset"] == "dog.n.01"


def test_it_gains_the_minor_word_pointers(migrated, wordnet):
    ids = {row["id"] for row in migrated.query("MATCH (synset:Synset) RETURN synset.id AS id")}
    expected = [
        [wordnet.keys[source], MINOR_WORD_RELATIONS[relation], wordnet.keys[target]]
        for source, relation, target in wordnet.minor_word_edges.tolist()
        if {wordnet.ids[wordnet.sense_synset[sense]] for sense in (source, target)} <= ids
    ]
    found = migrated.query(
        "MATCH (:Synset)-[r]->() WHERE type(r) IN $types RETURN [r.source_key, type(r), r.target_key] AS pointer",
        {"types": list(MINOR_WORD_RELATIONS)},
    )
    assert sorted(row["pointer"] for row in found) == sorted(expected) != []


def test_the_release_refuses_the_migrated_store(released, migrated):
    result = released.python(
        "-m", "semgraph", "remove", "r1", "-c", "reports", "--store", migrated.location.name, check=False
    )
    assert (result.returncode, "Upgrade semgraph" in result.stderr) == (1, True)


def test_its_server_is_found_and_stopped_and_its_backup_restores(old_store, migrated):
    assert old_store.status.pid == migrated.status().pid == old_store.answers["pid"]
    migrated.remove("r1")
    jvm = psutil.Process(old_store.status.pid)
    assert migrated.stop()
    assert not is_alive(jvm)

    assert "semgraph-format" not in zipfile.ZipFile(old_store.backup).namelist()
    with pytest.raises(semgraph.SemgraphError, match="--overwrite"):
        migrated.restore(old_store.backup)
    migrated.restore(old_store.backup, overwrite=True)
    assert migrated.password() == old_store.answers["password"]
    assert migrated.status().format == 1
    migrated.location.ready()
    assert_kept(old_store, migrated)


def test_a_users_own_mentions_edge_breaks_no_saved_query(migrated):
    assert migrated.query("doubtful-senses")
    assert len(migrated.query("concordance", {"synset": "dog.n.01"})) == 1
