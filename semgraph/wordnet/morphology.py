"""Regular English inflection, undone."""

import re

_PLURAL = [(r"(?<!s)s$", ""), (r"(?<=[sxzho])es$", ""), (r"ies$", "y")]
# One short vowel and a consonant double before an ending, so `hoped` cannot come from `hop`.
_UNDOUBLED_STEM = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def _rules(*endings: str) -> list[tuple[str, str]]:
    """Each ending may have replaced an `e`, followed a `y` or doubled a consonant."""
    return [
        rule
        for ending in endings
        for rule in [
            (rf"{ending}$", "e"),
            (rf"^(?!{_UNDOUBLED_STEM.pattern}{ending}$)(.+){ending}$", r"\1"),
            (rf"i{ending}$", "y"),
            (rf"([bdgmnprt])\1{ending}$", r"\1"),
        ]
    ]


_RULES = {
    pos: [(re.compile(pattern), replacement) for pattern, replacement in rules]
    for pos, rules in {
        "n": [*_PLURAL, (r"men$", "man"), (r"ves$", "f")],
        "v": [*_PLURAL, *_rules("ed", "ing")],
        "a": _rules("er", "est"),
        "r": [],
    }.items()
}
_ENDINGS = ("s", "men", "ed", "ing", "er", "est")


def regular_bases(form: str, pos: str) -> list[str]:
    """What `form` might be a regular inflection of. The caller checks which of them are words."""
    if not form.endswith(_ENDINGS):
        return []
    bases = (pattern.sub(replacement, form) for pattern, replacement in _RULES[pos])
    shortest = 3 if pos == "a" or form.endswith("ed") else 2  # `lest` is not from `le`, nor `bed` from `be`
    return [base for base in bases if base != form and len(base) >= shortest]
