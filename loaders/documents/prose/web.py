"""The main text of a web page."""

import logging
import re
import warnings
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..limits import MAX_HTML_DEPTH, Unreadable, check_elements, check_text_size
from . import Prose
from .word_breaks import SEAM, settle_seams, superscript

_NO_TEXT = {"head", "script", "style", "template", "iframe", "svg", "select", "datalist", "rt", "rp", "annotation"}
_FALLBACKS = {"noscript", "noframes", "audio", "video", "canvas"}  # shown only where a browser lacks something
_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre section summary table td textarea
    th tr ul""".split()  # noqa: SIM905
)
_SPACED = {"img", "input", "label", "select", "svg", "time"}
_REVISIONS = {"del", "ins", "s"}  # two that touch are two versions, such as an old price and a new one
_FURNITURE_ROLES = {"alertdialog", "banner", "complementary", "contentinfo", "dialog", "menu", "navigation", "search"}
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_HIDING_CLASSES = {"hidden", "hide", "d-none", "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"}
_SHOWN_IF_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")
# What sites call their furniture in a class or id. "has-sidebar" is the page itself.
_CONSENT = re.compile(
    r"(?:cookies?|consent|gdpr)[-_]?(?:banner|bar|consent|dialog|law|message|modal|notice|popup|wall|warning)"
    r"|(?<!\S)(?:cookies?|gdpr)(?!\S)|onetrust|cookiebot"
)
_NAME = r"(?<!\S)(?!(?:has|with|no|tag|category)[-_])(?:\S*[-_])?(?:{})(?![a-z])"
_FURNITURE_NAME = re.compile(_NAME.format("side-?bar|footer|masthead|advert(?:isement)?|ads|newsletter|popup|noprint"))
_LINKS_NAME = re.compile(_NAME.format("nav|navbar|navigation|menu|breadcrumbs?|share|social|related|skip|pagination"))
_CALL_OUT = re.compile(r"note|admonition|call-?out|warning|caution|tip\b|important")  # an aside of a manual
_ADVERT_LABELS = {"advertisement", "advertisements", "sponsored content"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_WORD = re.compile(r"[a-z]+")
_TRIMMED_CHARS = range(500, 500_000)  # a shorter page gives too little to go by, and a longer one is a book


class _Rank(IntEnum):
    """A page's text is its blocks of the best rank that it has, so it is empty only if the page is."""

    MAIN = 0
    PLAIN = 1
    FURNITURE = 2
    HIDDEN = 3


@dataclass(frozen=True)
class _Place:
    """What the open elements say about the text within them."""

    rank: _Rank = _Rank.PLAIN
    block: str = "body"
    in_article: bool = False
    in_link: bool = False
    preformatted: bool = False


@dataclass(frozen=True)
class _Block:
    text: str
    place: _Place
    is_link: bool


def html_text(html: str, whole: bool = False) -> Prose:
    """The main text, or the `whole` of what is seen, and the page's title or else its first heading."""
    _check_tree(html.encode())
    tree = LexborHTMLParser(html)
    title = tree.css_first("title:not(svg *)")
    blocks = _Page(tree).read()
    best = min((block.place.rank for block in blocks), default=_Rank.HIDDEN)
    headings = [block for block in blocks if block.place.block == "h1" and block.place.rank <= _Rank.FURNITURE]
    heading = min(headings, key=lambda block: block.place.rank).text if headings else None
    blocks = [block for block in blocks if block.place.rank <= (_Rank.FURNITURE if whole else best)]
    if best == _Rank.PLAIN and not whole:
        blocks = _trimmed(blocks, html)
    left_out = []
    if best == _Rank.HIDDEN and tree.css_first("script"):
        left_out.append("A script fills in its text. Save the page from a browser once it has loaded, or as a PDF.")
    text = "\n\n".join(block.text for block in blocks)
    return Prose(text, (title and " ".join(title.text().split())) or heading, tuple(left_out))


