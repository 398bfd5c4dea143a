"""Which word a mention counts as, and how a search says so."""

import pytest

from semgraph.graph.search.synset_terms import explain_path
from semgraph.graph.search.tagged_texts import word_of


@pytest.mark.parametrize(
    ("typed", "key", "word"),
    [
        ("matress", "mattress%1:06:00::", "mattress"),
        ("acct", "account%1:21:01::", "account"),
        ("geese", "goose%1:05:00::", "goose"),
        ("moisturizer", "toiletry%1:06:00::", "moisturizer"),
    ],
)
def test_a_slip_is_its_word_but_a_guess_stays_itself(wordnet, typed, key, word):
    assert word_of(typed, key, wordnet) == word


@pytest.mark.parametrize(
    ("word", "concept", "relation"),
    [("moisturizer", "toiletry.n.01", "is read as a kind of"), ("airbag", "air_bag.n.01", "is another word for")],
)
def test_a_word_that_wordnet_lacks_is_a_synonym_only_if_the_list_says_so(wordnet, word, concept, relation):
    synset = wordnet.find(concept)
    assert relation in explain_path(word, [synset], synset, "it", wordnet)


@pytest.mark.parametrize(
    ("word", "synset", "typed", "why"),
    [
        ("wait", "wait.v.01", "delay", "through a synonym"),
        ("cancel", "cancel.v.01", "cancellations", "same word family"),
        ("die", "die.v.01", "death", "same word family"),
    ],
)
def test_only_a_words_own_forms_are_called_its_family(wordnet, word, synset, typed, why):
    assert why in explain_path(word, [wordnet.find(synset)], None, typed, wordnet)
