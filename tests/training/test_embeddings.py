import pytest
from gensim.models import Doc2Vec, KeyedVectors, Word2Vec

import semgraph
from semgraph import SemgraphError
from semgraph.errors import UsageError
from semgraph.pipeline.corpus import plain_words, write_tokens
from semgraph.records import Record

pytestmark = pytest.mark.downloads

BEET, CARROT, GRANDMA = "beet#11832214#n", "carrot#12937678#n", "grandma#10142747#n"
SMALL = {"dimensions": 8, "epochs": 1}


def corpus(text="Beets, carrots and grandma.", copies=10):
    return ({"id": f"note {number}", "text": text} for number in range(copies))


def keys(path):
    return set(KeyedVectors.load_word2vec_format(path, binary=path.suffix == ".bin").index_to_key)


@pytest.mark.parametrize("name", ["senses.txt", "senses.bin"])
def test_synset2vec_keys_the_senses_that_occur_ten_times(tmp_path, name):
    documents = [*corpus(), {"text": "A zebra."}, {"text": "1 2 3"}, {"title": "No text"}]
    report = semgraph.train("synset2vec", documents, tmp_path / name, method="first", **SMALL)
    assert keys(tmp_path / name) == {BEET, CARROT, GRANDMA}
    assert (report.documents, report.empty, report.tokens, report.vocabulary, report.skipped) == (11, 1, 31, 3, 1)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_defaults_are_the_dissertations(tmp_path):
    semgraph.train("synset2vec", corpus(), tmp_path / "senses.model")
    model = Word2Vec.load(str(tmp_path / "senses.model"))
    assert (model.sg, model.hs, model.window, model.min_count, model.vector_size) == (0, 1, 15, 10, 300)
    semgraph.train("doc2vec", corpus(), tmp_path / "documents.model")
    model = Doc2Vec.load(str(tmp_path / "documents.model"))
    assert (model.dbow, model.dbow_words, model.sample, model.window) == (True, 1, 1e-5, 15)
    assert (model.min_count, model.vector_size, model.epochs) == (5, 300, 30)


def test_chains2vec_trains_on_representatives(tmp_path):
    documents = corpus("Beets, carrots, grandma and grandpa.")
    report = semgraph.train("chains2vec", documents, tmp_path / "c.txt", method="first", chains="fxlc2", **SMALL)
    assert keys(tmp_path / "c.txt") == {BEET, GRANDMA}  # two unit vectors tie, so the first stands for its pair
    assert report.tokens == 20
    flexible = semgraph.train("chains2vec", corpus("Grandma, grandpa and a zebra."), tmp_path / "f.txt", **SMALL)
    assert flexible.tokens == 20  # the grandparents make one chain


def test_refining_annotates_with_the_model_of_the_round_before(tmp_path):
    def documents():  # `oak` is mostly wood here, so the tree has no vector after the first round
        return iter([*corpus("oak plywood"), {"text": "oak sapling"}])

    def counts(refine):
        semgraph.train("synset2vec", documents(), tmp_path / "m.model", refine=refine, overwrite=True, **SMALL)
        vectors = Word2Vec.load(str(tmp_path / "m.model")).wv
        return {key: vectors.get_vecattr(key, "count") for key in vectors.index_to_key if key.startswith("oak")}

    assert counts(0) == {"oak#12268918#n": 10}
    assert counts(1) == {"oak#12268918#n": 11}
    annotator = semgraph.Annotator("mssa", vectors=tmp_path / "m.model")
    assert annotator.annotate("oak sapling").mentions[0].synset == "oak.n.01"


def test_the_vectors_of_a_round_are_not_cached(tmp_path, monkeypatch):
    monkeypatch.setattr("semgraph.vectors.sense_space.derived_arrays", lambda name, *_: pytest.fail(f"cached {name}"))
    assert semgraph.train("synset2vec", corpus(), tmp_path / "senses.bin", refine=1, **SMALL).vocabulary == 3
    assert [file.name for file in tmp_path.iterdir()] == ["senses.bin"]


def test_doc2vec_writes_tokens_and_documents_and_feeds_back(tmp_path):
    documents = [*corpus(copies=5), {"id": "note 0", "text": "Grandma."}]
    semgraph.train("doc2vec", documents, tmp_path / "d.bin", method="first", **SMALL)
    notes = {f"*dt_note%20{number}" for number in range(5)}
    assert keys(tmp_path / "d.bin") == {BEET, CARROT, GRANDMA, *notes, "*dt_note%200:2"}
    assert semgraph.Annotator("mssa", vectors=tmp_path / "d.bin").space.is_sense_model


def test_words_give_the_baseline_and_runs_repeat(tmp_path):
    for name in ("a.txt", "b.txt"):
        semgraph.train("synset2vec", corpus("The 2 Beets, the carrots!", 200), tmp_path / name, words=True, **SMALL)
    assert keys(tmp_path / "a.txt") == {"beets", "carrots"}
    assert (tmp_path / "a.txt").read_bytes() == (tmp_path / "b.txt").read_bytes()


def test_a_long_document_loses_no_token(tmp_path):
    tokens = write_tokens([Record("a b", "word " * 10_001, "")], plain_words, tmp_path / "tokens")
    assert [(number, len(run)) for number, run in tokens.runs()] == [(0, 10_000), (0, 1)]


@pytest.mark.parametrize(
    ("documents", "message"),
    [(list(corpus(copies=9)), "too small to train on"), ([{"text": ""}], "too small"), ([], "no document")],
    ids=["nine-copies", "empty", "none"],
)
def test_a_failure_leaves_the_old_file(tmp_path, documents, message):
    (tmp_path / "old.txt").write_text("old")
    with pytest.raises(SemgraphError, match=message):
        semgraph.train("synset2vec", documents, tmp_path / "old.txt", overwrite=True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.txt": "old"}


def test_an_existing_file_needs_overwrite(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SemgraphError, match="--overwrite"):
        semgraph.train("synset2vec", corpus(), notes, words=True, **SMALL)
    assert notes.read_text() == "mine"
    semgraph.train("synset2vec", corpus(), notes, words=True, overwrite=True, **SMALL)
    assert "beets" in keys(notes)


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "book.txt").write_text("beets carrots " * 10)
    with pytest.raises(UsageError, match="part of the input"):
        semgraph.train("synset2vec", tmp_path, tmp_path / "book.txt", overwrite=True)
    assert (tmp_path / "book.txt").read_text().startswith("beets")


@pytest.mark.parametrize(
    ("kind", "name", "settings", "message"),
    [
        ("glove", "a.txt", {}, "synset2vec, chains2vec, doc2vec"),
        ("synset2vec", "a.csv", {}, r"ends in \.txt"),
        ("synset2vec", "a.txt", {"refine": 1, "method": "first"}, "use mssa or mssa-d"),
        ("synset2vec", "a.txt", {"chains": "fllc2"}, "use chains2vec"),
        ("chains2vec", "a.txt", {"words": True}, "plain words"),
        ("doc2vec", "a.txt", {"dimensions": 0}, "--dimensions must be at least 1"),
    ],
)
def test_settings_that_cannot_work(tmp_path, kind, name, settings, message):
    with pytest.raises(UsageError, match=message):
        semgraph.train(kind, corpus(), tmp_path / name, **settings)
