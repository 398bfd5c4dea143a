"""The articles of a Wikipedia dump, or of any MediaWiki XML export, as plain text."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from .limits import MAX_RECORD_CHARS, TOO_LONG, NoDocument, Unreadable
from .prose.wikitext import plain_text
from .rows import Row

_ARTICLES = "0"  # their namespace
_REDIRECT = re.compile(r"\s*#redirect", re.IGNORECASE)


def article_rows(blocks: Iterator[bytes]) -> Iterator[Row]:
    """The id, title and latest text of each article. Redirects, and talk and other pages, are passed over."""
    text = ""
    for name, element in _elements(blocks):
        if name == "revision":
            text = element.findtext("{*}text") or ""
        elif name == "page":
            id, title = element.findtext("{*}id"), element.findtext("{*}title")
            is_redirect = element.find("{*}redirect") is not None or _REDIRECT.match(text)
            if element.findtext("{*}ns", _ARTICLES) == _ARTICLES and not is_redirect:
                yield f"page {title!r}", {"id": id, "title": title, "text": plain_text(text)}
            text = ""


def _elements(blocks: Iterator[bytes]) -> Iterator[tuple[str, Any]]:
    """Each revision and page once it is whole. It is then dropped, so that memory does not grow."""
    names = ("{*}revision", "{*}page")
    parser = etree.XMLPullParser(tag=names, resolve_entities=False, huge_tree=True)
    held = 0

    def finished() -> Iterator[tuple[str, Any]]:
        nonlocal held
        for _, element in parser.read_events():
            yield etree.QName(element).localname, element
            element.clear()
            if (before := element.getprevious()) is not None and before.tag == element.tag:
                before.getparent().remove(before)
            held = 0

    try:
        for number, block in enumerate(blocks):
            if number == 0 and b"<mediawiki" not in block:
                raise NoDocument("XML is read only if it is a Wikipedia dump. Save other XML as CSV or JSON Lines.")
            parser.feed(block)
            yield from finished()
            if (held := held + len(block)) > MAX_RECORD_CHARS:
                raise Unreadable(TOO_LONG)
        parser.close()
    except etree.XMLSyntaxError as error:
        yield from finished()
        raise Unreadable(f"The dump is cut short or damaged at line {error.lineno:,}. Download it again.") from error
