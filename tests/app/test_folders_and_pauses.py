"""What an upload stores, and what may happen while it does."""

import pytest
from playwright.sync_api import expect
from waiting import ingests_held_at, wait_until

LETTERS = {
    "north/a.txt": "The soup was cold.",
    "south/a.txt": "The beer was warm.",
    "south/2026/empty.txt": "",
    'south/"Why?" and other questions that take well over sixty letters to ask.txt': "Why is the lift broken?",
    "rows.csv": "id,text,stars\n1,A fine view.,5\n",
    ".notes/secret.txt": "Private",
    "north/Thumbs.db": "Clutter",
}
STORED = "MATCH (d:TaggedDocument {collection: $collection}) RETURN d {.id, .label, .text, .meta_stars} ORDER BY d.id"


@pytest.fixture
def store(store):
    store.ingest({"id": "0", "text": "Room 0 was cold."}, method="first")
    return store


def test_a_folder_is_stored_as_the_command_stores_it(tab, app, store, tmp_path):
    for name, text in LETTERS.items():
        (file := tmp_path / "letters" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    tab.goto(app.url("/add", c=store.collection))
    tab.set_input_files("#folder", tmp_path / "letters")
    expect(tab.locator("#labels-folders")).to_be_checked()
    tab.get_by_role("button", name="Add the documents").click()
    tab.get_by_text("Your documents are ready").wait_for()
    expect(tab.locator("main")).to_contain_text("With no text: 1 document (south/2026/empty.txt)")
    assert store.show("north/a.txt").source == "upload:letters/north/a.txt"

    uploaded = store.query(STORED)
    report = store.ingest(tmp_path / "letters", label_from_folder=True)
    assert (report.unchanged, report.skipped, len(uploaded)) == (5, 0, 6)
    assert store.query(STORED) == uploaded


def test_an_upload_pauses_for_a_correction_and_then_goes_on(tab, app, store):
    rows = "id,text\n" + "".join(f"{number},Room {number}.\n" for number in range(1, 600))
    tab.goto(app.url("/add", c=store.collection))
    tab.set_input_files("#files", {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    with ingests_held_at(store, store.collection, 150):
        tab.get_by_role("button", name="Add the documents").click()
        wait_until(lambda: store.documents().total > 1)
        other = tab.context.new_page()
        other.goto(app.url("/document", c=store.collection, id="0", at=0))
        other.get_by_text("Wrong meaning?").click()
        other.check("[value='room.n.02']")
        other.get_by_role("button", name="Correct it everywhere").click()
        tab.get_by_text("Pausing for a correction").wait_for()
    assert int(other.get_by_text("Done. Read").inner_text().split()[2]) < 600
    tab.get_by_text("Your documents are ready").wait_for()
    assert tab.locator(".stats").inner_text().split() == ["added", "599"]
    assert store.search("room.n.02").total == 600


def test_the_search_page_suggests_a_spelling_and_is_plain_about_filters(tab, app, store):
    store.ingest([{"text": "Soggy soup.", "Score (1=bad)": 1}, {"text": "Good food.", "Score (1=bad)": 5}])
    tab.goto(app.url("/search", c=store.collection, q="resturant"))
    expect(tab.locator(".notice")).to_have_text("Did you mean restaurant?")

    tab.goto(app.url("/search", c=store.collection, q="food -soup"))
    tab.select_option("[name='is:Score (1=bad)']", "5")
    expect(tab.get_by_role("link", name="Clear filters")).to_be_visible()
    expect(tab.get_by_role("switch", name="soup 0")).to_have_attribute("aria-checked", "false")
    tab.get_by_text("Save as a topic").click()
    expect(tab.locator("#save")).to_contain_text("these filters are not saved: Score (1=bad) is 5")
