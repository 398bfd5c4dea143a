"""Whether a text is English. WordNet would find senses in any language's `die`, `pain` and `kind`."""

from functools import lru_cache
from itertools import compress

from semgraph.senses.function_words import STOP_WORDS
from semgraph.senses.lexicon import Lexicon
from semgraph.senses.tokens import Case, Tokens

_SAMPLE = 400  # tokens, spread over the text
_FOREIGN_LETTERS, _FOREIGN_SHARE = 6, 0.4
_SHORT_WORD = 3  # WordNet has an abbreviation or a rarity for most strings this short


def is_english(text: str, tokens: Tokens, lexicon: Lexicon) -> bool:
    """Foreign only if many of its words are unknown and a language identifier agrees. Names count for nothing."""
    sample = tokens[:: len(tokens) // _SAMPLE + 1]
    words = list(filter(str.isalpha, compress(sample.forms, (sample.cases <= Case.LOWER).tolist())))
    unknown = sum(len(word) for word in words if not _is_english_word(word, lexicon))
    if unknown < max(_FOREIGN_LETTERS, _FOREIGN_SHARE * sum(map(len, words))):
        return True
    from py3langid import classify

    language, _ = classify(text[:20_000].lower().encode(errors="replace"))
    return language in ("en", "zxx")  # zxx is no language at all, such as a table


@lru_cache(1 << 16)
def _is_english_word(form: str, lexicon: Lexicon) -> bool:
    wordnet = lexicon.wordnet
    senses = [sense for base, _ in lexicon.bases(form) for sense in wordnet.senses(base)]
    return form in STOP_WORDS or bool(senses and (len(form) > _SHORT_WORD or wordnet.sense_count[senses].any()))
