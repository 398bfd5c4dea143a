from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny import WORDNET, make_wordnet

from semgraph.wordnet.taxonomy import Taxonomy, taxonomy_of

ENTITY, ANIMAL, DOG, CAT, ROCK = range(5)
SYMMETRIC = [Taxonomy.wu_palmer, Taxonomy.jiang_conrath, Taxonomy.zhou]


@pytest.fixture
def small():
    """With one added to each count, 16 in all: 8 fall on animals, 4 on dogs, 2 on cats and 4 on rocks."""
    return Taxonomy(make_wordnet({"n": "entity (3): e\n animal (1): a\n  dog (3): d\n  cat (1): c\n rock (3): r"}))


@pytest.fixture
def tiny():
    return taxonomy_of(WORDNET)


def test_information_is_scaled_by_the_total(small):
    assert small.information == pytest.approx([0, 1 / 4, 2 / 4, 3 / 4, 2 / 4])


def test_measures_worked_by_hand(small):
    assert small.wu_palmer(DOG, CAT) == 2 * 2 / (2 + 2 * 2)
    assert small.wu_palmer(DOG, ROCK) == 2 * 1 / (3 + 2 * 1)
    assert small.jiang_conrath(DOG, CAT) == pytest.approx(1 - (2 / 4 + 3 / 4 - 2 / 4) / 2)
    assert small.zhou(DOG, CAT) == pytest.approx(1 - 0.5 * log(3) / log(4) - 0.5 * (3 / 4) / 2)


def test_a_cycle_ends():
    looped = Taxonomy(make_wordnet({"n": "hen: h\n egg: e\n  yolk: y"}, [("hen.n.01", "HYPERNYM", "egg.n.01")]))
    assert [looped.depth(synset) for synset in range(3)] == [0, 0, 1]
    assert looped.subsumers.nnz == 7


def test_tversky_weighs_each_side_differently(tiny):
    puppy, dog = map(tiny.wordnet.find, ["puppy.n.01", "dog.n.01"])
    assert tiny.features(puppy) == {"puppy", "young", "dog"}
    assert tiny.tversky(puppy, dog, k=1) == tiny.tversky(dog, puppy, k=0) == 1 / 3
    assert tiny.tversky(dog, puppy, k=1) == 1 / len(tiny.features(dog))


@pytest.mark.parametrize(
    ("one", "other", "subsumer", "depth"),
    [
        ("policeman.n.01", "chef.n.01", "person.n.01", 6),
        ("dog.n.01", "cat.n.01", "carnivore.n.01", 11),
        ("dog.n.01", "animal.n.01", "animal.n.01", 6),
        ("paris.n.01", "london.n.01", "national_capital.n.01", 9),
        ("dog.n.01", "idea.n.01", "entity.n.01", 0),
    ],
)
def test_lowest_common_subsumer_in_princeton_wordnet(wordnet, one, other, subsumer, depth):
    real = taxonomy_of(wordnet)
    found = real.lowest_common_subsumer(real.wordnet.find(one), real.wordnet.find(other))
    assert (real.wordnet.names[found], real.depth(found)) == (subsumer, depth)


@pytest.mark.parametrize("measure", SYMMETRIC)
def test_a_noun_and_a_verb_score_nothing_either_way_round(tiny, measure):
    dog, run = map(tiny.wordnet.find, ["dog.n.01", "run.v.01"])
    assert measure(tiny, dog, run) == measure(tiny, run, dog) == 0


@given(st.integers(0, len(WORDNET) - 1), st.integers(0, len(WORDNET) - 1))
def test_measures_are_bounded_and_greatest_for_a_synset_and_itself(one, other):
    taxonomy = taxonomy_of(WORDNET)
    for measure in [*SYMMETRIC, Taxonomy.tversky]:
        assert 0 <= measure(taxonomy, one, other) <= measure(taxonomy, one, one) == 1
    for measure in SYMMETRIC:
        assert measure(taxonomy, one, other) == measure(taxonomy, other, one)
