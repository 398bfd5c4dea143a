"""Abbreviations that a text defines, as in `body mass index (BMI)`, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator

from semgraph.text.chunks import HYPHEN, UNTAGGABLE, Case
from semgraph.text.function_words import STOP_WORDS
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet

_MOST_SENSES = 5  # of a long form's head, for that to stand for the whole
_SHORT_FORM = re.compile(r"\(([a-z]?[A-Z][A-Za-z0-9]{1,8})[),;]")


def definitions(text: str, tokens: Tokens, wordnet: WordNet) -> Iterator[tuple[str, str, Case]]:
    """Each short form as it is spelled, with the form and the case that its uses are to have."""
    for found in _SHORT_FORM.finditer(text):
        short, end = found[1], int(tokens.starts.searchsorted(found.start()))
        if sum(map(str.isupper, short)) < 2 or end == len(tokens) or tokens.starts[end] != found.start():
            continue
        singular = short.removesuffix("s")
        if (first := _long_form_start(tokens, end, singular.lower())) is None:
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


def _long_form_start(tokens: Tokens, end: int, short: str) -> int | None:
    """Match the short form's letters from the right. Its first must begin a word."""
    wanted, words = [letter for letter in short if letter.isalpha()], 0
    most_words = min(len(wanted) + 5, 2 * len(wanted))
    for at in range(end - 1, -1, -1):
        form = tokens.form(at)
        words += form[0].isalnum()
        if words > most_words or not (form[0].isalnum() or form in (HYPHEN, "'s", "&", "/")):
            return None
        for letter in reversed(form):
            if len(wanted) > 1 and letter == wanted[-1]:
                wanted.pop()
        if len(wanted) == 1 and form[0] == wanted[0] and form not in STOP_WORDS and (words > 1 or len(form) > 7):
            return at
        if tokens.opens_sentence[at]:
            return None
    return None


def _entry(forms: list[str], is_name: bool, wordnet: WordNet) -> str | None:
    """WordNet's noun for the long form or, unless that is a name, for as much of its end as possible."""
    has_plain_head = not is_name and not STOP_WORDS.intersection(forms) - {"'s"}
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
