"""Names as nodes: what is one name, and what updates and removals leave."""

import pytest
from given_names import given_names  # noqa: F401

from semgraph.graph.names.name_keys import best_form, name_key

pytestmark = pytest.mark.usefixtures("given_names")

TEXTS = {
    "a": "Gwen Okoro joined Quillon. Later Okoro left for Lisbon.",
    "b": "Dr Okoro sued Quillon Ltd at Zarnfest.",
    "c": "Ike Okoro thanked the Harbour Rescue Trust (HRT) and gwen okoro.",
}


def ingest(store, *ids, texts=TEXTS, **options):
    store.ingest([{"id": id, "text": texts[id]} for id in ids], source="feed", **options)


def nodes(store, collection=None):
    """By each name's text: its forms, its kinds and its documents."""
    rows = store.query(
        """MATCH (n:ProperName {collection: $collection}) RETURN n.text AS text, n.forms AS forms,
        [(n)-[:IS_A]->(s:Synset) | s.name] AS kinds, [(d:TaggedDocument)-[:NAMES]->(n) | d.id] AS ids""",
        collection=collection,
    )
    assert len({row["text"] for row in rows}) == len(rows)
    return {row["text"]: (row["forms"], sorted(row["kinds"]), sorted(row["ids"])) for row in rows}


def test_spellings_share_a_key():
    assert {name_key(text) for text in ["the Café Röst Ltd.", "CAFE ROST", "Cafe-Rost's"]} == {"cafe rost"}
    assert (name_key("U.S."), name_key("Dr Pepper"), name_key("Dr. Okoro", True)) == ("us", "dr pepper", "okoro")
    assert best_form(["Okoro", "GWEN OKORO", "gwen okoro", "Dr Gwen Okoro", "Gwen Okoro"], "gwen okoro") == "Gwen Okoro"


def test_forms_share_a_node_whatever_the_order(store):
    ingest(store, "a", "b")
    two = nodes(store)
    assert two == {
        "Gwen Okoro": (["Gwen Okoro", "Okoro"], ["person.n.01"], ["a", "b"]),
        "Quillon": (["Quillon", "Quillon Ltd"], ["company.n.01", "organization.n.01"], ["a", "b"]),
        "Lisbon": (["Lisbon"], ["lisbon.n.01"], ["a"]),
        "Zarnfest": (["Zarnfest"], [], ["b"]),
    }
    ingest(store, "c")
    three = nodes(store)
    assert [three[name][2] for name in ["Gwen Okoro", "Ike Okoro", "Okoro"]] == [["a", "c"], ["c"], ["b"]]
    assert three["Harbour Rescue Trust"][0] == ["HRT", "Harbour Rescue Trust"]
    other = f"{store.collection}-other"
    for id in "bca":
        ingest(store, id, collection=other)
    assert nodes(store, other) == three

    store.remove("c")
    assert nodes(store) == two
    ingest(store, "a", texts={"a": "Nothing happened."})
    assert nodes(store) == {
        "Okoro": (["Okoro"], ["person.n.01"], ["b"]),
        "Quillon Ltd": (["Quillon Ltd"], ["organization.n.01"], ["b"]),
        "Zarnfest": two["Zarnfest"],
    }
    store.remove(everything=True)
    assert store.query("MATCH (n:ProperName {collection: $collection}) RETURN n") == []


def test_a_couple_stays_apart_and_the_names_of_an_entry_meet(store):
    ingest(store, "a", texts={"a": "Gwen Okoro spoke. Mr Okoro nodded, and Mrs. Okoro smiled at Britain, the UK."})
    assert sorted(nodes(store)) == ["Britain", "Gwen Okoro", "Mr Okoro", "Mrs Okoro"]


def test_what_a_user_added_survives_a_rerun(store):
    ingest(store, "a")
    before = nodes(store)
    store.query(
        """MATCH (a:ProperName {collection: $collection, text: 'Gwen Okoro'}),
        (b:ProperName {collection: $collection, text: 'Quillon'}),
        (c:ProperName {collection: $collection, text: 'Lisbon'})
        CREATE (a)-[:WORKS_FOR]->(b) SET c.note = 'visited'""",
        write=True,
    )
    store.ingest([], reannotate=True)
    assert nodes(store) == before
    own = """MATCH (a:ProperName {collection: $collection})-[edge:WORKS_FOR]->(b), (c:ProperName {note: 'visited'})
        DELETE edge REMOVE c.note RETURN [a.text, b.text, c.text] AS texts"""
    assert store.query(own, write=True) == [{"texts": ["Gwen Okoro", "Quillon", "Lisbon"]}]


def test_a_stored_document_has_its_names_and_places(store, annotator):
    text = "It rained. Gwen Okoro had no boat, and Quillon sold no boat."
    ingest(store, "a", texts={"a": text})
    found, stored = annotator.annotate(text), store.show("a")
    assert (stored.names, stored.mentions) == (found.names, found.mentions)
    [row] = store.query(
        """MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS]->(s:Synset {name: 'boat.n.01'}),
        (d)-[n:NAMES]->(:ProperName {text: 'Quillon'}), (d)-[:HAS_CHAIN]->()-[member:MEMBER]->(s)
        RETURN d.sentence_starts AS starts, [m.sentences, m.positions, m.negated] AS boat,
          [n.sentences, n.positions, n.kinds] AS name, member.ends = m.ends AS has_ends"""
    )
    boat, name = [[1, 1], [6, 11], [True, True]], [[1], [8], ["company.n.01"]]
    assert row == {"starts": [0, 11], "boat": boat, "name": name, "has_ends": True}
