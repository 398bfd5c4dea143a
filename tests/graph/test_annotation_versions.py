"""A collection outlives the model, the tokeniser and the chains that annotated it."""

import pytest

from semgraph.graph.ingest.stages import Ingest

OLD = [
    {"id": "dog", "text": "The terrier barked at a mouse.", "label": "pets"},
    {"id": "loan", "text": "The lender charged interest.", "label": "money"},
]
NEW = {"id": "cat", "text": "A cat slept.", "label": "pets"}


def status(store):
    return next(row for row in store.status().collections if row["name"] == store.collection)


def advice(caplog):
    said = [message for message in caplog.messages if "--reannotate" in message]
    caplog.clear()
    return said


@pytest.fixture
def upgrade(monkeypatch):
    return lambda name="TOKENISER_VERSION", value=999: monkeypatch.setattr(f"semgraph.pipeline.annotator.{name}", value)


@pytest.mark.parametrize(
    "change", [("TOKENISER_VERSION", 999), ("TAGGER_VERSION", 999), ("CHAINS_VERSION", 999), ("model_version", str)]
)
def test_a_weekly_ingest_outlives_an_upgrade_and_says_once_that_it_mixed(store, upgrade, caplog, change):
    store.ingest(OLD, source="crm", method="fast")
    assert (status(store)["outdated"], advice(caplog)) == (0, [])
    upgrade(*change)
    report = store.ingest([*OLD, NEW], source="crm", method="fast", sync=True)
    assert (report.added, report.updated, report.unchanged, report.skipped) == (1, 0, 2, 0)
    assert ["2 of its 3" in said for said in advice(caplog)] == [True]

    store.ingest([*OLD, NEW], source="crm")
    assert store.similar(text="A puppy.")[0].label == store.classify(text="A puppy.")[0].label == "pets"
    assert advice(caplog) == []
    assert (status(store)["outdated"], sorted(status(store)["annotated_by"].values())) == (2, [1, 2])

    assert store.ingest(reannotate=True).updated == 3
    assert (status(store)["advice"], advice(caplog)) == (None, [])


def test_a_read_that_annotates_says_once_that_the_collection_is_older(store, upgrade, caplog):
    store.ingest(OLD, method="first")
    upgrade()
    for expected in (1, 0):
        store.similar(text="A puppy.")
        assert len(advice(caplog)) == expected


def test_settings_that_only_one_version_knows_stop_no_ingest(store):
    store.ingest(OLD, method="first")
    settings = '{"method": "first", "chains": "threads", "vectors": null, "vectors_digest": null, "later": 1}'
    here = {"c": store.collection, "settings": settings}
    store.query("MATCH (c:SemgraphCollection {name: $c}) SET c.settings = $settings", here, write=True)
    assert (store.ingest(NEW).added, status(store)["settings"]["later"]) == (1, 1)


@pytest.mark.parametrize("keep_graph", [False, True])
def test_explain_shows_todays_choices_and_where_the_stored_ones_differ(store, upgrade, caplog, keep_graph):
    store.ingest(OLD, method="first", corrections={"mouse": "mouse.n.04"}, keep_graph=keep_graph)
    before = store.show("dog")
    pin = "MATCH (c:SemgraphCollection {name: $c}) SET c.settings = replace(c.settings, 'mouse.n.04', 'mouse.n.01')"
    store.query(pin, {"c": store.collection}, write=True)
    upgrade()
    assert store.explain("dog")[-1].synset == "mouse.n.01"
    assert "mouse (mouse.n.04)" in advice(caplog)[-1]
    assert store.show("dog") == before


@pytest.mark.parametrize("reannotate", [False, True])
def test_reads_say_that_a_reannotation_is_unfinished_until_an_ingest_resumes_it(store, monkeypatch, caplog, reannotate):
    store.ingest(OLD, method="first")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Ingest, "finish_reannotating", lambda _: 1 / 0)
        store.ingest(OLD[:1], method="mssa", reannotate=True)
    assert store.search("dog.n.01")
    assert ["unfinished" in said for said in advice(caplog)] == [True]
    assert "1 of its 2" in status(store)["advice"]

    assert store.ingest(NEW, reannotate=reannotate).updated == 1
    store.search("dog.n.01")
    assert (advice(caplog), status(store)["outdated"]) == ([], 0)
