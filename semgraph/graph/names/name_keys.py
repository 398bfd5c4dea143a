"""The key that the spellings of a name share, and the spelling that stands for them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from semgraph.text.chunks import fold

_WORD = re.compile(r"[^\W_]+[+#]*|&")
_SILENT = re.compile(r"'s\Z|'|(?<=\b\w)\.(?=\w\b)")  # so that O'Neil is ONeil, and U.S. is US
_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "professor", "sir", "dame", "rev", "president", "senator"}
_LEGAL_FORMS = {"inc", "incorporated", "corp", "corporation", "ltd", "limited", "plc", "llc", "llp", "gmbh", "ag"}
_LONGEST_ABBREVIATION = 6
_MOST_INITIALS = 4  # in a name that is better written in capitals, if any text does so


@lru_cache(2**16)
def name_key(text: str, is_person: bool = False) -> str:
    """Its words in lower case, without accents, marks, `the`, a company's `Ltd` or a person's title."""
    folded = fold(text)
    words = ["and" if word == "&" else word for word in _WORD.findall(_SILENT.sub("", folded))] or folded.split()
    while len(words) > 1 and (words[0] == "the" or (is_person and words[0] in _TITLES)):
        del words[0]
    while len(words) > 1 and words[-1] in _LEGAL_FORMS:
        del words[-1]
    return " ".join(words)


def last_word(key: str) -> str:
    return key.rpartition(" ")[2]


def is_abbreviation(text: str) -> bool:
    return text.isupper() and 1 < len(name_key(text)) <= _LONGEST_ABBREVIATION and " " not in name_key(text)


def best_form(forms: Iterable[str], key: str) -> str:
    """The form that spells the key out, with the usual capitals and nothing added."""
    return min(
        forms,
        key=lambda form: (
            key not in (name_key(form), name_key(form, True)),
            form.islower(),
            form.isupper() and len(key) > _MOST_INITIALS,
            len(form),
            form,
        ),
    )
