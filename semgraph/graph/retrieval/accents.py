"""Make a question's words match with or without accents. Neo4j's `english` analyser stems, but does not fold.

So the accented words of the stored passages are looked up, and those that the question could mean are added to it.
"""

import re
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from semgraph.graph.connection import Connection, Run
from semgraph.graph.retrieval.questions import stem_of
from semgraph.text.chunks import fold

_LETTERS = "".join(letter for letter in map(chr, range(ord("à"), ord("ț") + 1)) if letter.islower())
_HAS_ACCENT = f".*[{_LETTERS[0]}-{_LETTERS[-1]}].*"
_WORD = re.compile(r"\w+")
_MOST_WORDS = 30
_MOST_PASSAGES = 1000
_BEGINNING = 6  # letters of a stem: a longer pattern costs more than the few passages that it saves


class _Accented(NamedTuple):
    state: list[Any]  # of the passages, when they were read
    by_stem: dict[str, set[str]]
    is_whole: bool


_known: WeakKeyDictionary[Connection, _Accented] = WeakKeyDictionary()


def known_spellings(connection: Connection, words: list[str]) -> list[str]:
    """What `spellings` most likely gives, with no query."""
    return _with_accents(words, _known[connection].by_stem if connection in _known else {})


def spellings(connection: Connection, run: Run, words: list[str]) -> list[str]:
    """The words as they are, without their accents, and with those that stored passages give them."""
    accented = _known[connection] = _read(run, _HAS_ACCENT, _known.get(connection))
    if not accented.is_whole and (patterns := {_pattern(stem_of(word)) for word in _plain(words)}):
        accented = _read(run, f"({'|'.join(sorted(patterns))}).*&{_HAS_ACCENT}", None)
    return _with_accents(words, accented.by_stem)


def _plain(words: list[str]) -> list[str]:
    return [word for word in map(fold, words) if word.isascii() and word.isalpha()][:_MOST_WORDS]


def _with_accents(words: list[str], by_stem: dict[str, set[str]]) -> list[str]:
    plain = _plain(words)
    found = sorted({each for word in plain for each in by_stem.get(stem_of(word), ())})
    return list(dict.fromkeys(words + plain + found[:_MOST_WORDS]))


def _read(run: Run, pattern: str, known: _Accented | None) -> _Accented:
    state = known.state if known else []
    [row] = run("retrieval/accented_passages", pattern=f"/{pattern}/", limit=_MOST_PASSAGES, state=state)
    if known and row["state"] == state:
        return known
    by_stem: dict[str, set[str]] = {}
    for word in {word for text in row["texts"] for word in _WORD.findall(text.lower()) if not word.isascii()}:
        by_stem.setdefault(stem_of(word), set()).add(word)
    return _Accented(row["state"], by_stem, len(row["texts"]) < _MOST_PASSAGES)


def _pattern(stem: str) -> str:
    """An accent may stop the index from stemming, so only the beginning of an indexed word is known."""
    beginning = stem[: max(3, min(len(stem) - 1, _BEGINNING))]
    return "".join(f"[{plain}{''.join(each for each in _LETTERS if fold(each) == plain)}]" for plain in beginning)
