import json

import numpy as np
import pytest

from semgraph import SemgraphError

DOG, CAT, COW = "The terrier barked at the postman.", "A cat slept on the sofa.", "Cows graze in the meadow."


def export(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows))
    return path


def counts(report):
    names = ("added", "updated", "unchanged", "skipped", "absent", "removed")
    return {name: getattr(report, name) for name in names if getattr(report, name)}


def texts(store):
    rows = store.query("MATCH (d:TaggedDocument {collection: $c}) RETURN d.id, d.text", {"c": store.collection})
    return dict(row.values() for row in rows)


def node(store, id):
    return store.query(
        "MATCH (d:TaggedDocument {collection: $c, id: $id}) RETURN d", {"c": store.collection, "id": id}
    )[0]["d"]


def test_what_is_stored_is_what_the_annotator_found(store, annotator):
    text = "😀 The dogs and the puppies chased a dog along the bank of the river."
    store.ingest([{"id": "a", "text": text, "title": "T", "label": "pets", "year": 2026}])
    stored, found = store.show("a"), annotator.annotate(text)
    assert (stored.title, stored.label, stored.meta, stored.collection) == (
        "T",
        "pets",
        {"year": 2026},
        store.collection,
    )
    assert stored.mentions == found.mentions
    assert stored.chains == [chain for chain in found.chains if len(chain.members) > 1] != []
    assert node(store, "a")["representatives"] == [chain.representative for chain in found.chains]


def test_a_chains_vector_is_its_members_mean(store):
    store.ingest([{"text": "Carrots, potatoes and lunch."}], method="first", chains="fxlc2")
    (row,) = store.query(
        "MATCH (:TaggedDocument {collection: $c})-[:HAS_CHAIN]->(chain)-[:MEMBER]->(member)"
        "RETURN chain.vector AS vector, collect(member.vector) AS members",
        {"c": store.collection},
    )
    assert row["vector"] == pytest.approx(np.mean(row["members"], axis=0), abs=1e-6)


def test_a_weekly_export_is_followed_row_by_row(store, tmp_path):
    file = export(tmp_path / "week.jsonl", *({"id": n, "text": DOG, "state": "open"} for n in (1, 2, 3, 4)))
    assert counts(store.ingest(file)) == {"added": 4}
    assert counts(store.ingest(file)) == {"unchanged": 4}
    rows = [{"id": 1, "text": DOG, "state": "open"}, {"id": 2, "text": CAT, "state": "open"}, {"id": 3, "text": DOG}]
    export(file, *rows, {"id": 5, "text": COW})
    assert counts(store.ingest(file)) == {"added": 1, "updated": 2, "unchanged": 1, "absent": 1}
    assert store.show("3").meta == {}
    assert [hit.id for hit in store.search("dog.n.01")] == ["1", "3", "4"]
    assert counts(store.ingest(file, sync=True)) == {"unchanged": 4, "absent": 1, "removed": 1}
    assert texts(store) == {"1": DOG, "2": CAT, "3": DOG, "5": COW}


def test_an_export_under_a_new_name_takes_over_only_with_replace(store, tmp_path):
    store.ingest(export(tmp_path / "may.jsonl", {"id": 1, "text": DOG}, {"id": 2, "text": CAT}))
    june = export(tmp_path / "june.jsonl", {"id": 1, "text": COW})
    refused = store.ingest(june, sync=True)
    assert counts(refused) == {"skipped": 1}
    assert "--replace" in refused.problems[0].reason
    assert texts(store) == {"1": DOG, "2": CAT}
    assert counts(store.ingest(june, replace=True)) == {"updated": 1, "absent": 1}
    assert counts(store.ingest(june, sync=True)) == {"unchanged": 1}
    assert counts(store.ingest(june, replace=True, sync=True)) == {"unchanged": 1, "absent": 1, "removed": 1}
    assert texts(store) == {"1": COW}


@pytest.mark.parametrize("replace", [False, True])
def test_two_files_that_count_from_one_do_not_overwrite_each_other_in_one_run(store, tmp_path, replace):
    export(tmp_path / "a.jsonl", {"id": 1, "text": DOG})
    export(tmp_path / "b.jsonl", {"id": 1, "text": CAT}, {"id": 2, "text": COW})
    assert counts(store.ingest(tmp_path, replace=replace)) == {"added": 2, "skipped": 1}
    assert counts(store.ingest(tmp_path, replace=replace)) == {"unchanged": 2, "skipped": 1}
    assert texts(store) == {"1": DOG, "2": COW}


