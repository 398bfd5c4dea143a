"""Denials of one word that depend on its part of speech: `smoke free` but not `set free`, `far from clean` but not
`far from home`."""

from semgraph.text.function_words import FUNCTION_WORDS, word_set
from semgraph.text.tokens import Tokens
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet

_BEFORE_ADJECTIVES = {"far": "from", "anything": "but", "nowhere": "near"}
TRIGGERS = frozenset({"free", *_BEFORE_ADJECTIVES})

_AVOIDED = word_set("gluten dairy lactose nut sugar meat alcohol caffeine symptom cancer stress hassle")
_DEFINITE = word_set("the this my your his her its our their")
_LINKING = word_set("am is are was were be been being 'm 're remain remains remained stay stays stayed")
_BEFORE_NOUNS = word_set("a an some any have has had for in of on to with")
_ADVERBS = word_set("now still also all")
_LEAST_SHARE = 0.3  # of a word's uses, for it to count as a noun or as an adjective


def denied_word(tokens: Tokens, trigger: int, wordnet: WordNet) -> int | None:
    """The token that one of the TRIGGERS denies, if any."""
    if tokens.form(trigger) == "free":
        return trigger - 1 if _is_free_of(tokens, trigger, wordnet) else None
    link, word, following = (tokens.beside(trigger, step) for step in (1, 2, 3))
    is_predicate = link == _BEFORE_ADJECTIVES[tokens.form(trigger)] and not _is_content(following)
    return trigger + 2 if is_predicate and _is_often(word, "a", wordnet) else None


def _is_free_of(tokens: Tokens, free: int, wordnet: WordNet) -> bool:
    """Whether `free` makes an adjective with the noun before it. Otherwise that thing costs nothing, or is loose."""
    before, noun, following = (tokens.beside(free, step) for step in (-2, -1, 1))
    if following in ("of", "from"):
        return False
    if noun in _AVOIDED:
        return before not in _DEFINITE or _is_content(following)
    verb = -3 if before in _ADVERBS or before.endswith("ly") else -2
    is_predicate = tokens.beside(free, verb) in _LINKING and tokens.beside(free, verb - 1) not in ("", "there")
    is_attribute = before in _BEFORE_NOUNS and _is_content(following)
    return (is_predicate or is_attribute) and not noun.endswith("ing") and _is_often(noun, "n", wordnet)


def _is_content(form: str) -> bool:
    return form.isalpha() and form not in FUNCTION_WORDS


def _is_often(form: str, pos: str, wordnet: WordNet) -> bool:
    senses = wordnet.senses(form) if _is_content(form) else []
    counts = wordnet.sense_count[senses] + 1
    is_wanted = wordnet.pos[wordnet.sense_synset[senses]] == PARTS_OF_SPEECH.index(pos)
    return bool(counts[is_wanted].sum() > _LEAST_SHARE * counts.sum())
