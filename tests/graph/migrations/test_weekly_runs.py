"""After a migration, the next weekly run of each command does what it did before."""

from semgraph.graph.annotation_versions import annotated_by

WEEKLY = {"collection": "weekly"}


def ids(store):
    return {row["id"] for row in store.query("MATCH (d:TaggedDocument {collection: 'weekly'}) RETURN d.id AS id")}


def test_each_document_records_the_release_that_annotated_it(old_store, migrated):
    [before], [after] = (
        [row for row in status.collections if row["name"] == "reports"]
        for status in (old_store.status, migrated.status())
    )
    assert before["annotated_by"] == after["annotated_by"] == {annotated_by(before["settings"]): before["documents"]}
    assert "tokeniser 1" in annotated_by(before["settings"])
    assert migrated.explain("r1")


def test_folders_files_and_dicts_go_on_owning_their_documents(old_store, migrated):
    folder, stored = old_store.inputs / "weekly", ids(migrated)
    (folder / "a.csv").write_text("id,text\na1,A cat.\n")
    report = migrated.ingest(folder / "a.csv", sync=True, **WEEKLY)
    assert (report.updated, report.skipped, stored - ids(migrated)) == (1, 0, {"a2"})

    (folder / "b.csv").unlink()
    (folder / "c.csv").write_text("id,text\nc1,A cat.\n")
    assert migrated.ingest(folder, sync=True, **WEEKLY).removed == 2
    assert migrated.ingest(old_store.inputs / "july.csv", replace=True, sync=True, **WEEKLY).removed == 1

    for text in ("A cat.", "A fox."):
        report = migrated.ingest([{"id": "p1", "text": text}, {"id": "p3", "text": text}], sync=True, **WEEKLY)
    assert (report.updated, ids(migrated)) == (2, {"a1", "c1", "m1", "p1", "p3"})