@pytest.mark.parametrize("given", ["in", "in/a.jsonl"])
def test_a_repeated_id_is_reported_by_the_path_as_typed(store, tmp_path, monkeypatch, given):
    export(tmp_path / "in/a.jsonl", {"id": "1", "text": DOG}, {"id": "1", "text": CAT})
    monkeypatch.chdir(tmp_path)
    assert [problem.where for problem in store.ingest(given).problems] == ["in/a.jsonl, id '1'"]


def test_rows_without_ids_keep_their_repeats_and_are_not_doubled(store, tmp_path):
    file = export(tmp_path / "rows.jsonl", {"text": DOG}, {"text": DOG}, {"text": CAT})
    assert counts(store.ingest(file)) == {"added": 3}
    export(file, {"text": COW}, {"text": CAT}, {"text": DOG}, {"text": DOG})
    assert counts(store.ingest(file)) == {"added": 1, "unchanged": 3}


@pytest.mark.parametrize("together", [False, True])
def test_a_row_that_two_files_hold_stays_until_both_drop_it(store, tmp_path, together):
    first = export(tmp_path / "a.jsonl", {"text": DOG}, {"text": CAT})
    second = export(tmp_path / "b.jsonl", {"text": DOG}, {"text": COW})
    for inputs in [tmp_path] if together else [first, second]:
        store.ingest(inputs)
    assert counts(store.ingest(export(first, {"text": CAT}), sync=True)) == {"unchanged": 1}
    assert sorted(texts(store).values()) == sorted([DOG, CAT, COW])
    assert store.ingest(export(second, {"text": COW}), sync=True).removed == 1
    assert sorted(texts(store).values()) == sorted([CAT, COW])


def test_a_shared_row_goes_whichever_file_drops_it_first(store, tmp_path):
    first = export(tmp_path / "a.jsonl", {"text": DOG}, {"text": CAT})
    second = export(tmp_path / "b.jsonl", {"text": DOG}, {"text": COW})
    store.ingest(tmp_path)
    assert store.ingest(export(second, {"text": COW}), sync=True).removed == 0
    assert store.ingest(export(first, {"text": CAT}), sync=True).removed == 1
    assert sorted(texts(store).values()) == sorted([CAT, COW])


def test_a_file_is_one_document_by_any_route(store, tmp_path):
    file = export(tmp_path / "docs" / "pets" / "dog.txt", DOG)
    (tmp_path / "link").symlink_to(file.parent)
    store.ingest(tmp_path / "docs")
    assert counts(store.ingest([file, tmp_path / "link"])) == {"unchanged": 1}
    export(file, CAT)
    assert counts(store.ingest(tmp_path / "link", sync=True)) == {"updated": 1}
    assert texts(store) == {"pets/dog.txt": f"{CAT}\n"}


def test_two_folders_notes_never_replace_each_other(store, tmp_path):
    first, second = (export(tmp_path / name / "notes.txt", text).parent for name, text in [("a", DOG), ("b", CAT)])
    assert counts(store.ingest([first, second])) == {"added": 1, "skipped": 1}
    assert counts(store.ingest(second)) == {"skipped": 1}
    assert counts(store.ingest(tmp_path)) == {"added": 1, "unchanged": 1}
    assert sorted(texts(store).values()) == [f"{CAT}\n", f"{DOG}\n"]


def test_a_moved_folder_keeps_its_documents(store, tmp_path):
    store.ingest(export(tmp_path / "old" / "a.txt", DOG).parent)
    moved = (tmp_path / "old").rename(tmp_path / "new")
    assert counts(store.ingest(moved)) == {"unchanged": 1}
    export(moved / "a.txt", CAT)
    assert counts(store.ingest(moved)) == {"updated": 1}


def test_sync_keeps_to_its_input_and_removes_nothing_after_a_read_error(store, tmp_path):
    gone = export(tmp_path / "docs" / "gone.txt", DOG)
    rows = export(tmp_path / "docs" / "rows.jsonl", {"id": "row", "text": CAT})
    store.ingest([gone.parent, export(tmp_path / "docs-2" / "other.txt", COW)])
    gone.unlink()
    export(rows, "{broken", {"id": "row", "text": CAT})
    assert counts(store.ingest(gone.parent, sync=True)) == {"unchanged": 1, "skipped": 1, "absent": 1}
    export(rows, {"id": "row", "text": CAT})
    assert store.ingest(gone.parent, sync=True).removed == 1
    assert set(texts(store)) == {"row", "other.txt"}


