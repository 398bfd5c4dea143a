"""Word documents and Excel workbooks."""

import contextlib
import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from .limits import (
    EMPTY,
    MAX_FILE_BYTES,
    MAX_MARKUP_BYTES,
    MAX_XML_TAGS,
    Unreadable,
    check_expansion,
    check_size,
    check_text_size,
)
from .roles import Fields
from .rows import Row
from .tables import HEADER_SEARCH_ROWS, filled, find_header, named_rows, no_text_column

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PARAGRAPH, _TEXT = f"{_W}p", f"{_W}t"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Formatting, tracked deletions, and the second copy of each text box that is kept for old versions of Word.
_UNSEEN = {f"{_W}pPr", f"{_W}rPr", f"{_W}del", f"{_W}moveFrom"} | {
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
}
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_SHEET_ROWS = 1_048_576  # all that Excel allows
_SPARE_COLUMNS = 20  # read beside a table; formatting alone can make a row 16,384 cells wide
_NOTE_ROWS = 10  # a sheet of a few lines beside a table is a cover note
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")


def docx_text(content: bytes) -> tuple[str, str | None]:
    """Paragraphs, table cells and text boxes in order, then the notes, with tracked changes accepted."""
    import docx
    from docx.oxml import parse_xml

    with _faults("docx"):
        _check_archive(content, "docx")
        _check_tree_size(content)
        document = docx.Document(io.BytesIO(content))
        parts = {str(part.partname): part for part in document.part.package.iter_parts()}
        notes = [parts[name].blob for name in ("/word/footnotes.xml", "/word/endnotes.xml") if name in parts]
        trees = [document.element.body, *map(parse_xml, notes)]
        text = "\n\n".join(paragraph for tree in trees for paragraph in _paragraphs(tree))
        check_text_size(len(text))
        styled = document.element.xpath("//w:p[w:pPr/w:pStyle/@w:val='Title']")
        title = " ".join(_paragraphs(styled[0])) if styled else None
        return text, title or (document.core_properties.title if "/docProps/core.xml" in parts else None)


def _paragraphs(tree: Any) -> Iterator[str]:
    from lxml import etree

    open_paragraphs: list[list[str]] = [[]]  # a text box puts paragraphs inside a paragraph
    walk = etree.iterwalk(tree, events=("start", "end"), tag=[_PARAGRAPH, _TEXT, *_CHARACTERS, *_UNSEEN])
    for event, element in walk:
        tag = element.tag
        if event == "end":
            if tag == _PARAGRAPH and (text := "".join(open_paragraphs.pop()).strip()):
                yield text
        elif tag in _UNSEEN:
            walk.skip_subtree()
        elif tag == _PARAGRAPH:
            open_paragraphs.append([])
        elif tag == _TEXT:
            open_paragraphs[-1].append(element.text or "")
        elif tag in _CHARACTERS:
            open_paragraphs[-1].append(_CHARACTERS[tag])


def xlsx_rows(content: bytes, fields: Fields) -> Iterator[Row]:
    """The rows of every visible sheet that has the text column. Other tables are reported."""
    import openpyxl

    with _faults("xlsx"):
        _check_archive(content, "xlsx")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we never use
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        notes: list[Row] = []
        has_table = False
        for sheet in book.worksheets:
            place = f"sheet {sheet.title!r}"
            start = list(_sheet_rows(sheet, max_row=HEADER_SEARCH_ROWS))
            widths = [len(cells) for cells in map(filled, start) if cells]
            if (position := find_header(start, fields)) is not None:
                has_table = True
                rows = _sheet_rows(sheet, min_row=position + 2, max_col=max(map(len, start)) + _SPARE_COLUMNS)
                body = enumerate(rows, position + 2)
                try:
                    if sheet.sheet_state != "visible":
                        raise Unreadable("The sheet is hidden. Unhide it to have it read, or delete it.")
                    yield from named_rows(start[position], ((f"{place}, row {n}", row) for n, row in body), fields)
                except Unreadable as error:
                    yield place, error
            elif widths and sheet.sheet_state == "visible":
                if len(widths) <= _NOTE_ROWS and sum(width > 1 for width in widths) <= 1:
                    notes.append((place, no_text_column(start, fields)))
                else:
                    has_table = True
                    yield place, no_text_column(start, fields)
    if not has_table:
        yield from notes or [("", Unreadable(EMPTY))]


def _sheet_rows(sheet: Any, **bounds: int) -> Iterator[list[Any]]:
    """The values of each row, up to its last."""
    sheet.reset_dimensions()  # some programs state a size that would cut the sheet short
    rows = itertools.islice(sheet.iter_rows(**bounds), _SHEET_ROWS)
    while True:
        with warnings.catch_warnings(action="ignore"):
            row = next(rows, None)
        if row is None:
            return
        values = [_cell_value(cell) for cell in row]
        while values and values[-1] == "":
            values.pop()
        yield values


def _cell_value(cell: Any) -> Any:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value).replace("\r\n", "\n")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):  # 7, shown as 007
        return str(value).zfill(len(cell.number_format))
    return value


def _check_archive(content: bytes, format: str) -> None:
    """Refuse what is too large before unpacking it. `zipfile` never gives more than the size that is declared."""
    if content.startswith(_OLE_SIGNATURE):
        raise Unreadable(f"It is encrypted, or in an old Office format. Save a copy as .{format} with no password.")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    check_size(sum(member.file_size for member in members), MAX_FILE_BYTES)
    for member in members:
        check_expansion(member.compress_size, member.file_size)


def _check_tree_size(content: bytes) -> None:
    """A Word document's XML becomes a tree in memory, which grows with its tags."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        check_size(sum(part.file_size for part in parts), MAX_MARKUP_BYTES)
        tags = sum(xml.count(b"<") - xml.count(b"</") for xml in map(archive.read, parts))
    if tags > MAX_XML_TAGS:
        raise Unreadable(f"It is over the limit of {MAX_XML_TAGS:,} XML elements. Split it, or save it as text.")


@contextlib.contextmanager
def _faults(format: str) -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # the libraries raise whatever a damaged part happens to cause
        raise Unreadable(
            f"It is damaged, or is not a .{format} file. Open it and save it again as .{format}."
        ) from error
