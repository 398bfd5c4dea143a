import datetime
import io

import docx
import openpyxl
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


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


def test_docx_gives_paragraphs_tables_accepted_changes_and_notes(read):
    document = docx.Document()
    document.add_heading("Bats", 0)
    document.add_table(1, 2).cell(0, 1).text = "river bank"
    paragraph = document.add_paragraph("The ")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>owl</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>bat</w:t></w:r></w:ins>"))
    paragraph.add_run("\tflew.")
    xml = (
        f"<w:footnotes {nsdecls('w')}><w:footnote><w:p><w:r><w:t>At dusk.</w:t></w:r></w:p></w:footnote></w:footnotes>"
    )
    notes = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml.encode(), document.part.package)
    document.part.relate_to(notes, RELATIONSHIP_TYPE.FOOTNOTES)
    [record], _ = read("a.docx", saved(document))
    assert (record.text, record.title) == ("Bats\n\nriver bank\n\nThe bat\tflew.\n\nAt dusk.", "Bats")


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
