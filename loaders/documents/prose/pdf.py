"""PDF as plain text.

PDFium runs in a process of its own, with this module as the program. It is not thread-safe, and a damaged or hostile
file can make it hang, take all the memory or abort.
"""

import contextlib
import ctypes
import json
import re
import subprocess
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any

from semgraph._util.child_python import child_python

from ..limits import MAX_PDF_MEMORY_BYTES, MAX_PDF_SECONDS, Unreadable, check_text_size
from . import Prose
from .pdf_layout import Line, Page, flowing_text
from .word_breaks import LINE_END_HYPHEN, settle_hyphens, superscript

_LINE = re.compile(rf"[^\r\n{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")  # PDFium joins a hyphenated line to the next
_WORD = re.compile(r"[^\W\d_]{3}|$")
_NUMBERS = re.compile(r"[0-9]+(?:[-–,][0-9]+)*")
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_PASSWORD_FIELD = 1 << 13


def pdf_text(content: bytes) -> Prose:
    """The text, with a blank line between paragraphs, and the title in the file's properties."""
    child = child_python("-m", __name__)
    try:
        run = subprocess.run(**child, input=content, capture_output=True, timeout=MAX_PDF_SECONDS, check=True)
    except subprocess.TimeoutExpired as error:
        raise Unreadable(f"Reading it took over the limit of {MAX_PDF_SECONDS} seconds. Split it up.") from error
    except subprocess.CalledProcessError as error:
        raise Unreadable(
            f"It is damaged, or needs over the limit of {MAX_PDF_MEMORY_BYTES // 10**9} GB of memory. "
            "Print it to a new PDF, or save it as text."
        ) from error
    result = json.loads(run.stdout)
    if "reason" in result:
        raise Unreadable(result["reason"])
    return Prose(settle_hyphens(result["text"]), result["title"], tuple(result["left_out"]))


def _extract(content: bytes) -> dict[str, Any]:
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable("It is encrypted. Save a copy with no password.") from error
        raise Unreadable("It is damaged, or is not a PDF file. Copy or export it again.") from error
    document.init_forms()
    pages, scans, chars = [], [], 0
    for number, drawn in enumerate(document, 1):
        _, bottom, _, top = drawn.get_bbox()
        page = Page(list(_lines(drawn.get_textpage())), bottom, top)
        if _is_scan(drawn, page):
            scans.append(number)
        for answer in sorted(_answers(drawn), key=lambda answer: -round(answer.top)):
            page.add_answer(answer)
        pages.append(page)
        check_text_size(chars := chars + sum(len(line.text) for line in page.lines))
        drawn.close()
    if not (text := flowing_text(pages).replace("\xad", "")):
        raise Unreadable("It has no text, so it may be a scan. Run it through text recognition (OCR) first.")
    left_out = []
    if scans:
        listed = ", ".join(map(str, scans[:20])) + (", ..." if len(scans) > 20 else "")
        left_out.append(f"Some pages are only a picture ({listed}). If they are scans, run text recognition (OCR).")
    if document.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL:
        left_out.append("It is an XFA form, whose questions and answers are not read. Print it to a new PDF.")
    title = document.get_metadata_value("Title").strip()
    return {"text": text, "title": None if title.lower() == "untitled" else title, "left_out": left_out}


def _lines(page: Any) -> Iterator[Line]:
    """The lines that PDFium finds, with raised numbers as superscripts."""
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex as character_at

    text = page.get_text_range().replace("\x02", LINE_END_HYPHEN)
    wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]  # PDFium counts these twice

    def letter(position: int) -> Line:
        index = character_at(page, position + bisect_left(wide, position))
        _, bottom, _, top = page.get_charbox(max(index, 0), loose=True)
        return Line(text[position], bottom, top)

    held = None
    for found in _LINE.finditer(text):
        if not found[0].strip():
            continue
        word = _WORD.search(text, *found.span())
        sample = letter(word.start() if word and word[0] else found.end() - len(found[0].lstrip()))
        line = Line(_with_superscripts(found, sample, letter).translate(_LIGATURES), sample.bottom, sample.top)
        if held and _NUMBERS.fullmatch(line.text) and _is_raised(line, held):  # PDFium may give a mark its own line
            held.text += superscript(line.text)
        elif held and abs(line.bottom - held.bottom) < 1 and held.text[-1] in "¹²³⁰⁴⁵⁶⁷⁸⁹":
            held.text += f" {line.text}" if line.text[0].isalnum() else line.text
        else:
            if held:
                yield held
            held = line
    if held:
        yield held


def _with_superscripts(line: re.Match[str], sample: Line, letter: Callable[[int], Line]) -> str:
    def written(number: re.Match[str]) -> str:
        return superscript(number[0]) if _is_raised(letter(line.start() + number.start()), sample) else number[0]

    return _NUMBERS.sub(written, line[0]).strip()


def _is_raised(mark: Line, line: Line) -> bool:
    return mark.size < 0.9 * line.size and line.bottom + 0.15 * line.size < mark.bottom < line.top


def _is_scan(drawn: Any, page: Page) -> bool:
    """Whether a picture fills the page, with at most a stamp or a page number as text."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    if sum(len(line.text) for line in page.lines) > 50:
        return False
    boxes = (picture.get_bounds() for picture in drawn.get_objects([FPDF_PAGEOBJ_IMAGE]))
    return any(not page.lines or top - bottom > (page.top - page.bottom) / 2 for _, bottom, _, top in boxes)


def _answers(page: Any) -> Iterator[Line]:
    """What was typed or chosen in the fields of a form, and text that was typed onto the page."""
    from pypdfium2 import raw

    form = page.formenv
    typed = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        note, text = raw.FPDFPage_GetAnnot(page, number), ""
        kind = raw.FPDFAnnot_GetSubtype(note)
        if kind == raw.FPDF_ANNOT_FREETEXT:
            text = _string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
        elif kind == raw.FPDF_ANNOT_WIDGET and not form:  # joining PDFs often loses the list of fields
            if _string(raw.FPDFAnnot_GetStringValue, note, b"FT") in ("Tx", "Ch"):
                text = _string(raw.FPDFAnnot_GetStringValue, note, b"V")
        elif kind == raw.FPDF_ANNOT_WIDGET and raw.FPDFAnnot_GetFormFieldType(form, note) in typed:
            is_secret = raw.FPDFAnnot_GetFormFieldFlags(form, note) & _PASSWORD_FIELD
            text = "" if is_secret else _string(raw.FPDFAnnot_GetFormFieldValue, form, note)
        if text and not raw.FPDFAnnot_GetFlags(note) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            raw.FPDFAnnot_GetRect(note, box := raw.FS_RECTF())
            yield Line(text, min(box.bottom, box.top), max(box.bottom, box.top), is_answer=True)
        raw.FPDFPage_CloseAnnot(note)


def _string(function: Callable[..., int], *arguments: Any) -> str:
    """Call a function of PDFium once for the length of its text, and again for the text."""
    size = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    function(*arguments, buffer, size)
    return "\n".join(bytes(buffer).decode("utf-16-le", "replace").rstrip("\0").splitlines()).strip()


def _main() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # not every system has this cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_PDF_MEMORY_BYTES, MAX_PDF_MEMORY_BYTES))
    try:
        result = _extract(sys.stdin.buffer.read())
    except Unreadable as error:
        result = {"reason": str(error)}
    print(json.dumps(result))


if __name__ == "__main__":
    _main()
