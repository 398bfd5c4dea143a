from collections import Counter

import pytest

from semgraph import SemgraphError
from semgraph.evaluation.nltk_reader import nltk_wordnet
from semgraph.loaders.wordnet_files import split_gloss
from semgraph.wordnet import RELATIONS


def test_it_is_princeton_wordnet(wordnet):
    assert (len(wordnet), len(wordnet.forms), len(wordnet.keys), len(wordnet.edges)) == (
        117_659,
        147_306,
        206_941,
        276_393,
    )
    assert wordnet.ids[wordnet.find("dog.n.01")] == "02084071-n"
    assert wordnet.ids[wordnet.find("forget.v.04")] == "00613018-v"
    counts = Counter(RELATIONS[relation] for relation in wordnet.edges[:, 1].tolist())
    assert len(counts) == 19
    assert [counts[name] for name in ("HYPERNYM", "ALSO_SEE", "TOPIC_DOMAIN", "SIMILAR_TO")] == [
        89_089,
        2692,
        6643,
        21_386,
    ]


def test_names_and_relations_agree_with_nltk(wordnet, tmp_path):
    reader = nltk_wordnet(tmp_path)
    for row in range(0, len(wordnet), 61):
        ours = wordnet.synset(row)
        theirs = reader.synset_from_pos_and_offset(ours.pos, int(ours.id[:8]))
        assert (ours.name, list(ours.lemmas), ours.lexname) == (theirs.name(), theirs.lemma_names(), theirs.lexname())
        assert wordnet.find(ours.name) == row
        for relation in RELATIONS:
            targets = getattr(theirs, f"{relation.lower()}s")()
            assert {wordnet.names[target] for target in wordnet.related(row, [relation])} == {t.name() for t in targets}


def test_every_sense_key_resolves_to_its_synset_and_back(wordnet):
    assert [wordnet.sense_of_key(key) for key in wordnet.keys] == list(range(len(wordnet.keys)))
    assert wordnet.names[wordnet.find("able%5:00:00:competent:00")] == "able.s.01"


def test_look_up_ignores_case_and_two_spellings_are_one_sense(wordnet):
    assert wordnet.senses_of_word("Earth") == wordnet.senses_of_word("earth")
    assert {"Earth", "earth"} <= set(wordnet.synset(wordnet.find("Earth.n.01")).lemmas)
    assert wordnet.synset(wordnet.sense_synset[wordnet.senses_of_word("paris")[0]]).lemmas[0] == "Paris"


def test_adjectives_are_heads_and_satellites(wordnet):
    assert [wordnet.ids[wordnet.sense_synset[sense]][-1] for sense in wordnet.senses("able", "a")] == list("asss")
    assert wordnet.find("00510348-a") == wordnet.find("00510348-s")


def test_closures_end_despite_cycles(wordnet):
    restrain = wordnet.find("restrain.v.01")
    assert {wordnet.names[synset] for synset in wordnet.closure(restrain, ["HYPERNYM"])} == {
        "restrain.v.01",
        "inhibit.v.04",
    }
    assert wordnet.hyponym_closure(restrain).tolist() == sorted(wordnet.closure(restrain, ["HYPONYM"]))
    assert wordnet.find("computer_science.n.01") in wordnet.closure(wordnet.find("computer.n.01"), ["TOPIC_DOMAIN"])


@pytest.mark.parametrize(
    ("reference", "message"),
    [("02086723-n", "another WordNet"), ("dgo.n.01", "Did you mean"), ("dog.n.99", "Did you mean dog.n.01")],
)
def test_an_unknown_synset_gets_a_cure(wordnet, reference, message):
    with pytest.raises(SemgraphError, match=message):
        wordnet.find(reference)


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ('a pet; "it barks"; "it bites"', "a pet", ("it barks", "it bites")),
        ('a pet; "it barks; "it bites"', "a pet", ("it barks", "it bites")),
        ('a pet; "it barks', "a pet", ("it barks",)),
        ('a pet; "every dog has its day"- Anon', "a pet", ("every dog has its day",)),
        ('scatter ("straw" is archaic); "strew toys"', 'scatter ("straw" is archaic)', ("strew toys",)),
    ],
)
def test_a_definition_holds_no_example_text(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, examples)


@pytest.mark.parametrize(
    ("form", "pos", "bases"),
    [
        ("possesses", "v", ["possess"]),
        ("readied", "v", ["ready"]),
        ("hoped", "v", ["hope"]),
        ("blogged", "v", ["blog"]),
        ("teeth", "n", ["teeth", "tooth"]),
        ("boss", "n", ["boss"]),
        ("bed", "v", ["bed"]),
        ("lest", "a", []),
    ],
)
def test_morphology(wordnet, form, pos, bases):
    assert wordnet.base_forms(form, pos) == bases


def test_a_typo_that_is_as_close_to_two_words_suggests_the_commoner(wordnet):
    assert wordnet.closest_form("servcie") == "service"
