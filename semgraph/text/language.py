"""Which sentences are English. WordNet would find senses in any language's `die`, `pain` and `kind`."""

import re
from array import array
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from semgraph._util.jit import kernel
from semgraph.text.chunks import OPAQUE, Case
from semgraph.text.function_words import FUNCTION_WORDS, word_set
from semgraph.text.shorthand import SHORTHAND
from semgraph.text.spelling import speller_of
from semgraph.text.tokens import Tokens
from semgraph.text.vocabulary import RowsOf
from semgraph.wordnet import WordNet

_FOREIGN_LETTERS, _FOREIGN_SHARE = 6, 0.4
_ENGLISH = ("en", "pcm", "zxx")  # terse English is taken for Nigerian Pidgin, or for no language at all
_MOST_ENGLISH = 0.01  # the probability of those, in a sentence that is foreign
_LEAST_CERTAINTY = 0.5  # of the likeliest language, where all the letters are English ones
_SAMPLE = 400  # tokens of a sentence
_LETTERS_A_MARKER = 50  # English has a marker in far fewer letters than this
_SHORT_WORD = 3  # WordNet has an abbreviation or a rarity for most strings this short
_WORD = re.compile(r"[^\W\d_]+")
# The function words that are not common in another language too.
_MARKERS = (FUNCTION_WORDS | {"thanks", "please"}) - word_set("""
    a ai all also am an are as at be been by ca can do for had has he her i in into is me most my no nor of off on once
    or out over own per same sha so some such to under up us via was we will wo 's 'm 'd
""")
# Short as they are, each of these says as much as a long unknown word.
_FOREIGN_MARKERS = word_set("""
    der das dem ein eine ich ist mit und von wir zu auf fur sie le la les une est il je et du au sur pas qui que
    el los las una por del muy che di nel uma nao het een ik op og och att ett jag det nie
""")


class _Sentence(NamedTuple):
    first: int
    end: int
    letters: int  # of its words, names aside
    unknown: int  # of those that English lacks
    markers: int


def english_part(text: str, tokens: Tokens, wordnet: WordNet) -> Tokens | None:
    """The tokens with each foreign sentence made one opaque token, or None if there are only foreign ones.

    A sentence is foreign if many of its words are unknown and a language identifier agrees.
    """
    counts, _ = tokens.look_up(_counter(wordnet), 3)
    totals, is_suspect = _sentence_totals(counts, tokens.cases, tokens.opens_sentence)
    if not is_suspect.any():
        return tokens
    sentences = [_Sentence(*row) for row in totals.tolist()]
    odds = cache(partial(_language_odds, text, tokens))
    suspects = [sentences[at] for at in np.flatnonzero(is_suspect).tolist()]
    foreign = {sentence for sentence in suspects if _is_foreign(odds(sentence), text, tokens, sentence)}
    if not foreign:
        return tokens
    # Once a language is known to be there, weaker signs of it are enough.
    found = {next(iter(odds(sentence))) for sentence in foreign}
    for sentence in sentences:
        if sentence.markers < 2 and (sentence.unknown or not sentence.letters or len(foreign) > len(sentences) / 3):
            likely = odds(sentence)
            if max(likely[language] for language in found) > _english(likely) * (1 + 100 * sentence.markers):
                foreign.add(sentence)
    if not any(_is_english_prose(sentence) for sentence in sentences if sentence not in foreign):
        return None
    return tokens.edited([tokens.joined(first, end, OPAQUE, Case.LOWER) for first, end, *_ in sorted(foreign)])


def _is_english_prose(sentence: _Sentence) -> bool:
    """More than a name or a loan word, which a text in any language may have."""
    return sentence.markers > 0 or sentence.letters - 2 * sentence.unknown >= _FOREIGN_LETTERS


def _is_foreign(odds: dict[str, float], text: str, tokens: Tokens, sentence: _Sentence) -> bool:
    spelled = text[tokens.starts[sentence.first] : tokens.ends[sentence.end - 1]]
    words, items = _WORD.findall(spelled), spelled.count(",") + spelled.count(";") + 1
    if items > 2 and 2 * sum(map(str.istitle, words)) > len(words):
        return False  # a list of names, with their `van der` and `de la`
    if not sentence.markers and sum(word.lower() in _FOREIGN_MARKERS for word in words) > 1:
        return _english(odds) < max(odds.values())
    if not all(map(str.isascii, words)):
        return _english(odds) < min(_MOST_ENGLISH, max(odds.values()))
    is_names = all(map(str.istitle, words))
    return not is_names and _english(odds) < _MOST_ENGLISH and max(odds.values()) > _LEAST_CERTAINTY


def _english(odds: dict[str, float]) -> float:
    return sum(odds.get(language, 0) for language in _ENGLISH)


def _language_odds(text: str, tokens: Tokens, sentence: _Sentence) -> dict[str, float]:
    """Each language's probability, the likeliest first."""
    places = range(sentence.first, min(sentence.end, sentence.first + _SAMPLE))
    words = (text[tokens.starts[at] : tokens.ends[at]][:200].lower() for at in places if tokens.form(at)[0].isalpha())
    # Each word once, or the repeats of an earnings table's `cts` and `mln` would look like a language.
    return dict(_identifier().rank(" ".join(dict.fromkeys(words))))


@kernel()
def _sentence_totals(counts: np.ndarray, cases: np.ndarray, opens: np.ndarray) -> tuple:
    """A row of `_Sentence` for each sentence, and whether so much of it is unknown that it may be foreign."""
    totals, sentence = np.zeros((np.count_nonzero(opens), 5), np.int64), -1
    for at in range(len(opens)):
        if opens[at]:
            sentence += 1
            totals[sentence, 0] = at
        totals[sentence, 1] = at + 1
        totals[sentence, 4] += counts[2, at]
        if cases[at] <= Case.LOWER:
            totals[sentence, 2] += counts[0, at]
            totals[sentence, 3] += counts[1, at]
    letters, unknown, markers = totals[:, 2], totals[:, 3], totals[:, 4]
    is_unknown = (unknown >= _FOREIGN_LETTERS) & (unknown >= _FOREIGN_SHARE * letters)
    return totals, is_unknown & (markers * _LETTERS_A_MARKER < letters)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _counter(wordnet: WordNet) -> RowsOf:
    return partial(_counts, wordnet)


def _counts(wordnet: WordNet, form: str) -> bytes:
    """A row of the form's letters if it is a word, the same if English lacks it, and whether it marks English."""
    if form in _FOREIGN_MARKERS:
        return array("i", [_FOREIGN_LETTERS, _FOREIGN_LETTERS, False]).tobytes()
    letters = len(form) if form.isalpha() else 0
    unknown = letters if letters and not _is_english_word(form, wordnet) else 0
    return array("i", [letters, unknown, form in _MARKERS]).tobytes()


def _is_english_word(form: str, wordnet: WordNet) -> bool:
    if form in FUNCTION_WORDS or (len(form) > 2 and form in SHORTHAND):
        return True
    if len(form) > _SHORT_WORD:
        return speller_of(wordnet).has_senses(form)
    return any(wordnet.sense_count[wordnet.senses(base)].any() for base, _ in wordnet.bases(form))
