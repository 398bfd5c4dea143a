"""The markup of MediaWiki as plain text."""

import html
import re

from .word_breaks import superscript

_UNREAD = re.compile(
    r"<!--.*?(?:-->|\Z)|<(ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|mapframe"
    r"|syntaxhighlight|source|hiero)\b[^<>]*?(?:/>|>(?:(?!<\1\b).)*?</\1\s*>)",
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
_NOWIKI = re.compile(r"<(nowiki|pre)>((?:(?!<\1>).)*?)</\1>", re.IGNORECASE | re.DOTALL)
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*+ *+((?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*+)\]")
_BRACKETS = re.compile(r"(\{\{|\}\}|\[\[|\]\]|\|)")
_OPENER = {"}}": "{{", "]]": "[["}
_MAX_NESTING = 100
_NAMED = re.compile(r"^\s*[\w -]{1,40}=")
_TABLE_LINE = re.compile(r"^[ :]*(?:\{\|.*|\|-.*|\|\}|(?:\|\+?|!)(.*))", re.MULTILINE)
_MARKS = re.compile(
    r"</?[a-zA-Z]+(?: [^<>\n=]*=[^<>\n]*)? ?/?>|'{2,}|__[A-Z]+__"  # tags, emphasis and switches
    r"|^[=*#:; ]+|(?<![= ])[= ]+$|^-{4,}",  # headings, lists and rules
    re.MULTILINE,
)


def plain_text(wikitext: str) -> str:
    """The words that a reader sees, but for notes, formulas, and templates that do more than wrap some words."""
    text = _NOWIKI.sub(lambda kept: re.sub(r"[][{}|<']", lambda mark: f"&#{ord(mark[0])};", kept[2]), wikitext)
    text = _BLOCK_TAG.sub(_BREAK, _UNREAD.sub("", text))
    text = _RAISED.sub(lambda raised: superscript(raised[1]), _WEB_LINK.sub(r"\1", text))
    text = _MARKS.sub("", _TABLE_LINE.sub(_cells, _expanded(text)))
    lines = (re.sub("  +", " ", line).strip() for line in html.unescape(text).replace(_BREAK, "\n").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _expanded(text: str) -> str:
    """Each template and link as its words, from the inside out. A bracket with no partner costs only itself."""
    openers: list[str] = []
    stack: list[list[list[str]]] = [[[]]]  # for the page and each open bracket, the pieces between its bars

    def close(closer: str | None) -> None:
        opener, parts = openers.pop(), ["".join(pieces) for pieces in stack.pop()]
        show = _unclosed if _OPENER.get(closer or "") != opener else _template if opener == "{{" else _link
        stack[-1][-1].append(show(parts))

    for token in _BRACKETS.split(text):
        if token in ("{{", "[["):
            if len(openers) < _MAX_NESTING:
                openers.append(token)
                stack.append([[]])
        elif token in _OPENER:
            while token == "}}" and "{{" in openers and openers[-1] == "[[":
                close(None)
            if openers[-1:] == [_OPENER[token]]:
                close(token)
        elif token == "|" and openers:
            stack[-1].append([])
        else:
            stack[-1][-1].append(token)
    while openers:
        close(None)
    return "".join(stack[0][0])


def _template(parts: list[str]) -> str:
    name, arguments = parts[0].strip().lower(), [part for part in parts[1:] if not _NAMED.match(part)]
    return " ".join(arguments[_SHOWN[name]]) if name in _SHOWN else _SPACERS.get(name, "")


def _link(parts: list[str]) -> str:
    """Of a picture only the caption is read, which is its last part that is not an option."""
    if _PICTURE.match(parts[0]):
        captions = [part for part in parts[1:] if not _PICTURE_OPTION.fullmatch(part.strip())]
        return f"{_BREAK * 2}{captions[-1]}{_BREAK * 2}" if captions else " "
    return "" if _FILING.match(parts[0]) else parts[-1] or parts[0].lstrip(":")


def _unclosed(parts: list[str]) -> str:
    """The rest of the page, less the names and options at its start. Later bars may be those of a table."""
    count = next((number for number, part in enumerate(parts) if len(part) > 200 or "\n\n" in part), len(parts) - 1)
    first = 1 if count else 0
    values = [_NAMED.sub("", part) for part in parts[first : count + 1]]
    return "|".join([" ".join(each for each in values if not _PICTURE_OPTION.fullmatch(each)), *parts[count + 1 :]])


def _cells(line: re.Match[str]) -> str:
    """A table's line as a paragraph for each cell, without the attributes before its bar."""
    return "".join(f"\n{cell.rpartition('|')[2]}\n" for cell in re.split(r"\|\||!!", line[1] or ""))
