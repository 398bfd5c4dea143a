"""The noun that says what a name is: `the nurse Ada Holmes`, `our nurse, Ada,` or `Ada, a nurse at the clinic`."""

from enum import IntEnum

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lexicon import INFLECTED, PROPER
from semgraph.senses.names.arrays import NO_SYNSET
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens

_THRESHOLD = 0.5
_MOST_WORDS = 6  # of a noun phrase after a name


class _Role(IntEnum):
    WORD = 0
    OTHER = 1
    ARTICLE = 2
    COMMA = 3
    STOP = 4
    LINK = 5  # it goes on with a noun phrase after its head


_ROLES = {"-": _Role.WORD, "a": _Role.ARTICLE, "an": _Role.ARTICLE, ",": _Role.COMMA}
_ROLES |= dict.fromkeys(".!?;", _Role.STOP) | dict.fromkeys(
    ["at", "for", "from", "in", "on", "who", "with"], _Role.LINK
)


def apposition_kinds(
    tokens: Tokens, likely: np.ndarray, nodes: tuple, synsets: tuple, name_at: np.ndarray, names: tuple
) -> np.ndarray:
    """Per name, the synset of a singular common noun of its class in apposition, or NO_SYNSET."""
    (roles,), _ = tokens.look_up(_role, 1)
    spans, _, _ = names
    return _kinds(likely, nodes, synsets, _described(roles, tokens.opens_sentence, name_at, spans), names)


def _role(form: str) -> bytes:
    is_word = form.isalnum() and form not in FUNCTION_WORDS
    return np.int32(_ROLES.get(form, _Role.WORD if is_word else _Role.OTHER)).tobytes()


@kernel(nogil=True)
def _described(roles: np.ndarray, opens: np.ndarray, name_at: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Per token, the name that it would describe if it ended a noun, or -1."""
    described = np.full(len(roles), -1)
    for name, (first, end) in enumerate(spans):
        following = _role_at(roles, opens, end)
        is_set_off = following in (_Role.COMMA.value, _Role.STOP.value) and roles[first - 1] == _Role.COMMA
        last = first - 2 if is_set_off else first - 1
        if last >= 0 and name_at[last] < 0 and not opens[last + 1 : first + 1].any():
            described[last] = name
        if following == _Role.COMMA and _role_at(roles, opens, end + 1) == _Role.ARTICLE:
            stop = end + 2
            while stop < end + 2 + _MOST_WORDS and _role_at(roles, opens, stop) == _Role.WORD:
                stop += 1
            if _role_at(roles, opens, stop) >= _Role.COMMA and name_at[stop - 1] < 0:
                described[stop - 1] = name
    return described


@kernel(nogil=True)
def _role_at(roles: np.ndarray, opens: np.ndarray, token: int) -> int:
    return int(roles[token]) if token < len(roles) and not opens[token] else _Role.STOP.value


@kernel(nogil=True)
def _kinds(likely: np.ndarray, nodes: tuple, synsets: tuple, described: np.ndarray, names: tuple) -> np.ndarray:
    (firsts, ends, bounds, senses, kinds), (synset_of, classes_of, _), (spans, classes, _) = nodes, synsets, names
    before, after = np.full(len(spans), NO_SYNSET), np.full(len(spans), NO_SYNSET)
    for span in range(len(firsts)):  # phrases come last, and so win over their last words
        name, refusal = described[ends[span] - 1], bounds[span + 1] - 1
        if name >= 0:
            best, highest, total = NO_SYNSET, 0.0, 0.0
            for node in range(bounds[span], refusal):
                if kinds[node] & (PROPER | INFLECTED) == 0 and classes_of[synset_of[senses[node]]] == classes[name]:
                    total += likely[node]
                    if likely[node] > highest:
                        best, highest = synset_of[senses[node]], likely[node]
            if min(total, highest / max(total, 1e-9)) > _THRESHOLD:
                (before if ends[span] <= spans[name, 0] else after)[name] = best
    return np.where(before == NO_SYNSET, after, before)
