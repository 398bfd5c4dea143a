"""Whether a text is English. WordNet would find senses in any language's `die`, `pain` and `kind`."""

import re
from array import array
from functools import cache, partial
from typing import Any

from semgraph.text.chunks import Case
from semgraph.text.function_words import STOP_WORDS
from semgraph.text.tokens import Tokens
from semgraph.text.vocabulary import RowsOf
from semgraph.wordnet import WordNet

_SAMPLE = 400  # tokens, spread over the text
_FOREIGN_LETTERS, _FOREIGN_SHARE = 6, 0.4
_ENGLISH = ("en", "pcm", "zxx")  # terse English is taken for Nigerian Pidgin, or for no language at all
_LEAST_CERTAINTY = 0.25
_LETTERS = re.compile(r"[^\W\d_]+")
_SHORT_WORD = 3  # WordNet has an abbreviation or a rarity for most strings this short


def is_english(text: str, tokens: Tokens, wordnet: WordNet) -> bool:
    """Foreign only if many of its words are unknown and a language identifier agrees. Names count for nothing."""
    sample = slice(None, None, len(tokens) // _SAMPLE + 1)
    words = tokens.words[sample][tokens.cases[sample] <= Case.LOWER.value]
    letters, unknown = tokens.vocabulary.look_up(words, _letter_counter(wordnet), 2)[0].sum(axis=1).tolist()
    if unknown < max(_FOREIGN_LETTERS, _FOREIGN_SHARE * letters):
        return True
    # Each word once, or the repeats of an earnings table's `cts` and `mln` would look like a language.
    distinct = " ".join(dict.fromkeys(_LETTERS.findall(text[:20_000].lower())))
    language, certainty = _identifier().classify(distinct)
    return language in _ENGLISH or (certainty < _LEAST_CERTAINTY and distinct.isascii())


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _letter_counter(wordnet: WordNet) -> RowsOf:
    return partial(_letters, wordnet)


def _letters(wordnet: WordNet, form: str) -> bytes:
    """A row of how many letters the form has if it is a word, and how many if it is a word that English lacks."""
    letters = len(form) * form.isalpha()
    return array("i", [letters, 0 if not letters or _is_english_word(form, wordnet) else letters]).tobytes()


def _is_english_word(form: str, wordnet: WordNet) -> bool:
    senses = [sense for base, _ in wordnet.bases(form) for sense in wordnet.senses(base)]
    return form in STOP_WORDS or bool(senses and (len(form) > _SHORT_WORD or wordnet.sense_count[senses].any()))
