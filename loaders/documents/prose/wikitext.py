"""The markup of MediaWiki as plain text."""

import html
import re
from collections.abc import Iterator

import wikitextparser
from wikitextparser import Table, Template, WikiLink

from .word_breaks import superscript

_UNREAD = re.compile(
    r"<(ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|mapframe|syntaxhighlight|source|hiero)\b"
    r"[^<>]*?(?:/>|>(?:(?!<\1\b).)*?</\1\s*>)",
    re.IGNORECASE | re.DOTALL,
)
_BLOCK_TAG = re.compile(r"</?(?:br|hr|p|div|li|ul|ol|dd|dt|blockquote|center|t[rdh]|h[1-6])\b[^<>]*>", re.IGNORECASE)
_BREAK = "\uffff"  # XML cannot hold it, and a real line end would mean something in a table or list
_RAISED = re.compile(r"<sup\b[^<>]*>([^<>]*)</sup>", re.IGNORECASE)
_PICTURE = re.compile(r"\s*(?:file|image)\s*:", re.IGNORECASE)
_FILING = re.compile(r"\s*(?:(?i:category)\s*:|(?:[a-z]{2,3}(?:-[a-z]+)*|simple):(?! ))")  # or another language's page
_PICTURE_OPTION = re.compile(
    r"thumb(nail)?|frame(d|less)?|border|left|right|cent(er|re)|none|top|middle|bottom|baseline|upright[\s=\d.]*"
    r"|\d*x?\d+ ?px|(alt|link|page|lang|class|thumb|thumbtime)\s*=.*",
    re.IGNORECASE | re.DOTALL,
)
# Templates that show their arguments, with how many they show.
_SHOWN = dict.fromkeys(["nowrap", "nobr", "small", "em", "strong", "abbr", "quote", "blockquote", "ill"], slice(0, 1))
_SHOWN |= {"lang": slice(1, 2), "convert": slice(0, 2), "cvt": slice(0, 2)}
_SPACERS = {"nbsp": " ", "spaces": " ", "snd": " – ", "ndash": "–", "mdash": "—", "-": _BREAK}
_LEFT_OVER = re.compile(
    r"""
      \{\{ (?:[^|{}\n]{0,60} (?=\s*\|))? | \}\} | \[\[ (?:[^|\[\]\n]{0,100}\|)? | \]\]   # brackets with no partner
    | \| (?:[ ]*[\w -]{1,30}=)? | ^\{\|.* | ^\|[-}].*                                    # and what they held apart
    | </?[a-zA-Z]+ (?:[ ][^<>\n=]*=[^<>\n]*)? [ ]?/?> | '{2,} | __[A-Z]+__
    | ^[=*\#:; ]+ | (?<![= ])[= ]+$ | ^-{4,}                                             # headings, lists and rules
    """,
    re.MULTILINE | re.VERBOSE,
)

Edit = tuple[int, int, str]  # a span, and what takes its place


def plain_text(wikitext: str) -> str:
    """The words that a reader sees, but for notes, formulas, and templates that do more than wrap some words."""
    wikitext = _BLOCK_TAG.sub(_BREAK, _UNREAD.sub("", wikitext))
    page = wikitextparser.parse(_RAISED.sub(lambda raised: superscript(raised[1]), wikitext))
    edits = [edit for template in page.templates for edit in _template_edits(template)]
    edits += [edit for link in page.wikilinks for edit in _link_edits(link)]
    text = wikitextparser.remove_markup(
        _edited(page.string, edits),
        replace_tables=_table_text,
        replace_bolds_and_italics=False,
        unescape_html_entities=False,
    )
    text = _LEFT_OVER.sub(lambda found: " " if found[0].startswith("|") else "", text)
    lines = (re.sub(" +", " ", line).strip() for line in html.unescape(text).replace(_BREAK, "\n").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _template_edits(template: Template) -> Iterator[Edit]:
    start, end = template.span
    name = template.name.strip().lower()
    if name in _SHOWN:
        for number, argument in enumerate([each for each in template.arguments if each.positional][_SHOWN[name]]):
            yield start, argument.span[0] + 1, " " if number else ""
            start = argument.span[1]
    yield start, end, _SPACERS.get(name, "")


def _link_edits(link: WikiLink) -> Iterator[Edit]:
    """Of a picture only the caption is read, which is its last part that is not an option."""
    start, end = link.span
    if _FILING.match(link.title):
        yield start, end, ""
    elif _PICTURE.match(link.title):
        inner = [(*each.span, "_" * len(each.string)) for each in (*link.wikilinks, *link.templates)]
        outline = _edited(link.string, [(first - start, last - start, blank) for first, last, blank in inner])
        parts = re.finditer(r"(?<=\|)[^|]+", outline[:-2])
        if captions := [part for part in parts if not _PICTURE_OPTION.fullmatch(part[0].strip())]:
            yield start, start + captions[-1].start(), _BREAK * 2
            yield start + captions[-1].end(), end, _BREAK * 2
        else:
            yield start, end, " "


def _edited(text: str, edits: list[Edit]) -> str:
    """An edit that lies within another has no effect."""
    pieces, position = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= position:
            pieces += [text[position:start], replacement]
            position = end
    return "".join(pieces) + text[position:]


def _table_text(table: Table) -> str:
    cells = [table.caption, *(cell for row in table.data(span=False) for cell in row)]
    return "".join(f"\n\n{cell}" for cell in cells if cell) + "\n\n"
