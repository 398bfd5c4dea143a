"""Word documents as plain text."""

import email
import email.policy
import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ..limits import MAX_MARKUP_BYTES, Unreadable, check_elements, check_size, check_text_size
from ..streams import BLOCK_BYTES, whole_text
from ..unpacking import office_archive, office_faults, transitional
from . import Prose
from .word_breaks import superscript

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_PARAGRAPH, _RUN, _TEXT, _CHUNK, _VALUE = f"{_W}p", f"{_W}r", f"{_W}t", f"{_W}altChunk", f"{_W}val"
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Formatting, tracked deletions, reading aids, and the second copy of each text box, kept for old versions of Word.
_UNSEEN = {f"{_W}pPr", f"{_W}rPr", f"{_W}del", f"{_W}moveFrom", f"{_W}rt"} | {
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
}
_TAGS = [_PARAGRAPH, _RUN, _TEXT, _CHUNK, _DIAGRAM, f"{_W}sdt", *_CHARACTERS, *_UNSEEN]
_MAX_EMBEDDING = 3  # documents within documents

Element = Any
Look = dict[str, str]  # the values of `vanish` and `vertAlign`, where they are set


def docx_text(content: bytes, embedding: int = 0) -> Prose:
    """Paragraphs, table cells and text boxes in order, then the notes, with tracked changes accepted."""
    with office_faults("docx"):
        return _Document(content, embedding).read()


