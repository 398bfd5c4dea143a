from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from semgraph import SemgraphError
from semgraph.graph import setup
from semgraph.graph.store_format import inspect
from semgraph.wordnet import RELATIONS

CENSUS = """
    CALL () { MATCH (n) RETURN labels(n)[0] AS kind, count(*) AS count
      UNION ALL MATCH ()-[r]->() RETURN type(r) AS kind, count(*) AS count
      UNION ALL MATCH (s:Synset) RETURN 'vector' AS kind, count(s.vector) AS count }
    RETURN kind, count
"""


def cypher(store, text):
    return [tuple(row) for row in store.location.connect().stream_cypher(text, {}, write=True)]


@pytest.fixture
def miniature(wordnet, monkeypatch):
    """The kinds of dog, in several batches."""
    monkeypatch.setattr(setup, "_SYNSETS_PER_BATCH", 50)
    return wordnet.hyponym_closure(wordnet.find("dog.n.01")).tolist()


def assert_whole(store, miniature, wordnet):
    census = dict(cypher(store, CENSUS))
    assert census["Synset"] == census["vector"] == len(miniature)
    assert census["SENSE"] == np.isin(wordnet.sense_synset, miniature).sum()
    assert sum(census.get(name, 0) for name in RELATIONS) == np.isin(wordnet.edges[:, ::2], miniature).all(axis=1).sum()
    assert census["SemgraphStore"] == 1
    assert store.status().ready


def test_an_interrupted_set_up_is_not_ready_and_resumes(empty_database, miniature, wordnet, monkeypatch):
    connection, vectors = empty_database.location.connect(), setup._Rows.vectors

    def interrupt(rows, part):
        if part.start:
            raise KeyboardInterrupt
        return vectors(rows, part)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(setup._Rows, "vectors", interrupt)
        setup.set_up(connection, miniature)
    assert inspect(connection)["loaded_vectors"] == 50
    assert empty_database.status().ready is False

    set_up = setup.set_up
    monkeypatch.setattr(setup, "set_up", lambda connection: set_up(connection, miniature))
    assert empty_database.query("MATCH (s:Synset) RETURN count(s.vector) AS n") == [{"n": len(miniature)}]
    assert_whole(empty_database, miniature, wordnet)


def test_two_set_ups_at_once_load_everything_once(empty_database, miniature, wordnet):
    with ThreadPoolExecutor() as pool:
        list(pool.map(setup.set_up, [empty_database.location.connect()] * 2, [miniature] * 2))
    assert_whole(empty_database, miniature, wordnet)


@pytest.mark.parametrize(
    ("node", "message"),
    [("(:Synset {id: 1})", "something else wrote them"), ("(:SemgraphStore {format: 99})", "Upgrade")],
)
def test_a_database_that_is_not_ours_is_refused_untouched(empty_database, node, message):
    cypher(empty_database, f"CREATE {node}")
    with pytest.raises(SemgraphError, match=message):
        empty_database.ingest([{"text": "A dog."}])
    assert cypher(empty_database, "MATCH (n) RETURN count(n)") == [(1,)]
    assert cypher(empty_database, "SHOW CONSTRAINTS") == []


def test_searching_a_database_with_no_store_writes_nothing(empty_database):
    with pytest.raises(SemgraphError, match="no store"):
        empty_database.search("dog")
    assert empty_database.query("MATCH (n) RETURN count(n) AS n") == [{"n": 0}]


def test_the_whole_of_wordnet_is_in_the_graph(store, wordnet):
    def count(pattern):
        return store.query(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"]

    assert [count(p) for p in ("(:Synset)", "(:Lemma)", "()-[:SENSE]->()")] == [117_659, 147_306, 206_941]
    assert count("(s:Synset) WHERE size(s.vector) = 384") == 117_659
    assert [count(f"()-[:{name}]->()") for name in RELATIONS] == np.bincount(wordnet.edges[:, 1]).tolist()
    assert count("(:Synset {name: 'dog.n.01', id: '02084071-n'})-[:HYPERNYM]->(:Synset {name: 'canine.n.02'})") == 1
    assert count("(:Synset {name: 'good.a.01'})-[:ANTONYM {target_key: 'bad%3:00:00::'}]->()") == 1
