"""Text as people type it. The sentences are model-written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semgraph
from semgraph.text.chunks import UNTAGGABLE, Case
from semgraph.text.function_words import word_set
from semgraph.text.normalising import normaliser_of
from semgraph.text.tokens import tokenize


def normalised(annotator, text):
    return normaliser_of(annotator.resources).normalise(text, tokenize(text))


def changes(annotator, text):
    """Each piece of the text whose token is new, with the form that it got."""
    before, after = (
        list(zip(tokens.starts, tokens.ends, tokens.forms, strict=True))
        for tokens in (tokenize(text), normalised(annotator, text))
    )
    return {text[start:end]: form for start, end, form in after if (start, end, form) not in before}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The matress and the kitchin were filthy.", {"matress": "mattress", "kitchin": "kitchen"}),
        ("Accomodation was booked for tommorow.", {"Accomodation": "accommodation", "tommorow": "tomorrow"}),
        ("The waitor was excellant.", {"waitor": "waiter", "excellant": "excellent"}),
        ("my pakcage never arived", {"pakcage": "package", "arived": "arrived"}),
        ("My favrite aunt hated the dealy.", {"favrite": "favorite", "dealy": "delay"}),
        ("So much #air_pollution", {"air": "air", "pollution": "pollution"}),
        ("The soup was sooo goooood.", {"sooo": "so", "goooood": "good"}),
        ("We called roomservice twice.", {"room": "room", "service": "service"}),
        ("Off we go #MountainBike", {"Mountain": "mountain", "Bike": "bike"}),
        ("Again #lostluggage", {"lost": "lost", "luggage": "luggage"}),
        ("It weighs 12kg and holds 5 ml.", {"12": "12", "kg": "kilograms", "ml": "milliliters"}),
        ("The plant makes 2000 MW.", {"MW": "megawatts"}),
        ("Ur bag is here.", {"Ur": "your"}),
        ("It cost $40m.", {"40": "40", "m": "million"}),
        ("Open from 9am to 5:30 PM, I am told.", {"9": "9", "am": "a.m.", "PM": "p.m."}),
        ("A non-toxic, non-stackable crate.", {"non-toxic": "nontoxic", "non-stackable": "non-stackable"}),
        ("They co-wrote it with a co-pilot.", {"co-": "co-", "co-pilot": "co-pilot"}),
        ("can u check ur acct", {"u": "you", "ur": "your", "acct": "account"}),
        ("Please DM me, I didnt get it.", {"DM": "message", "did": "did", "nt": "n't"}),
        ("Rooms w/o a view: n/a", {"w/o": "without", "n/a": "#"}),
        ("NA", {"NA": "#"}),
        ("Multiple sclerosis (MS) is rare, and MS is costly.", {"MS": "multiple sclerosis"}),
        ("The Ramblers Association (RA) said so.", {"RA": f"ra{UNTAGGABLE}"}),
    ],
)
def test_what_was_meant(annotator, text, expected):
    assert changes(annotator, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We met Marten Kitchin and Mrs Hotell in Brighten.",
        "Survivin binds the kinetochore, and nestin is upregulated in apoptotic astrocytes.",
        "Insulin is given for DM when glucose is high.",
        "The noodles had soy sauce, salt and msg in them.",
        "Plot y against r for Henry VIII.",
        "The 5G mast serves seat 12H, at 5 nM.",
        "Na and Cl make salt.",
        "The vote on anti-inflammatory drugs was long-term policy.",
        "Prices rose (USA) last year.",
        "In 2004 Ms Adams left the firm, and in 2009 HP bought it.",
        "In 2010 PM Adams resigned.",
        "We studied 120 MS patients.",
        "Wen Lihua said that I had met Ty at the park.",
    ],
)
def test_names_and_rare_words_stay(annotator, text):
    assert changes(annotator, text) == {}


def test_a_dish_loses_its_capital_but_a_firm_keeps_it(annotator):
    tokens = normalised(annotator, "We ate the Oysters near the Apple store.")
    assert (tokens.cases[3], tokens.cases[6]) == (Case.LOWER, Case.CAPITAL)


PARTS = sorted(
    word_set("non co - / w n a # ( ) 5 5kg pm $ . dont u RA Red Ant toliet sooo FatCat the Cod é &amp; İ ﬁ ㎏ \u00ad")
)


@given(st.lists(st.sampled_from([*PARTS, " ", " ", "\n\n"]), max_size=30).map("".join))
def test_tokens_stay_in_order_and_in_the_text(annotator, text):
    tokens = normalised(annotator, text)
    edges = np.stack([tokens.starts, tokens.ends], axis=1).ravel()
    assert (np.diff([0, *edges, len(text)]) >= 0).all()
    assert (tokens.ends > tokens.starts).all()
    assert tokens.opens_sentence.sum() == tokenize(text).opens_sentence.sum()


@pytest.mark.parametrize("method", ["context", "fast"])
@pytest.mark.parametrize(
    ("text", "word", "synset"),
    [
        ("We slept on a lumpy matress.", "matress", "mattress.n.01"),
        ("Add 20ml of cream.", "ml", "milliliter.n.01"),
        ("She has Hodgkin disease.", "Hodgkin disease", "hodgkin's_disease.n.01"),
        ("Multiple sclerosis (MS) is rare.", "MS", "multiple_sclerosis.n.01"),
        ("The hotel has free wi-fi.", "wi-fi", "wireless_local_area_network.n.01"),
        ("Both airbags burst in the crash.", "airbags", "air_bag.n.01"),
        ("The laptop was full of malware.", "malware", "software.n.01"),
    ],
)
def test_a_mention_points_at_the_word_as_typed(annotator, method, text, word, synset):
    mentions = semgraph.Annotator(method).annotate(text).mentions
    assert (word, synset) in [(text[mention.start : mention.end], mention.synset) for mention in mentions]


def test_a_correction_is_matched_as_typed(annotator):
    pinned = semgraph.Annotator(corrections={"matress": "boat.n.01", "msg": None})
    found = {mention.text: mention.synset for mention in pinned.annotate("Send a msg about the matress.").mentions}
    assert (found.get("matress"), found.get("msg")) == ("boat.n.01", None)


def test_the_dissertations_methods_read_words_as_they_stand(annotator):
    assert semgraph.Annotator("first").annotate("matress smartphone 20ml").mentions == []
