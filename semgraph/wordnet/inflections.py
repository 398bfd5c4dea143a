"""Each word's inflections, for Cypher, which has no morphology of its own to undo them with."""

import re
from collections.abc import Iterator

from semgraph.wordnet.database import PARTS_OF_SPEECH, WordNet

_ENDINGS = {"n": ("s",), "v": ("s", "ed", "ing"), "a": ("er", "est"), "r": ()}
_LONGEST_COMPARED = 7  # letters: a longer adjective takes `more`
_CONSONANT_Y = re.compile(r".*[^aeiou]y")


class Inflections:
    """WordNet's irregular forms of a word, and those that the spelling rules give it."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._irregular: dict[str, list[str]] = {}
        for (form, _), bases in wordnet.irregular_bases.items():
            for base in bases:
                self._irregular.setdefault(base, []).append(form)
        self._is_irregular = {form for form, _ in wordnet.irregular_bases}

    def of(self, row: int) -> list[str] | None:
        """Those of the word at this row of `wordnet.forms`, or None if it has none."""
        wordnet = self._wordnet
        word, synsets = wordnet.forms[row], wordnet.sense_synset[slice(*wordnet.form_starts[row : row + 2])]
        parts = {PARTS_OF_SPEECH[pos] for pos in wordnet.pos[synsets].tolist()}
        # WordNet lists `seed` among the irregular forms so that it is not taken for the past of `see`.
        regular = {form for pos in parts for form in _regular(word, pos)} - self._is_irregular
        return sorted({*self._irregular.get(word, ()), *regular} - {word}) or None


def _regular(word: str, pos: str) -> Iterator[str]:
    if pos == "a" and not (word.isalpha() and len(word) <= _LONGEST_COMPARED):
        return
    head, *rest = word.partition("_") if pos == "v" else (word,)  # `gives_up`, but `interest_rates`
    yield from ("".join([_with_ending(head, ending), *rest]) for ending in _ENDINGS[pos])
    if pos == "n" and word.endswith("man"):
        yield f"{word[:-3]}men"


def _with_ending(word: str, ending: str) -> str:
    if ending != "ing" and _CONSONANT_Y.fullmatch(word):
        return f"{word[:-1]}i{'es' if ending == 's' else ending}"
    if ending == "s":
        return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("do", "go") else f"{word}s"
    keeps_e = ending == "ing" and (word == "be" or word.endswith(("ee", "oe", "ye")))
    return (word if keeps_e else word.removesuffix("e")) + ending
