"""From a model's BIO tags to where the names stand."""

from typing import NamedTuple

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lexicon import PROPER
from semgraph.senses.names.classes import NameClass
from semgraph.senses.neural.model import Observation
from semgraph.text.chunks import Case
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens

_NAME_BONUS = 1.0  # in log odds, for each token of a name
_CUT_COST = 1.5  # for a name that ends just before a capitalised word
_LOWER_CASE_COST = 1.0  # for a name that begins in lower case, in a sentence that has capitals
_UNSURE = 0.65  # such a name gives way to a common word that is more likely than not, and any name to such a phrase
_UNSURE_THING = 0.5  # such a product, work or event of one word is dropped, since capitalised words pass for those
_CLASSES = len(NameClass)
_OUTSIDE, _BEGIN, _INSIDE = range(3)
_BARRED = -1e4
# What a form is to a name beside it. Those below _MARK may end one.
_CONTENT, _APOSTROPHE_S, _MARK, _STOP, _TITLE, _FUNCTION_WORD, _VERB, _BE, _TO_PLACE, _COMPARING = range(10)
_WORDS = {
    _APOSTROPHE_S: "'s",
    _STOP: ". ! ? ; )",
    _TITLE: "mr mr. mrs mrs.",
    _VERB: "has have had does did will",
    _BE: "is are was were be been",
    _TO_PLACE: "at to from into near",
    _COMPARING: "than as of",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}


class NameSpans(NamedTuple):
    spans: np.ndarray  # per name, its first token and its end
    class_odds: np.ndarray  # per name, its tokens' mean probability of each class
    name_at: np.ndarray  # per token, and one past the last, its name or -1


def name_spans(
    tokens: Tokens, seen: Observation, likely: np.ndarray, nodes: tuple, is_instance: np.ndarray
) -> NameSpans:
    """`is_instance` is per sense."""
    (roles,), _ = tokens.look_up(_role, 1)
    states = _viterbi_tags(seen.tags, tokens.opens_sentence, roles, tokens.cases, seen.texts)
    ends_entry = _defer_to_wordnet(states, seen.tags, likely, nodes, is_instance)
    found = NameSpans(*_spans(states, seen.tags))
    _keep_apostrophes(found, ends_entry, roles, tokens.opens_sentence, (seen.texts << 32) + tokens.words)
    return found


def _role(form: str) -> bytes:
    role = _FUNCTION_WORD if form in FUNCTION_WORDS else _CONTENT if form[0].isalnum() else _MARK
    return np.int32(_ROLES.get(form, role)).tobytes()


@kernel(nogil=True)
def _viterbi_tags(
    tags: np.ndarray, opens: np.ndarray, roles: np.ndarray, cases: np.ndarray, texts: np.ndarray
) -> np.ndarray:
    """The likeliest run of O, B and I, whatever the classes. No name ends in `of` or a comma, or crosses sentences."""
    came_from, best, last = np.empty((len(tags) + 1, 3), np.int8), np.array([0, _BARRED, _BARRED]), np.empty(3)
    for token in range(len(tags) + 1):
        last[:] = best
        closing = 0.0 if token and (roles[token - 1] < _MARK or cases[token - 1] > Case.LOWER) else _BARRED
        if token < len(tags) and not opens[token] and roles[token] == _CONTENT and cases[token] == Case.CAPITAL:
            closing -= _CUT_COST
        in_name = _BEGIN if last[_BEGIN] > last[_INSIDE] else _INSIDE
        came_from[token] = _OUTSIDE if last[_OUTSIDE] >= last[in_name] + closing else in_name
        came_from[token, _INSIDE] = in_name
        best[:] = max(last[_OUTSIDE], last[in_name] + closing)
        if token < len(tags):
            best[_INSIDE] = last[in_name] + _BARRED * opens[token]
            if token and texts[token] != texts[token - 1]:  # begin afresh, or rounding would depend on other texts
                best[_OUTSIDE], best[_BEGIN], best[_INSIDE] = 0, 0, 2 * _BARRED
            best[_BEGIN] += _BARRED * (roles[token] in (_MARK, _STOP, _TITLE)) - _LOWER_CASE_COST * (
                cases[token] == Case.LOWER
            )
            best[_OUTSIDE] += np.log(tags[token, 0] + 1e-9) - _NAME_BONUS
            best[_BEGIN] += np.log(tags[token, 1::2].sum() + 1e-9)
            best[_INSIDE] += np.log(tags[token, 2::2].sum() + 1e-9)
    states, state = np.empty(len(tags), np.int8), came_from[-1, _OUTSIDE]
    for token in range(len(tags) - 1, -1, -1):
        states[token], state = state, came_from[token, state]
    return states