class _Document:
    """Reads only the parts that hold text, so a picture that has gone missing does no harm."""

    def __init__(self, content: bytes, embedding: int) -> None:
        self.archive = office_archive(content, "docx")
        self.embedding = embedding
        self.members = {member.filename.replace("\\", "/").lower(): member for member in self.archive.infolist()}
        markup = [member for name, member in self.members.items() if name.endswith((".xml", ".rels"))]
        check_size(sum(member.file_size for member in markup), MAX_MARKUP_BYTES)
        check_elements(b"".join(map(self.archive.read, markup)))
        [self.main, *_] = self._related("", "officeDocument").values()
        self.styles = _style_looks(self._part(self.main, "styles"))
        self.left_out: list[str] = []

    def read(self) -> Prose:
        if (body := self._tree(self.main).find(f"{_W}body")) is None:
            raise ValueError("no body")
        notes = [name for kind in ("footnotes", "endnotes") for name in self._related(self.main, kind).values()]
        paragraphs, chars = [], 0
        for tree in (body, *map(self._tree, notes)):
            for paragraph in self._paragraphs(tree):
                check_text_size(chars := chars + len(paragraph) + 2)
                paragraphs.append(paragraph)
        styled = body.find(f".//{_PARAGRAPH}/{_W}pPr/{_W}pStyle[@{_VALUE}='Title']/../..")
        title = None if styled is None else " ".join(self._paragraphs(styled))
        title = title or self._part("", "core-properties").findtext("{*}title")
        return Prose("\n\n".join(paragraphs), title, tuple(dict.fromkeys(self.left_out)))

    def _paragraphs(self, tree: Element) -> Iterator[str]:
        open_paragraphs: list[list[str]] = [[]]  # a text box puts paragraphs inside a paragraph
        walk = etree.iterwalk(tree, events=("start", "end"), tag=_TAGS)
        look: Look = {}
        carried: list[str] = []
        for event, element in walk:
            tag = element.tag
            if event == "end":
                if tag == _PARAGRAPH and _joins_next(element) and element is not tree:
                    carried = open_paragraphs.pop()
                elif tag == _PARAGRAPH and (text := "".join(open_paragraphs.pop()).replace("\xad", "").strip()):
                    yield text
            elif tag == _RUN:
                look = self._look(element)
                if look.get("vanish", "0") not in ("0", "false", "off"):
                    walk.skip_subtree()
            elif tag == _TEXT:
                text = element.text or ""
                open_paragraphs[-1].append(superscript(text) if look.get("vertAlign") == "superscript" else text)
            elif tag == _PARAGRAPH:
                open_paragraphs.append(carried)
                carried = []
            elif tag in _CHARACTERS:
                open_paragraphs[-1].append(_CHARACTERS[tag])
            elif tag == _CHUNK:
                yield from filter(None, [self._embedded(element.get(f"{_R}id"))])
            elif tag == _DIAGRAM:
                yield from self._diagram(element.get(f"{_R}dm"))
            elif tag in _UNSEEN or element.find(f"{_W}sdtPr/{_W}showingPlcHdr") is not None:  # "Click to enter text"
                walk.skip_subtree()

    def _look(self, run: Element) -> Look:
        """The run's own formatting, over its style's, over that of its paragraph's style."""
        look: Look = {}
        if self.styles:
            paragraph = next(run.iterancestors(_PARAGRAPH), run)
            for style in (paragraph.find(f"{_W}pPr/{_W}pStyle"), run.find(f"{_W}rPr/{_W}rStyle")):
                look |= {} if style is None else self.styles.get(style.get(_VALUE), {})
        return look | _own_look(run)

    def _embedded(self, id: str) -> str:
        """Report generators leave content in another format, for Word to convert when the file is opened."""
        from .web import html_text

        name = self._related(self.main, "aFChunk").get(id)
        content = self.archive.read(self.members[name]) if name else b""
        try:
            if content.startswith(b"PK") and self.embedding < _MAX_EMBEDDING:
                prose = docx_text(content, self.embedding + 1)
                self.left_out += prose.left_out
                return prose.text
            if name is None or content.startswith((b"{\\rtf", b"PK")) or name.endswith(".xml"):
                raise Unreadable("Its format is not read.")
            if name.endswith((".mht", ".mhtml")):
                page: Any = email.message_from_bytes(content, policy=email.policy.default).get_body(("html", "plain"))
                content = page.get_payload(decode=True) if page else content
            blocks = (content[start : start + BLOCK_BYTES] for start in range(0, len(content), BLOCK_BYTES))
            text = whole_text(blocks, lambda size: check_size(size, MAX_MARKUP_BYTES))
            return text.strip() if name.endswith(".txt") else html_text(text, whole=True).text
        except Unreadable:
            self.left_out.append("Content that is embedded in it could not be read. Open it in Word and save it again.")
            return ""

    def _diagram(self, id: str) -> Iterator[str]:
        if name := self._related(self.main, "diagramData").get(id):
            for paragraph in self._tree(name).iter("{*}p"):
                if text := "".join(piece.text or "" for piece in paragraph.iter("{*}t")).strip():
                    yield text

    def _related(self, source: str, kind: str) -> dict[str, str]:
        """By the id of each link of one kind, the part that it leads to, if that is there."""
        folder, name = posixpath.split(source)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self.members:
            return {}
        links = (link for link in self._tree(listing) if link.get("Type", "").endswith(f"/{kind}"))
        targets = {link.get("Id"): posixpath.join("/", folder, unquote(link.get("Target", ""))) for link in links}
        names = {id: posixpath.normpath(target).lstrip("/").lower() for id, target in targets.items()}
        return {id: name for id, name in names.items() if name in self.members}

    def _part(self, source: str, kind: str) -> Element:
        """The one related part of a kind, or an empty stand-in."""
        return next(map(self._tree, self._related(source, kind).values()), etree.Element("missing"))

    def _tree(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True)
        return etree.fromstring(transitional(self.archive.read(self.members[name])), parser)


def _joins_next(paragraph: Element) -> bool:
    """Whether a tracked change deletes the break between this paragraph and the next."""
    is_deleted = paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is not None
    return is_deleted and (following := paragraph.getnext()) is not None and following.tag == _PARAGRAPH


def _own_look(element: Element) -> Look:
    if (formatting := element.find(f"{_W}rPr")) is None:
        return {}
    settings = formatting.iterchildren(f"{_W}vanish", f"{_W}vertAlign")
    return {setting.tag.removeprefix(_W): setting.get(_VALUE, "1") for setting in settings}


def _style_looks(styles: Element) -> dict[str, Look]:
    """Each style that hides or raises text, by itself or through a style that it is based on."""
    by_id = {style.get(f"{_W}styleId"): style for style in styles.iterchildren(f"{_W}style")}

    def look_of(id: str | None, steps: int = 20) -> Look:
        if id not in by_id or not steps:
            return {}
        base = by_id[id].find(f"{_W}basedOn")
        return ({} if base is None else look_of(base.get(_VALUE), steps - 1)) | _own_look(by_id[id])

    return {id: look for id in by_id if (look := look_of(id))}
