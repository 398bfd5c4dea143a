"""HTML as plain text."""

from collections.abc import Iterable, Mapping

from lxml import etree

from .limits import MAX_HTML_DEPTH, MAX_MARKUP_BYTES, Unreadable, check_size, check_text_size
from .streams import check_decoded

_UNSEEN = {"script", "style", "template", "noscript", "noframes", "iframe", "svg", "nav", "select"}
_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td textarea th tr
    ul""".split()  # noqa: SIM905
)


def html_text(blocks: Iterable[str]) -> tuple[str, str | None]:
    """What a reader sees, with a blank line between blocks, and the page's title or else its first heading."""
    page = _Page()
    parser = etree.HTMLParser(target=page, huge_tree=True, no_network=True, encoding="utf-8")
    size = 0
    for block in blocks:
        data = check_decoded(block).encode()
        size += len(data)
        check_size(size, MAX_MARKUP_BYTES)
        parser.feed(data)
    if size:
        parser.close()
    return "\n\n".join(page.blocks), page.title or page.heading


class _Page:
    """Gathers text from the parser's events, so that no tree is built."""

    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.pieces: list[str] = []
        self.title: str | None = None
        self.heading: str | None = None
        self.chars = 0
        self.depth = 0
        self.unseen_from = 0  # the depth of the open element whose text is left out
        self.preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_HTML_DEPTH:
            raise Unreadable(f"Its tags nest deeper than the limit of {MAX_HTML_DEPTH:,}. Save the page as text.")
        if self.unseen_from:
            return
        if tag in _BLOCKS or tag == "title":
            self._end_block()
        if tag in _UNSEEN:
            self.unseen_from = self.depth
        elif tag == "br":
            self.pieces.append("\n")
        elif tag in ("sup", "img"):  # a footnote mark or a picture ends a word
            self.pieces.append(" ")
        elif tag == "pre":
            self.preformatted += 1

    def end(self, tag: str) -> None:
        if self.unseen_from:
            if self.unseen_from == self.depth:
                self.unseen_from = 0
        elif tag == "title":
            title = self._take_text()
            self.title = self.title or title
        elif tag in _BLOCKS:
            text = self._end_block()
            self.preformatted -= tag == "pre"
            if tag == "h1":
                self.heading = self.heading or text
        self.depth -= 1

    def data(self, text: str) -> None:
        if not self.unseen_from:
            self.chars += len(text.strip()) or 1
            check_text_size(self.chars)
            self.pieces.append(text if self.preformatted else text.replace("\n", " "))

    def close(self) -> None:
        self._end_block()

    def _end_block(self) -> str:
        if text := self._take_text():
            self.blocks.append(text)
        return text

    def _take_text(self) -> str:
        lines = "".join(self.pieces).replace("\xad", "").split("\n")
        self.pieces.clear()
        return "\n".join(" ".join(line.split()) for line in lines).strip()