@kernel(inline="always")
def _add_classes(odds: np.ndarray, tags: np.ndarray) -> None:
    for tag, probability in enumerate(tags):
        odds[(tag + 1) // 2] += probability


@kernel(nogil=True)
def _defer_to_wordnet(
    states: np.ndarray, tags: np.ndarray, likely: np.ndarray, nodes: tuple, is_instance: np.ndarray
) -> np.ndarray:
    """A name grows to a likely entry that it opens, as `New` does. An unsure one may be only a capitalised word.

    Returns, per token, whether such an entry ends with it.
    """
    (firsts, ends, bounds, senses, kinds), ends_entry = nodes, np.zeros(len(states), np.bool_)
    odds = np.empty(_CLASSES)
    for span, first in enumerate(firsts):
        end = ends[span]
        if states[first] == _INSIDE or (end < len(states) and states[end] == _INSIDE):
            continue
        named = 0
        odds[:] = 0
        for token in range(first, end):
            if states[token] != _OUTSIDE:
                named += 1
                _add_classes(odds, tags[token])
        if not named:
            continue
        common = entry = 0.0
        for node in range(bounds[span], bounds[span + 1] - 1):
            common += likely[node] * (kinds[node] & PROPER == 0)
            entry += likely[node] * is_instance[senses[node]]
        sureness, name_class = 1 - odds[0] / named, 1 + odds[1:].argmax()
        is_unsure = sureness < _UNSURE and name_class != NameClass.PERSON
        is_word = common > 0.5 and (is_unsure or end - first > 1)
        if entry > 0.5 and states[first] == _BEGIN:
            states[first + 1 : end], ends_entry[end - 1] = _INSIDE, True
        elif is_word or (end - first == 1 and sureness < _UNSURE_THING and name_class >= NameClass.PRODUCT):
            states[first:end] = _OUTSIDE
    return ends_entry


@kernel(nogil=True)
def _spans(states: np.ndarray, tags: np.ndarray) -> tuple:
    count = np.count_nonzero(states == _BEGIN)
    spans, odds, name_at = np.empty((count, 2), np.int64), np.zeros((count, _CLASSES)), np.full(len(tags) + 1, -1)
    name = -1
    for token, state in enumerate(states):
        if state == _BEGIN:
            name += 1
            spans[name, 0] = token
        if state != _OUTSIDE:
            spans[name, 1], name_at[token] = token + 1, name
            _add_classes(odds[name], tags[token])
    for name in range(count):
        odds[name] /= spans[name, 1] - spans[name, 0]
    return spans, odds, name_at


@kernel(nogil=True)
def _keep_apostrophes(
    found: NameSpans, ends_entry: np.ndarray, roles: np.ndarray, opens: np.ndarray, words: np.ndarray
) -> None:
    """An `'s` that owns nothing is part of a business's name, unless WordNet or the text has the name without it."""
    (spans, odds, name_at), count, bare = found, len(roles), {-1}
    for end in spans[:, 1]:
        if end == count or opens[end] or roles[end] != _APOSTROPHE_S:
            bare.add(words[end - 1])
    for name in range(len(spans)):
        first, end = spans[name]
        if ends_entry[end - 1] or words[end - 1] in bare or name_at[end] >= 0:
            continue
        before = _STOP if opens[first] else roles[first - 1]
        after = _STOP if end + 1 == count or opens[end + 1] else roles[end + 1]
        is_closed = after in (_STOP, _VERB, _BE) and before not in (_BE, _COMPARING)  # not "it was Ada's."
        if is_closed or (before == _TO_PLACE and after >= _FUNCTION_WORD):
            spans[name, 1], name_at[end] = end + 1, name
            odds[name, NameClass.ORGANISATION] += odds[name, NameClass.PERSON]
            odds[name, NameClass.PERSON] = 0
