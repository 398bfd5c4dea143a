import pytest

from semgraph.app.filtering import is_question, join_terms, split_terms
from semgraph.app.job_folders import free_name, safe_name
from semgraph.app.phrasing import excerpt, percent, plain
from semgraph.results import Match


@pytest.mark.parametrize(
    ("given", "safe"),
    [
        ("../../etc/a.csv", "a.csv"),
        ("C:\\mail\\a.txt", "a.txt"),
        ("..", "file"),
        ("nul.txt", "_nul.txt"),
        ("a\x00\u202e<b>.csv", "a_b_.csv"),
        ("é" * 300 + ".csv.gz", "é" * 60 + ".csv.gz"),
    ],
)
def test_an_uploads_name_stays_in_its_folder(given, safe):
    assert safe_name(given) == safe


def test_a_name_that_is_taken_gets_a_number():
    assert free_name("A.csv.gz", {"a.csv.gz", "a (2).csv.gz"}) == "A (3).csv.gz"


def test_the_search_box():
    terms = ["food -wine -beer -tea", "name:Smith, Jones and Partners"]
    assert split_terms(join_terms(terms)) == terms
    assert not any(map(is_question, ["noise", "air conditioning, cold", *terms]))
    assert all(map(is_question, ["noisy?", "why is breakfast", "rooms that face the street"]))


def test_a_message_loses_only_what_is_for_a_terminal():
    assert plain("There is no id 'a --b'. Try again. Or add --all, or run `semgraph status`.") == (
        "There is no id “a --b”. Try again."
    )


def test_a_message_has_real_plurals():
    assert plain("In 1 row(s) of 1,200 document(s).") == "In 1 row of 1,200 documents."


def test_a_share_is_never_rounded_to_none_or_all():
    assert list(map(percent, [0, 0.0002, 0.05, 0.033, 0.5, 0.998, 1])) == [
        "0%",
        "<0.1%",
        "5%",
        "3.3%",
        "50%",
        "99.8%",
        "100%",
    ]


def test_an_excerpt_joins_matches_that_are_near_and_cuts_between_words():
    text = "words " * 30 + "tea and cake " + "words " * 30

    def match(word):
        start, end = text.index(word), text.index(word) + len(word)
        return Match(start, end, word, None, [], 1, text[start - 60 : start], text[end : end + 60], word)

    pieces = excerpt([match("tea"), match("cake")])
    assert [piece.text for piece in pieces if piece.is_marked] == ["tea", "cake"]
    assert "".join(piece.text for piece in pieces) == "… " + "words " * 9 + "tea and cake " + "words " * 9 + "…"


@pytest.mark.parametrize("is_cut", [False, True])
def test_an_excerpt_of_a_short_text_is_all_of_it(is_cut):
    text = "tea " + "words " * 20 + "end"
    match = Match(0, 3, "tea", None, [], 1, "", text[3:63], "tea")
    shown = "".join(piece.text for piece in excerpt([match], text[:100] + "…" if is_cut else text))
    assert shown == ("tea " + "words " * 9 + "…" if is_cut else text)
