import io
import zipfile

import pytest

USUAL = "http://schemas.openxmlformats.org/{}/2006/"
STRICT = "http://purl.oclc.org/ooxml/{}/"


def docx_file(body, parts=(), schema=USUAL):
    """`parts` are (kind, name, content), with None for one that is linked but missing."""
    links = schema.format("officeDocument") + "relationships"
    spaces = f'xmlns:w="{schema.format("wordprocessingml")}main" xmlns:r="{links}"'

    def listing(parts):
        rows = (f'<Relationship Id="{name}" Type="{links}/{kind}" Target="{name}"/>' for kind, name, _ in parts)
        return f"<Relationships>{''.join(rows)}</Relationships>"

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", listing([("officeDocument", "/word/document.xml", None)]))
        archive.writestr("word/document.xml", f"<w:document {spaces}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/_rels/document.xml.rels", listing(parts))
        for kind, name, content in parts:
            if content is not None:
                xml = f"<w:{kind} {spaces}>{content}</w:{kind}>"
                archive.writestr(f"word/{name}", xml if name.endswith(".xml") else content)
    return file.getvalue()


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


@pytest.mark.parametrize("schema", [USUAL, STRICT])
def test_docx_gives_paragraphs_tables_accepted_changes_and_notes(read, schema):
    changes = f"<w:del>{run('owl')}</w:del><w:ins>{run('bat')}</w:ins><w:r><w:tab/></w:r>"
    body = paragraph(run("Bats"), style="Title") + f"<w:tbl><w:tc>{paragraph(run('river bank'))}</w:tc></w:tbl>"
    body += paragraph(run("The "), changes, run("flew"), run("12", '<w:vertAlign w:val="superscript"/>'))
    parts = [("footnotes", "notes.xml", paragraph(run("At dusk."))), ("image", "gone.png", None)]
    [record], skipped = read("a.docx", docx_file(body, parts, schema))
    assert (record.text, record.title, skipped) == ("Bats\n\nriver bank\n\nThe bat\tflew¹²\n\nAt dusk.", "Bats", [])


def test_hidden_text_and_prompts_are_left_out(read):
    styles = '<w:style w:styleId="Aid"><w:rPr><w:vanish/></w:rPr></w:style>'
    styles += '<w:style w:styleId="Hint"><w:basedOn w:val="Aid"/></w:style>'
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type here')}</w:sdtContent></w:sdt>"
    body = paragraph(run("Owls"), run("no", "<w:vanish/>"), run("no", '<w:rStyle w:val="Aid"/>'), prompt)
    body += paragraph(run("no"), run("hunt", '<w:vanish w:val="0"/>'), style="Hint")
    [record], _ = read("a.docx", docx_file(body, [("styles", "styles.xml", styles)]))
    assert record.text == "Owls\n\nhunt"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.htm", "<footer>A <b>café</b>.</footer>"),
        ("a.txt", "A café."),
        ("a.mht", "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>A caf=C3=A9."),
        ("a.docx", docx_file(paragraph(run("A café.")))),
    ],
    ids=["html", "text", "mail", "docx"],
)
def test_embedded_content_is_read_in_its_place(read, name, content):
    body = f'{paragraph(run("Before"))}<w:altChunk r:id="{name}"/>{paragraph(run("After"))}'
    [record], skipped = read("a.docx", docx_file(body, [("aFChunk", name, content)]))
    assert (record.text, skipped) == ("Before\n\nA café.\n\nAfter", [])


@pytest.mark.parametrize("content", [r"{\rtf1 An owl.}", None])
def test_embedded_content_that_cannot_be_read_is_reported(read, content):
    body = f'{paragraph(run("Before"))}<w:altChunk r:id="a.rtf"/>'
    [record], [skipped] = read("a.docx", docx_file(body, [("aFChunk", "a.rtf", content)]))
    assert record.text == "Before"
    assert "embedded" in skipped.reason


def test_a_deleted_paragraph_break_joins_its_paragraphs(read):
    def unbroken(text):
        return f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run(text)}</w:p>"

    body = unbroken("A field ") + unbroken("mouse ") + paragraph(run("hid.")) + unbroken("The end.")
    assert read("a.docx", docx_file(body))[0][0].text == "A field mouse hid.\n\nThe end."
