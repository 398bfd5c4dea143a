import pytest

from semgraph import SemgraphError, Similarity


@pytest.fixture
def trained(tmp_path):
    model = tmp_path / "senses.txt"
    model.write_text("4 2\nmouse#02330245#n 1 0\nmouse#03793489#n 0 1\nrat#02331046#n 4 3\nkeyboard#03614007#n 0 2\n")
    return Similarity(model)


def test_words_by_a_sense_model(trained):
    assert trained.words("Mice", "rats", "avgsim") == pytest.approx((0.8 + 0.6) / 2)
    assert trained.words("mouse", "rat", "maxsim") == pytest.approx(0.8)
    assert trained.words("mouse", "rat", "maxsimc", ("a mouse and keyboard", "the rat")) == pytest.approx(0.6)
    assert trained.senses("mouse.n.04", "rat.n.01") == pytest.approx(0.6)


def test_a_missing_vector_gives_no_score(trained):
    assert trained.words("mouse", "violin") is None
    assert trained.words("mouse", "rat", "avgsimc", ("of the", "the rat")) is None
    assert trained.senses("dog.n.01", "rat.n.01") is None
    assert Similarity().words("qzx", "dog") is Similarity().words("", "dog") is None


def test_built_in_vectors_tell_synonyms_from_the_same_word():
    words = Similarity().words
    assert 1 == words("car", "car", "maxsim") > words("car", "automobile", "maxsim") > words("car", "noon", "maxsim")


def test_taxonomy_measures_take_names_ids_and_keys():
    similarity = Similarity()
    assert similarity.senses("02084071-n", "cat%1:05:00::", "wu-palmer") == 2 * 12 / (4 + 2 * 12)
    assert similarity.lowest_common_subsumer("policeman.n.01", "chef.n.01") == "person.n.01"
    assert similarity.lowest_common_subsumer("dog.n.01", "run.v.01") is None
    assert similarity.depth("entity.n.01") == 0


@pytest.mark.parametrize(
    ("metric", "contexts", "message"),
    [("avgsimc", None, "need a context"), ("maxsim", ("a", "b"), "no other metric"), ("maxsimc", "ab", "two contexts")],
)
def test_contexts_go_with_the_metrics_that_use_them(metric, contexts, message):
    with pytest.raises(SemgraphError, match=message):
        Similarity().words("dog", "cat", metric, contexts)
