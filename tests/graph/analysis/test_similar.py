from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.analysis import neighbours
from semgraph.graph.collections import find_scope
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import default_resources

PETS = [
    {"id": "dogs", "text": "The dog chased a puppy, and the terrier barked.", "label": "pets", "size": "1,200"},
    {"id": "dog", "text": "A dog barked at the postman.", "label": "pets", "size": "90"},
    {"id": "cat", "text": "A cat and her kitten slept.", "label": "pets", "size": "300"},
    {"id": "loan", "text": "The lender raised the interest on every mortgage and loan.", "label": "money"},
    {"id": "empty", "text": ""},
    {"id": "noise", "text": "zzxq qqzx"},
]


@pytest.fixture
def pets(store):
    store.ingest(PETS, method="first")
    return store


def ids(results):
    return [result.id for result in results]


def test_scores_are_the_cosines_of_the_stored_vectors(samples):
    rows = samples.query(
        "MATCH (d:TaggedDocument {collection: $c}) RETURN d.id AS id, d.vector AS vector", {"c": samples.collection}
    )
    vectors = {row["id"]: unit(np.array(row["vector"])) for row in rows}
    exact = {id: vector @ vectors["otters"] for id, vector in vectors.items() if id != "otters"}
    found = samples.similar("otters")
    assert ids(found) == sorted(exact, key=exact.get, reverse=True)[:10]
    assert [row.score for row in found] == pytest.approx([exact[row.id] for row in found], abs=1e-5)
    assert {row.collection for row in found} == {samples.collection}
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(samples.similar, ["otters"] * 3)) == [found] * 3


def test_results_name_what_is_shared_and_pass_the_filters(pets):
    found = pets.similar("dogs")
    assert ids(found) == ["dog", "cat", "loan"]
    assert "dog.n.01" in found[0].shared
    assert "carnivore.n.01" in found[1].shared
    assert ids(pets.similar("dogs", label="money")) == ["loan"]
    assert ids(pets.similar("loan", where="size>200", limit=1)) in (["dogs"], ["cat"])
    assert pets.similar("dogs", label="absent") == []
    same = pets.similar(text=PETS[2]["text"])[0]
    assert (same.id, same.score) == ("cat", pytest.approx(1, abs=1e-5))
    assert ids(pets.similar(synset="mortgage.n.01", limit=1)) == ["loan"]


def test_nothing_is_similar_to_a_text_with_no_known_word(pets, capsys):
    for query in {"id": "empty"}, {"id": "noise"}, {"text": "zzxq"}, {"text": "", "of": "chains"}:
        assert pets.similar(**query) == []
        assert "no known word" in capsys.readouterr().err


def test_chains_come_from_other_documents(pets):
    best = pets.similar(synset="poodle.n.01", of="chains")[0]
    assert best.id == "dogs"
    assert "puppy" in best.words
    assert PETS[0]["text"][best.start :].startswith(best.words[0])
    assert "dog.n.01" in best.shared
    assert "dogs" not in ids(pets.similar("dogs", of="chains"))
    assert set(ids(pets.similar(synset="poodle.n.01", of="chains", label="money"))) == {"loan"}


def test_synsets_come_from_wordnet_or_from_the_documents(pets, wordnet):
    cosines = default_resources().sense_vectors @ default_resources().sense_vectors[wordnet.find("violin.n.01")]
    nearest = np.argsort(-cosines)[1:4]
    found = pets.similar(synset="violin.n.01", of="synsets", limit=3, collection="no-documents")
    assert ids(found) == [wordnet.names[row] for row in nearest]
    assert [row.score for row in found] == pytest.approx(cosines[nearest], abs=1e-3)
    mentioned = {mention.synset for mention in pets.show("loan").mentions}
    assert set(ids(pets.similar(synset="violin.n.01", of="synsets", label="money"))) == mentioned


def test_an_id_is_taken_from_the_named_collection_and_compared_across_all(pets):
    pets.ingest(PETS[:1], collection=f"{pets.collection}-copy", method="first")
    found = pets.similar("dogs", all=True, where=[f"collection={pets.collection}-copy"])
    assert [(row.collection, row.id) for row in found] == [(f"{pets.collection}-copy", "dogs")]


def test_the_index_agrees_with_a_scan_and_gives_way_to_it_for_a_rare_label(samples, monkeypatch):
    connection = samples.location.ready()
    samples.query("DROP INDEX semgraph_document_vector IF EXISTS", write=True)
    monkeypatch.setattr(neighbours, "_INDEX_ADVANTAGE", 0)
    scope = find_scope(connection, samples.collection)
    assert neighbours.DocumentFinder(connection, scope).candidates == 0  # and the index is made
    samples.query("CALL db.awaitIndex('semgraph_document_vector')")
    assert neighbours.DocumentFinder(connection, scope).candidates > 0

    scanned, rare = samples.similar("otters", limit=100), samples.similar("otters", limit=100, label="nature")
    monkeypatch.setattr(neighbours, "_ENOUGH", 20)
    assert samples.similar("otters", limit=3) == scanned[:3]
    monkeypatch.setattr(neighbours.DocumentFinder, "_plan", lambda _: 2)
    assert samples.similar("otters", limit=5, label="nature") == rare[:5]
    assert len(rare) >= 5


def test_chains_get_an_index_when_it_would_help_and_it_agrees_with_a_scan(samples, monkeypatch):
    scanned = samples.similar("otters", of="chains")
    rare = samples.similar("otters", of="chains", label="finance")
    monkeypatch.setattr(neighbours, "_INDEX_ADVANTAGE", 0)
    monkeypatch.setattr(neighbours, "_ENOUGH", 20)
    assert samples.similar("otters", of="chains") == scanned
    samples.query("CALL db.awaitIndex('semgraph_chain_vector')")
    assert samples.similar("otters", of="chains") == scanned
    monkeypatch.setattr(neighbours, "candidates_for", lambda *_, **__: 5)
    assert samples.similar("otters", of="chains", label="finance") == rare
    samples.query("DROP INDEX semgraph_chain_vector", write=True)


def test_wrong_requests(pets):
    for request in {}, {"id": "dog", "text": "dog"}, {"id": "dog", "of": "words"}, {"id": "dog", "mentioned": True}:
        with pytest.raises(UsageError):
            pets.similar(**request)
    with pytest.raises(SemgraphError, match="no document 'wolf'"):
        pets.similar("wolf")
    with pytest.raises(SemgraphError, match="no vector space"):
        pets.similar("dog", space="absent")