class _Page:
    """Cuts a page into blocks of text, each with its rank."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.root = tree.root
        self.hiding = _hiding_selectors(" ".join(style.text() for style in tree.css("style:not([media], noscript *)")))
        self.page_size = _size(tree.body) if tree.body else 0
        self.panels = _panel_ids(tree)
        self.class_sizes = Counter[str | None]()
        for node in tree.css("[class]"):
            if _FURNITURE_NAME.search((classes := node.attributes["class"] or "")[:500].lower()):
                self.class_sizes[classes] += _size(node)
        self.blocks: list[_Block] = []
        self.pieces: list[tuple[str, _Place]] = []
        self.chars = 0

    def read(self) -> list[_Block]:
        pending: list[tuple[LexborNode | str | None, _Place]] = [(self.root, _Place())]  # None ends a block
        while pending:
            node, place = pending.pop()
            if node is None:
                self._end_block()
            elif isinstance(node, str):
                self.pieces.append((node, place))
            elif node.is_text_node:
                text = node.text_content or ""
                check_text_size(self.chars + len(text.strip()))
                self.pieces.append((text if place.preformatted else text.replace("\n", " "), place))
            elif node.is_element_node:
                inside = self._place_in(node, place)
                pending += [(each, inside) for each in reversed(_contents(node, place))]
        self._end_block()
        return self.blocks

    def _end_block(self) -> None:
        """Within a block too, only the best rank counts, which leaves out a hidden word."""
        pieces, self.pieces = self.pieces, []
        if places := [place for text, place in pieces if text.strip(SEAM).strip()]:
            best = min(places, key=lambda place: place.rank)
            kept = (text if place.rank == best.rank or text.isspace() else SEAM for text, place in pieces)
            lines = settle_seams("".join(kept).replace("\xad", "")).split("\n")
            if text := "\n".join(" ".join(line.split()) for line in lines).strip():
                if text.lower() in _ADVERT_LABELS and best.block in ("div", "p", "aside"):
                    best = replace(best, rank=max(best.rank, _Rank.FURNITURE))
                self.blocks.append(_Block(text, best, all(place.in_link for place in places)))
                self.chars += len(text)
                check_text_size(self.chars)

    def _place_in(self, node: LexborNode, outside: _Place) -> _Place:
        tag, attributes = node.tag or "", {name: value or "" for name, value in node.attributes.items()}
        rank = outside.rank
        is_main = tag == "main" or attributes.get("role") == "main"
        if self._is_hidden(tag, attributes) and (is_main or not node.css_first("main")):
            rank = _Rank.HIDDEN
        elif is_main and rank != _Rank.HIDDEN:
            rank = _Rank.MAIN
        elif rank < _Rank.FURNITURE and self._is_furniture(node, attributes, outside):
            rank = _Rank.FURNITURE
        elif rank == _Rank.FURNITURE and tag == "article" and node.css_first("h1"):  # the menu was never closed
            rank = _Rank.PLAIN
        return replace(
            outside,
            rank=rank,
            block=tag if tag in _BLOCKS else outside.block,
            in_article=outside.in_article or tag in ("article", "blockquote", "figure"),
            in_link=outside.in_link or (tag == "a" and "href" in attributes),
            preformatted=outside.preformatted or tag == "pre",
        )

    def _is_hidden(self, tag: str, attributes: dict[str, str]) -> bool:
        """Not so a tab that is not on top, a folded answer, or a page that a script reveals once it has loaded."""
        if tag in ("html", "body") or attributes.get("role") == "tabpanel" or attributes.get("id") in self.panels:
            return False
        classes = attributes.get("class", "")
        selectors = {f"#{attributes.get('id')}", *(f".{name}" for name in classes.split())}
        return (
            tag in _FALLBACKS
            or attributes.get("hidden", "until-found") != "until-found"
            or bool(_HIDING_STYLE.search(attributes.get("style", "")))
            or not (selectors.isdisjoint(self.hiding) or _SHOWN_IF_WIDE.search(classes))
        )

    def _is_furniture(self, node: LexborNode, attributes: dict[str, str], outside: _Place) -> bool:
        """Menus, banners, side bars and footers, by their tag or role, or by the names that sites give them."""
        if node.tag in ("nav", "dialog") or attributes.get("role") in _FURNITURE_ROLES:
            return True
        if node.tag == "button":  # but the questions of an FAQ are often buttons
            return "aria-expanded" not in attributes and outside.block[0] != "h"
        if node.tag in ("aside", "footer"):
            return not (
                outside.in_article or _CALL_OUT.search(attributes.get("role", "") + attributes.get("class", ""))
            )
        if node.tag == "a" and attributes.get("href", "").startswith("#") and node.text(strip=True) in ("¶", "#"):
            return True  # the link to a heading
        if node.tag == "header":
            return not outside.in_article and outside.rank != _Rank.MAIN and not node.css_first("h1, h2")
        id = "" if outside.rank == _Rank.MAIN and _is_named_for_heading(node) else attributes.get("id", "")
        names = f"{id} {attributes.get('class', '')}"[:500].lower()
        is_consent, is_named, is_links = (kind.search(names) for kind in (_CONSENT, _FURNITURE_NAME, _LINKS_NAME))
        if not (is_consent or is_named or is_links) or node.tag == "body" or node.css_first("main, h1"):
            return False
        if is_consent or is_named:  # unless such elements make up the page, as in a list of job adverts
            return (self.class_sizes[attributes.get("class")] or _size(node)) < max(self.page_size / 2, 300)
        return sum(map(_size, node.css("a"))) > _size(node) / 2  # a restaurant's menu is content


def _panel_ids(tree: LexborHTMLParser) -> set[str]:
    """What a click on a heading unfolds, as in a page of questions and answers. A menu's button is in no heading."""
    places = (f"{tag} [aria-controls], {tag}[aria-controls]" for tag in (*_HEADINGS, "dt", "[role=heading]"))
    return {id for node in tree.css(", ".join(places)) for id in (node.attributes["aria-controls"] or "").split()}


