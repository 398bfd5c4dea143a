import pytest

from semgraph.loaders.documents import pdf

PASSWORD = f"/Encrypt <</Filter/Standard/V 1/R 2/P -1/O <{'11' * 32}>/U <{'22' * 32}>>> /ID [<33> <33>]"


def pdf_file(*pages, trailer=""):
    """A PDF whose pages are lists of (height, line)."""
    font = "/Resources <</Font <</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids [{kids}]/Count {len(pages)}>>",
        "<</Title (Bats)>>",
    ]
    for lines in pages:
        stream = "".join(f"BT /F 12 Tf 50 {height} Td ({line}) Tj ET\n" for height, line in lines)
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox [0 0 600 800]{font}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Info 3 0 R {trailer}>>\n%%EOF".encode("cp1252")


def test_pdf_gives_paragraphs_with_broken_words_mended(read):
    first = [(700, "The bat left the café and its old ter-"), (686, "ritory for the river"), (672, "Thames.")]
    [record], _ = read("a.pdf", pdf_file([*first, (640, "It came")], [(700, "back.")], [], [(700, "The end")]))
    assert (
        record.text == "The bat left the café and its old territory for the river\nThames.\n\nIt came\nback.\n\nThe end"
    )
    assert record.title == "Bats"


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
