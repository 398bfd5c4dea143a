"""Which words a text denies: cues and their scopes, after NegEx (Chapman and others, 2001).

A cue denies the words after it, or the subject before it, as far as the function words around them show that the
phrase or its list runs. What the text takes for granted stays affirmed: the bag in "I could not find my bag".
"""

from enum import IntEnum
from itertools import product

import numpy as np

from semgraph._util.jit import kernel
from semgraph.text.denied_words import TRIGGERS, denied_word
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet


class _Cue(IntEnum):
    NONE = 0
    PSEUDO = 1  # it looks like a cue, and denies nothing
    NOUN = 2  # denies a noun phrase
    LACK = 3  # the same, but a second denial undoes it: "not without risk"
    REPORT = 4  # the same, and `and` goes on with its list
    VERB = 5  # denies a verb and its object
    FAILURE = 6  # the same, but a second denial undoes it
    SUBJECT = 7  # denies the noun phrase before it
    SUBJECT_AND_VERB = 8
    PREFIX = 9  # denies one word
    SUFFIX = 10
    PRAISE = 11  # denies its verb, unless `enough` follows: "cannot recommend it enough"


class _Role(IntEnum):
    WORD = 0
    PAST = 1  # a word that looks like a verb in the past tense
    HAVING = 2  # a verb whose denial denies its object, even a definite one: "never got the refund"
    FILLER = 3
    INDEFINITE = 4
    DEFINITE = 5
    POSSESSIVE = 6
    AUXILIARY = 7
    OF = 8
    PREPOSITION = 9
    OR = 10
    AND = 11
    COMMA = 12
    END = 13


