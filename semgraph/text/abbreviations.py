"""Abbreviations that a text defines, as in `body mass index (BMI)`, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator

from semgraph.text.chunks import HYPHEN, UNTAGGABLE, Case
from semgraph.text.function_words import STOP_WORDS
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet

_MOST_SENSES = 5  # of a long form's head, for that to stand for the whole
_SHORT_FORM = re.compile(r"""(?<=\S)\s?[(\[] ?["“]?([A-Za-z][A-Za-z0-9-]{1,9})["”]? ?[)\],;]""")
_LONG_FORM = re.compile(r"\(([A-Za-z][\w '’-]{6,80}\w)\)")
_SHORT_BEFORE = re.compile(r"\b([A-Z]{2,6})s? ?$")
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’](?=\w))*")
_JOINT = re.compile(r"['’,]?\s?[ \t]*[-‐‑–/&]?[ \t]*")  # what may part the words of a long form
_LONGEST_WORD = 30  # characters, on average, that a long form is looked for in
_LONG_WORD = 8  # letters, from which one word alone may have a short form


def short_forms(text: str) -> dict[str, tuple[int, int]]:
    """Each short form that the text defines in brackets, in the singular, with the span of what it stands for."""
    defined: dict[str, tuple[int, int]] = {}
    for found in _SHORT_FORM.finditer(text):
        short, end = found[1].removesuffix("s"), found.start()
        is_new = short not in defined and sum(map(str.isupper, short)) > 1
        if is_new and (start := _long_form_start(text, end, short.lower())) is not None:
            defined[short] = start, end
    for found in _LONG_FORM.finditer(text):  # the other way round: BMI (body mass index)
        before = _SHORT_BEFORE.search(text, max(0, found.start() - len("ABCDEFs ")), found.start())
        if before and _long_form_start(text, found.end(1), before[1].lower()) == found.start(1):
            defined.setdefault(before[1], found.span(1))
    return defined


def _long_form_start(text: str, end: int, short: str) -> int | None:
    """The shortest run of words that starts with the first letter and has the rest in order, or all as initials."""
    letters = [letter for letter in short if letter.isalpha()]
    most_words = min(len(letters) + 5, 2 * len(letters))
    start, initials = end, []
    for word in list(_WORD.finditer(text, max(0, end - _LONGEST_WORD * most_words), end))[: -most_words - 1 : -1]:
        if not _JOINT.fullmatch(text, word.end(), start):
            return None
        start, first = word.start(), word[0].lower()
        initials.append(first[0])
        is_minor = first in STOP_WORDS and not (len(first) > 1 and word[0].isupper()) and text[word.end()] != "-"
        if is_minor or (len(initials) == 1 and len(first) < _LONG_WORD):
            continue
        remaining = iter(text[start:end].lower())
        is_in_order = first[0] == letters[0] and all(letter in remaining for letter in letters)
        if is_in_order or sorted(initials) == sorted(letters):
            return start
    return None


def definitions(text: str, tokens: Tokens, wordnet: WordNet) -> Iterator[tuple[str, str, Case]]:
    """Each short form as it is spelled, with the form and the case that its uses are to have."""
    for singular, span in short_forms(text).items():
        first, end = tokens.starts.searchsorted(span).tolist()
        if first == end:
            continue
        is_name = tokens.cases[end - 1] == Case.CAPITAL
        forms = [tokens.form(at) for at in range(first, end)]
        if _is_own_entry(singular.lower(), forms, wordnet) and not _entry(forms, True, wordnet):
            continue
        entry = _entry(forms, is_name, wordnet)
        for spelling in (singular, f"{singular}s"):
            if entry:
                yield spelling, entry, Case.CAPITAL if _is_proper(entry, wordnet) else Case.LOWER
            elif wordnet.knows(spelling.lower()):
                yield spelling, spelling.lower() + UNTAGGABLE, Case.UPPER


def _entry(forms: list[str], is_name: bool, wordnet: WordNet) -> str | None:
    """WordNet's noun for the long form or, unless that is a name, for as much of its end as possible."""
    has_plain_head = not is_name and "," not in forms and not STOP_WORDS.intersection(forms) - {"'s"}
    for first in range(len(forms) if has_plain_head else 1):
        spelled = "_".join(forms[first:]).replace("_'s", "'s")
        for spelling in (spelled.replace("_-_", "-"), spelled.replace("_-_", "_")):
            if len(spelling) > 3 and (bases := wordnet.base_forms(spelling, "n")):
                is_vague = first > 0 and len(wordnet.senses(bases[0], "n")) > _MOST_SENSES
                return None if is_vague else bases[0].replace("_", " ")
    return None


def _is_own_entry(short: str, forms: list[str], wordnet: WordNet) -> bool:
    """Whether WordNet has the short form for much the same words, perhaps in another spelling."""
    words = set(forms) - STOP_WORDS - {HYPHEN}
    lemmas = (wordnet.lemmas[wordnet.sense_synset[sense]].lower() for sense in wordnet.senses(short))
    return any(len(words.intersection(re.split("[ _-]", lemma))) > 1 for lemma in lemmas)


def _is_proper(entry: str, wordnet: WordNet) -> bool:
    senses = wordnet.senses(entry.replace(" ", "_"), "n")
    return bool(wordnet.sense_is_proper[senses].all())
