import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

import numpy as np
import pytest
from neo4j.exceptions import Neo4jError, SessionExpired
from tiny import TINY

import semgraph
from semgraph import SemgraphError
from semgraph.graph import connection as connections
from semgraph.graph import setup
from semgraph.graph.store_format import inspect
from semgraph.wordnet import RELATIONS
from semgraph.wordnet.packing import MINOR_WORD_RELATIONS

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
    for name, size in [("_SYNSETS_PER_BATCH", 50), ("_VECTORS_PER_BATCH", 50), ("_VECTORS_PER_PART", 30)]:
        monkeypatch.setattr(setup, name, size)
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
        if part.start > 50:  # the second batch's second part
            raise KeyboardInterrupt
        return vectors(rows, part)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(setup._Rows, "vectors", interrupt)
        setup.set_up(connection, miniature)
    assert inspect(connection)["loaded_vectors"] == 50
    assert empty_database.status().ready is False

    set_up = setup.set_up
    monkeypatch.setattr(setup, "set_up", partial(set_up, only=miniature))
    assert empty_database.query("MATCH (s:Synset) RETURN count(s.vector) AS n") == [{"n": len(miniature)}]
    assert_whole(empty_database, miniature, wordnet)


def test_the_clients_own_work_overlaps_the_loading_of_vectors(empty_database, miniature, wordnet):
    connection = empty_database.location.connect()

    def wait_for_a_vector():
        while "loaded_vectors" not in inspect(connection):
            time.sleep(0.05)

    with pytest.raises(ZeroDivisionError):
        setup.set_up(connection, miniature, meanwhile=lambda: 1 / 0)
    assert empty_database.status().ready is False
    setup.set_up(connection, miniature, meanwhile=wait_for_a_vector)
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
    with pytest.raises(SemgraphError, match="no store"):
        empty_database.similar(synset="dog.n.01", of="synsets")
    assert empty_database.query("MATCH (n) RETURN count(n) AS n") == [{"n": 0}]


def test_an_old_neo4j_is_refused_before_anything_is_written(empty_database):
    for agent in "Neo4j/5.25.1", "Neo4j/5.9.0", "Neo4j/4.4-aura":
        empty_database.location.connect().agent = agent
        with pytest.raises(SemgraphError, match=r"needs Neo4j 5\.26"):
            empty_database.ingest([{"text": "A dog."}])
    assert cypher(empty_database, CENSUS) == []
    assert cypher(empty_database, "SHOW CONSTRAINTS") == []


def test_auras_limit_is_told_first_and_explained_when_it_is_met(empty_database, monkeypatch, caplog):
    empty_database.location.connect().agent = "Neo4j/5.27-aura"
    monkeypatch.setattr("semgraph.store.location.can_ask", lambda: True)
    with pytest.raises(SemgraphError, match="Nothing was changed"):
        empty_database.ingest([{"text": "A dog."}])
    assert "Aura Free holds 200,000" in caplog.text
    assert cypher(empty_database, "SHOW CONSTRAINTS") == []

    class Full(Neo4jError):
        message = "You have exceeded the logical size limit of 200000 nodes in your database"

    assert "semgraph drop-store" in connections._explain(Full())


@pytest.mark.parametrize(("format", "left"), [(2, {"Note"}), (1, {"Note", "TextPassage", "ProperName", "SearchTopic"})])
def test_dropping_a_store_resumes_and_removes_only_what_semgraph_wrote(empty_database, monkeypatch, format, left):
    store = empty_database
    store.location.resources = TINY
    cypher(store, "CREATE INDEX mine FOR (n:Note) ON n.text")
    store.ingest([{"text": "A dog and a puppy."}], method="mssa-d", keep_graph=True)
    if format == 1:  # it had no passages, so a node with that label is someone else's
        cypher(store, "MATCH (passage:TextPassage) DETACH DELETE passage")
    cypher(store, "MATCH (d:TaggedDocument) CREATE (d)<-[:ON]-(:Note), (:TextPassage), (:ProperName), (:SearchTopic)")
    cypher(store, f"MATCH (store:SemgraphStore) SET store.format = {format}")
    with pytest.raises(SemgraphError, match="--yes"):
        store.drop_store()

    monkeypatch.setattr(setup, "_NODES_PER_DELETION", 40)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(setup.progress, "task", lambda description: nullcontext(lambda count: 1 / 0))
        store.drop_store(yes=True)
    with pytest.raises(SemgraphError, match="partly dropped"):
        store.ingest([{"text": "A cat."}])

    store.drop_store(yes=True)
    assert dict(cypher(store, CENSUS)) == dict.fromkeys(left, 1)
    assert cypher(store, "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name") == [("mine",)]


def test_a_cluster_is_given_time_to_elect_a_leader(store_address, monkeypatch):
    """The driver's clock is moved on by ten seconds at each failure."""
    failures = []
    monkeypatch.setattr("neo4j._sync.work.session.monotonic", lambda: 10.0 * len(failures))
    monkeypatch.setattr("neo4j._sync.work.session.sleep", lambda seconds: None)

    def after_an_election(run):
        if len(failures) < 3:
            failures.append(SessionExpired("no leader"))
            raise failures[-1]
        return "written"

    login = {"username": store_address.username, "password": store_address.password, "database": store_address.database}
    with semgraph.open(store_address.uri.replace("bolt", "neo4j"), **login) as store:
        assert store.location.connect().writing(after_an_election) == "written"


def test_the_whole_of_wordnet_is_in_the_graph(store, wordnet):
    def count(pattern):
        return store.query(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"]

    assert [count(p) for p in ("(:Synset)", "(:Lemma)", "()-[:SENSE]->()")] == [117_659, 147_306, 206_941]
    assert count("(s:Synset) WHERE size(s.vector) = 384") == 117_659
    assert [count(f"()-[:{name}]->()") for name in RELATIONS] == np.bincount(wordnet.edges[:, 1]).tolist()
    assert count("(:Synset {name: 'dog.n.01', id: '02084071-n'})-[:HYPERNYM]->(:Synset {name: 'canine.n.02'})") == 1
    assert count("(:Synset {name: 'good.a.01'})-[:ANTONYM {target_key: 'bad%3:00:00::'}]->()") == 1
    minor = [count(f"()-[:{name}]->()") for name in MINOR_WORD_RELATIONS]
    assert minor == np.bincount(wordnet.minor_word_edges[:, 1]).tolist()
    assert count("(:Synset {pos: 'v'})-[:WORD_ALSO_SEE]->()") == 580