def _is_named_for_heading(node: LexborNode) -> bool:
    """Manuals make ids from headings, so `cookies` or `page-footer` is then the subject of a section."""
    if not (id := node.attributes.get("id")):
        return False
    heading = node if node.tag in _HEADINGS else next(node.iter(), node)
    return heading.tag in _HEADINGS and _WORD.findall(heading.text().lower()) == _WORD.findall(id.lower())


def _contents(node: LexborNode, outside: _Place) -> list[LexborNode | str | None]:
    """An element's children, with what stands at its edges."""
    tag = node.tag
    if tag == "br":
        return ["\n"]
    if tag == "sup" and not node.css_first("sup *:not(a, span)"):
        return [superscript(node.text())]
    children: list[LexborNode | str | None] = [] if tag in _NO_TEXT else list(node.iter(include_text=True))
    if tag in _BLOCKS:
        return [None, *children, None]
    if tag in _SPACED or tag == "sup":
        return [" ", *children, " "]
    if (before := node.prev) is None or not before.is_element_node or outside.preformatted or tag in ("sub", "wbr"):
        return children
    is_next_link = tag == before.tag == "a" and node.attributes.get("href") != before.attributes.get("href")
    is_apart = is_next_link or {tag, before.tag} <= _REVISIONS
    return [" " if is_apart else "" if before.tag == "wbr" else SEAM, *children]


def _size(node: LexborNode) -> int:
    unseen = sum(len(each.text(strip=True)) for each in node.css("script, style"))
    return len(node.text(strip=True)) - unseen


def _hiding_selectors(css: str) -> set[str]:
    """The classes and ids that hide an element: the usual ones, and the page's own unless another rule shows them."""
    hiding, showing, depth, selectors = {f".{name}" for name in _HIDING_CLASSES}, set[str](), 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|$)", re.sub(r"/\*[^*]{0,2000}\*/", "", css)):
        if brace == "{":
            selectors = text
        elif not _HIDING_STYLE.search(text):
            showing.update(re.findall(r"[.#][\w-]+", selectors) if "display" in text else ())
        elif depth == 1:  # deeper rules are for print, or for small screens
            hiding.update(map(str.strip, selectors.split(",")))
        depth += 1 if brace == "{" else -1
    return hiding - showing


def _trimmed(blocks: list[_Block], html: str) -> list[_Block]:
    """Where a page does not mark its main part, drop what lies before and after the text that trafilatura finds.

    That text is not used itself, since it loses lists of links and short lines from the middle of an article. Nor is
    it believed if it is short or the lesser part of the prose, as with a listing.
    """
    size = sum(len(block.text) for block in blocks)
    if size not in _TRIMMED_CHARS:
        return blocks
    with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that we never ask of it
        import trafilatura

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    found = "".join((trafilatura.extract(html, favor_recall=True, fast=True) or "").split())
    is_found = [not block.is_link and "".join(block.text.split())[:40] in found for block in blocks]
    if not any(is_found):
        return blocks
    start, end = is_found.index(True), len(blocks) - is_found[::-1].index(True)
    prose = [0 if block.is_link else len(block.text) for block in blocks]
    if sum(prose[start:end]) < max(sum(prose) / 2, min(size / 2, _TRIMMED_CHARS.start)):
        return blocks
    heading = next((number for number, block in enumerate(blocks) if block.place.block == "h1"), None)
    if heading is None:  # forums often give a thread a lesser heading
        heading = next((number for number in reversed(range(start)) if blocks[number].place.block in _HEADINGS), start)
    opening = [block for block in blocks[heading:start] if block.place.block in _HEADINGS or not block.is_link]
    return opening + blocks[start:end]


def _check_tree(html: bytes) -> None:
    """Building a tree takes time that grows with the square of its depth, so a parser that builds none goes first."""

    class Depth:
        depth = 0

        def start(self, *_: object) -> None:
            self.depth += 1
            if self.depth > MAX_HTML_DEPTH:
                raise Unreadable(f"Its tags nest deeper than the limit of {MAX_HTML_DEPTH:,}. Save the page as text.")

        def end(self, *_: object) -> None:
            self.depth -= 1

        def close(self) -> None:
            pass

    check_elements(html)
    if html.count(b"<") > MAX_HTML_DEPTH:
        etree.fromstring(html, etree.HTMLParser(target=Depth(), huge_tree=True, no_network=True, encoding="utf-8"))
