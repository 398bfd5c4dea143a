"""Words of grammar and lone letters, which the networks too readily take for nouns that are spelled the same."""

from string import ascii_lowercase

from semgraph.text.chunks import Case
from semgraph.text.function_words import NEVER_TAGGED, word_set
from semgraph.text.tokens import Tokens

_RARELY_NOUNS = word_set("despite might nobody")  # WordNet's nobody is a person of no importance
_MODALS = word_set("can may must will")
SUSPECTS = _RARELY_NOUNS | _MODALS | (frozenset(ascii_lowercase) - NEVER_TAGGED)

_PRONOUNS = word_set("i you he she it we they this that")
_DETERMINERS = word_set("a the my your his her its our their")


def is_false_noun(tokens: Tokens, at: int) -> bool:
    """Whether one of the SUSPECTS is no noun where it stands."""
    form = tokens.form(at)
    if form in _MODALS:  # it opens a question
        return bool(tokens.opens_sentence[at]) and tokens.beside(at, 1) in _PRONOUNS | _DETERMINERS - {"a"}
    before = tokens.beside(at, -1)
    if form not in _RARELY_NOUNS:  # a small letter is a variable or chat, unless it is a unit
        return bool(tokens.cases[at] <= Case.LOWER) and not before[-1:].isdigit()
    ends_phrase = form == "might" and before not in _PRONOUNS and tokens.beside(at, 1) in ("of", ".")
    return not ends_phrase and before not in _DETERMINERS - {"her"}
