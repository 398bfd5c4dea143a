import re

import pytest

from semgraph.app.filtering import Filters, is_question, join_terms, split_terms
from semgraph.app.job_folders import safe_name
from semgraph.app.phrasing import excerpt, percent, plain
from semgraph.errors import SemgraphError
from semgraph.records import Upload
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


def test_the_search_box():
    terms = ["food -wine -beer -tea", "name:Smith, Jones and Partners"]
    assert split_terms(join_terms(terms)) == terms
    assert not any(map(is_question, ["noise", "air conditioning, cold", *terms]))
    assert all(map(is_question, ["noisy?", "why is breakfast", "rooms that face the street"]))


def test_a_cure_that_the_page_has_no_words_for_is_kept():
    assert plain("There is no id 'a'. Add --all.") == "There is no id “a”. Add --all."


def test_what_a_page_can_run_into_has_a_cure_that_needs_no_terminal(store, tmp_path):
    def refusal(call, *arguments, **options):
        with pytest.raises(SemgraphError) as error:
            call(*arguments, **options)
        return str(error.value)

    def upload(name, content, **options):
        (tmp_path / "copy").write_text(content)
        return store.ingest(Upload(tmp_path / "copy", name, name.rpartition("/")[2]), method="first", **options)

    day, price = upload("a.csv", "id,text,day,price\n1,Cold soup,03/04/2026,1.200\n").ambiguous
    upload("north/a.txt", "Tea", label_from_folder=True)
    store.topics.add("tea", "text:tea")
    store.topics.add("drinks", "topic:tea")
    store.topics.add("none", "zebra", allow_empty=True)
    for message, cure in [
        (day, "whether the day or the month"),
        (price, "no marks between the thousands"),
        (upload("b.csv", "id,text\n1,Beer\n").problems[0].reason, "Replace the stored ones"),
        (upload("south/a.txt", "Beer").problems[0].reason, "the folder that holds both"),
        (upload("north/a.txt", "Beer").problems[0].reason, "with folders as labels"),
        (upload("c.csv", "id,note\n1,Beer\n").problems[0].reason, "choose its column"),
        (refusal(store.show, "gone"), "Search for its words"),
        (refusal(store.search, "dgo.n.01"), "type a plain word"),
        (refusal(store.search, "topic:gone"), "Look under Topics"),
        (refusal(store.count, "soup", by="id:month"), "as a newer version"),
        (refusal(store.topics.add, "typo", "resturant"), "Did you mean “restaurant”"),
        (refusal(store.topics.remove, "tea"), "take that term out"),
        (refusal(store.topics["none"].suggest), "Add a word"),
        (refusal(store.topics["tea"].mark, {"gone": True}), "Reload the page"),
    ]:
        assert cure in plain(message), message
        assert not re.search("--[a-z]|`", plain(message)), message
    store.topics.remove(everything=True)


def test_a_field_that_few_documents_have_is_offered_last(store):
    rows = [{"id": str(at), "text": "Late.", "branch": "ab"[at % 2]} for at in range(6)]
    store.ingest([*rows, {"text": "Cold.", "label": "food"}, {"text": "Rude.", "label": "staff"}])
    assert [field.name for field in Filters(store.fields(), {}).categories] == ["branch", "label"]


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
