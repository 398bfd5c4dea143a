"""What the fitted models must get right. The sentences are model-written."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tiny import TINY

import semgraph
from semgraph.samples import SAMPLES
from semgraph.senses.lattice import Lattice
from semgraph.senses.neural.model import MODEL_FOLDER
from semgraph.wordnet.database import UPWARD


def mention_at(annotator, marked):
    """The mention that covers the first letter in brackets, if any."""
    at, text = marked.index("["), marked.replace("[", "").replace("]", "")
    return next((mention for mention in annotator.annotate(text).mentions if mention.start <= at < mention.end), None)


def is_hyponym(wordnet, mention, concept):
    return mention is not None and wordnet.find(concept) in wordnet.closure(wordnet.find(mention.synset), UPWARD)


@pytest.mark.parametrize(
    ("marked", "concept"),
    [
        ("The [bank] approved our mortgage last week.", "financial_institution.n.01"),
        ("Reeds grow along the muddy [bank] of the stream.", "slope.n.01"),
        ("The cat brought a dead [mouse] into the kitchen.", "rodent.n.01"),
        ("Plug the [mouse] and the keyboard into the computer.", "device.n.01"),
        ("Two [seals] swam beside the boat, diving for fish.", "animal.n.01"),
        ("The server is written in [Java] and compiles to bytecode.", "programming_language.n.01"),
        ("[WOLVES] ATTACK SHEEP NEAR VILLAGE", "animal.n.01"),
        ("we spent a week in [london] last spring", "city.n.01"),
        ("[Einstein] admired Newton.", "physicist.n.01"),
        ("the [shakespeare] play was too long", "writer.n.01"),
        ("We recorded a [podcast] about bees.", "communication.n.02"),
        ("Their [Wi-Fi] drops every evening.", "wireless_local_area_network.n.01"),
        ("Exports to the [US] fell.", "country.n.02"),
        ("Tony Blair arrived late. Mr [Blair] said nothing.", "statesman.n.01"),
    ],
)
def test_context_decides(annotator, wordnet, marked, concept):
    assert is_hyponym(wordnet, mention_at(annotator, marked), concept)


@pytest.mark.parametrize(
    ("marked", "concept"),
    [
        ("Mrs [Wolf] told the jury what she had seen.", "animal.n.01"),
        ("our [tesla] stalled in the car park", "person.n.01"),
        ("Senator [Reed] voted against the bill.", "plant.n.02"),
        ("Shares in [Orange] rose sharply.", "fruit.n.01"),
        ("[Shell] announced record profits on Tuesday.", "physical_entity.n.01"),
    ],
)
def test_names_do_not_become_common_nouns(annotator, wordnet, marked, concept):
    assert not is_hyponym(wordnet, mention_at(annotator, marked), concept)


@pytest.mark.parametrize(
    "marked",
    [
        "We [can] leave now.",
        "They [have] sold the farm.",
        "[He] is tall.",
        "[Nobody] has offered a refund.",
        "We went out [despite] the rain.",
        "I [won]'t go.",
        "See https://example.org/[cat]/1 for more.",
        "Call `[print] file` twice.",
    ],
)
def test_no_sense_is_an_answer(annotator, marked):
    assert mention_at(annotator, marked) is None


@pytest.mark.parametrize(
    ("marked", "lemma"),
    [
        ("Both [prime ministers] resigned.", "prime_minister"),
        ("She [gave up] smoking.", "give_up"),
        ("We need a [long-term] plan.", "long-term"),
    ],
)
def test_phrases(annotator, marked, lemma):
    assert mention_at(annotator, marked).key.startswith(f"{lemma}%")


@pytest.mark.parametrize("method", ["context", "fast"])
@pytest.mark.downloads
def test_a_result_depends_on_its_own_text_alone(method):
    annotator, texts = semgraph.Annotator(method), SAMPLES.read_text(encoding="utf-8").splitlines()[:8]
    alone = [annotator.annotate(text).mentions for text in texts]
    assert [document.mentions for document in annotator.annotate_many(texts[::-1])] == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert [document.mentions for document in pool.map(annotator.annotate, texts)] == alone


def test_no_word_of_an_endless_sentence_is_dropped(annotator):
    mentions = annotator.annotate("the terrier chased a squirrel and " * 800).mentions
    assert [mention.text for mention in mentions].count("terrier") == 800


def test_decomposed_accents_change_nothing(annotator):
    text = "The café’s naïve owner served soufflé."
    composed, decomposed = (annotator.annotate(unicodedata.normalize(form, text)).mentions for form in ("NFC", "NFD"))
    assert [mention.key for mention in composed] == [mention.key for mention in decomposed]
    assert composed[0].key.startswith("cafe%")


def test_stored_costs_are_never_negative(annotator):
    assert np.all(annotator.analyse("In fact, the United States of America took part in it at last.").graph.costs >= 0)


@pytest.mark.parametrize("method", ["context", "fast"])
def test_a_fitted_method_refuses_another_wordnet_or_encoder(method, wordnet):
    for resources in (TINY, semgraph.Resources(wordnet, TINY.encoder), semgraph.Resources(TINY.wordnet)):
        with pytest.raises(semgraph.SemgraphError, match=r"fitted on WordNet 3\.0.*'mssa-d'"):
            semgraph.Annotator(method, resources=resources)


def test_the_models_are_small():
    assert 0 < sum(file.stat().st_size for file in MODEL_FOLDER.glob("*.npz")) <= 20_000_000


def test_an_unknown_noun_takes_a_concept_only_where_there_is_little_doubt(annotator, wordnet):
    assert is_hyponym(wordnet, mention_at(annotator, "The plant makes 40 [terawatts] of power."), "measure.n.02")
    assert mention_at(annotator, "We saw a [blorquet] there.") is None


@pytest.mark.parametrize("text", ["Might I sit here?", "You might like it.", "MIGHT WE ASK WHY", "May I sit here?"])
def test_a_modal_verb_is_no_noun(annotator, text):
    assert not {"might", "may"} & {mention.text.lower() for mention in annotator.annotate(text).mentions}


def test_might_is_a_noun_where_it_has_an_owner(annotator):
    assert mention_at(annotator, "The horse pulled with all its [might].").synset == "might.n.01"


def test_a_lone_small_letter_is_no_noun(annotator):
    assert mention_at(annotator, "we had rice [n] beans") is None


@pytest.mark.parametrize(
    ("word", "stem"),
    [("undercooked", "cook"), ("rebook", "book"), ("misdiagnosed", "diagnose"), ("uncleaned", None), ("preterm", None)],
)
def test_a_prefixed_verb_that_wordnet_lacks_has_its_stems_senses(annotator, wordnet, word, stem):
    *senses, _ = Lattice.of([(0, 1, annotator.lexicon.word(word))]).senses.tolist()
    assert senses == (wordnet.senses(stem, "v") if stem else [])
