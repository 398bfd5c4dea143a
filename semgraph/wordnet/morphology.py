"""Regular English inflection, undone."""

import re

# One short vowel and a consonant double before an ending, so `hoped` cannot come from `hop`.
_WOULD_DOUBLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_DOUBLED = tuple(2 * consonant for consonant in "bdgmnprt")
_TAKES_ES = tuple(f"{letter}es" for letter in "sxzho")
_ENDINGS = {"n": (), "v": ("ed", "ing"), "a": ("er", "est"), "r": ()}
_ALL_ENDINGS = {"n": ("s", "men"), "v": ("s", *_ENDINGS["v"]), "a": _ENDINGS["a"], "r": ()}


def regular_bases(form: str, pos: str) -> list[str]:
    """What `form` might be a regular inflection of. The caller checks which of them are words."""
    if not form.endswith(_ALL_ENDINGS[pos]):
        return []
    bases = _without_s(form) if pos in "nv" and form.endswith("s") else []
    if pos == "n" and form.endswith(("men", "ves")):
        bases.append(form[:-3] + ("man" if form.endswith("men") else "f"))
    for ending in _ENDINGS[pos]:
        if form.endswith(ending):
            bases += _mended(form.removesuffix(ending))
    shortest = 3 if pos == "a" or form.endswith("ed") else 2  # `lest` is not from `le`, nor `bed` from `be`
    return [base for base in bases if len(base) >= shortest]


def _without_s(form: str) -> list[str]:
    bases = [] if form.endswith("ss") else [form[:-1]]
    if form.endswith(_TAKES_ES):
        bases.append(form[:-2])
    if form.endswith("ies"):
        bases.append(f"{form[:-3]}y")
    return bases


def _mended(stem: str) -> list[str]:
    """An ending may have replaced an `e`, followed a `y` or doubled a consonant."""
    bases = [f"{stem}e"] if _WOULD_DOUBLE.fullmatch(stem) else [f"{stem}e", stem]
    if stem.endswith("i"):
        bases.append(f"{stem[:-1]}y")
    if stem.endswith(_DOUBLED):
        bases.append(stem[:-1])
    return bases
