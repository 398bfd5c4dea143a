import gzip
import json
import threading

import openpyxl
import pytest

import semgraph
from semgraph.errors import SemgraphError

ROWS = [
    ["Ticket no", "Opened", "Team", "What happened"],
    ["T1", "03/04/2026", "Front desk", "The lift was broken, so we took the stairs."],
    ["T2", "05/04/2026", "front desk", "A mouse ran across the kitchen floor."],
    ["T3", "06/04/2026", "Kitchen", "Two mice ate the cheese."],
]
DICTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def write(path):
    lines = "".join(";".join(row) + "\n" for row in ROWS)
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in [["Complaints"], [], *ROWS]:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".gz":
        path.write_bytes(gzip.compress(lines.encode("cp1252")))
    else:
        path.write_text(json.dumps({"data": DICTS}) if path.suffix == ".json" else f"Exported today\n\n{lines}")
    return path


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.xlsx", "a.json"])
def test_a_preview_guesses_the_columns_with_no_store(tmp_path, name):
    seen = semgraph.open(tmp_path / "none").preview(write(tmp_path / name), rows=2)
    assert (seen.text_field, seen.id_field, seen.date_fields) == ("What happened", "Ticket no", ["Opened"])
    assert (seen.rows, seen.documents, seen.complete, seen.problems) == (DICTS[:2], 3, True, [])
    assert seen.ambiguous_dates == ["Opened"]
    assert not (tmp_path / "none").exists()


def test_a_longer_reply_is_not_taken_for_the_text(tmp_path):
    rows = "Comment,Manager reply\nThe soup was cold,We are very sorry to hear of this and will tell the kitchen\n"
    (file := tmp_path / "a.csv").write_text(rows)
    assert semgraph.open(tmp_path / "none").preview(file).text_field == "Comment"


def test_a_form_letter_is_not_taken_for_the_text(tmp_path):
    comments = [f"{state} {dish}" for state in ("Cold", "Salty", "Late", "Burnt") for dish in ("soup", "tea", "rice")]
    rows = [
        f"{comment} again,Thank you for your note to team {n % 3} of our shop" for n, comment in enumerate(comments)
    ]
    (file := tmp_path / "a.csv").write_text("\n".join(["Comment,Our answer", *rows]))
    assert semgraph.open(tmp_path / "none").preview(file).text_field == "Comment"


@pytest.mark.parametrize("header", ["Ref,Comment", "id,text"])
def test_a_header_with_no_rows_is_called_that(tmp_path, header):
    (file := tmp_path / "a.csv").write_text(f"{header}\n")
    assert "no rows below its header" in semgraph.open(tmp_path / "none").preview(file).problems[0].reason


def test_a_preview_of_what_is_no_table_and_of_ids_that_repeat(tmp_path):
    store = semgraph.open(tmp_path / "none")
    for name, content in {"a.txt": "A note.", "a.png": "", "a.csv": "id,text\n1,Cold soup\n1,Warm beer\n"}.items():
        (tmp_path / name).write_text(content)
    assert store.preview(tmp_path / "a.txt").rows == [{"text": "A note."}]
    assert ".png are not read" in store.preview(tmp_path / "a.png").problems[0].reason
    seen = store.preview(tmp_path / "a.csv")
    assert (seen.id_field, seen.documents) == ("-", 2)


@pytest.fixture
def tickets(store, tmp_path):
    options = {"text_field": "What happened", "id_field": "Ticket no", "field_types": {"Opened": "dmy"}}
    store.ingest(write(tmp_path / "a.csv"), source="desk", **options)
    return store


def test_the_listings(tickets, tmp_path):
    opened, team = tickets.fields()
    assert (opened.name, opened.kind, opened.least, opened.greatest) == ("Opened", "date", "2026-04-03", "2026-04-06")
    assert (team.values, team.distinct) == ({"Front desk": 2, "Kitchen": 1}, 2)
    assert [(source.name, source.documents) for source in tickets.sources()] == [("desk", 3)]
    assert {each.name: each.documents for each in tickets.collections()}[tickets.collection] == 3
    page = tickets.documents(where="Team=front desk", limit=1, offset=1)
    assert (page.total, page[0].id, page[0].opening) == (2, "T2", ROWS[2][3])
    assert [each.id for each in tickets.documents(["T3", "gone", "T1"])] == ["T3", "T1"]
    assert tickets.search("text:the", limit=1, offset=1) == tickets.search("text:the")[1:2] != []

    (tmp_path / "b.csv").write_text("id,text,Team\nT1,The bar was shut.,Bar\n")
    assert tickets.preview(tmp_path / "b.csv").taken_ids == 1
    assert tickets.ingest(tmp_path / "b.csv", id_field="-").added == 1
    assert "Bar" in {each.name: each for each in tickets.fields()}["Team"].values


def test_a_correction_redoes_only_the_documents_with_the_word(tickets):
    topic = tickets.topics.add("the timid", "mouse.n.03", "stairs", allow_empty=True)
    topic.replace_term("stairs", None)
    assert topic.documents == 0
    assert tickets.correct("mice", "mouse.n.03").updated == 2
    assert topic.documents == 2
    (own,) = (each for each in tickets.collections() if each.name == tickets.collection)
    assert (own.corrections, own.unfinished) == ({"mouse": "mouse.n.03"}, False)
    assert tickets.uncorrect("Mouse").updated == 2
    assert topic.documents == 0
    with pytest.raises(SemgraphError, match="no correction"):
        tickets.uncorrect("mouse")
    tickets.topics.remove("the timid")


def test_a_cancelled_ingest_syncs_nothing_away(store):
    rows, cancel = [{"id": number, "text": f"Room {number} was cold."} for number in range(6)], threading.Event()
    store.ingest(rows[4:], source="desk", method="first")

    def cut_short():
        yield from rows[:2]
        cancel.set()
        yield from rows[2:]

    report = store.ingest(cut_short(), source="desk", sync=True, yes=True, cancel=cancel)
    assert (report.cancelled, report.added, report.removed) == (True, 0, 0)
    assert store.ingest(rows, source="desk").added == 4
