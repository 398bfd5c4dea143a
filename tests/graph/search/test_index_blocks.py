import numpy as np
import pytest

from semgraph._util import spool
from semgraph.graph.ingest import stages
from semgraph.graph.search import index_blocks, word_index
from semgraph.graph.search.index_blocks import load_index
from semgraph.graph.search.word_index import NO_SYNSET, Use, uses_in

TEXTS = ["The pizza was cold.", "The food was late.", "A waiter spilled the soup.", "Norvex sells salad.", "!!!"]
ROWS = [{"id": str(number), "text": text} for number, text in enumerate(TEXTS)]
BLOCKS = "MATCH (block:SemgraphWordIndex {collection: $collection})"


def indexed(store):
    return sorted(id for row in store.query(f"{BLOCKS} RETURN block.ids AS ids") for id in row["ids"])


def answer(store, **options):
    hits = store.search("food", limit=None, **options)
    return [(hit.id, hit.score, hit.matches) for hit in hits], hits.terms


def ids(store):
    return {hit.id for hit in store.search("food")}


def contents(store):
    index = load_index(store.location.ready(), [store.collection])
    entries = np.column_stack([index.entry_words, index.entry_synsets])[index.uses.entries]
    uses = list((vars(index.uses) | {"entries": entries}).values())
    return index.keys, index.words, sorted(np.column_stack(uses).tolist()), index.centred_vectors.tolist()


def test_uses_are_the_mentions_and_the_other_content_words():
    mention = Use(16, 23, "hot dog", 7, 0.5)
    uses = list(uses_in("Zoë didn't sell hot dog to Norvex's 3 men", [mention]))
    assert [use.word for use in uses] == ["zoe", "sell", "hot dog", "norvex", "men"]
    assert [use.synset for use in uses].count(NO_SYNSET) == 4


def test_the_answer_does_not_depend_on_how_the_documents_arrived(store):
    store.ingest(ROWS, collection=(whole := f"{store.collection}-whole"), method="first")
    for rows in (ROWS[1:2], ROWS[:1], ROWS[2:]):
        store.ingest(rows, method="first")
    assert len(store.query(f"{BLOCKS} RETURN 1 AS one")) == 2  # the first two were joined
    assert answer(store) == answer(store, collection=whole)
    connection = store.location.ready()
    indexes = [load_index(connection, [name]) for name in (store.collection, whole)]
    assert np.array_equal(*(index.centred_vectors for index in indexes))
    assert load_index(connection, [whole]) is indexes[1]


def test_an_ingests_blocks_hold_what_the_graph_does_however_they_are_joined(store, monkeypatch):
    monkeypatch.setattr(stages, "_DOCUMENTS_PER_BATCH", 1)
    monkeypatch.setattr(index_blocks, "_BLOCK_WEIGHT", 300)
    news = ["Maria Lindqvist did not leave Norvex Ltd for Paris.", "The geese ate hot dogs, but no waiter did.", ""]
    store.ingest([*ROWS, *({"id": f"news {at}", "text": text} for at, text in enumerate(news))])
    assert max(row["n"] for row in store.query(f"{BLOCKS} RETURN block.documents AS n")) == 3
    written = contents(store)
    store.query(f"{BLOCKS} DELETE block", write=True)
    assert contents(store) == written


@pytest.mark.parametrize(
    "change",
    [
        lambda store: store.remove("0", "3"),
        lambda store: store.remove("0", "1", "2", "3"),
        lambda store: store.ingest(ROWS[1:], source="rows", sync=True),
        lambda store: store.ingest([{"id": "3", "text": "The door was shut."}], source="rows"),
        lambda store: store.correct("waiter", "waiter.n.02"),
    ],
    ids=["remove", "no-word-left", "sync", "rewrite", "correct"],
)
def test_changing_a_few_documents_indexes_no_other_again(store, monkeypatch, change):
    store.ingest(ROWS, source="rows", method="first")
    with monkeypatch.context() as patch:
        patch.delattr(index_blocks, "read_tagged")
        change(store)
        trimmed = contents(store)
    store.query(f"{BLOCKS} DELETE block", write=True)
    assert contents(store) == trimmed


def test_an_index_too_large_for_memory_gives_the_same_answer(store, monkeypatch):
    monkeypatch.setattr(stages, "_DOCUMENTS_PER_BATCH", 2)
    monkeypatch.setattr(index_blocks, "_BLOCK_WEIGHT", 300)
    store.ingest(ROWS, method="first")
    in_memory = answer(store)
    store.close()
    monkeypatch.setattr(spool, "_BYTES_IN_MEMORY", 0)
    monkeypatch.setattr(index_blocks, "_BLOCKS_PER_READ", 1)
    monkeypatch.setattr(word_index, "_BLOCKS_AT_ONCE", 1)
    assert len(store.query(f"{BLOCKS} RETURN 1 AS one")) > 1
    assert answer(store) == in_memory


def test_the_index_follows_rewrites_and_removals(store):
    store.ingest(ROWS, source="rows", method="first")
    assert ids(store) == {"0", "1", "2", "3"}
    store.ingest([{"id": "0", "text": "The door was shut."}], source="rows")
    assert ids(store) == {"1", "2", "3"}
    store.remove("3")
    assert ids(store) == {"1", "2"}
    assert indexed(store) == ["0", "1", "2", "4"]
    assert not store.query(f"{BLOCKS} WHERE block.words CONTAINS 'norvex' RETURN 1 AS one")
    store.remove(everything=True)
    assert indexed(store) == []


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (f"{BLOCKS} DELETE block", {"0", "1", "2", "3"}),
        (f"{BLOCKS} SET block.version = 0", {"0", "1", "2", "3"}),
        ("MATCH (d:TaggedDocument {collection: $collection, id: '0'}) DETACH DELETE d", {"1", "2", "3"}),
    ],
    ids=["interrupted", "other-version", "deleted-in-cypher"],
)
def test_a_search_is_right_without_the_index_and_the_next_ingest_mends_it(store, damage, expected):
    store.ingest(ROWS, method="first")
    store.query(damage, write=True)
    assert ids(store) == expected
    store.ingest([{"id": "9", "text": "The door was shut."}])
    assert indexed(store) == sorted({*expected, "4", "9"})


def test_an_id_that_was_deleted_in_cypher_can_come_back_with_another_text(store):
    store.ingest(ROWS, method="first")
    store.query("MATCH (d:TaggedDocument {collection: $collection, id: '0'}) DETACH DELETE d", write=True)
    store.ingest([{"id": "0", "text": "The door was shut."}])
    assert ids(store) == {"1", "2", "3"}
