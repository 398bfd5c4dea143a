"""The mechanism, on a database given by URI."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from released import whole_graph
from tiny import TINY

import semgraph
from semgraph import SemgraphError
from semgraph.graph import setup, store_format
from semgraph.graph.migrations import runner, step

DOCUMENTS = [(collection, id) for collection in ("a", "b c", "é") for id in ("", "1", "10", "2", "ß", "😀")]
VISIT = """
    MATCH (document:TaggedDocument {collection: $collection}) WHERE document.id IN $ids
    SET document.visits = coalesce(document.visits, 0) + 1
"""
INTERRUPTED_SET_UP = """
import sys, semgraph
from semgraph.graph import setup
from semgraph.wordnet import load_wordnet
setup._Rows.vectors = lambda rows, part: sys.exit()
setup.set_up(semgraph.open().location.connect(), load_wordnet().kinds(load_wordnet().find("dog.n.01")).tolist())
"""
LATE_WRITE = "import semgraph; semgraph.open().location.connect().writing(lambda run: None)"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def cypher(store, text, **parameters):
    return [tuple(row) for row in store.location.connect().stream_cypher(text, parameters, write=True)]


@pytest.fixture
def reopen(empty_database, neo4j_address):
    """Opens a store of the tiny wordnet that has bare documents."""
    login = {"username": neo4j_address.username, "password": neo4j_address.password, "database": neo4j_address.database}
    opened = []

    def reopen():
        opened.append(semgraph.open(neo4j_address.uri, resources=TINY, **login))
        return opened[-1]

    setup.set_up(reopen().location.connect())
    cypher(opened[0], "UNWIND $rows AS row CREATE (:TaggedDocument {collection: row[0], id: row[1]})", rows=DOCUMENTS)
    yield reopen
    for store in opened:
        store.close()


@pytest.fixture
def visiting(reopen, monkeypatch):
    """A later migration, which counts its visits to each document in two passes. It dies at the batch `fatal`."""
    migration = SimpleNamespace(batches=0, fatal=None)

    def visit(run, collection, ids):
        run("visit", collection=collection, ids=ids)
        migration.batches += 1
        if migration.batches == migration.fatal:
            raise KeyboardInterrupt

    migration.migrate = lambda step: [step.each_document("Visiting", visit, size=4) for _ in range(2)]
    query_text = store_format.query_text
    monkeypatch.setattr(
        "semgraph.graph.connection.query_text", lambda name: VISIT if name == "visit" else query_text(name)
    )
    monkeypatch.setattr(store_format, "MIGRATIONS", [*store_format.MIGRATIONS, "visiting"])
    monkeypatch.setitem(sys.modules, f"{runner.__package__}.visiting", migration)
    return migration


def visits(store):
    return cypher(store, "MATCH (document:TaggedDocument) RETURN document.visits, count(*)")


def test_a_migration_that_is_killed_at_every_batch_does_each_once(reopen, visiting):
    for _ in range(11):  # of the twelve batches, each run finishes one and dies in the next
        visiting.fatal = visiting.batches + 2
        with pytest.raises(KeyboardInterrupt):
            reopen().location.ready()
    visiting.fatal = None
    assert reopen().migrate()
    assert not reopen().migrate()
    assert visits(reopen()) == [(2, len(DOCUMENTS))]


def test_two_commands_share_a_migration_and_long_texts_make_short_batches(reopen, visiting, monkeypatch):
    monkeypatch.setattr(step, "_CHARACTERS_PER_BATCH", 5)
    cypher(reopen(), "MATCH (document:TaggedDocument) SET document.text = 'a long text'")
    with ThreadPoolExecutor() as pool:
        list(pool.map(semgraph.Store.migrate, [reopen(), reopen()]))
    assert visits(reopen()) == [(2, len(DOCUMENTS))]
    assert visiting.batches >= 2 * len(DOCUMENTS)


def test_a_new_index_reaches_an_older_store(reopen):
    store, name = reopen(), "semgraph_document_source"
    cypher(store, f"DROP INDEX {name}")
    cypher(store, "MATCH (s:SemgraphStore) SET s.schema = [name IN s.schema WHERE name <> $name]", name=name)
    assert {"name": name, "state": "ONLINE"} in store.query("SHOW INDEXES YIELD name, state")


def test_a_uri_is_migrated_only_after_a_yes(reopen, monkeypatch):
    cypher(reopen(), "MATCH (store:SemgraphStore) SET store.format = 1")
    before = whole_graph(reopen())
    for stdin in io.StringIO("y\n"), Terminal("\n"), Terminal("no\n"):
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(sys, "stderr", Terminal())
        with pytest.raises(SemgraphError, match=r"Nothing was changed.*semgraph migrate"):
            reopen().query("RETURN 1")
    assert whole_graph(reopen()) == before
    monkeypatch.setattr(sys, "stdin", Terminal("y\n"))
    assert reopen().query("MATCH (store:SemgraphStore) RETURN store.format AS format") == [{"format": 2}]


def test_a_store_is_left_alone_if_it_is_newer_or_others_use_the_new_labels(reopen):
    for format, message in (99, "Upgrade semgraph"), (1, "another label"):
        cypher(reopen(), "MATCH (store:SemgraphStore) SET store.format = $format CREATE (:ProperName)", format=format)
        before = whole_graph(reopen())
        with pytest.raises(SemgraphError, match=message):
            reopen().migrate()
        assert whole_graph(reopen()) == before


def test_a_command_stops_writing_once_a_newer_version_has_migrated_the_store(reopen):
    connection = reopen().location.ready()
    cypher(reopen(), "MATCH (store:SemgraphStore) SET store.format = 99")
    with pytest.raises(SemgraphError, match="migrated while"):
        connection.writing(lambda run: run("setup/record", properties={"late": True}))


def test_the_releases_interrupted_set_up_is_finished(empty_database, neo4j_address, released, wordnet, monkeypatch):
    environment = {
        "SEMGRAPH_STORE": neo4j_address.uri,
        "NEO4J_USERNAME": neo4j_address.username,
        "NEO4J_PASSWORD": neo4j_address.password,
        "NEO4J_DATABASE": neo4j_address.database,
    }
    released.python("-c", INTERRUPTED_SET_UP, env=environment)
    assert (empty_database.status().format, empty_database.status().ready) == (1, False)
    dogs, set_up = wordnet.hyponym_closure(wordnet.find("dog.n.01")).tolist(), setup.set_up
    monkeypatch.setattr(setup, "set_up", lambda connection, meanwhile: set_up(connection, dogs))

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(step.Step, "finish", lambda step, run: 1 / 0)
        empty_database.migrate()
    refused = released.python("-m", "semgraph", "query", "--write", "CREATE (:Note)", env=environment, check=False)
    assert "Upgrade semgraph" in refused.stderr
    assert "SemgraphFormat2" in released.python("-c", LATE_WRITE, env=environment, check=False).stderr

    assert empty_database.query("MATCH (s:Synset) RETURN count(s.vector) AS n") == [{"n": len(dogs)}]
    assert cypher(empty_database, "MATCH (s:SemgraphStore) RETURN s.format, s.wordnet") == [(2, wordnet.digest)]
