"""The library's answers in the words of the pages. These are the templates' filters."""

import calendar
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from semgraph._util.progress import printable
from semgraph._util.wording import counted
from semgraph.app.cures import for_the_page
from semgraph.records import UPLOAD_PREFIX, head_word
from semgraph.results import Match, Passage
from semgraph.views.frames import cell_text

UNFORESEEN = "Something went wrong in semgraph. Try again. If it happens again, report what the terminal shows."

_QUOTED = re.compile(r"(?<!\w)'([^']*)'(?!\w)")
_NAMED_WORD = re.compile(r'"([^"]*)"')
_COSINE = re.compile(r"its vector has a cosine of (-?[\d.]+) to the question's")
_CLOSENESS = {0.6: "very close", 0.4: "close", 0.25: "fairly close"}
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_RELATIONS = {
    "word": "The word",
    "phrase": "Phrases",
    "synonym": "Synonyms",
    "form": "Word family",
    "kind": "Kinds",
    "related": "Used like it",
}
_MATCHES_SHOWN = 3
_CONTEXT = 60  # a match with fewer characters after it is at the end of its text


class Piece(NamedTuple):
    text: str
    is_marked: bool


@dataclass
class _Window:
    start: int
    text: str
    is_last: bool  # it reaches the end of the document


def plain(message: str) -> str:
    """One of the library's messages, with the page's cure and typography."""
    return _QUOTED.sub(r"“\1”", for_the_page(message))


def disk_fault(error: OSError) -> str:
    return f"A file could not be used: {error.strerror or error}. Check the disk’s room, and try again."


def percent(share: float) -> str:
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}".replace(".0%", "%") if share < 0.095 or share >= 0.995 else f"{share:.0%}"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def day(iso: str) -> str:
    found = date.fromisoformat(iso)
    return f"{found.day} {found:%B} {found.year}"


def period(name: str) -> str:
    """`Mar 2026` for `2026-03`, `5 Mar 2026` for `2026-03-05` and `Q1 2026` for `2026-Q1`."""
    year, *rest = name.split("-")
    if rest and rest[0].isdecimal():
        rest = [*(str(int(number)) for number in rest[1:]), calendar.month_abbr[int(rest[0])]]
    return " ".join([*rest, year])


def in_order(values: Iterable[str]) -> list[str]:
    """So that 10 follows 9."""
    return sorted(values, key=lambda value: re.sub("[0-9]+", lambda digits: digits[0].zfill(20), value.casefold()))


def term_name(term: str) -> str:
    return term.removeprefix("topic:")


def reasons(matches: Sequence[Match]) -> list[Match]:
    """The best match for each reason, a few at most, in the text's order. The terms that they name take turns."""
    best: dict[tuple[str, bool], Match] = {}
    for match in sorted(matches, key=lambda match: (list(_RELATIONS).index(match.relation or "word"), match.start)):
        best.setdefault((match.why, match.negated), match)
    turns, seen = [], Counter[str]()
    for match in best.values():
        term = "".join(_NAMED_WORD.findall(match.why)[-1:])
        turns.append((seen[term], match))
        seen[term] += 1
    shown = sorted(turns, key=lambda turn: turn[0])[:_MATCHES_SHOWN]
    return sorted((match for _, match in shown), key=lambda match: match.start)


def excerpt(matches: Sequence[Match], opening: str = "") -> list[Piece]:
    """The text around the matches that `reasons` gives, with every match in it marked. A short text is given whole."""
    is_whole = not opening.endswith("…") and all(opening[each.start : each.end] == each.text for each in matches)
    pieces = []
    for number, window in enumerate([_Window(0, opening, True)] if is_whole else _windows(reasons(matches))):
        done, end = 0, len(window.text)
        if window.start:
            done = window.text.find(" ", 0, _CONTEXT // 2) + 1
            pieces.append(Piece(" " if number else "… ", False))
        if not window.is_last:
            end = max(window.text.rfind(" "), end - _CONTEXT // 2)
        for match in matches:
            if done <= match.start - window.start and match.end - window.start <= end:
                pieces += [Piece(window.text[done : match.start - window.start], False), Piece(match.text, True)]
                done = match.end - window.start
        pieces.append(Piece(window.text[done:end] + ("" if window.is_last else " …"), False))
    return pieces


def _windows(matches: Iterable[Match]) -> list[_Window]:
    """Each match's context, with those that overlap joined."""
    windows: list[_Window] = []
    for match in matches:
        start, text = match.start - len(match.before), match.before + match.text + match.after
        if windows and start <= windows[-1].start + len(windows[-1].text):
            before = windows.pop()
            start, text = before.start, before.text[: start - before.start] + text
        windows.append(_Window(start, text, len(match.after) < _CONTEXT))
    return windows


def spans(matches: Sequence[Match]) -> str:
    """Where a document's page is to mark its text."""
    return ",".join(f"{match.start}-{match.end}" for match in matches[:40])


def why(found: Match | Passage) -> str:
    return _NAMED_WORD.sub(r"“\1”", _COSINE.sub(_closeness, found.why))


def _closeness(cosine: re.Match[str]) -> str:
    degree = next((word for least, word in _CLOSENESS.items() if float(cosine[1]) >= least), "not close")
    return f"it is {degree} to the question in meaning"


def marked(passage: Passage) -> list[Piece]:
    """A passage, with the words marked that its reason names."""
    if not (words := sorted(filter(None, _NAMED_WORD.findall(passage.why)), key=len, reverse=True)):
        return [Piece(passage.text, False)]
    parts = re.split(rf"\b({'|'.join(map(re.escape, words))})\b", passage.text, flags=re.IGNORECASE)
    return [Piece(part, at % 2 == 1) for at, part in enumerate(parts)]


FILTERS: dict[str, Callable[..., Any]] = {
    "cell": cell_text,
    "counted": counted,
    "day": day,
    "excerpt": excerpt,
    "figure": "{:,}".format,
    "in_order": in_order,
    "marked": marked,
    "part_of_speech": lambda synset: _PARTS_OF_SPEECH[synset.rsplit(".", 2)[1]],
    "percent": percent,
    "period": period,
    "plain": plain,
    "printable": printable,
    "reasons": reasons,
    "relation": _RELATIONS.get,
    "spans": spans,
    "term_name": term_name,
    "upper_first": upper_first,
    "why": why,
    "where": lambda where: plain(where.removeprefix(UPLOAD_PREFIX)),
    "word_of": head_word,
}
