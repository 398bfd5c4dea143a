import pytest

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.ingest import space_loading

MODEL = "dog#02084071#n 1 0\npuppy#01322604#n 3 4\ncat#02121620#n 0 2\nloan#13398953#n -1 0\n"
ROWS = [
    {"id": "dog", "label": "pets", "text": "A dog."},
    {"id": "both", "label": "pets", "text": "A dog and a puppy."},
    {"id": "loan", "label": "money", "text": "A loan."},
    {"id": "unknown", "text": "A violin."},
    {"id": "cancelling", "text": "A dog and a loan."},
]


@pytest.fixture
def model(tmp_path):
    (path := tmp_path / "senses.txt").write_text(MODEL)
    return path


@pytest.fixture
def name(store):
    store.ingest(ROWS, method="first")
    yield store.collection
    if store.collection in [space.name for space in store.spaces()]:
        store.drop_vectors(store.collection)


def scores(store, **request):
    return {row.id: round(row.score, 3) for row in store.similar(space=store.collection, **request)}


def test_a_space_from_loading_to_dropping(store, name, model, tmp_path):
    builtin = store.similar("dog")
    assert store.load_vectors(model, name) in store.spaces()
    assert scores(store, id="dog") == {"both": 0.707, "loan": -1}
    assert scores(store, text="A cat.") == {"both": 0.707, "dog": 0, "loan": 0}
    assert scores(store, synset="dog.n.01", of="synsets") == {"puppy.n.01": 0.6, "cat.n.01": 0, "loan.n.01": -1}
    assert scores(store, synset="cat.n.01", of="chains") == {"both": 0.707}
    assert scores(store, id="unknown") == scores(store, text="A violin.") == scores(store, synset="violin.n.01") == {}
    assert store.classify(text="A puppy.", space=name)[0].label == "pets"
    assert store.similar("dog") == builtin

    for other, size in (MODEL.replace("3 4", "4 3"), 2), ("dog#02084071#n 1 0 0\n", 3):
        (tmp_path / "other.txt").write_text(other)
        with pytest.raises(SemgraphError, match=rf"senses.txt \(2 dimensions.*other.txt \({size} dimensions"):
            store.load_vectors(tmp_path / "other.txt", name)

    model.unlink()
    store.ingest(
        [
            {"id": "both", "text": "A cat, a kitten and a cat."},
            {"id": "loan", "text": "A violin."},
            {"id": "new", "text": "A puppy."},
        ],
        replace=True,
    )
    assert scores(store, id="dog") == {"new": 0.6, "both": 0}
    assert scores(store, synset="cat.n.01", of="chains") == {"both": 1}

    store.drop_vectors(name)
    left = "MATCH (s:Synset {name: 'dog.n.01'})-[r:SENSE|MENTIONS]-(n) WHERE coalesce(s[$p], r[$p], n[$p]) IS NOT NULL"
    assert store.query(f"{left} RETURN n.id", {"p": f"vector_{name}"}) == []
    with pytest.raises(SemgraphError, match="no vector space"):
        scores(store, id="dog")


def test_an_interrupted_load_does_not_answer_until_it_is_finished(store, name, model, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(space_loading, "_load_documents", interrupt)
        store.load_vectors(model, name)
    with pytest.raises(SemgraphError, match="not whole"):
        scores(store, id="dog")
    store.load_vectors(model, name)
    assert scores(store, id="dog") == {"both": 0.707, "loan": -1}


def test_a_name_cannot_reach_cypher_or_a_users_own_property(store, name, model):
    for bad in "", "builtin", "x` = 1 DETACH DELETE n //", "a b":
        with pytest.raises(UsageError, match="cannot name a space"):
            store.load_vectors(model, bad)
    mark = "MATCH (d:TaggedDocument {collection: $c, id: 'dog'}) SET d[$p] = 'mine'"
    store.query(mark, {"c": store.collection, "p": f"vector_{name}"}, write=True)
    with pytest.raises(SemgraphError, match="semgraph did not write"):
        store.load_vectors(model, name)
