import pytest
from conftest import own_collections

from semgraph import UsageError

TEXTS = {
    "loan": "The bank approved my loan.",
    "rates": "Banks raised their interest rates on mortgages.",
    "savings": "I opened a savings account at the bank.",
    "river": "We fished from the muddy bank of the river.",
    "power": "The power steering failed on the highway.",
    "steer": "It is hard to steer the car at low speed.",
    "pizza": "The pizza was delicious.",
    "cold": "The food was cold, and so was the soup.",
    "wine": "We drank a bottle of red wine.",
    "corn": "Farmers planted corn in the field.",
    "wheat": "Farmers planted wheat in the field.",
    "clean": "The hotel room was clean.",
    "dirty": "The hotel room was dirty.",
    "delays": "Flight delays ruined the trip, said Apple's AB-12 team.",
    "delayed": "Our train was delayed, so we ate pineapples and apples.",
}


@pytest.fixture(scope="module")
def mixed(store_address):
    for store in own_collections(store_address):
        store.ingest([{"id": id, "text": text, "initial": id[0]} for id, text in TEXTS.items()])
        yield store


def found(store, *terms, **options):
    return {hit.id for hit in store.search(*terms, limit=None, **options)}


@pytest.mark.parametrize(
    ("word", "inside", "outside"),
    [
        ("bank", {"loan", "rates", "savings"}, {"river"}),
        ("steering", {"power", "steer"}, {"pizza"}),
        ("delay", {"delays", "delayed"}, {"loan"}),
        ("food", {"cold", "pizza"}, {"loan"}),
        ("corn", {"corn"}, {"wheat"}),
        ("clean", {"clean"}, {"dirty"}),
        ("interest rate", {"rates"}, {"river"}),
    ],
    ids=["other-meaning", "phrase", "part-of-speech", "kind", "sibling", "opposite", "typed-phrase"],
)
def test_a_word_means_its_topic(mixed, word, inside, outside):
    ids = found(mixed, word)
    assert inside <= ids
    assert not outside & ids


def test_a_verb_does_not_take_in_the_auxiliaries(store):
    said = ["The minister said that the tax is unfair.", "The minister said that the budget is fair."]
    said += ["She said that the tax is too high."]
    others = ["The tax is unfair, minister.", "Otters swim in the river.", "Trout eat flies.", "Geese fly south."]
    store.ingest([{"id": str(number), "text": text} for number, text in enumerate([*said, *others])])
    assert [match.text for hit in store.search("say") for match in hit.matches] == ["said"] * 3


def test_each_match_is_a_span_with_a_plain_reason(mixed):
    hits = mixed.search("food", "steering", "bank", any=True, limit=None)
    matches = [(TEXTS[hit.id], match) for hit in hits for match in hit.matches]
    assert all(text[match.start : match.end] == match.text for text, match in matches)
    reasons = {match.text: match.why for _, match in matches}
    assert reasons["pizza"] == '"pizza" is a kind of food'
    assert reasons["power steering"] == '"power steering" has "steering" in it'
    assert reasons["Banks"] == 'it is a form of "bank"'
    assert not any(".n.0" in why for why in reasons.values())


def test_a_term_says_what_it_took_in_and_left_out(mixed):
    hits = mixed.search("bank")
    (term,) = hits.terms
    assert (term.kind, term.documents, term.other_meaning) == ("word", hits.total, 1)
    assert (term.parts[0].word, term.parts[0].relation, term.parts[0].documents) == ("bank", "word", 3)


def test_each_switch_changes_the_count_by_what_its_part_says(mixed):
    (term,) = mixed.search("food").terms
    assert {part.only for part in term.parts} == {0, 1}
    for part in term.parts:
        (switched,) = mixed.search(part.switched).terms
        assert switched.documents == term.documents - part.only
        (off,) = (each for each in switched.parts if not each.on)
        assert (off.word, off.only, off.switched) == (part.word, part.only, "food")


def test_taking_a_word_out_keeps_the_documents_that_have_another(mixed):
    assert found(mixed, "food -soups -pizza") == found(mixed, "food") - {"pizza"}
    assert "cold" not in found(mixed, "food", without="soup")
    assert found(mixed, "food -beverage.n.01") == found(mixed, "food") - {"wine"}
    assert found(mixed, "food.n.01 -beverage.n.01") == found(mixed, "food.n.01") - {"wine"}


def test_a_filter_never_changes_what_a_word_means(mixed):
    hits = mixed.search("bank", where="initial=r")
    assert [hit.id for hit in hits] == ["rates"]
    assert hits.terms[0].documents == hits.terms[0].parts[0].documents == 1


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("text:Apple", ["Apple"]),
        ("text:delay*", ["delayed", "delays"]),
        ("TEXT: ab-12", ["AB-12"]),
        ("text:flight del*", ["Flight delays"]),
        ("text:delay", []),
        ("flight delay", ["Flight delays"]),
    ],
)
def test_text_is_whole_words_or_a_prefix(mixed, term, words):
    assert sorted(match.text for hit in mixed.search(term) for match in hit.matches) == words


@pytest.mark.parametrize("term", ["text:", "text:*", " "])
def test_an_empty_term_says_how_to_write_one(mixed, term):
    with pytest.raises(UsageError, match=r"Write it as|Give a word"):
        mixed.search(term)


def test_terms_of_all_kinds_mix(mixed):
    assert found(mixed, "delay", "text:apple*", "train.n.01") == {"delayed"}
    assert found(mixed, "text:bank*", without="bank") == {"river"}
    assert found(mixed, "bank", without=["text:mortgage*", "loan.n.01"]) == {"savings"}


def test_the_command_lists_the_parts_and_prints_csv(mixed, cli):
    result = cli("search", "food", "text:nothing", "--any", "--csv", "--collection", mixed.collection)
    heading, *rows = result.stdout.splitlines()
    assert heading == "collection,id,score,title,label,words,why,quote"
    assert len(rows) == len(found(mixed, "food"))
    assert "pizza 1" in result.stderr
    assert "put a minus before it: 'food -" in result.stderr
    assert "'text:nothing' finds no document. Check its spelling" in result.stderr


def test_the_command_loads_no_model_and_no_compiler(mixed, cli):
    mixed.search("food")  # filling the cache takes those libraries
    result = cli("search", "food", "--collection", mixed.collection, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"numba", "onnxruntime", "scipy", "sklearn", "tokenizers"}


def test_a_typo_gets_a_suggestion_even_if_documents_share_it_but_a_brand_does_not(store):
    texts = ["Swissport lost my lugage.", "The luggage was wet after a flight delay."]
    store.ingest([{"id": f"{copy}{at}", "text": text} for copy in "abc" for at, text in enumerate(texts)])
    terms = store.search("lugage", "flihgt delay", "Swissport", "text:lugage", any=True).terms
    assert [term.did_you_mean for term in terms] == ["luggage", "flight delay", None, None]