def test_sync_spares_an_archived_file_an_unread_one_and_an_empty_input(store, tmp_path):
    january = export(tmp_path / "docs" / "january.jsonl", {"text": DOG}, {"text": CAT})
    store.ingest([january, export(tmp_path / "docs" / ".hidden.txt", COW)])
    january.rename(tmp_path / "archived")
    assert store.ingest(january.parent, sync=True).removed == 0
    february = export(tmp_path / "docs" / "february.jsonl", {"text": DOG})
    assert counts(store.ingest(february, sync=True)) == {"unchanged": 1}
    assert counts(store.ingest(february.parent, sync=True)) == {"unchanged": 1, "absent": 1, "removed": 1}
    assert set(texts(store).values()) == {DOG, f"{COW}\n"}


def test_a_forgotten_option_neither_doubles_rows_nor_drops_labels(store, tmp_path):
    file = export(tmp_path / "rows.jsonl", {"ref": 1, "kind": "pets", "text": DOG})
    store.ingest(file, id_field="ref", label_field="kind")
    refused = store.ingest(file, label_field="kind", sync=True)
    assert (counts(refused), "--id-field ref" in refused.problems[0].reason) == ({"skipped": 1}, True)
    assert counts(store.ingest(file, id_field="ref", replace=True)) == {"updated": 1}
    assert counts(store.ingest(file, id_field="ref")) == {"unchanged": 1}


def test_what_a_user_added_survives_a_rewrite(store):
    store.ingest([{"id": "a", "text": DOG, "year": 1}], source="crm")
    store.query(
        "MATCH (d:TaggedDocument {collection: $c}), (s:Synset {name: 'cow.n.01'}) "
        "SET d.note = 'mine', d.meta_mine = 1, d.label = 'pets' CREATE (d)-[:MENTIONS {by: 'me'}]->(s)",
        {"c": store.collection},
        write=True,
    )
    assert counts(store.ingest([{"id": "a", "text": DOG, "year": 1}], source="crm")) == {"unchanged": 1}
    assert counts(store.ingest([{"id": "a", "text": CAT}], source="crm")) == {"updated": 1}
    after = node(store, "a")
    assert (after["note"], after["meta_mine"], after["label"], after.get("meta_year")) == ("mine", 1, "pets", None)
    assert store.query(
        "MATCH (:TaggedDocument {collection: $c})-[m {by: 'me'}]->() RETURN m.by", {"c": store.collection}
    )
    assert store.search("cow.n.01") == []


def test_settings_are_inherited_and_changed_only_by_reannotating(store):
    store.ingest([{"id": "a", "text": "A mouse."}], method="first", corrections={"mouse": "mouse.n.04"})
    store.ingest([{"id": "b", "text": "Two mice."}])
    assert store.show("b").mentions[-1].synset == "mouse.n.04"
    with pytest.raises(SemgraphError, match=r"method first, not mssa.*--reannotate"):
        store.ingest([{"id": "c", "text": DOG}], method="mssa")
    assert counts(store.ingest(corrections={}, reannotate=True)) == {"updated": 2}
    assert store.show("a").mentions[0].synset == "mouse.n.01"


def test_an_emptied_collection_forgets_its_settings(store):
    store.ingest([{"id": "a", "text": DOG}, {"id": "b", "text": CAT}], method="first")
    with pytest.raises(SemgraphError, match="Nothing was removed"):
        store.remove("a", "z")
    assert (store.remove("a"), store.remove(everything=True)) == (1, 1)
    assert store.ingest([{"id": "a", "text": DOG}], method="mssa").added == 1


def test_a_failed_write_leaves_the_old_document_whole(store, monkeypatch):
    store.ingest([{"id": "a", "text": DOG}])
    before = store.show("a")
    monkeypatch.setattr("semgraph.graph.ingest.writer.add_block", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store.ingest([{"id": "a", "text": CAT}], replace=True)
    assert store.show("a") == before


def test_empty_and_foreign_documents_are_stored_with_no_senses(store):
    german = "Die Bank ist am Fluss, und der Hund des alten Mannes schläft in dem Haus."
    rows = {"empty": "", "unknown": "Xqzt!", "de": german, "ru": "Собака спит на берегу реки.", "en": DOG}
    report = store.ingest([{"id": id, "text": text} for id, text in rows.items()])
    assert (report.added, report.not_english) == (5, ["de", "ru"])
    assert [id for id in rows if store.show(id).mentions or "vector" in node(store, id)] == ["en"]
