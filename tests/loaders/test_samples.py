from collections import Counter

from semgraph.loaders.documents import read_documents
from semgraph.samples import REVIEWS, SAMPLES


def test_samples_are_short_labelled_and_dated():
    records = list(read_documents(SAMPLES))
    assert len({record.id for record in records}) == len(records) == 42
    assert set(Counter(record.label for record in records).values()) == {7}
    for record in records:
        assert 80 <= len(record.text.split()) <= 130
        assert record.title
        assert record.meta["date"].startswith("2026-")
        assert record.meta["region"]


def test_samples_show_what_a_word_search_would_miss():
    text = " ".join(record.text.lower() for record in read_documents(SAMPLES))
    assert "terrier" in text
    assert "animal" not in text
    assert text.count("refund") == text.count("refunded") == 1


def test_the_reviews_are_a_table_of_three_hotels():
    assert Counter(record.meta["hotel"] for record in read_documents(REVIEWS)) == dict.fromkeys(
        ["Garden", "Harbour", "Station"], 20
    )
