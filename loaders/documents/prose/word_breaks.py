"""Where one word ends and the next begins, when the layout of a page leaves that open."""

import re
import zipfile
from functools import cache
from itertools import pairwise

from semgraph._util.downloads import fetch
from semgraph.loaders.wordnet_files import WORDNET_JAR

# Two noncharacters, which readers put into a text for the functions below to settle.
LINE_END_HYPHEN = "\ufffe"
SEAM = "\uffff"  # between two elements that touch

_SUPERSCRIPTS = str.maketrans("0123456789-–−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_NUMBERS = re.compile(r"[-–−, ]*[0-9][-–−, 0-9]*")
_LETTERS = re.compile(r"[^\W\d_]*")
_LONGEST_WORD = 40
_ENDING = re.compile("ie[sdr]|iest|ily|e?s|ed|ing|er|est|ly")
_PREFIXES = frozenset("anti bio con counter dis fore inter micro mis out over pre pro sub super under".split())  # noqa: SIM905
_SUFFIXES = frozenset("able ally ate ful hood ism less ment ness ship ward wise".split())  # noqa: SIM905
# WordNet has only nouns, verbs, adjectives and adverbs.
_GRAMMAR_WORDS = frozenset(
    """against albeit amid among amongst and anybody anyone anything because beside cannot everybody everyone
    everything for from herself himself into itself myself oneself onto ourselves something than that the themselves
    to toward towards unless until upon versus whenever whereas whereby wherein whether whichever whoever with without
    yourself""".split()  # noqa: SIM905
)


def superscript(text: str) -> str:
    """Raised text, written so that the mark of a note cannot become part of the word beside it."""
    if _NUMBERS.fullmatch(text):
        return text.translate(_SUPERSCRIPTS)
    return text if text.strip() in ("st", "nd", "rd", "th", "®", "™") else f" {text} "


def settle_hyphens(text: str) -> str:
    """Drop each hyphen that only broke a word at the end of a line (car-pet), and keep the others (solar-powered)."""
    if LINE_END_HYPHEN not in text:
        return text
    pieces = text.split(LINE_END_HYPHEN)
    unbroken = (word.split("-") for word in re.findall(r"[\w\ufffe-]+", text.lower()))
    spellings = {spelling for parts in unbroken for spelling in (*parts, *map("-".join, pairwise(parts)))}
    joints = (_joint(*_touching(before, after), spellings) + after for before, after in pairwise(pieces))
    return pieces[0] + "".join(joints)


def settle_seams(text: str) -> str:
    """Part the words of elements that touch (garlic|spinach), but not the halves of one word (W|ord)."""

    def joint(before: str, after: str) -> str:
        head, tail = _touching(before, after)
        if head and tail:
            return "" if min(len(head), len(tail)) == 1 or _is_word((head + tail).lower()) else " "
        ends_phrase = before[-1:].isdigit() or before.endswith(tuple(":,;!?"))
        return " " if (head and after[:1].isdigit()) or (tail and ends_phrase) else ""

    pieces = [piece for piece in text.split(SEAM) if piece] or [""]
    return pieces[0] + "".join(joint(before, after) + after for before, after in pairwise(pieces))


def _touching(before: str, after: str) -> tuple[str, str]:
    """The letters on either side of a break."""
    head, tail = _LETTERS.match(before[-_LONGEST_WORD:][::-1]), _LETTERS.match(after)
    assert head and tail
    return head[0][::-1], tail[0]


def _joint(head: str, tail: str, spellings: set[str]) -> str:
    """The text's own `spellings` decide, then the dictionary. Two words that make no third one are a compound."""
    if len(head) < 2 or not tail or (tail[0].isupper() and not head.isupper()) or (head.isupper() and tail.islower()):
        return "-"
    head, tail = head.lower(), tail.lower()
    if head + tail in spellings:
        return ""
    if f"{head}-{tail}" in spellings:
        return "-"
    if _is_word(head + tail):
        return ""
    if tail in ("and", "or"):  # pre- and post-war
        return "- "
    if _is_word(f"{head}-{tail}"):
        return "-"
    is_syllable = len(head) < 3 or (len(tail) < 3 and tail not in ("in", "of", "on", "to", "up"))
    is_affix = head in _PREFIXES or tail.removesuffix("s") in _SUFFIXES or tail in _SUFFIXES
    return "-" if not (is_syllable or is_affix) and _is_word(head) and (len(tail) < 3 or _is_word(tail)) else ""


def _is_word(word: str) -> bool:
    forms = {word}
    for start in range(max(len(word) - 5, 3), len(word)):
        if _ENDING.fullmatch(word, start):
            forms |= {word[:start], word[:start] + "e", word[:start] + "y"}
    if doubled := re.fullmatch(r"(.+(.))\2(?:ed|ing|er|est)", word):
        forms.add(doubled[1])
    return not forms.isdisjoint(_dictionary())


@cache
def _dictionary() -> frozenset[str]:
    """WordNet's lemmas and irregular forms, with hyphens for spaces."""
    with zipfile.ZipFile(fetch([WORDNET_JAR], "WordNet")[0]) as jar:
        lists = [jar.read(name) for name in jar.namelist() if re.search(r"index\.(noun|verb|adj|adv)$|\.exc$", name)]
    lines = b"\n".join(lists).decode().replace("_", "-").splitlines()
    return _GRAMMAR_WORDS.union(line.partition(" ")[0] for line in lines)
