"""What goes into a report: shares, quotes, examples and reasons. The texts are model-written."""

from dataclasses import replace

import pytest
from conftest import own_collections

from semgraph.cli.terminal.analysis_views import print_concepts, print_counts
from semgraph.cli.terminal.hit_views import explain_terms

ROWS = [
    ("denied", "North", "No delay."),
    ("affirmed", "North", "After a long delay at the airport, the pilot flew the passengers to Lisbon."),
    ("crew", "North", "The pilot helped nobody, and nobody cleaned the plane for the flight."),
    ("handle", "South", "My suitcase missed the flight, see lisbon_desk/photos."),
    ("bag", "South", "They lost my suitcase after the flight."),
    ("piano", "South", "The lounge had a piano."),
]


@pytest.fixture(scope="module")
def trips(store_address):
    for store in own_collections(store_address):
        store.ingest([{"id": id, "region": region, "text": text} for id, region, text in ROWS])
        yield store


def test_a_share_is_rounded_once(trips, capsys):
    counts = trips.count("delay")
    counts[0] = replace(counts[0], documents=16, total=119, share=0.1345)
    print_counts(counts, csv=False)
    assert "13.4%" in capsys.readouterr().out


def test_one_document_does_not_set_a_group_apart(trips, capsys):
    print_concepts(trips.concepts(by="region", limit=40), ["region"], is_under=False, csv=False)
    table = capsys.readouterr().out
    assert "suitcase" in table
    assert "piano" not in table


def test_a_pronoun_is_no_key_concept(trips):
    assert "nobody" not in [row.name for row in trips.concepts(limit=5)]


def test_a_denial_is_quoted_last(trips):
    assert [hit.id for hit in trips.search("text:delay")] == ["denied", "affirmed"]
    assert [quote.id for quote in trips.count("text:delay", quotes=2)[0].quotes] == ["affirmed", "denied"]


def test_a_suggestion_has_an_example_that_affirms_it(trips):
    examples = {word.term: word.example for word in trips.topics.add("music", "text:piano").suggest(30)}
    assert "long delay" in examples["delay"]


def test_an_unused_word_takes_the_sense_that_fits_the_collection(trips):
    assert trips.search("airline").terms[0].synset == "airline.n.02"


def test_a_name_says_where_its_text_was_not_read_as_one(trips, monkeypatch):
    notes = []
    monkeypatch.setattr("semgraph._util.progress.note", notes.append)
    (term,) = trips.search("name:piano").terms
    explain_terms([term])
    assert (term.documents, term.other_meaning) == (0, 1)
    assert any("text:piano" in note for note in notes)
    (term,) = trips.search("name:Lisbon").terms
    assert term.documents + term.other_meaning == 2
