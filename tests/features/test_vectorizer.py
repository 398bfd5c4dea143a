import pickle
from math import log

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from semgraph import SemgraphError, SenseVectorizer
from semgraph.choices import REPRESENTATIONS

pytestmark = pytest.mark.downloads

TEXTS = ["A dog, a cat and a dog.", "The dog and the violin."]


def named(vectorizer, texts=TEXTS):
    rows = csr_matrix(vectorizer.fit_transform(texts)).toarray()
    return [{name: x for name, x in zip(vectorizer.get_feature_names_out(), row, strict=True) if x} for row in rows]


def test_counts_and_tfidf_worked_by_hand():
    assert named(SenseVectorizer("counts", method="first"))[0] == {"dog.n.01": 2, "cat.n.01": 1}
    assert named(SenseVectorizer("tfidf", method="first")) == [{"cat.n.01": log(2)}, {"violin.n.01": log(2)}]


def test_chains_stand_in_for_senses():
    assert named(SenseVectorizer("counts", method="first", chains="flc"))[0] == {"carnivore.n.01": 1}


def test_dispersion_worked_by_hand():
    vectorizer = SenseVectorizer("dispersion", method="first", bins=4)
    assert named(vectorizer)[0] == pytest.approx(dict.fromkeys(["dog.n.01:0", "dog.n.01:2", "cat.n.01:0"], 3**-0.5))
    assert vectorizer.transform(["Zebra, zebra."]).nnz == 0


def test_the_mean_is_over_the_senses_that_a_model_has(tmp_path):
    model = tmp_path / "senses.txt"
    model.write_text("2 2\ndog#02084071#n 3 0\ncat#02121620#n 0 6\n")
    rows = SenseVectorizer("mean", method="first", embeddings=model).fit_transform([*TEXTS, "A violin."])
    assert rows == pytest.approx(np.array([[2, 2], [3, 0], [0, 0]]))


def test_combined_rows_have_words_concepts_and_a_vector():
    row = named(SenseVectorizer(method="first"))[0]
    assert {"dog", "dog.n.01", "canine.n.02", "vector:0"} <= row.keys()
    assert sum(value**2 for value in row.values()) == pytest.approx(1 + 0.25**2 + 0.4**2, abs=1e-5)


def test_a_pipeline_classifies_words_that_it_never_saw():
    model = make_pipeline(SenseVectorizer(method="fast"), LinearSVC())
    model.fit(["The dog chased a cat.", "She plays the violin."], ["animals", "music"])
    assert model.predict(["A cello and flutes", "Wolves and foxes"]).tolist() == ["music", "animals"]


@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_clones_and_pickles_give_the_same_rows(representation):
    vectorizer = SenseVectorizer(representation, method="first")
    rows = csr_matrix(vectorizer.fit_transform(iter(TEXTS))).toarray()
    assert rows.shape == (2, len(set(vectorizer.get_feature_names_out())))
    for other in (clone(vectorizer).fit(TEXTS), pickle.loads(pickle.dumps(vectorizer))):
        assert csr_matrix(other.transform(np.array(TEXTS))).toarray() == pytest.approx(rows)
        assert csr_matrix(other.transform(["", "qzx"])).count_nonzero() == 0


def test_texts_with_no_topical_word_can_be_fitted():
    assert named(SenseVectorizer(method="first"), ["qzx", "of the"])[0] == {"qzx": 1}


@pytest.mark.parametrize(
    ("settings", "texts", "message"),
    [
        ({}, "one text", r"pass \[text\]"),
        ({}, np.array([TEXTS]), "one column"),
        ({}, ["dog", float("nan")], "Text 1 is float"),
        ({}, [], "no text"),
        ({}, ["", "?"], "no word"),
        ({"representation": "counts"}, ["qzx"], "knows no word"),
        ({"representation": "dispersion", "variant": 1}, ["dog"], "no gap"),
        ({"representation": "bag"}, TEXTS, "Choose one of"),
        ({"chains": "flc"}, TEXTS, "neither chains nor embeddings"),
        ({"representation": "mean", "chain_size": 2}, TEXTS, "needs chains"),
        ({"representation": "mean", "embeddings": "absent.bin"}, TEXTS, "Check the path"),
    ],
)
def test_bad_input_names_its_cause(settings, texts, message):
    with pytest.raises(SemgraphError, match=message):
        SenseVectorizer(method="first", **settings).fit(texts)


def test_transform_needs_a_fit():
    with pytest.raises(NotFittedError):
        SenseVectorizer().transform(TEXTS)
