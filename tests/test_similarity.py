import pytest
from tiny import TINY, token

from semgraph import SemgraphError, Similarity


@pytest.fixture
def trained(tmp_path):
    model = tmp_path / "senses.txt"
    vectors = {"mouse.n.01": "1 0", "mouse.n.02": "0 1", "rat.n.01": "4 3", "keyboard.n.01": "0 2"}
    model.write_text("".join(f"{token(name)} {vector}\n" for name, vector in vectors.items()))
    return Similarity(model, resources=TINY)


def test_words_by_a_sense_model(trained):
    assert trained.words("Mice", "rats", "avgsim") == pytest.approx((0.8 + 0.6) / 2)
    assert trained.words("mouse", "rat", "maxsim") == pytest.approx(0.8)
    assert trained.words("mouse", "rat", "maxsimc", ("a mouse and keyboard", "the rat")) == pytest.approx(0.6)
    assert trained.senses("mouse.n.02", "rat.n.01") == pytest.approx(0.6)


def test_a_missing_vector_gives_no_score(trained):
    assert trained.words("mouse", "violin") is None
    assert trained.words("mouse", "rat", "avgsimc", ("of the", "the rat")) is None
    assert trained.senses("dog.n.01", "rat.n.01") is None
    assert Similarity(resources=TINY).words("qzx", "dog") is Similarity(resources=TINY).words("", "dog") is None


def test_built_in_vectors_tell_synonyms_from_the_same_word():
    words = Similarity(resources=TINY).words
    assert (
        pytest.approx(1)
        == words("car", "car", "maxsim")
        > words("car", "automobile", "maxsim")
        > words("car", "summer", "maxsim")
    )


def test_taxonomy_measures_take_names_ids_and_keys():
    similarity = Similarity(resources=TINY)
    assert similarity.senses("00000011-n", "cat%1:00:01::", "wu-palmer") == 2 * 10 / (2 + 2 * 10)
    assert similarity.lowest_common_subsumer("policeman.n.01", "chef.n.01") == "person.n.01"
    assert similarity.lowest_common_subsumer("dog.n.01", "run.v.01") is None
    assert similarity.depth("entity.n.01") == 0


@pytest.mark.parametrize(
    ("metric", "contexts", "message"),
    [("avgsimc", None, "need a context"), ("maxsim", ("a", "b"), "no other metric"), ("maxsimc", "ab", "two contexts")],
)
def test_contexts_go_with_the_metrics_that_use_them(metric, contexts, message):
    with pytest.raises(SemgraphError, match=message):
        Similarity(resources=TINY).words("dog", "cat", metric, contexts)
