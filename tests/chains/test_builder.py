"""The dissertation's worked examples, from its sections 3.3.4 and 6.2."""

import numpy as np
import pytest
from tiny import TINY

from semgraph import Annotator, SemgraphError
from semgraph.chains.builder import ChainBuilder
from semgraph.chains.summary import strengths
from semgraph.choices import CHAIN_METHODS, chunk_size
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace

TABLE_3_4 = {
    "beet.n.01": [0.926, 0.620, -0.278, -0.380, 0.717],
    "carrot.n.01": [-0.525, 0.361, 0.839, -0.989, -0.420],
    "potato.n.01": [-0.675, -0.172, 1.000, 0.964, 0.868],
    "grandma.n.01": [0.159, -0.795, 0.663, 0.405, 0.617],
    "grandfather.n.01": [-0.035, 0.469, -0.183, 0.659, 0.361],
    "favorite.n.01": [0.121, 0.581, -0.603, 0.148, 0.046],
    "dish.n.02": [0.667, -0.257, -0.379, 0.300, 0.723],
    "lunch.n.01": [-0.874, 0.458, 0.945, 0.717, 0.314],
}
LUNCH = " ".join(TABLE_3_4)


def build(method, names, size=None, table=TABLE_3_4, **engine):
    wordnet = TINY.wordnet
    row_of_synset = np.full(len(wordnet), NO_VECTOR)
    row_of_synset[list(map(wordnet.find, table))] = range(len(table))
    vectors = np.array(list(table.values()), np.float32)
    lengths = np.linalg.norm(vectors, axis=1)
    space = SenseSpace(vectors / lengths[:, None], lengths, row_of_synset[wordnet.sense_synset])
    senses = np.array([wordnet.sense_in(wordnet.find(name)) for name in names.split()], np.int32)
    chains = ChainBuilder(method, chunk_size(method, size), TINY, space, **engine)(senses, np.zeros(len(senses)))
    return chains.labels.tolist(), " ".join(wordnet.names[row] for row in wordnet.sense_synset[chains.representatives])


def test_fllc2_of_the_lunch_sentence():
    assert build("fllc2", LUNCH) == ([0, 0, 0, 1, 1, 2, 3, 3], "potato.n.01 grandma.n.01 favorite.n.01 lunch.n.01")


def test_fxlc2_of_the_lunch_sentence():
    assert build("fxlc2", LUNCH, 3) == ([0, 0, 0, 1, 1, 1, 2, 2], "potato.n.01 grandfather.n.01 lunch.n.01")


@pytest.mark.parametrize(
    ("method", "size", "table_3_6"),
    [
        ("fllc2", None, [0.264, 0.509, 0.578, 0.815, 0.572, 1.000, 0.365, 0.746]),
        ("fxlc2", 3, [0.264, 0.509, 0.578, 0.420, 0.882, 0.341, 0.365, 0.746]),
    ],
)
def test_members_have_the_published_cosines_to_their_chains_means(method, size, table_3_6):
    labels, vectors = np.array(build(method, LUNCH, size)[0]), np.array(list(TABLE_3_4.values()))
    means = np.array([vectors[labels == label].mean(axis=0) for label in labels])
    cosines = (vectors * means).sum(axis=1) / np.linalg.norm(vectors, axis=1) / np.linalg.norm(means, axis=1)
    assert cosines == pytest.approx(table_3_6, abs=0.001)


def test_fllc2_joins_only_neighbours():
    assert build("fllc2", "beet.n.01 grandma.n.01 carrot.n.01")[0] == [0, 1, 2]


def test_fllc2_takes_the_engine_that_it_is_given():
    assert build("fllc2", LUNCH, link=lambda synsets, wordnet: np.zeros(len(synsets), int))[0] == [0] * 8


def test_a_member_with_no_vector_stays_in_its_chain_but_does_not_represent_it():
    assert build("fxlc2", "dog.n.01 lunch.n.01 dog.n.01 cat.n.01") == ([0, 0, 1, 1], "lunch.n.01 dog.n.01")


def test_two_members_equally_near_their_mean_are_represented_by_the_first():
    assert build("fxlc2", "dog.n.01 cat.n.01", table={"cat.n.01": [1, 0], "dog.n.01": [0, 1]})[1] == "dog.n.01"


def test_flc_renames_the_chain_as_it_grows():
    walk = "dog.n.01 cat.n.01 child.n.01 chef.n.01 park.n.01 summer.n.01"
    assert build("flc", "dog.n.01 cat.n.01") == ([0, 0], "carnivore.n.01")
    assert build("flc", walk) == ([0, 0, 0, 0, 1, 2], "organism.n.01 park.n.01 summer.n.01")


def test_flc_joins_repeats_of_a_shallow_synset_but_nothing_below_it():
    assert build("flc", "object.n.01 object.n.01 dog.n.01 run.v.01")[0] == [0, 0, 1, 2]


def test_f2f_absorbs_the_lone_chains_between_long_ones():
    walk = "dog.n.01 cat.n.01 bird.n.01 park.n.01 summer.n.01 dog.n.01 cat.n.01 bird.n.01 park.n.01 summer.n.01"
    assert build("f2f", walk) == ([0, 0, 0, 0, 1, 1, 1, 1, 2, 2], "vertebrate.n.01 vertebrate.n.01 park.n.01")


@pytest.mark.parametrize(
    ("chunk", "name"),
    [
        ("dog.n.01 cat.n.01 park.n.01 summer.n.01", "carnivore.n.01"),  # the deepest that half share
        ("dog.n.01 cat.n.01 bird.n.01 summer.n.01", "vertebrate.n.01"),  # three members beat two
        ("dog.n.01 park.n.01 run.v.01 red.a.01", "object.n.01"),  # nothing deep is shared
        ("run.v.01 dog.n.01 red.a.01 very.r.01", "dog.n.01"),  # nothing is shared
    ],
)
def test_fxlc_names_a_chunk_after_its_dominant_ancestor(chunk, name):
    assert build("fxlc", chunk) == ([0, 0, 0, 0], name)


def test_strength_grows_with_length_density_and_repetition():
    labels, synsets = np.array([0, 1, 1, 0, 2, 3, 3]), np.array([10, 20, 21, 11, 30, 40, 40])
    assert strengths(labels, synsets).tolist() == [2 * (1 + 2 / 4) / 2, 2, 1, 2 * 1.5]


@pytest.mark.parametrize("method", CHAIN_METHODS)
def test_every_mention_is_in_one_chain(method):
    annotator = Annotator("first", method, resources=TINY)
    document = annotator.annotate("Beets, carrots, and potatoes are grandma and grandpa's favorite dish for lunch!")
    starts = sorted(member.start for chain in document.chains for member in chain.members)
    assert starts == [mention.start for mention in document.mentions] != []
    assert annotator.annotate("").chains == []


def test_a_flexible_method_refuses_a_size():
    with pytest.raises(SemgraphError, match="threads has no chain size"):
        Annotator("first", "threads", chain_size=3, resources=TINY)
