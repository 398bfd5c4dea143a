import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny import TINY

from semgraph import Annotator
from semgraph.chains.threads import MOST_OPEN, REACH, threads
from semgraph.chains.topicality import topicality_of


def labels_of(names, sentences=None, vectors=None, resources=TINY):
    wordnet = resources.wordnet
    synsets = np.array([wordnet.find(name) for name in names.split()], np.int32)
    sentences = np.zeros(len(synsets), int) if sentences is None else np.array(sentences)
    return threads(synsets, sentences, wordnet, resources.sense_vectors if vectors is None else vectors).tolist()


def test_threads_run_side_by_side_across_other_words():
    assert labels_of("violin.n.01 potato.n.01 very.r.01 cello.n.01 carrot.n.01 violin.n.01") == [0, 1, 2, 0, 1, 0]


def test_a_thread_closes_some_sentences_after_its_last_member():
    assert labels_of("violin.n.01 " * 4, [0, REACH, 2 * REACH, 3 * REACH + 1]) == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("second", "cosine", "joins"),
    [("tax.n.01", 0.4, True), ("tax.n.01", 0.3, False), ("carrot.n.01", 0.3, True), ("carrot.n.01", 0.2, False)],
)
def test_a_link_in_wordnet_lowers_the_cosine_that_is_needed(second, cosine, joins):
    wordnet = TINY.wordnet
    vectors = np.zeros((len(wordnet), 2), np.float32)
    vectors[wordnet.find("beet.n.01")], vectors[wordnet.find(second)] = (1, 0), (cosine, (1 - cosine**2) ** 0.5)
    assert labels_of(f"beet.n.01 {second}", vectors=vectors) == [0, 0 if joins else 1]


@pytest.mark.parametrize(
    "name", ["person.n.01", "group.n.01", "be.v.01", "state.v.01", "year.n.01", "very.r.01", "manner.n.01", "new.a.01"]
)
def test_hubs_and_general_words_form_no_thread_in_princeton_wordnet(annotator, name):
    assert labels_of(f"{name} " * 3, resources=annotator.resources) == [0, 1, 2]


def test_a_hub_does_not_join_its_hyponyms():
    assert labels_of("chef.n.01 person.n.01 grandma.n.01") == [0, 1, 2]


def test_a_verb_joins_a_thread_but_opens_none():
    assert labels_of("invest.v.01 invest.v.01 investing.n.01 invest.v.01") == [0, 1, 2, 2]


def test_the_stalest_thread_closes_when_too_many_are_open():
    wordnet = TINY.wordnet
    nouns = np.flatnonzero(topicality_of(wordnet).is_topical)[: MOST_OPEN + 1]
    vectors = np.eye(nouns.max() + 1, dtype=np.float32)
    labels = threads(nouns[[*range(MOST_OPEN + 1), 1, 0]], np.zeros(MOST_OPEN + 3), wordnet, vectors)
    assert labels.tolist() == [*range(MOST_OPEN + 1), 1, MOST_OPEN + 1]


@given(st.lists(st.integers(0, len(TINY.wordnet) - 1), max_size=150))
def test_chains_are_numbered_by_their_first_members(synsets):
    labels = threads(np.array(synsets, np.int32), np.arange(len(synsets)) // 5, TINY.wordnet, TINY.sense_vectors)
    assert list(dict.fromkeys(labels.tolist())) == list(range(len(set(labels))))


@pytest.mark.downloads
def test_the_strongest_chains_of_a_text_are_its_topics():
    text = (
        "The doctor said that the hospital needs more nurses this year. People said that taxes would rise. "
        "A surgeon said that the clinic was very busy. The tax on income, he said, is a levy that pays the nurses."
    )
    chains = sorted(Annotator("fast").annotate(text).chains, key=lambda chain: -chain.strength)
    health, taxes = ({member.synset for member in chain.members} for chain in chains[:2])
    assert {"doctor.n.01", "nurse.n.01", "surgeon.n.01"} <= health
    assert "tax.n.01" in taxes