_NOT = "not|n't|never|cannot|dont|doesnt|didnt|isnt|wasnt|arent|werent|hasnt|havent|hadnt|cant|couldnt|wouldnt|wont"
_BE = "is|are|was|were|been|be|remains|remained"
_FOUND = "found|seen|noted|observed|detected|identified|reported|present|available|provided|included|offered|supplied"
_COMPARATIVE = "better|worse|more|happier|nicer|finer|easier|friendlier"
_HARDLY = "hardly|barely|scarcely"
_PRAISING = "recommend|thank|praise|speak|say|stress"
_NUMERAL = "0"  # in a phrase, any whole number
# In a phrase, a bar divides the words that may stand at one place. The longest phrase wins.
_PHRASES = {
    _Cue.NOUN: [
        "no|neither|nor|none|nobody|nothing|zero",
        "no one",
        "no - one",
        f"no {_NUMERAL} -",
        f"{_HARDLY} any",
    ],
    _Cue.LACK: [
        "without|lack|lacks|lacked|lacking",
        f"{_BE} lacking in",
        "absence|devoid|free of",
        "free from",
        "rather than",
        "instead of",
        "w / o",
        f"not|n't|dont think|believe there 's|{_BE}",
    ],
    _Cue.REPORT: ["deny|denies|denied|denying", "negative for", f"{_BE} negative for", "rules|ruled out"],
    _Cue.VERB: [_NOT, _HARDLY, "no longer"],
    _Cue.FAILURE: ["fail|fails|failed|failing|unable|refuse|refuses|refused|refusing to"],
    _Cue.SUBJECT: [
        f"{_BE} absent|negative|denied|lacking|unavailable|nonexistent",
        f"{_BE} ruled out",
        ": none|nil|absent|negative|denied",
        ": no .|;",
    ],
    _Cue.SUBJECT_AND_VERB: [f"{_BE} not|n't|never {_FOUND}", f"not|n't|never been|be {_FOUND}", f"not {_FOUND}"],
    _Cue.PREFIX: ["non", "non -"],
    _Cue.SUFFIX: ["- free"],
    _Cue.PRAISE: [f"ca|can|could not|n't {_PRAISING}", f"cannot|cant|couldnt {_PRAISING}"],
    _Cue.PSEUDO: [
        "not|n't only|just|merely|simply|least|necessarily|sure|certain",
        "not to mention",
        "no|without doubt|wonder|matter|question|fail|exception",
        "without a doubt",
        "no|not more|less|fewer|later|earlier|sooner than",
        "nothing|none but|short|other|less|against",
        "why|if not",
        "do|does|did|ca|wo|could|would|should n't the|this|my|your|our",  # a question
        "n't i|you|he|she|we|they",
        f"{_NOT} uncommon|unusual|unheard|unknown|unlike|impossible|surprising",
        f"{_NOT} get enough of",
        f"{_NOT} find better",
        "whether or not",
        "deny|denies|denied|denying my|our|your",  # it was refused
        f": no . {_NUMERAL}",
        "ca|can|could not|n't wait|help|believe|resist",
        f"{_HARDLY} wait|believe|surprising|{_NUMERAL}",
        "cannot|cant|couldnt wait|help|believe|resist",
        f"{_NOT} stop|stopped|stops|forget|hesitate",
        f"{_NOT} rule|ruled out",
        f"{_NOT} be|been ruled out",
        "no - show|brainer|nonsense|frills",
        "non - stop",
        f"no {_NUMERAL}",
        "ground|net|absolute|above|below|near|to|from|at|of|- zero",
        "zero -",
        f"{_NOT} be|been {_COMPARATIVE}",
        f"{_NOT} have been {_COMPARATIVE}",
        # These end a scope: "never had a better meal" and "never seen such a mess" tell of a meal and a mess.
        f"a|an {_COMPARATIVE}",
        "such a|an",
    ],
}
_WORDS = {
    _Role.PAST: "left went took came said made paid told sent kept felt ran fell sat stood slept ate drove flew lost",
    _Role.HAVING: "have 've has had having get gets got gotten getting receive receives received receiving offered "
    "include includes included provide provides provided contain contains contained give gives gave given bring "
    "brings brought deliver delivers delivered",
    _Role.FILLER: "- / \" ' 's me us him them you it other more further such very too even ever yet all own much",
    _Role.INDEFINITE: "a an any",
    _Role.DEFINITE: "the this these those",
    _Role.POSSESSIVE: "my your his her its our their",
    _Role.AUXILIARY: "am is are was were be been being do does did can could will would should may might must",
    _Role.OF: "of",
    _Role.PREPOSITION: "about above across against along among around at behind below between by down during for "
    "from in inside into like near off on onto out outside over through to toward towards under up upon with within",
    _Role.OR: "or",
    _Role.AND: "and &",
    _Role.COMMA: ",",
    _Role.END: "however though except apart aside besides despite instead otherwise therefore thus hence nevertheless "
    "plus till",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_MOST_WORDS = 5  # in one item of a scope
_MOST_LISTED = 3  # in an item after a comma
_LONGEST_LIST = 40  # tokens that are read to tell a list from another statement


def _cue_tree() -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    """The phrases as a trie: its words' numbers from 1, each state's next by word (or 0), and each state's cue."""
    numbers: dict[str, int] = {}
    steps: dict[tuple[int, int], int] = {}
    cues: dict[int, _Cue] = {}
    for cue, phrases in _PHRASES.items():
        for phrase in phrases:
            for words in product(*(place.split("|") for place in phrase.split())):
                state = 0
                for word in words:
                    state = steps.setdefault((state, numbers.setdefault(word, len(numbers) + 1)), len(steps) + 1)
                cues[state] = cue
    following = np.zeros((len(steps) + 1, len(numbers) + 1), np.int16)
    following[tuple(zip(*steps, strict=True))] = list(steps.values())
    return numbers, following, np.array([cues.get(state, _Cue.NONE) for state in range(len(following))], np.int8)


_NUMBERS, _FOLLOWING, _CUES = _cue_tree()
_ENOUGH = _NUMBERS["enough"]


def denied_spans(tokens: Tokens, wordnet: WordNet) -> np.ndarray:
    """The start and the end of each run of denied words, one after the other, as offsets in the text."""
    columns, _ = tokens.look_up(_row, 3)
    denied = np.zeros(len(tokens) + 1, np.bool_)
    for trigger in columns[2].nonzero()[0].tolist():
        if (word := denied_word(tokens, trigger, wordnet)) is not None:
            denied[word] = True
    return _scopes(denied, columns, tokens.opens_sentence, tokens.starts, tokens.ends, _FOLLOWING, _CUES)


def _row(form: str) -> bytes:
    if form in _ROLES:
        role = _ROLES[form]
    elif form in FUNCTION_WORDS or not form[0].isalnum():
        role = _Role.END
    else:
        role = _Role.PAST if len(form) > 4 and form.endswith("ed") and not form.endswith("eed") else _Role.WORD
    return np.array([role, _NUMBERS.get(_NUMERAL if form.isdigit() else form, 0), form in TRIGGERS], np.int32).tobytes()


@kernel(nogil=True)
def _find_cues(
    roles: np.ndarray, numbers: np.ndarray, opens: np.ndarray, following: np.ndarray, cues: np.ndarray
) -> list[tuple[int, int, int]]:
    """Each cue's kind, first token and end."""
    found, token, count = [(0, 0, 0) for _ in range(0)], 0, len(opens)
    while token < count:
        cue, end, state, at = 0, token + 1, following[0, numbers[token]], token + 1
        while state:
            if cues[state]:
                cue, end = cues[state], at
            state = following[state, numbers[at]] if at < count and not opens[at] else 0
            at += 1
        after = roles[end] if end < count and not opens[end] else _Role.END.value
        is_active = not opens[token] and roles[token - 1] == _Role.HAVING and end == token + 2
        if cue == _Cue.SUBJECT_AND_VERB and (is_active or after == _Role.INDEFINITE):
            cue, end = _Cue.VERB.value, end - 1  # "have not found it", "was not offered a seat"
        elif cue == _Cue.SUBJECT and after in (_Role.WORD.value, _Role.INDEFINITE.value):
            cue = cues[following[0, numbers[end - 1]]] or cue  # "was denied bail" is read as "denied bail"
        elif cue == _Cue.PRAISE:
            cue, end = _Cue.PSEUDO.value if _has_enough(roles, numbers, opens, end) else _Cue.VERB.value, end - 1
        if cue:
            found.append((cue, token, end))
        token = end
    return found


@kernel(nogil=True)
def _has_enough(roles: np.ndarray, numbers: np.ndarray, opens: np.ndarray, first: int) -> bool:
    """Whether that word comes in the rest of the clause."""
    for token in range(first, min(first + 2 * _MOST_WORDS, len(roles))):
        if opens[token] or roles[token] >= _Role.COMMA or numbers[token] == _ENOUGH:
            return not opens[token] and numbers[token] == _ENOUGH
    return False


@kernel(nogil=True)
def _scopes(
    denied: np.ndarray,
    columns: np.ndarray,
    opens: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    following: np.ndarray,
    cues: np.ndarray,
) -> np.ndarray:
    roles, count = columns[0], len(opens)
    found = _find_cues(roles, columns[1], opens, following, cues)
    is_subject = False
    for number, (cue, first, end) in enumerate(found):
        earlier, _, floor = found[number - 1] if number else (0, 0, 0)
        limit = found[number + 1][1] if number + 1 < len(found) else count
        if earlier == _Cue.VERB and cue in (_Cue.LACK, _Cue.REPORT, _Cue.FAILURE) and floor == first:
            continue
        if cue == _Cue.PREFIX:
            denied[end] = end < limit and not opens[end]
        elif cue == _Cue.SUFFIX:
            denied[max(first - 1, floor) : first] = True
        elif cue in (_Cue.SUBJECT, _Cue.SUBJECT_AND_VERB):
            _deny_subject(denied, roles, opens, max(floor, first - _LONGEST_LIST), first)
            denied[end - 1] = cue == _Cue.SUBJECT_AND_VERB
        elif cue != _Cue.PSEUDO:
            goes_on = is_subject and earlier == _Cue.NOUN and denied[first - 1]  # as `nor` does after `neither`
            is_subject = cue == _Cue.NOUN and (goes_on or _opens_clause(roles, opens, first, end))
            _deny_onwards(denied, roles, opens, end, limit, cue, is_subject)

    spans, is_inside = [0 for _ in range(0)], False
    for token in range(count + 1):
        if denied[token] != is_inside:
            spans.append(ends[token - 1] if is_inside else starts[token])
            is_inside = not is_inside
    return np.array(spans, np.int64)


@kernel(nogil=True)
def _opens_clause(roles: np.ndarray, opens: np.ndarray, first: int, end: int) -> bool:
    """Whether the cue from `first` to `end` does. After a word, a verb must follow: "said no one was hurt"."""
    if opens[first] or roles[first - 1] > _Role.PAST:
        return bool(opens[first] or roles[first - 1] >= _Role.AND)
    for token in range(end, min(end + _MOST_WORDS, len(roles))):
        if opens[token] or roles[token] != _Role.WORD:
            return not opens[token] and roles[token] in (_Role.AUXILIARY.value, _Role.HAVING.value)
    return False


@kernel(nogil=True)
def _deny_onwards(
    denied: np.ndarray, roles: np.ndarray, opens: np.ndarray, first: int, limit: int, cue: int, is_subject: bool
) -> None:
    """A denied subject denies its verb too: "no passengers were hurt"."""
    in_verb = cue in (_Cue.VERB, _Cue.FAILURE)
    words, is_having, is_list, is_paused = 0, False, False, False  # `words` are those of this item
    for token in range(first, limit):
        role = roles[token]
        if opens[token] or role == _Role.END:
            return
        if is_subject and role in (_Role.AUXILIARY, _Role.HAVING):
            words, in_verb, is_subject, is_paused, is_having = 0, True, False, False, role == _Role.HAVING
        elif is_paused:
            if role >= _Role.AND:
                return
            continue
        elif role <= _Role.HAVING:
            if words == _MOST_WORDS or (role != _Role.WORD and words and not (in_verb or is_subject)):
                return
            words, is_having = words + 1, is_having or role == _Role.HAVING
        elif role in (_Role.DEFINITE, _Role.POSSESSIVE):
            # "without the key", "not the cause" and "never got the refund" do deny it.
            is_object = token == first or (is_having and words <= 1 and roles[token - 1] != _Role.PREPOSITION)
            if not is_object:
                if not is_subject:
                    return
                is_paused = True
                continue
        elif role == _Role.PREPOSITION:
            if is_subject:
                is_paused = True
                continue
            if words + (words and roles[token - 1] == _Role.FILLER) > (1 if in_verb else 0):  # "it" is an object too
                return
        elif role in (_Role.INDEFINITE, _Role.AUXILIARY):
            if words > (2 if in_verb and role == _Role.INDEFINITE else 1 if in_verb else 0):
                return
        elif role in (_Role.OF, _Role.OR):
            words = 0
        elif role in (_Role.AND, _Role.COMMA):
            is_open = is_list or cue == _Cue.REPORT
            if not (words or is_list) or not _list_goes_on(roles, opens, token, limit, is_open, in_verb, is_subject):
                return
            words, is_list = 0, True
        denied[token] = True


@kernel(nogil=True)
def _list_goes_on(
    roles: np.ndarray, opens: np.ndarray, at: int, limit: int, is_open: bool, in_verb: bool, is_subject: bool
) -> bool:
    """Whether bare items follow this comma or `and`, as in "no fever, cough or rash", and not another statement.

    Unless the list `is_open` to more, it takes an `or` to come, or two more items, or one word after `and`.
    """
    items, words, has_and = 0, 0, False
    for token in range(at, min(limit, at + _LONGEST_LIST) + 1):
        role = _Role.END.value if token == limit or opens[token] else roles[token]
        if role == _Role.OR:
            return not has_and
        if role == _Role.WORD or (role == _Role.PAST and not words and is_open):
            words += 1
            if words > _MOST_LISTED:
                return False
        elif role in (_Role.AND, _Role.COMMA):
            if items and not words and role == _Role.COMMA:
                return False
            items, words, has_and = items + (words > 0), 0, has_and or role == _Role.AND
        elif role not in (_Role.FILLER, _Role.OF, _Role.INDEFINITE) or (role == _Role.INDEFINITE and words):
            if role in (_Role.AUXILIARY, _Role.HAVING, _Role.PAST, _Role.INDEFINITE) and not is_subject:
                words = 0  # those words were the subject of another verb
            items += words > 0
            if is_open:
                return items > 0
            return not in_verb and (items > 1 if roles[at] == _Role.COMMA else items == 1 and words == 1)
    return True


@kernel(nogil=True)
def _deny_subject(denied: np.ndarray, roles: np.ndarray, opens: np.ndarray, floor: int, cue: int) -> None:
    """The noun phrase, or the list, that ends at a cue. One with an owner is taken for granted."""
    end = cue
    while end > floor and not opens[end] and roles[end - 1] in (_Role.AUXILIARY, _Role.HAVING):
        end -= 1
    first, words, is_list = end, 0, False
    while first > floor and not opens[first]:
        role = roles[first - 1]
        if role == _Role.POSSESSIVE:
            return
        if role == _Role.WORD and words < _MOST_WORDS:
            words += 1
        elif role in (_Role.OR, _Role.AND, _Role.OF) or (role == _Role.COMMA and is_list):
            # The words before `and` may be the end of another statement.
            start = first - 1
            while start > floor and not opens[start] and roles[start - 1] in (_Role.WORD, _Role.COMMA):
                start -= 1
            if role != _Role.OF and not (opens[start] or roles[start - 1] == _Role.END):
                break
            words, is_list = 0, is_list or role != _Role.OF
        elif role != _Role.FILLER:
            break
        first -= 1
    denied[first:end] = True
