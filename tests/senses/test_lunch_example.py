"""The dissertation's sentence, from its words to Table 3.7, and MSSA worked by hand on it."""

import pytest
from tiny import TINY, token

from semgraph import Annotator

TABLE_3_4 = {
    ("beet", "beet.n.01"): "0.926 0.620 -0.278 -0.380 0.717",
    ("carrot", "carrot.n.01"): "-0.525 0.361 0.839 -0.989 -0.420",
    ("potato", "potato.n.01"): "-0.675 -0.172 1.000 0.964 0.868",
    ("grandma", "grandma.n.01"): "0.159 -0.795 0.663 0.405 0.617",
    ("grandpa", "grandfather.n.01"): "-0.035 0.469 -0.183 0.659 0.361",
    ("favorite", "favorite.n.01"): "0.121 0.581 -0.603 0.148 0.046",
    ("dish", "dish.n.02"): "0.667 -0.257 -0.379 0.300 0.723",
    ("lunch", "lunch.n.01"): "-0.874 0.458 0.945 0.717 0.314",
}


@pytest.fixture
def annotate(tmp_path):
    def with_model(vectors, method, text):
        tokens = [token(name, word) for word, name in vectors]
        (tmp_path / "model.txt").write_text("".join(map("{} {}\n".format, tokens, vectors.values())))
        return Annotator(method, "fllc2", vectors=tmp_path / "model.txt", resources=TINY).annotate(text)

    return with_model


def test_the_sentence_gives_the_published_senses_and_chains(annotate):
    text = "Beets, carrots, and potatoes are grandma and grandpa's favorite dish for lunch!"
    document = annotate(TABLE_3_4, "mssa", text)
    assert [mention.synset for mention in document.mentions] == [name for _, name in TABLE_3_4]
    representatives = [chain.representative for chain in document.chains]
    assert representatives == ["potato.n.01", "grandma.n.01", "favorite.n.01", "lunch.n.01"]


@pytest.mark.parametrize(("method", "dish"), [("mssa", "dish.n.01"), ("mssa-d", "dish.n.02")])
def test_mssa_takes_the_best_neighbour_and_mssa_d_the_best_path(annotate, method, dish):
    """To grandma and lunch, the first dish has cosines of 1 and 0, and the second 0.6 and 0.8."""
    senses = [("grandma", "grandma.n.01"), ("dish", "dish.n.01"), ("dish", "dish.n.02"), ("lunch", "lunch.n.01")]
    vectors = dict(zip(senses, ["1 0", "1 0", "3 4", "0 1"], strict=True))
    assert annotate(vectors, method, "grandma's dish for lunch").mentions[1].synset == dish
