"""Denials, closeness and names, for every kind of term. The texts are model-written."""

import io

import pytest
from given_names import given_names  # noqa: F401

from semgraph import UsageError

TEXTS = {
    "denied": "The barn had no horses. There was no Quillon in the town.",
    "both": "One field had no horse. A horse ate an apple near Quillon Ltd.",
    "affirmed": "Gwen Okoro rode the horse. Quillon grew apples.",
    "other": "Ike Okoro flew to Lisbon.",
}


@pytest.fixture
def farm(store, given_names):  # noqa: F811
    store.ingest([{"id": id, "text": text} for id, text in TEXTS.items()])
    return store


def ids(hits):
    return sorted(hit.id for hit in hits)


def test_denials_and_closeness(farm):
    farm.topics.add("stock", "horse.n.01")
    for term in ["horse", "horse.n.01", "animal.n.01", "text:horse*", "topic:stock", "name:Quillon"]:
        either, affirmed, negated = (farm.search(term, **flag) for flag in ({}, {"affirmed": True}, {"negated": True}))
        assert (either.total, either.only_denied, ids(affirmed)) == (3, 1, ["affirmed", "both"]), term
        assert ids(negated) == (["denied"] if term == "name:Quillon" else ["both", "denied"]), term
        assert {match.negated for hit in affirmed for match in hit.matches} == {False}
        assert {match.negated for hit in negated for match in hit.matches} == {True}
        assert affirmed.terms[0].other_polarity == 1
        assert [(row.documents, row.only_denied) for row in farm.count(term)] == [(3, 1)]
        assert farm.count(term, affirmed=True)[0].documents == 2
        close = ["affirmed", "both"] if term == "name:Quillon" else ["both"]
        assert ids(farm.search(term, "text:apple*", within="sentence")) == close, term

    [hit] = farm.search("horse", "apple", within="sentence")
    assert [match.start for match in hit.matches] == [26, 39]
    assert [ids(farm.search("apple", "horse", within=words)) for words in (2, 3)] == [[], ["affirmed", "both"]]
    assert farm.search("horse", "apple", within="sentence", negated=True) == []
    assert [(row.term, row.documents) for row in farm.count("horse", "apple", within="sentence")] == [
        ("horse and apple", 1)
    ]
    for wrong in [{"within": "page"}, {"within": 0}, {"within": 3, "any": True}, {"affirmed": True, "negated": True}]:
        with pytest.raises(UsageError):
            farm.search("horse", "apple", **wrong)


def test_a_words_parts_count_only_the_matches_that_are_asked_for(store):
    texts = ["We had no fever.", "She has a fever.", "His fever rose.", "No fever at first. Then a fever came."]
    texts += ["I ate no ice cream.", "I ate ice cream.", "The ice cream melted."]
    store.ingest([{"text": text} for text in texts], method="first")

    def counts(term, **flag):
        return [(part.word, part.documents) for part in store.search(term, **flag).terms[0].parts[:1]]

    for word, (either, affirmed, negated) in {"fever": (4, 3, 2), "ice cream": (3, 2, 1)}.items():
        assert counts(word) == [(word, either)]
        assert (counts(word, affirmed=True), counts(word, negated=True)) == ([(word, affirmed)], [(word, negated)])
    assert counts("fever -fever", negated=True) == [("fever", 2)]


def test_the_command_takes_a_number_of_words(cli, farm):
    rows = cli("search", "apple", "horse", "--within", 3, "--json", "-c", farm.collection).rows()
    assert sorted(row["id"] for row in rows) == ["affirmed", "both"]
    assert "Widen --within" in cli("search", "apple", "horse", "--within", 2, "-c", farm.collection).stderr


def test_a_document_that_is_only_marked_has_no_word_to_be_close_to(farm):
    farm.topics.add("stock", "horse.n.01").mark({"other": True})
    assert "other" in ids(farm.search("topic:stock", within="sentence"))
    assert ids(farm.search("topic:stock", "text:Lisbon")) == ["other"]
    assert farm.search("topic:stock", "text:Lisbon", within="sentence") == []
    assert farm.count("topic:stock", "text:Lisbon", within=10)[0].documents == 0


def test_names_are_found_and_counted(farm):
    for term in ["company.n.01", "company"]:
        hits = farm.search(term)
        assert ids(hits) == ["affirmed", "denied"]
        assert {match.why for hit in hits for match in hit.matches} == {'"Quillon" is the name of a company'}
    assert "group.n.01" in [farm.location.ready().wordnet.names[row] for row in broad_rows(farm)]
    stored, walked = (farm.search("group.n.01", min_confidence=least) for least in (None, least_confidence(farm)))
    assert [(hit.id, hit.score) for hit in stored] == [(hit.id, hit.score) for hit in walked]
    assert {"affirmed", "both", "denied"} <= set(ids(stored))
    assert ids(farm.search('name:"Dr Gwen Okoro"')) == ["affirmed"]
    assert farm.search("name:okoro").terms[0].names == ["Gwen Okoro", "Ike Okoro"]
    assert farm.search("name:') DETACH DELETE n //") == []

    assert [(row.name, row.synset, row.documents) for row in farm.names(limit=1)] == [("Quillon", "company.n.01", 3)]
    assert [row.name for row in farm.names(kind="person")] == ["Gwen Okoro", "Ike Okoro"]
    assert [row.name for row in farm.names(kind="place")] == ["Lisbon"]
    assert [(row.name, row.documents) for row in farm.names(with_="apple")] == [("Quillon", 2), ("Gwen Okoro", 1)]
    under = {row.synset: (row.documents, row.words) for row in farm.concepts(under="institution.n.01")}
    assert under["company.n.01"] == (2, ["Quillon"])
    farm.topics.add("firms", "company.n.01")
    assert farm.count("topic:firms")[0].documents == 2

    farm.export(table := io.StringIO(), format="names")
    assert ",other,,0,9,Ike Okoro,person.n.01" in table.getvalue()
    graph = farm.to_networkx("affirmed")
    assert graph.has_edge(f"name:{farm.collection}/Quillon", "company.n.01", "IS_A")
    assert 'data-sense="A name: company.n.01' in farm.show("affirmed")._repr_html_()


def broad_rows(store):
    connection = store.location.ready()
    return map(connection.wordnet.find, connection.properties["broad_concepts"])


def least_confidence(store):
    return store.query("MATCH (c:SemgraphCollection {name: $collection}) RETURN c.min_confidence AS least")[0]["least"]
