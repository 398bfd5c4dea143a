import pytest

from semgraph._util.jit import interpreted
from semgraph.graph.retrieval import late_vectors
from semgraph.pipeline.passages import encode_passages
from semgraph.text import vocabulary

MINUTES = "The committee read the minutes, and agreed to meet again after the holiday. " * 12
TEXTS = [
    {"id": "report", "text": f"{MINUTES}A terrier dug under the fence and ran off."},
    {"id": "car", "text": "We sold the automobile last spring."},
    {"id": "invisible", "text": "\u200b"},
]
PASSAGES = """
    MATCH (d:TaggedDocument {collection: $collection})-[:HAS_PASSAGE]->(p:TextPassage)
    RETURN p.text AS text, p.vector AS vector ORDER BY d.id, p.start
"""


def has_vectors(store):
    rows = store.location.ready().stream_cypher(PASSAGES, {"collection": store.collection})
    return [row["vector"] is not None for row in rows]


@pytest.fixture
def waiting(store, monkeypatch, caplog):
    monkeypatch.setattr(late_vectors, "_FEW", 3)
    monkeypatch.setattr(late_vectors, "_PASSAGES_PER_BATCH", 3)
    store.ingest(TEXTS, method="first")
    assert has_vectors(store) == [False] * 4
    assert "at its next `retrieve`" in caplog.text
    return store


def test_the_first_question_encodes_the_passages(waiting):
    assert waiting.retrieve("Who got rid of a motor vehicle?")[0].id == "car"
    assert has_vectors(waiting) == [True] * 4


def test_passages_get_compiled_kernels_though_the_question_does_not(waiting, monkeypatch):
    monkeypatch.setattr(vocabulary._gather, "_in_python", lambda *_: pytest.fail("A kernel ran as plain Python."))
    connection, scope = waiting._reading(None)
    with interpreted():
        late_vectors.encode_waiting(connection, scope.collections.values())
    assert has_vectors(waiting) == [True] * 4


def test_a_query_for_vectors_finds_those_of_the_whole_texts(waiting):
    encoder = waiting.location.resources.encoder
    texts = [row["text"] for row in sorted(TEXTS, key=lambda row: row["id"])]
    expected = [vector.tolist() for text in texts for vector in encode_passages(text, encoder).vectors]
    assert [row["vector"] for row in waiting.query(PASSAGES)] == expected


def test_an_ingest_encodes_a_few_itself(store):
    store.ingest(TEXTS, method="first")
    assert has_vectors(store) == [True] * 4
