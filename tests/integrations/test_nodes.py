"""A database's own nodes get documents, and a rerun follows their changes."""

import pytest

import semgraph
from semgraph.integrations.nodes import tag_nodes

LABEL, PROPERTY = "Odd `label`) DETACH DELETE (n", "the `body`}"


@pytest.fixture
def write(store):
    def run(cypher, **parameters):
        store.query(cypher, {"label": LABEL, "property": PROPERTY, **parameters}, write=True)

    yield run
    run("MATCH (n:$($label)) DETACH DELETE n")


def add(write, *rows):
    rows = [{PROPERTY: text, "key": key} for key, text in rows]
    write("UNWIND $rows AS row CREATE (n:$($label)) SET n = row", rows=rows)


def links(store):
    return store.query(
        "MATCH (n)-[:TAGGED_AS]->(d:TaggedDocument {collection: $collection}) "
        "RETURN n.key AS key, d.id AS id, d.text AS text ORDER BY key"
    )


def test_a_rerun_follows_changed_new_and_deleted_nodes(store, write):
    def rerun():
        report = tag_nodes(store, LABEL, PROPERTY, method="first")
        return report.added, report.updated, report.unchanged, report.removed, report.skipped

    add(write, (1, "The poodle barked."), (2, "The terrier barked."), (3, "Prices rose."), (4, None))
    assert rerun() == (3, 0, 0, 0, 0)
    assert store.search("dog.n.01").total == 2

    add(write, (5, "A heron fished."))
    write("MATCH (n:$($label) {key: 1}) DETACH DELETE n")
    write("MATCH (n:$($label) {key: 2}) SET n += $new", new={PROPERTY: "Wages fell."})
    assert rerun() == (1, 1, 1, 1, 0)
    assert [(row["key"], row["text"]) for row in links(store)] == [
        (2, "Wages fell."),
        (3, "Prices rose."),
        (5, "A heron fished."),
    ]
    assert store.search("dog.n.01").total == 0

    store.ingest({"id": "other", "text": "From elsewhere."})
    write("MATCH (n:$($label)) DETACH DELETE n")
    assert rerun() == (0, 0, 0, 3, 0)
    assert store.show("other")
    assert "Check their spelling" in tag_nodes(store, LABEL, PROPERTY).problems[0].reason


def test_keys_fields_and_nodes_that_give_no_document(store, write):
    store.ingest({"id": "4", "text": "From elsewhere."}, method="first")
    add(write, (1, "The poodle barked."), (2, ["a", "list"]), (None, "No key."), (4, "Another text."))
    write("MATCH (n:$($label)) SET n.day = date('2026-03-01')")
    report = tag_nodes(store, LABEL, PROPERTY, key="key", fields="day")
    assert (report.added, report.skipped) == (1, 3)
    assert [(row["key"], row["id"]) for row in links(store)] == [(1, "1")]
    assert store.show("4").text == "From elsewhere."
    assert store.search("dog.n.01", where="day>=2026-02-01").total == 1

    write("MATCH (n:$($label) {key: 1}) SET n.key = 0")
    add(write, (1, "The key moved."))
    tag_nodes(store, LABEL, PROPERTY, key="key", fields="day")
    assert [(row["key"], row["id"]) for row in links(store)] == [(0, "0"), (1, "1")]


def test_marks_are_lost_only_by_consent(store, write):
    add(write, (1, "The poodle barked."), (2, "Prices rose."))
    tag_nodes(store, LABEL, PROPERTY, key="key", method="first")
    store.topics.add("pets", "dog.n.01").mark({"1": True}, refresh=False)

    forgotten_key = tag_nodes(store, LABEL, PROPERTY)
    assert (forgotten_key.added, forgotten_key.absent, forgotten_key.removed) == (2, 2, 0)
    assert "have 1 mark." in forgotten_key.problems[0].reason
    assert tag_nodes(store, LABEL, PROPERTY, key="key").removed == 2
    assert tag_nodes(store, LABEL, PROPERTY, key="mistyped", yes=True).removed == 0

    write("MATCH (n:$($label)) DETACH DELETE n")
    assert [tag_nodes(store, LABEL, PROPERTY, key="key", yes=yes).removed for yes in (False, True)] == [0, 2]


@pytest.mark.parametrize("arguments", [{"label": ""}, {"label": "TextPassage"}, {"key": 1}, {"fields": ["id"]}])
def test_wrong_names_are_refused(arguments):
    with pytest.raises(semgraph.UsageError):
        tag_nodes(semgraph.open("nowhere"), **arguments)


def test_a_clash_of_ids_is_cured_as_its_message_says(store, write):
    store.ingest([{"id": "1", "text": "Prices rose."}], source="other", method="first")
    add(write, (1, "The poodle barked."))
    assert "replace=True" in tag_nodes(store, LABEL, PROPERTY, key="key").problems[0].reason
    assert tag_nodes(store, LABEL, PROPERTY, key="key", replace=True).updated == 1
