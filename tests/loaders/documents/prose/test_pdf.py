import pytest

from semgraph.loaders.documents.prose import pdf

PASSWORD = f"/Encrypt <</Filter/Standard/V 1/R 2/P -1/O <{'11' * 32}>/U <{'22' * 32}>>> /ID [<33> <33>]"
PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"


def pdf_file(*pages, trailer="", notes=(), has_form=True):
    """A PDF whose pages are lists of (height, line), of (height, line, size) or of drawing commands."""

    def drawn(height, line, size=12):
        return f"BT /F {size} Tf 50 {height} Td ({line}) Tj ET"

    font = "/Resources <</Font <</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    links = " ".join(f"{4 + number} 0 R" for number in range(len(notes)))
    kids = " ".join(f"{4 + len(notes) + 2 * number} 0 R" for number in range(len(pages)))
    form = f"/AcroForm <</Fields [{links}]>>" if notes and has_form else ""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{form}>>",
        f"<</Type/Pages/Kids [{kids}]/Count {len(pages)}>>",
        "<</Title (Bats)>>",
        *(f"<</Type/Annot/Rect [50 {height} 400 {height + 16}]{note}>>" for height, note in notes),
    ]
    for lines in pages:
        stream = "\n".join(line if isinstance(line, str) else drawn(*line) for line in lines)
        page = f"/Type/Page/Parent 2 0 R/MediaBox [0 0 600 800]{font}/Annots [{links}]"
        objects.append(f"<<{page}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Info 3 0 R {trailer}>>\n%%EOF".encode("cp1252")


@pytest.mark.downloads
def test_pdf_gives_paragraphs_with_broken_words_mended(read):
    first = [(700, "The bat left the café and its old ter-"), (686, "ritory for the moss-"), (672, "covered weir.")]
    [record], _ = read("a.pdf", pdf_file([*first, (640, "It saw a pig-")], [(700, "eon.")], [], [(700, "The end")]))
    assert record.text.split("\n\n") == [
        "The bat left the café and its old territory for the moss-covered weir.",
        "It saw a pigeon.",
        "The end",
    ]
    assert record.title == "Bats"


def test_what_recurs_in_the_margins_comes_once_and_cuts_no_sentence(read):
    bodies = ["The owl hunts a field", "mouse at dusk.", "No comment.", "No comment."]
    pages = [
        [(770, "Night notes", 8), (600, body), (44, f"Owl Trust, sheet {number}", 8), (30, f"- {number} -", 8)]
        for number, body in enumerate(bodies, 7)
    ]
    [record], _ = read("a.pdf", pdf_file(*pages))
    assert record.text.split("\n\n") == [
        "Night notes",
        "The owl hunts a field mouse at dusk.",
        "No comment.",
        "No comment.",
        "Owl Trust, sheet 7",
    ]


@pytest.mark.parametrize("rise", [3, 5, 7])
def test_a_footnote_hides_no_word_and_cuts_no_sentence(read, rise):
    marked = f"BT 50 300 Td /F 12 Tf (The B12 helps voles) Tj /F 7 Tf {rise} Ts (4,5) Tj /F 12 Tf 0 Ts ( and) Tj ET"
    [record], _ = read("a.pdf", pdf_file([marked, (200, "4 Seen in May.", 8)], [(600, "shrews.")]))
    assert record.text == "The B12 helps voles⁴,⁵ and shrews.\n\n4 Seen in May."


@pytest.mark.parametrize("has_form", [True, False])
def test_answers_follow_their_questions(read, has_form):
    notes = [
        (596, "/Subtype/Widget/FT/Ch/Ff 131072/T (b)/V (A barn)"),
        (670, "/Subtype/Widget/FT/Tx/T (a)/V (Two owls.)"),
        (500, "/Subtype/Widget/FT/Tx/T (c)/V (unseen)/F 2"),
        (450, "/Subtype/Widget/FT/Btn/T (d)/V /Off"),
        (400, "/Subtype/FreeText/Contents (Ring me.)"),
    ]
    [record], _ = read("a.pdf", pdf_file([(700, "What?"), (600, "Where?")], notes=notes, has_form=has_form))
    assert record.text.split("\n\n") == ["What?", "Two owls.", "Where?", "A barn", "Ring me."]


def test_a_scanned_page_among_others_is_reported(read):
    [record], [skipped] = read("a.pdf", pdf_file([(600, "A cover letter.")], [PICTURE]))
    assert record.text == "A cover letter."
    assert "only a picture (2)" in skipped.reason
    assert not skipped.read_error


@pytest.mark.parametrize(
    ("content", "message"),
    [(pdf_file([]), "scan"), (pdf_file([(700, "x")], trailer=PASSWORD), "encrypted"), (b"%PDF-1.4 cut", "damaged")],
    ids=["scan", "encrypted", "damaged"],
)
def test_unreadable_pdfs_name_the_cause(read, content, message):
    _, [skipped] = read("a.pdf", content)
    assert skipped.read_error
    assert message in skipped.reason


def test_a_pdf_that_takes_too_long_is_stopped(read, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PDF_SECONDS", 0.001)
    _, [skipped] = read("a.pdf", pdf_file([(700, "x")]))
    assert "limit of 0.001 seconds" in skipped.reason


def test_a_browsers_header_is_drawn_last_and_close_to_the_text(read):
    pages = [
        [(755, body, 14), (770, "3/5/26, 9:10 AM Owls", 8), (18, f"owls.htm {number}/2", 8)]
        for number, body in enumerate(["The owl hunts a field", "mouse at dusk."], 1)
    ]
    [record], _ = read("a.pdf", pdf_file(*pages))
    assert record.text.split("\n\n") == ["3/5/26, 9:10 AM Owls", "The owl hunts a field mouse at dusk.", "owls.htm 1/2"]
