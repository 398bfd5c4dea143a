"""PDF as plain text.

PDFium runs in a process of its own, with this module as the program. It is not thread-safe, and a damaged or hostile
file can make it hang, take all the memory or abort.
"""

import contextlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from semgraph._util.child_python import child_python

from .limits import MAX_PDF_MEMORY_BYTES, MAX_PDF_SECONDS, Unreadable, check_text_size

_LINE = re.compile(r"[^\r\n]+")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]?$")
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_BROKEN_WORD_MARKS = dict.fromkeys([0x02, 0xAD, 0xFFFE])


def pdf_text(content: bytes) -> tuple[str, str | None]:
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
    return result["text"], result["title"]


def _extract(content: bytes) -> dict[str, str | None]:
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable("It is encrypted. Save a copy with no password.") from error
        raise Unreadable("It is damaged, or is not a PDF file. Copy or export it again.") from error
    text = ""
    for page in document:
        if more := "".join(_page_lines(page.get_textpage())).strip():
            if text:
                text += "\n" if _runs_on(text, more) else "\n\n"
            text += more
        check_text_size(len(text))
        page.close()
    if not text:
        raise Unreadable("It has no text, so it may be a scan. Run it through text recognition (OCR) first.")
    title = document.get_metadata_value("Title").strip()
    return {"text": text, "title": None if title.lower() == "untitled" else title}


def _page_lines(page: Any) -> Iterator[str]:
    """Each line with the break before it. A PDF has no paragraphs, so a wide gap or a new type size stands for one."""
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex as character_at

    def span(position: int) -> tuple[float, float]:
        _, bottom, _, top = page.get_charbox(max(character_at(page, position), 0), loose=True)
        return bottom, top

    lines = list(_LINE.finditer(page.get_text_range()))
    firsts = [span(line.start()) for line in lines]
    lasts = [span(line.end() - 1) for line in lines]
    gaps = [above[0] - below[1] for above, below in zip(lasts, firsts[1:], strict=False)]
    usual = sorted(gaps)[len(gaps) // 4] if len(gaps) > 3 else 0
    for number, line in enumerate(lines):
        if number:
            above, below = (top - bottom for bottom, top in (firsts[number - 1], firsts[number]))
            apart = gaps[number - 1] > max(usual, 0) + 0.4 * below or abs(above - below) > 0.25 * below
            yield "\n\n" if apart and not _runs_on(lines[number - 1].group().rstrip(), line.group()) else "\n"
        yield line.group().translate(_LIGATURES | _BROKEN_WORD_MARKS).strip()


def _runs_on(before: str, after: str) -> bool:
    """Whether one sentence spans a break, such as the end of a page."""
    return after[0].islower() and not _SENTENCE_END.search(before[-2:])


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
