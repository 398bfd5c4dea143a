"""Work that was left standing, in a tab or by a killed app, does no harm to what came after it."""

import io
import os
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from semgraph.app.job_folders import Jobs, Plan, State
from semgraph.loaders.uploads import PlannedFile


@pytest.fixture
def stopped(store_address, store):
    jobs, made = Jobs(store_address.uri, store_address.database), []

    def make(kind, *names, stage="interrupted"):
        made.append(job := jobs.new())
        job.write("plan", asdict(Plan(kind, store.collection, [PlannedFile(name, name, name) for name in names])))
        job.end(State(stage))
        return job

    yield make
    for job in made:
        job.discard()


def test_a_file_that_another_tab_has_yet_to_store_is_not_overwritten_unasked(tab, app, store, stopped):
    stopped("add", "Export.csv")
    tab.goto(app.url("/add", c=store.collection))
    tab.set_input_files("[type=file]", {"name": "export.csv", "mimeType": "text/csv", "buffer": b"id,text\n1,Tea\n"})
    expect(tab.locator("[name=again]")).to_have_count(3)
    expect(tab.locator("[name=again]:checked")).to_have_count(0)


def test_a_job_that_stopped_is_not_shown_in_another_collection(tab, app, store, stopped):
    stopped("correct", stage="failed")
    notice = tab.locator(".notice", has_text=f"Correcting a word in “{store.collection}”")
    for collection, count in (store.collection, 1), ("another", 0):
        tab.goto(app.url("/add", c=collection))
        expect(notice).to_have_count(count)


def test_an_old_upload_cannot_go_on_over_a_newer_one(tab, app, store, stopped):
    old = stopped("add", "a.csv", stage="cancelled")
    os.utime(old.folder / "plan.json", (0, old.last_begun - 60))
    stopped("add", "a.csv", stage="done")
    tab.goto(app.url("/job", c=store.collection, job=old.id))
    tab.get_by_role("button", name="Go on").click()
    expect(tab.get_by_role("alert")).to_contain_text("a.csv was added again after this")


def test_a_removal_that_stopped_must_be_agreed_to_again(tab, app, store, stopped):
    store.ingest({"text": "Added since."}, method="first")
    tab.goto(app.url("/job", c=store.collection, job=stopped("remove").id))
    tab.get_by_role("button", name="Go on").click()
    expect(tab.locator("main")).to_contain_text("To remove the rest, type its name again")
    assert store.documents().total == 1


def test_no_copy_of_a_file_outlasts_its_collection(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path))
    jobs = Jobs("store", None)
    for collection in ("gone", "kept"):
        jobs.new([(f"{collection}.txt", io.BytesIO(b"Private"))]).write("plan", asdict(Plan("add", collection)))
    jobs.forget("gone")
    assert [file.name for file in tmp_path.rglob("*.txt")] == ["0-kept.txt"]


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[1]", b'{"files": [{"old": 1}], "pid": 1}'])
def test_a_damaged_file_in_a_jobs_folder_counts_as_missing(tmp_path, monkeypatch, content):
    monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path))
    jobs = Jobs("store", None)
    lost, kept = jobs.new(), jobs.new()
    kept.write("plan", asdict(Plan("add", "notes")))
    for file in (lost.folder / "plan.json", kept.folder / "state.json", kept.folder / "process.json"):
        file.write_bytes(content)
    assert [(job.id, job.state.stage) for job in jobs.unsettled()] == [(kept.id, "interrupted")]


def test_a_topic_is_not_removed_with_marks_that_its_page_did_not_warn_of(tab, app, store):
    store.ingest({"id": "1", "text": "Cold soup."}, method="first")
    topic = store.topics.add("soup", "text:soup")
    tab.goto(app.url("/topic", c=store.collection, name="soup"))
    topic.mark({"1": True})
    for said in ("the topic now has 1 mark", "Removed the topic"):
        tab.get_by_text("Remove this topic").click()
        tab.get_by_role("button", name="Remove it").click()
        expect(tab.locator("main")).to_contain_text(said)
