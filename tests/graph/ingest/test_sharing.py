"""A store shared with other commands, threads and tools."""

import asyncio
import os
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import trustme
from snapshots import snapshot

from semgraph.graph.setup import set_up
from semgraph.samples import SAMPLES

VERSIONS = [
    "The terrier chased a rabbit and a poodle.",
    "After a long and rainy day, we saw a poodle and two terriers.",
]
FOREIGN = """
    MATCH (dog:Synset {name: 'dog.n.01'})
    CREATE (:Document {id: 'a', collection: $collection, text: 'A dog.', mark: $collection})
      -[:MENTIONS {count: 9, starts: [2], ends: [5], keys: ['x'], confidences: [1.0], revision: 1}]->(dog)
"""
FOREIGN_STATE = "MATCH (d:Document {mark: $collection})-[m]->(n) RETURN d, properties(m) AS m, n.name"
OFFLINE = """
import sys, semgraph.cli
def watch(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", "localhost"):
        raise SystemExit(f"looked up {arguments[0]}")
sys.addaudithook(watch)
semgraph.cli.main()
"""


def rows(ids, text):
    return [{"id": id, "text": text} for id in ids]


def test_two_ingests_with_overlapping_ids_store_each_once(store):
    shares = [rows(range(250), VERSIONS[0]), rows(range(349, 99, -1), VERSIONS[0])]
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(lambda share: store.ingest(share, method="first"), shares))
    assert [sum(getattr(report, name) for report in reports) for name in ("added", "unchanged")] == [350, 150]
    store.ingest(rows(range(350), VERSIONS[0]), collection=f"{store.collection}-clean", method="first")
    assert snapshot(store, store.collection) == snapshot(store, f"{store.collection}-clean")


def test_reads_during_rewrites_never_fail_or_miss_their_words(store):
    store.ingest(rows(range(30), VERSIONS[0]), method="first")
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(
            lambda: [store.ingest(rows(range(30), VERSIONS[turn % 2]), replace=True) for turn in range(1, 25)]
        )
        while not writer.done():
            found = [match for hit in store.search("dog.n.01", limit=30) for match in hit.matches]
            found += [mention for mention in store.show("7").mentions if mention.synset == "poodle.n.01"]
            assert {match.text for match in found} <= {"terrier", "terriers", "poodle"}
        assert [report.updated for report in writer.result()] == [30] * 24


def test_one_store_answers_alike_from_several_threads(samples):
    concepts = ["animal", "bank", "food.n.01", "person.n.01"] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(samples.search, concepts)) == list(map(samples.search, concepts))


def test_another_tools_nodes_are_never_changed_or_returned(store):
    here = {"collection": store.collection}
    store.query(FOREIGN, here, write=True)
    before = store.query(FOREIGN_STATE, here)
    try:
        store.ingest(rows("a", "A cat.") + rows("b", VERSIONS[0]), keep_graph=True)
        assert [hit.id for hit in store.search("dog.n.01")] == ["b"]
        assert store.senses("dog")[0].mentions == 0
        assert [found.id for found in store.similar("b")] == ["a"]
        store.ingest(rows("a", "A cow."), replace=True, sync=True, reannotate=True)
        store.remove(everything=True)
        assert store.query(FOREIGN_STATE, here) == before != []
    finally:
        store.query("MATCH (d:Document {mark: $collection}) DETACH DELETE d", here, write=True)


def test_set_up_leaves_alone_what_another_tool_wrote_first(empty_database, wordnet):
    connection = empty_database.location.connect()
    list(connection.stream_cypher("CREATE (:Document {mark: 1})-[:MENTIONS]->(:Entity {name: 'x'})", {}, write=True))
    set_up(connection, [wordnet.find("dog.n.01")])
    assert empty_database.query(FOREIGN_STATE, {"collection": 1}) == [{"d": {"mark": 1}, "m": {}, "n.name": "x"}]


def test_after_set_up_nothing_is_fetched(samples, store, store_environment):
    for command in (["ingest", SAMPLES], ["search", "animal"]):
        arguments = [sys.executable, "-c", OFFLINE, *command, "--collection", store.collection]
        result = subprocess.run(
            arguments, env=os.environ | store_environment, capture_output=True, text=True, check=False
        )
        assert result.returncode == 0, result.stderr


def test_a_database_that_does_not_exist_is_named(cli):
    result = cli("status", env={"NEO4J_DATABASE": "nowhere"})
    assert (result.returncode, "NEO4J_DATABASE" in result.stderr) == (1, True)


@contextmanager
def tls_in_front_of(uri, authority):
    """The port of a proxy on loopback that adds TLS."""
    context, loop, target = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), asyncio.new_event_loop(), urlsplit(uri)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    async def copy(reader, writer):
        while data := await reader.read(1 << 16):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(target.hostname, target.port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer), return_exceptions=True)

    server = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1", 0, ssl=context))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)


def test_an_encrypted_uri_works_only_with_a_trusted_certificate(cli, samples, store_address):
    if "+s" in store_address.uri:
        pytest.skip("the tests' own URI is encrypted")
    authority = trustme.CA()
    with tls_in_front_of(store_address.uri, authority) as port, authority.cert_pem.tempfile() as trusted:
        search = "search", "dog.n.01", "--collection", samples.collection, "--store", f"neo4j+s://127.0.0.1:{port}"
        assert "terrier" in cli(*search, env={"SSL_CERT_FILE": trusted}).stdout
        assert "certificate" in cli(*search).stderr


@pytest.mark.parametrize("engine", ["neo4j", "local"])
def test_a_long_document_is_stored_whole(store, engine):
    store.ingest(rows("a", f"{VERSIONS[0]} " * 1500), method="mssa-d", chains="fllc2", engine=engine)
    assert len(store.show("a").mentions) == 4 * 1500
