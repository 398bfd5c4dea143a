"""From the lines of a PDF's pages to paragraphs. A PDF knows only where each letter is drawn."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from .word_breaks import LINE_END_HYPHEN

_MARGIN = 0.15  # of the page's height
_MARGIN_LINES = 4
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]?[¹²³⁰⁴-⁹⁻,]*$")
_PAGE_NUMBER = re.compile(r"\W*(page\s*)?(\d{1,3}|[ivx]{1,6})(\s*(of|/)\s*\d+)?\W*", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[0-9¹²³⁴-⁹*∗†‡]")
_BROKEN = re.compile(rf"(?<=[^\W\d_])[-‐]$|[\xad{LINE_END_HYPHEN}]$")


@dataclass(eq=False)
class Line:
    """Heights are in points, upwards."""

    text: str
    bottom: float
    top: float
    is_answer: bool = False  # typed into a form

    @property
    def size(self) -> float:
        return self.top - self.bottom


@dataclass
class Page:
    lines: list[Line]  # in reading order
    bottom: float
    top: float

    def add_answer(self, answer: Line) -> None:
        """Put what was typed into a box after the lowest line that is beside or above it, which is its question."""
        above = [place for place, line in enumerate(self.lines) if line.top >= answer.top - min(line.size, answer.size)]
        place = max(above, key=lambda place: (-round(self.lines[place].bottom), place), default=-1)
        self.lines.insert(place + 1, answer)


def flowing_text(pages: list[Page]) -> str:
    """The paragraphs of all pages. Headers, footers and notes that would cut a sentence come once, at the end."""
    aside = _take_running_lines(pages)
    pages = [page for page in pages if page.lines]
    for page, following in pairwise(pages):
        aside += _take_notes(page, following)
    pieces, before = [], None
    for page in pages:
        for line, is_apart in zip(page.lines, _paragraph_starts(page.lines), strict=True):
            if before is not None:
                pieces.append(_ended(before, line, is_apart))
            before = line
    return "\n\n".join(["".join(pieces) + before.text, *aside] if before else aside)


def _ended(line: Line, following: Line, is_apart: bool) -> str:
    """A line with the break that comes after it."""
    if line.is_answer or following.is_answer:
        return f"{line.text}\n\n"
    if is_apart and not _runs_on(line, following):
        return f"{line.text}\n\n"
    if broken := _BROKEN.search(line.text, len(line.text) - 1):
        return line.text[:-1] + ("" if broken[0] == "\xad" else LINE_END_HYPHEN)
    return line.text + (" " if _runs_on(line, following) else "\n")


def _runs_on(line: Line, following: Line) -> bool:
    """Whether one sentence spans a break, such as the end of a page."""
    return following.text[0].islower() and not _SENTENCE_END.search(line.text[-12:])


def _paragraph_starts(lines: list[Line]) -> Iterator[bool]:
    """For each line, whether a wide gap or a new type size sets it off from the one before."""
    gaps = [above.bottom - below.top for above, below in pairwise(lines)]
    usual = max(sorted(gaps)[len(gaps) // 4], 0) if len(gaps) > 3 else 0
    yield True
    for gap, (above, below) in zip(gaps, pairwise(lines), strict=True):
        yield gap > usual + 0.4 * below.size or abs(above.size - below.size) > 0.25 * below.size


def _take_running_lines(pages: list[Page]) -> list[str]:
    """Remove page numbers, and what recurs in the margins. Give one copy of each, unless it opens the document."""
    if len(pages) < 2:
        return []
    margins = [list(_margin_lines(page)) for page in pages]
    recurring: dict[tuple[bool, str], dict[int, Line]] = defaultdict(dict)
    for number, (page, lines) in enumerate(zip(pages, margins, strict=True)):
        for line in lines:
            for pattern in _patterns(line.text, number):
                recurring[line.top > (page.bottom + page.top) / 2, pattern][number] = line
    removed = {line for lines in margins for line in lines if _PAGE_NUMBER.fullmatch(line.text)}
    copies, headers = [], set()
    for (is_header, pattern), on_pages in recurring.items():
        if len(on_pages) >= (2 if len(pages) < 6 or "\0" in pattern else 3):
            first, *others = on_pages.values()
            if first not in removed and not (is_header and 0 in on_pages):
                copies.append(first.text)
                removed.add(first)
            headers.add(first)
            removed.update(others)
    for page in pages:
        page.lines = [line for line in page.lines if line not in removed]
    pages[0].lines.sort(key=lambda line: line not in headers)  # browsers draw the header last
    opening = {line.text for line in pages[0].lines}
    return [text for text in dict.fromkeys(copies) if text not in opening]


def _margin_lines(page: Page) -> Iterator[Line]:
    """The few lines near the top or bottom edge that a gap, or their smaller type, parts from the rest."""
    margin = _MARGIN * (page.top - page.bottom)
    printed = [line for line in page.lines if not line.is_answer]
    from_top = [(page.top - line.top, line) for line in printed]
    from_bottom = [(line.bottom - page.bottom, line) for line in printed]
    for distances in (from_top, from_bottom):
        distances.sort(key=lambda pair: pair[0])
        beyond = [distance for distance, _ in distances[1:]] + [page.top - page.bottom]
        sizes = [line.size for _, line in distances[1:]] + [0]
        count = 0
        for place, (distance, line) in enumerate(distances[:_MARGIN_LINES]):
            least_step = line.size if line.size < 0.8 * sizes[place] else 1.6 * line.size
            if distance < margin and beyond[place] - distance > least_step:
                count = place + 1
        yield from (line for _, line in distances[:count])


def _patterns(text: str, page: int) -> Iterator[str]:
    """The text as it is, and with each number in turn taken for the page's."""
    yield text
    for number in re.finditer(r"\d{1,5}", text[:300]):
        yield f"{text[: number.start()]}\0{int(number[0]) - page}\0{text[number.end() :]}"


def _take_notes(page: Page, following: Page) -> list[str]:
    """Remove and give the small print at the foot of a page, if the sentence above it goes on overleaf."""
    size, end = following.lines[0].size, len(page.lines)
    while end and page.lines[end - 1].size < 0.9 * size and not page.lines[end - 1].is_answer:
        end -= 1
    if not (0 < end < len(page.lines) and _NOTE_MARK.match(page.lines[end].text)):
        return []
    if not _runs_on(page.lines[end - 1], following.lines[0]):
        return []
    notes, page.lines = page.lines[end:], page.lines[:end]
    return [flowing_text([Page(notes, page.bottom, page.top)])]
