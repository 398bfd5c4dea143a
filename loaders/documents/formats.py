"""Which format a file is in, and the reader for each."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from semgraph.choices import INPUT_FORMATS

from .csv_rows import csv_rows, looks_like_table
from .json_rows import json_rows
from .limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, NoDocument, check_size, check_text_size
from .prose import Prose
from .roles import Fields
from .rows import Row
from .streams import read_whole, text_blocks, whole_text

ROW_FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl", "xml")
_SUFFIXES = {format: format for format in INPUT_FORMATS} | {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "tab": "tsv",
    "xlsm": "xlsx",
    "ndjson": "jsonl",
}
_SAVE_AS = {"doc": "docx", "odt": "docx", "rtf": "docx", "pages": "docx", "xls": "xlsx", "ods": "xlsx"}
_FRONT_MATTER = re.compile(r"---\n(.{0,10000}?\n)(?:---|\.\.\.)\n", re.DOTALL)
_TITLE_KEY = re.compile(r"^title:[ \t]*(\S.*)", re.MULTILINE | re.IGNORECASE)
_HEADING = re.compile(r"#[ \t]+(.+)|(.+)\n=+[ \t]*$", re.MULTILINE)


def format_from_name(name: str) -> str | None:
    """The format that a file's name promises, or None if the name has no extension."""
    suffix = PurePath(name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix[1:]
    suffix = "xml" if suffix.startswith("xml-p") else suffix  # a part of a dump, such as .xml-p1p41242
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if not suffix or suffix.isdigit():
        return None
    cure = f"Save it as .{_SAVE_AS[suffix]}." if suffix in _SAVE_AS else f"The formats are: {', '.join(INPUT_FORMATS)}."
    raise NoDocument(f"Files of type .{suffix} are not read. {cure}")


def format_from_content(start: bytes, fields: Fields, otherwise: str) -> str:
    """The format of input with no name to go by, from its first block."""
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"PK\x03\x04") and (folder := re.search(rb"word/|xl/", start)):
        return "docx" if folder.group() == b"word/" else "xlsx"
    text = next(text_blocks([start])).lstrip()
    if re.match(r'(\[\s*|.*\n)?\{\s*"|\[\s*\]\s*$', text):
        return "json" if text.startswith(("[", "{")) else "jsonl"
    if re.match(r"(<\?xml[^>]*>\s*)?<(!doctype html|html)", text, re.IGNORECASE):
        return "html"
    if re.match(r"(<\?xml[^>]*>\s*)?<mediawiki", text):
        return "xml"
    return "csv" if looks_like_table(text, fields) else otherwise


def read_rows(blocks: Iterator[bytes], format: str, fields: Fields) -> Iterator[Row]:
    if format == "xlsx":
        from .workbooks import xlsx_rows

        return xlsx_rows(read_whole(blocks, MAX_FILE_BYTES), fields)
    if format == "xml":
        from .wikipedia import article_rows

        return article_rows(blocks)
    if format in ("csv", "tsv"):
        return csv_rows(text_blocks(blocks), fields)
    return json_rows(text_blocks(blocks), format, fields)


def read_text(blocks: Iterator[bytes], format: str) -> Prose:
    """The content of a file that is one document."""
    if format == "pdf":
        from .prose.pdf import pdf_text

        return pdf_text(read_whole(blocks, MAX_FILE_BYTES))
    if format == "docx":
        from .prose.word import docx_text

        return docx_text(read_whole(blocks, MAX_FILE_BYTES))
    if format == "html":
        from .prose.web import html_text

        return html_text(whole_text(blocks, partial(check_size, limit=MAX_MARKUP_BYTES)))
    text = whole_text(blocks, check_text_size)
    return Prose(text, _markdown_title(text) if format == "md" else None)


def _markdown_title(text: str) -> str | None:
    """The title in the front matter, or else a top-level heading that opens the text."""
    if front := _FRONT_MATTER.match(text):
        if key := _TITLE_KEY.search(front[1]):
            return key[1].strip().strip("\"'")
        text = text[front.end() :]
    heading = _HEADING.match(text.lstrip())
    return (heading[1] or heading[2]).rstrip().removesuffix(" #") if heading else None
