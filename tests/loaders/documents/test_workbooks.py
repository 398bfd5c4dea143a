import datetime
import io
import zipfile

import openpyxl
import pytest


def saved(file):
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def rewritten(content, old, new):
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(copy, "w") as out:
        for name in archive.namelist():
            out.writestr(name, archive.read(name).replace(old, new))
    return copy.getvalue()


def test_a_merged_cell_belongs_to_each_of_its_rows(read):
    rows = [["id", "label", "text"], [], [1, "owls", "a"], [2, None, "b"], [3, None, "c"], [], [4, None, "d"]]
    book = workbook(A=rows)
    for cells in ("A1:A2", "C1:C2", "B3:B6", "C5:D6"):
        book["A"].merge_cells(cells)
    book["A"]["B2"] = "kind"
    records, skipped = read("a.xlsx", saved(book))
    assert [(r.id, r.label, r.text) for r in records] == [
        ("1", "owls", "a"),
        ("2", "owls", "b"),
        ("3", "owls", "c"),
        ("4", None, "d"),
    ]
    assert not skipped


@pytest.mark.parametrize("value", [b"<v></v>", b"<v>0</v>", b""])
def test_a_formula_with_no_saved_value_is_reported(read, value):
    book = workbook(A=[["id", "text", "n"], [1, "=UPPER(B3)"], [2, "b", "=1+1"], [3, "#REF!"]])
    content = rewritten(rewritten(saved(book), b"<v/>", b"<v></v>"), b"<v></v>", value)
    [record], (text, error, column) = read("a.xlsx", content)
    assert (record.id, record.meta) == ("2", {})
    assert text.where.endswith("row 2")
    assert "no saved value" in text.reason
    assert "#REF!" in error.reason
    assert [text.read_error, error.read_error, column.read_error] == [True, True, False]


def test_a_formula_gives_its_saved_value(read):
    content = rewritten(saved(workbook(A=[["text"], ["=6*7"]])), b"</f>", b"</f><v>42</v>")
    [record], skipped = read("a.xlsx", content)
    assert (record.text, skipped) == ("42", [])


def test_a_strict_workbook_is_read(read):
    content = saved(workbook(A=[["text"], ["a"]]))
    for part in (b"spreadsheetml", b"officeDocument"):
        usual = b"http://schemas.openxmlformats.org/%s/2006/" % part
        content = rewritten(content, usual, b"http://purl.oclc.org/ooxml/%s/" % part)
    assert [record.text for record in read("a.xlsx", content)[0]] == ["a"]


def test_data_above_a_sheets_header_is_reported(read):
    [record], [skipped] = read("a.xlsx", saved(workbook(A=[["Owls"], [1, "a"], ["id", "text"], [2, "b"]])))
    assert (record.id, skipped.where[-5:]) == ("2", "row 2")


def test_xlsx_cells_keep_their_meaning(read):
    book = workbook(
        Cover=[["Exported on Monday"]],
        Data=[
            ["Survey"],
            [],
            ["ID", "Text", "when", "score"],
            [7.0, "A bat_x000D_\nflew.", datetime.date(2026, 1, 2), 1.5],
            [],
            [7, 42, datetime.datetime(2026, 1, 2, 3, 4), None],
        ],
    )
    book["Data"]["A6"].number_format = "000"
    records, skipped = read("a.xlsx", saved(book))
    assert [(record.id, record.text, record.meta) for record in records] == [
        ("7", "A bat\nflew.", {"when": "2026-01-02", "score": 1.5}),
        ("007", "42", {"when": "2026-01-02T03:04:00"}),
    ]
    assert not skipped


def test_every_sheet_is_read_or_reported(read):
    book = workbook(A=[["text"], ["a"]], B=[["id", "body"], [1, "b"]], C=[["text"], ["c"]], D=[["text"], ["d"]])
    book["C"].sheet_state = "hidden"
    records, (unclear, hidden) = read("a.xlsx", saved(book))
    assert [record.text for record in records] == ["a", "d"]
    assert unclear.where.endswith("sheet 'B'")
    assert "'id', 'body'" in unclear.reason
    assert "hidden" in hidden.reason


@pytest.mark.parametrize(("rows", "message"), [([], "empty"), ([["body"], ["a"]], "The columns are: 'body'")])
def test_a_workbook_with_no_table_is_an_error(read, rows, message):
    _, [skipped] = read("a.xlsx", saved(workbook(A=rows)))
    assert skipped.read_error
    assert message in skipped.reason


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.parametrize(
    ("content", "message"), [(b"\xd0\xcf\x11\xe0\xa1\xb1", "encrypted"), (b"PK\x03\x04", "damaged")]
)
def test_unreadable_office_files_name_the_cause(read, name, content, message):
    _, [skipped] = read(name, content)
    assert skipped.read_error
    assert message in skipped.reason
