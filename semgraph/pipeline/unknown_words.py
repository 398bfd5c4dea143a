"""The words of a text to which a method can give no sense, since WordNet lacks them."""

from functools import partial

import numpy as np

from semgraph.senses.lexicon import Lexicon
from semgraph.text.chunks import HYPHEN, UNTAGGABLE
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens


def unknown_words(tokens: Tokens, lexicon: Lexicon, is_fitted: bool) -> list[str]:
    """Their forms, in the text's order. A fitted method reads normalised tokens, and knows the new words."""
    _, bounds = tokens.look_up(lexicon.word if is_fitted else lexicon.content_word, 2)  # the lattice's, so it is cached
    senseless = tokens.words[bounds[1:] - bounds[:-1] == int(is_fitted)]  # a fitted method also has "no sense"
    (is_unknown,), _ = tokens.vocabulary.look_up(senseless, _TESTS[is_fitted], 1)
    return [tokens.vocabulary.strings[word] for word in senseless[is_unknown > 0].tolist()]


def _is_unknown(is_fitted: bool, form: str) -> bytes:
    is_word = form[0].isalpha() and len(form) > 1 and form not in FUNCTION_WORDS
    is_mended = is_fitted and (form.endswith((HYPHEN, UNTAGGABLE)) or " " in form)
    return np.int32(is_word and not is_mended).tobytes()


# A vocabulary keeps its answers by the function that gave them.
_TESTS = {is_fitted: partial(_is_unknown, is_fitted) for is_fitted in (False, True)}
