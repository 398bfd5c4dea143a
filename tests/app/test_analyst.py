"""The app in Chromium, on a real store."""

import csv
import io
import re
from xml.etree import ElementTree

import psutil
import pytest
from playwright.sync_api import expect
from waiting import ingests_held_at, wait_until

from semgraph.samples import REVIEWS

HOSTILE = "<img src=x onerror=alert(1)>\"'{{7*7}}</script>"


def table(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def drop(tab, app, store, **files):
    tab.goto(app.url("/add", c=store.collection))
    given = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    tab.set_input_files("[type=file]", given)
    tab.get_by_text("Nothing is stored until").wait_for()


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def follow(tab, name):
    tab.get_by_role("link", name=name).first.click()
    tab.settle()


def download(tab, name):
    with tab.expect_download() as coming:
        tab.get_by_text(name, exact=True).click()
    return coming.value.path().read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def stored(store):
    return next((each.documents for each in store.collections() if each.name == store.collection), 0)


@pytest.fixture
def store(store):
    yield store
    store.topics.remove(everything=True, yes=True)


@pytest.fixture
def reviews(store):
    store.ingest(REVIEWS)
    return store


def test_from_a_spreadsheet_to_a_chart(tab, app, store):
    _, *rows = csv.reader(io.StringIO(REVIEWS.read_text()))
    rows = [
        [id, f"0{day[6]}/0{1 + int(id) % 3}/2026", hotel, text] for id, day, hotel, _, text in rows if day[6] != "0"
    ]
    content = table([["Ref", "Stayed", "Hotel", "What they said"], *rows, ["too", "short"]])
    drop(tab, app, store, **{"stays.csv": content})
    assert [tab.input_value(f"#{role}0") for role in ("text", "id", "date")] == ["What they said", "Ref", "Stayed"]
    tab.select_option("#text0", "Hotel")
    expect(tab.locator("th.text")).to_have_text("Hotel")
    tab.select_option("#text0", "What they said")
    expect(tab.locator("th.text")).to_have_text("What they said")
    tab.select_option("#order0", "dmy")
    press(tab, "Add the documents")
    expect(tab.locator(".rows")).to_contain_text(f"stays.csv, line {len(rows) + 2}")
    assert stored(store) == len(rows)

    follow(tab, "See what they are about")
    expect(tab.locator("main")).to_contain_text(re.compile("Key concepts.*room.*1 January 2026.*Harbour", re.DOTALL))
    tab.keyboard.type("/food\n")
    found, count = store.search("food"), tab.locator(".toolbar h2")
    expect(count).to_have_text(f"{found.total} documents")
    expect(tab.locator(".entry").first).to_contain_text(found[0].matches[0].text)
    expect(tab.locator(".entries")).to_contain_text("is a kind of food")

    part = next(part for part in found.terms[0].parts if part.only and part.relation == "kind")
    switch = tab.get_by_role("switch", name=re.compile(f"^{part.word} {part.documents}$"), include_hidden=True)
    switch.dispatch_event("click")
    expect(count).to_have_text(f"{found.total - part.only} documents")
    tab.select_option("[name='is:Hotel']", "Harbour")
    expect(count).to_have_text(f"{store.search(part.switched, where='Hotel=Harbour').total} documents")
    tab.go_back()
    expect(count).to_have_text(f"{found.total - part.only} documents")
    tab.reload()
    expect(switch).to_have_attribute("aria-checked", "false")

    tab.get_by_text("Save as a topic").click()
    press(tab, "Save")
    tab.locator("#suggestion1").click()
    expect(tab.locator(".meaning")).to_have_count(2)
    assert store.topics["food"].terms[0] == part.switched

    follow(tab, "Chart it")
    counts = {row.group: row.documents for row in store.count("topic:food", by="Hotel")}
    assert {row["Hotel"]: int(row["documents"]) for row in rows_of(download(tab, "Table"))} == counts
    assert sum(int(row["topic:food"]) for row in rows_of(download(tab, "Rows"))) == sum(counts.values())
    assert download(tab, "PNG").startswith(b"\x89PNG")
    tab.select_option("#by", "Stayed:month")
    tab.locator(".chart").get_by_role("link", name="food, 2026-02").click()
    expect(tab.locator(".entry")).to_have_count(store.search("topic:food", where="Stayed=2026-02").total)

    tab.locator(".cover").first.click()
    follow(tab, "Open in Neo4j Browser")
    expect(tab.get_by_role("link", name="Open Neo4j Browser")).to_have_attribute("href", re.compile("cmd=edit"))


def test_marking_by_keyboard_with_undo_beside_another_client(tab, app, reviews):
    topic = reviews.topics.add("noise", "noise")
    tab.goto(app.url("/topic/mark", c=reviews.collection, name="noise"))
    expect(tab.locator("#tally .big")).to_have_text(str(topic.documents))
    answers = {}
    for key in "ynsny":
        answers[tab.input_value("[name=id]")] = {"y": True, "n": False}.get(key)
        tab.keyboard.press(key)
        tab.settle()
    *earlier, last = answers
    assert {mark.id: mark.yes for mark in topic.marks()} == {id: yes for id, yes in answers.items() if yes is not None}
    (row,) = reviews.count("topic:noise")
    expect(tab.locator("#tally")).to_contain_text(f"about {row.estimate}: between {row.low} and {row.high}")

    other = next(str(id) for id in range(1, 9) if str(id) not in answers)
    topic.mark({other: True})
    tab.reload()
    tab.keyboard.press("u")
    expect(tab.locator("[name=id]")).to_have_value(last)
    assert {mark.id for mark in topic.marks()} == {other, *(id for id in earlier if answers[id] is not None)}


def test_a_question_a_definition_and_a_correction(tab, app, reviews):
    tab.goto(app.url("/search", c=reviews.collection, q="Where did they see a heron?"))
    tab.locator(".cover").first.click()
    tab.locator(".text").get_by_text("river").focus()
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Enter")
    (bank,) = (mention for mention in reviews.show("6").mentions if mention.text == "bank")
    expect(tab.locator("#sense")).to_contain_text(reviews.synset(bank.synset).definition[1:])
    tab.get_by_text("Wrong meaning?").click()
    tab.check("[value='bank.n.10']")
    press(tab, "Correct it everywhere")
    expect(tab.locator("#sense .definition")).to_contain_text("flight maneuver")
    assert sorted(hit.id for hit in reviews.search("bank.n.10")) == ["27", "6"]


def test_hostile_text_stays_text_on_every_page_at_a_phones_width(tab, app, store):
    name, field = f"{store.collection} {HOSTILE}", '&lt;b"'
    rows = [[f"{HOSTILE}{id}", HOSTILE, f"={id % 2}+{HOSTILE}", f"=Soup {HOSTILE} {'w' * 200}"] for id in range(4)]
    rows = [dict(zip(["id", "title", field, "text"], row, strict=True)) for row in rows]
    store.ingest(rows, collection=name)
    store.topics.add(HOSTILE, "soup", collection=name).mark({rows[0]["id"]: True})
    tab.set_viewport_size({"width": 360, "height": 700})
    chart = {"term": f"topic:{HOSTILE}", "by": field}
    for path, parameters in [
        ("/", {}),
        ("/add", {}),
        ("/overview", {}),
        ("/search", {}),
        ("/search", {"q": "soup", f"is:{field}": rows[0][field]}),
        ("/search", {"q": f"{HOSTILE}?"}),
        ("/document", {"id": rows[0]["id"], "at": 1}),
        ("/graph", {"of": rows[0]["id"]}),
        *((path, {"name": HOSTILE}) for path in ("/topics", "/topic", "/topic/mark", "/topic/marks")),
        ("/chart/documents", chart | {"of": chart["term"], "group": rows[0][field]}),
        ("/chart", chart),
    ]:
        assert tab.goto(app.url(path, c=name, **parameters)).status == 200, path
        assert tab.locator("main").locator("img, script, [onerror]").count() == 0, path
        assert not re.search(f'(href|src|action)="(?!{app.root}/)/', tab.content()), path
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert "{{7*7}}" in tab.text_content("body"), path
    assert rows_of(download(tab, "Table"))[0][field].startswith("'=")
    assert rows_of(download(tab, "Rows"))[0]["text"].startswith("'=")
    assert HOSTILE in "".join(ElementTree.fromstring(download(tab, "SVG")).itertext())
    store.topics.remove(HOSTILE, yes=True, collection=name)


def test_a_rating_takes_a_range_and_a_chart_says_what_it_lacks(tab, app, store):
    rows = [(1, "2026-01-05"), (2, "2026-02-05"), (2, ""), (5, "2026-02-09")]
    store.ingest([{"text": f"Soup {day}", "stars": stars, "day": day} for stars, day in rows], method="first")
    tab.goto(app.url("/search", c=store.collection, q="soup"))
    tab.get_by_text("More filters").click()
    tab.get_by_label("stars to").fill("2")
    tab.keyboard.press("Enter")
    expect(tab.locator(".toolbar h2")).to_have_text("3 documents")
    tab.goto(app.url("/chart", c=store.collection, by="day:month", words="soup, zebra"))
    expect(tab.locator("figure")).to_contain_text(re.compile("matches “zebra”.*1 document with no date", re.DOTALL))


def test_a_taxonomy_is_imported_or_refused_with_the_cause(tab, app, store):
    store.ingest({"text": "The soup was cold."}, method="first")
    tab.goto(app.url("/topics", c=store.collection))
    for content, said in [("", "topics.csv"), ("name,parent\nfood,\nsoup,food\n", "2 topics added")]:
        tab.set_input_files("[type=file]", {"name": "topics.csv", "mimeType": "text/csv", "buffer": content.encode()})
        expect(tab.locator(".notice")).to_contain_text(said)
    assert [(topic.name, topic.documents) for topic in store.topics.list()] == [("food", 1), ("soup", 1)]


def test_a_file_of_a_known_name_updates_or_is_kept_apart_as_the_user_says(tab, app, store):
    store.ingest({"id": "0", "text": "First."}, method="first")

    def add(again, soup, note):
        drop(tab, app, store, **{"a.csv": f"id,text\n1,{soup}\n", "b.txt": note})
        if again:
            expect(tab.locator("[name=again]:checked")).to_have_count(0)
            tab.check(f"#again-{again}")
        press(tab, "Add the documents")
        tab.get_by_text("Your documents are ready").wait_for()
        return sorted(document.opening for document in store.documents() if document.id != "0")

    assert add(None, "Cold soup\n2,Warm beer", "A note") == ["A note", "Cold soup", "Warm beer"]
    assert add("different", "Tea", "Another") == ["A note", "Another", "Cold soup", "Tea", "Warm beer"]
    assert add("newer", "Hot soup", "Edited") == ["Another", "Edited", "Hot soup", "Tea"]


def test_the_page_refuses_an_upload_over_the_limit(tab, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(201 * 10**6)
    tab.set_input_files("[type=file]", tmp_path / "big.csv")
    expect(tab.get_by_role("alert")).to_contain_text("over the limit of 200 MB")


def test_an_ingest_that_is_cancelled_and_then_killed_goes_on_after_a_restart(tab, app, start_app, store):
    store.ingest({"id": "0", "text": "Room 0 was cold."}, method="first")
    total = 2500
    with start_app() as doomed:
        tab.goto(doomed.link)
        drop(tab, doomed, store, **{"a.csv": table([["id", "text"], *([n, f"Room {n}."] for n in range(1, total))])})
        with ingests_held_at(store, store.collection, 150):
            press(tab, "Add the documents")
            wait_until(lambda: stored(store) > 1)
            other = tab.context.new_page()
            for path in ("/overview", "/search"):
                other.goto(doomed.url(path, c=store.collection, q="room"))
                expect(other.locator("main")).to_contain_text(re.compile(r"See the progress.*\d documents", re.DOTALL))
            other.close()
            press(tab, "Cancel")
            tab.get_by_text("Stopping").wait_for()
        tab.get_by_role("heading", name="Cancelled").wait_for()
        kept = stored(store)
        assert kept < total

        with ingests_held_at(store, store.collection, total - 1):
            press(tab, "Go on")
            wait_until(lambda: stored(store) > kept)
            for process in (doomed.process, *psutil.Process(doomed.process.pid).children()):
                process.kill()
        expect(tab.locator(".waiting")).to_contain_text("The app does not answer")

    tab.goto(app.url("/"))  # the other app, whose cookie the tab still has
    follow(tab, "Go on with it")
    press(tab, "Go on")
    tab.get_by_text("Your documents are ready").wait_for()
    assert stored(store) == store.search("room").total == total
