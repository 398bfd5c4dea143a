import pytest
from tiny import TINY

from semgraph import Annotator
from semgraph.senses.bsd import best_synset
from semgraph.wordnet.taxonomy import taxonomy_of


def senses(text):
    return {mention.text: mention.synset for mention in Annotator("bsd", resources=TINY).annotate(text).mentions}


@pytest.mark.parametrize(
    ("one", "other", "best"),
    [
        ("idea.n.01", "idea.n.01", "idea.n.01"),
        ("policeman.n.01", "chef.n.01", "person.n.01"),  # at depth 6
        ("chef.n.01", "dog.n.01", "dog.n.01"),  # organism is at 5, and the dog is deeper
        ("dog.n.01", "chef.n.01", "dog.n.01"),
    ],
)
def test_two_favourites_give_their_deep_subsumer_or_the_deeper(one, other, best):
    wordnet = TINY.wordnet
    assert wordnet.names[best_synset(wordnet.find(one), wordnet.find(other), taxonomy_of(wordnet))] == best


def test_neighbours_that_agree_decide():
    assert senses("keyboard, mouse, joystick")["mouse"] == "mouse.n.02"
    assert senses("hamster, mouse, rat")["mouse"] == "mouse.n.01"


def test_neighbours_that_differ_can_give_a_subsumer_that_is_no_sense_of_the_word():
    assert senses("trout, dolphin, porpoise")["dolphin"] == "vertebrate.n.01"


def test_only_nouns_count_and_a_lone_one_takes_its_first_sense():
    assert senses("They very often eat the mouse.") == {"mouse": "mouse.n.01"}
    assert senses("very") == {}
