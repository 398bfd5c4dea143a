"""What `--sync` removes and spares, case by case."""

import io
import json
import shutil

import pytest

from semgraph.graph.ingest.holders import Holder
from semgraph.graph.ingest.origins import this_machine

DOG, CAT = "The terrier barked.", "A cat slept."


def rows(ids, text=DOG):
    return [{"id": str(id), "text": text} for id in ids]


def export(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def folder_of(path, names):
    path.mkdir()
    for name in names:
        (path / f"{name}.txt").write_text(f"{DOG} {name}")
    return path


def ids(store):
    found = store.query("MATCH (d:TaggedDocument {collection: $c}) RETURN d.id AS id", {"c": store.collection})
    return "".join(sorted(row["id"].removesuffix(".txt") for row in found))


@pytest.fixture
def ingest(store):
    return lambda inputs, **options: store.ingest(inputs, method="first", **options)


def test_sync_removes_a_dropped_row_while_reannotating(store, ingest, tmp_path):
    ingest(export(tmp_path / "rows.jsonl", rows("abc")))
    report = ingest(export(tmp_path / "rows.jsonl", rows("ab")), sync=True, reannotate=True)
    assert (report.updated, report.absent, report.removed, ids(store)) == (2, 1, 1, "ab")


@pytest.mark.parametrize("replace", [False, True])
def test_a_file_deleted_from_a_renamed_folder_is_removed(store, ingest, tmp_path, replace):
    ingest(folder_of(tmp_path / "old", "abc"))
    new = (tmp_path / "old").rename(tmp_path / "new")
    (new / "c.txt").unlink()
    assert ingest(new, replace=replace).absent == 1
    assert (ingest(new, sync=True, replace=replace).removed, ids(store)) == (1, "ab")


def test_one_file_in_common_does_not_make_a_folder_the_heir_of_a_vanished_one(store, ingest, tmp_path):
    ingest(folder_of(tmp_path / "january", "abc"))
    shutil.rmtree(tmp_path / "january")
    assert (ingest(folder_of(tmp_path / "february", "adef"), sync=True).absent, ids(store)) == (0, "abcdef")


@pytest.mark.parametrize("to_folder", [False, True])
def test_a_repointed_link_is_the_same_source(store, ingest, tmp_path, to_folder):
    link = tmp_path / ("latest" if to_folder else "latest.jsonl")
    export(tmp_path / "1" / "more.jsonl", rows("z"))
    for week, content in [("1", rows("abc")), ("2", rows("a") + rows("bd", CAT))]:
        file = export(tmp_path / week / "rows.jsonl", content)
        link.unlink(missing_ok=True)
        link.symlink_to(file.parent if to_folder else file)
        report = ingest(link, sync=True)
    assert (report.updated, report.skipped, ids(store), store.show("a").source) == (1, 0, "abd", str(file.resolve()))


@pytest.mark.parametrize("source", [None, "crm"])
def test_a_forgotten_option_is_caught_when_the_file_has_a_new_name(store, ingest, tmp_path, source):
    link = tmp_path / "latest.jsonl"
    for week, options in [("1", {"id_field": "ref"}), ("2", {})]:
        link.unlink(missing_ok=True)
        link.symlink_to(export(tmp_path / f"{week}.jsonl", [{"ref": "a", "text": DOG}]))
        report = ingest(link, source=source, sync=True, **options)
    assert ("--id-field ref" in report.problems[0].reason, ids(store)) == (True, "a")


def test_a_cut_off_file_removes_nothing_without_a_yes(store, ingest, tmp_path):
    export(tmp_path / "whole.jsonl", rows("klmnopqrst"))
    export(tmp_path / "rows.jsonl", rows("abcdefgh"))
    ingest(tmp_path)
    export(tmp_path / "rows.jsonl", rows("ab"))
    report = ingest(tmp_path, sync=True)
    assert (report.absent, report.removed, report.skipped) == (6, 0, 1)
    assert "--yes" in report.problems[0].reason
    assert (ingest(tmp_path, sync=True, yes=True).removed, ids(store)) == (6, "abklmnopqrst")


@pytest.mark.parametrize(("answer", "left"), [("y\n", "a"), ("\n", "abcd")])
def test_a_large_removal_is_put_to_whoever_is_at_the_terminal(store, ingest, monkeypatch, capsys, answer, left):
    ingest(rows("abcd"), source="crm")
    monkeypatch.setattr("semgraph._util.consent.can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    ingest(rows("a"), source="crm", sync=True)
    assert ("Of the 4 documents" in capsys.readouterr().err, ids(store)) == (True, left)


def test_a_folder_whose_mount_has_gone_keeps_its_documents(store, ingest, tmp_path):
    folders = [folder_of(tmp_path / "disk", "abcdef"), folder_of(tmp_path / "mount", "g")]
    ingest(folders)
    (tmp_path / "mount" / "g.txt").unlink()
    assert ingest(folders, sync=True).skipped == 1
    assert (ingest(tmp_path / "mount", sync=True, yes=True).skipped, ids(store)) == (1, "abcdefg")


@pytest.mark.parametrize("names", [(None, None), ("crm", "mail"), ("crm", None), (None, "mail")])
def test_one_feed_neither_overwrites_nor_syncs_away_another(store, ingest, names):
    ingest(rows("ab"), source=names[0])
    assert "--replace" in ingest(rows("a", CAT), source=names[1]).problems[0].reason
    assert ingest(rows("cde"), source=names[1], sync=True).removed == 0
    assert (ids(store), store.show("a").text) == ("abcde", DOG)


def test_a_named_feed_updates_and_syncs_its_own_documents_in_any_form(store, ingest, cli, tmp_path):
    ingest(rows("abcd"), source="crm")
    assert (ingest(rows("a", CAT), source="crm").updated, store.show("a").source) == (1, "crm")
    assert ingest(export(tmp_path / "june.jsonl", rows("abcde")), source="crm").updated == 1
    piped = export(tmp_path / "piped", rows("b", CAT)).read_text()
    result = cli("ingest", "-", "--source", "crm", "--sync", "--yes", "-c", store.collection, "--json", input=piped)
    assert (result.rows()[0]["updated"], result.returncode, ids(store)) == (1, 0, "b")


def test_two_machines_with_one_path_are_kept_apart(store, ingest, tmp_path, monkeypatch):
    def on(machine, content, **options):
        monkeypatch.setattr("socket.gethostname", lambda: machine)
        return ingest(export(tmp_path / "rows.jsonl", content).parent, sync=True, **options)

    on("north", rows("abc"), id_field="id")
    assert (on("south", rows("cde")).absent, ids(store)) == (0, "abcde")
    assert "north" in on("south", rows("a", CAT)).problems[0].reason
    assert (on("north", rows("a"), id_field="id").removed, ids(store)) == (1, "acde")


def test_a_document_that_is_given_again_while_the_user_thinks_is_spared(store, ingest, monkeypatch):
    ingest(rows("abcd"), source="crm")
    monkeypatch.setattr("semgraph.graph.ingest.syncing.agrees", lambda _: ingest(rows("b"), source="mail"))
    assert (ingest(rows("a"), source="crm", sync=True).removed, ids(store)) == (2, "ab")


def test_a_document_that_is_given_again_during_the_removal_is_spared(store, ingest, monkeypatch):
    def batches_around_an_ingest(absent, _):
        monkeypatch.undo()
        yield sorted(absent)[:1]
        ingest(rows("d"), source="mail")
        yield sorted(absent)[1:]

    ingest(rows("abcd"), source="crm")
    monkeypatch.setattr("semgraph.graph.documents.batched", batches_around_an_ingest)
    assert (ingest(rows("ab"), source="crm", sync=True).removed, ids(store)) == (1, "abd")


def test_a_store_in_a_folder_keeps_its_sources_on_another_machine():
    here = Holder(this_machine(is_local_store=True), "/data/rows.csv", "/data/rows.csv")
    assert here.is_same(Holder("old-laptop", "/data/rows.csv", "/data/rows.csv"))
