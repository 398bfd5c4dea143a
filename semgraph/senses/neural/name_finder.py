"""From a model's BIO tags to names, each with its kind or WordNet's own entry for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import INFLECTED, NO_SENSE, PHRASE, PROPER
from semgraph.senses.names.arrays import NO_SYNSET, Names
from semgraph.senses.names.classes import NameClass, agreeing_classes, named_people, synset_classes
from semgraph.senses.neural.concept_head import COMPANY, FIRMS, Concepts
from semgraph.senses.neural.model import Observation
from semgraph.senses.pins import Pin
from semgraph.text.chunks import Case
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet

_NAME_BONUS = 0.5  # in log odds, for each token of a name
_LOWER_CASE_COST = 1.0  # for a name that begins in lower case, in a sentence that has capitals
_ENTRY_THRESHOLD, _APPOSITION_THRESHOLD, _KIND_THRESHOLD = 0.3, 0.5, 0.7
_SOLE_SENSE = 0.7  # the least probability of a word's only sense, if that is of the name's class
_NAMESAKE, _NO_ENTRY = -1, -2  # WordNet has the name, but the context is against it; WordNet lacks it
_SURNAME_THRESHOLD = 0.1  # how likely a word must be a person on its own, to be taken for a full name's short form
_BROADEST = {
    NameClass.PERSON: "person.n.01",
    NameClass.ORGANISATION: "organization.n.01",
    NameClass.PLACE: "location.n.01",
    NameClass.PRODUCT: "product.n.02",
    NameClass.WORK: "work.n.02",
}
_CLASSES = len(NameClass)
_MARK, _FUNCTION_WORD, _CONTENT = range(3)
_OUTSIDE, _BEGIN, _INSIDE = range(3)
_BARRED = -1e4


@dataclass(slots=True)
class _Use:
    first: int
    end: int
    words: tuple[int, ...]
    name_class: NameClass = NameClass.NONE
    referent: int = 0  # the use with the fullest form


class NameFinder:
    def __init__(self, wordnet: WordNet, concepts: Concepts) -> None:
        self._wordnet, self._concepts = wordnet, concepts
        self._classes, self._agreeing = synset_classes(wordnet), agreeing_classes(wordnet)
        self._is_somebody = named_people(wordnet)
        self._broadest = {name_class: wordnet.find(name) for name_class, name in _BROADEST.items()}
        self._sense_in = lru_cache(1 << 12)(wordnet.sense_in)
        self._synonyms = dict.fromkeys(map(wordnet.find, FIRMS), wordnet.find(COMPANY))

    def find(self, tokens: Tokens, lattice: Lattice, seen: Observation, likely: np.ndarray) -> tuple[Names, list[Pin]]:
        """The names, and pins that give short forms their full names' entries.

        `likely` has the probabilities of a full lattice's nodes. Those of senses that a name rules out are lowered.
        """
        (roles,), _ = tokens.look_up(_role, 1)
        states = _viterbi_tags(seen.tags, tokens.opens_sentence, roles, tokens.cases, seen.texts)
        spans, class_odds, name_at = _spans(states, seen.tags)
        nodes = lattice.firsts, lattice.ends, lattice.bounds, lattice.senses, lattice.kinds
        _doubt_people(likely, nodes, self._is_somebody, name_at, seen.tags)
        if not len(spans):
            return Names.none(), []
        words = ((seen.texts << 32) + tokens.words).tolist()  # so that no two texts share a name
        uses = [_Use(first, end, tuple(words[first:end])) for first, end in spans.tolist()]
        _settle_classes(uses, class_odds)
        _find_referents(uses, class_odds)
        classes, referents = np.array([(use.name_class, use.referent) for use in uses]).T.copy()
        synsets = self._wordnet.sense_synset, self._classes, self._agreeing
        names = spans, classes, 1 - class_odds[:, 0]
        entries = _weigh_senses(likely, nodes, synsets, name_at, names)
        cues = _appositions(likely, nodes, synsets, name_at, names, seen.texts)

        groups: dict[int, list[int]] = {}
        for row, use in enumerate(uses):
            groups.setdefault(use.referent, []).append(row)
        found = np.empty(len(uses), np.int64)
        pins: list[Pin] = []
        for referent, rows in groups.items():
            fullest = [row for row in rows if uses[row].words == uses[referent].words]
            entry = max((entries[row] for row in fullest if entries[row] >= 0), key=likely.__getitem__, default=None)
            is_person = uses[referent].name_class == NameClass.PERSON
            if entry is None:
                # The network remembers a famous namesake's kind, so there only an apposition can tell.
                informative = [] if is_person and entries[referent] == _NAMESAKE else [uses[row] for row in rows]
                found[rows] = self._kind(uses[referent].name_class, cues[rows].tolist(), informative, seen)
                # Ada Holmes is no detective, so neither is Holmes.
                pins += [
                    Pin(uses[row].first, uses[row].end, NO_SENSE) for row in rows if is_person and entries[row] >= 0
                ]
            else:
                found[rows] = self._wordnet.sense_synset[lattice.senses[entry]]
                unsure = [uses[row] for row in rows if not self._has_entry(entries[row], found[row], lattice, likely)]
                pins += self._pins(unsure, tokens, found[referent], likely[entry])
        firsts, ends = spans.T
        return Names(tokens.starts[firsts], tokens.ends[ends - 1], firsts, classes, found, referents), pins

    def _kind(self, name_class: NameClass, cues: list[int], uses: list[_Use], seen: Observation) -> int:
        """That of a noun in apposition, or the narrowest that these uses' vectors support, or the class's own."""
        kind = next((cue for cue in cues if cue != NO_SYNSET), None)
        if kind is None and uses:
            vector = np.add.reduce([seen.vector(use.first, use.end) for use in uses]) / np.float32(len(uses))
            guess = self._concepts.narrowest(vector, _KIND_THRESHOLD, name_class)
            kind = guess.synset if guess else None
        return self._broadest.get(name_class, NO_SYNSET) if kind is None else self._synonyms.get(kind, kind)

    def _has_entry(self, node: int, synset: int, lattice: Lattice, likely: np.ndarray) -> bool:
        """Would the path give a use this synset without a pin?"""
        return node >= 0 and likely[node] > 0.5 and self._wordnet.sense_synset[lattice.senses[node]] == synset

    def _pins(self, uses: list[_Use], tokens: Tokens, synset: int, confidence: float) -> Iterator[Pin]:
        for use in uses:
            words = " ".join(map(tokens.form, range(use.first, use.end)))
            yield Pin(use.first, use.end, self._sense_in(int(synset), words), confidence)


def _role(form: str) -> bytes:
    is_content = form == "'s" or (form[0].isalnum() and form not in FUNCTION_WORDS)  # as in McDonald's
    return np.int32(_CONTENT if is_content else _FUNCTION_WORD if form[0].isalnum() else _MARK).tobytes()


def _settle_classes(uses: list[_Use], class_odds: np.ndarray) -> None:
    """All uses of the same words in a text have one class."""
    totals: dict[tuple[int, ...], list[float]] = {}
    for use, odds in zip(uses, class_odds[:, 1:].tolist(), strict=True):
        earlier = totals.get(use.words)
        totals[use.words] = [one + other for one, other in zip(earlier, odds, strict=True)] if earlier else odds
    best = {words: NameClass(1 + odds.index(max(odds))) for words, odds in totals.items()}
    for use in uses:
        use.name_class = best[use.words]


def _find_referents(uses: list[_Use], class_odds: np.ndarray) -> None:
    """A person's first or last name, or an organisation's first word, is short for the latest full name with it."""
    first_uses: dict[tuple[int, ...], int] = {}
    for row, use in enumerate(uses):
        use.referent = first_uses.setdefault(use.words, row)
    full_names: dict[int, int] = {}
    # The first pass, backwards, leaves each word with its earliest full name, for short forms that come before any.
    for is_linking, rows in [(False, reversed(range(len(uses)))), (True, iter(range(len(uses))))]:
        for row in rows:
            use = uses[row]
            if len(use.words) > 1 and use.name_class in (NameClass.PERSON, NameClass.ORGANISATION):
                full_names[use.words[0]] = use.referent
                if use.name_class == NameClass.PERSON:
                    full_names[use.words[-1]] = use.referent
            elif is_linking and len(use.words) == 1 and (full := full_names.get(use.words[0])) is not None:
                is_surname = uses[full].name_class == NameClass.PERSON and use.words[0] == uses[full].words[-1]
                if use.name_class == uses[full].name_class or (
                    is_surname and class_odds[row, NameClass.PERSON] > _SURNAME_THRESHOLD
                ):
                    use.name_class, use.referent = uses[full].name_class, full


@kernel(nogil=True)
def _viterbi_tags(
    tags: np.ndarray, opens: np.ndarray, roles: np.ndarray, cases: np.ndarray, texts: np.ndarray
) -> np.ndarray:
    """The likeliest run of O, B and I, whatever the classes. No name ends in `of` or a comma, or crosses sentences."""
    came_from, best, last = np.empty((len(tags) + 1, 3), np.int8), np.array([0, _BARRED, _BARRED]), np.empty(3)
    for token in range(len(tags) + 1):
        last[:] = best
        closing = 0.0 if token and (roles[token - 1] == _CONTENT or cases[token - 1] > Case.LOWER) else _BARRED
        in_name = _BEGIN if last[_BEGIN] > last[_INSIDE] else _INSIDE
        came_from[token] = _OUTSIDE if last[_OUTSIDE] >= last[in_name] + closing else in_name
        came_from[token, _INSIDE] = in_name
        best[:] = max(last[_OUTSIDE], last[in_name] + closing)
        if token < len(tags):
            best[_INSIDE] = last[in_name] + _BARRED * opens[token]
            if token and texts[token] != texts[token - 1]:  # begin afresh, or rounding would depend on other texts
                best[_OUTSIDE], best[_BEGIN], best[_INSIDE] = 0, 0, 2 * _BARRED
            best[_BEGIN] += _BARRED * (roles[token] == _MARK) - _LOWER_CASE_COST * (cases[token] == Case.LOWER)
            best[_OUTSIDE] += np.log(tags[token, 0] + 1e-9) - _NAME_BONUS
            best[_BEGIN] += np.log(tags[token, 1::2].sum() + 1e-9)
            best[_INSIDE] += np.log(tags[token, 2::2].sum() + 1e-9)
    states, state = np.empty(len(tags), np.int8), came_from[-1, _OUTSIDE]
    for token in range(len(tags) - 1, -1, -1):
        states[token], state = state, came_from[token, state]
    return states


@kernel(nogil=True)
def _spans(states: np.ndarray, tags: np.ndarray) -> tuple:
    """Per name, its first token and end, and its tokens' mean probability of each class; per token, its name or -1."""
    count = np.count_nonzero(states == _BEGIN)
    spans, odds, name_at = np.empty((count, 2), np.int64), np.zeros((count, _CLASSES)), np.full(len(tags) + 1, -1)
    name = -1
    for token, state in enumerate(states):
        if state == _BEGIN:
            name += 1
            spans[name, 0] = token
        if state != _OUTSIDE:
            spans[name, 1], name_at[token] = token + 1, name
            for tag in range(tags.shape[1]):
                odds[name, (tag + 1) // 2] += tags[token, tag]
    for name in range(count):
        odds[name] /= spans[name, 1] - spans[name, 0]
    return spans, odds, name_at


@kernel(nogil=True)
def _doubt_people(
    likely: np.ndarray, nodes: tuple, is_somebody: np.ndarray, name_at: np.ndarray, tags: np.ndarray
) -> None:
    """Outside the names, a word that is also a common one is a famous person only as far as it may be a name."""
    firsts, ends, bounds, senses, kinds = nodes
    for span in range(len(firsts)):
        last, refusal, is_common = ends[span] - 1, bounds[span + 1] - 1, False
        for node in range(bounds[span], refusal):
            is_common |= kinds[node] & PROPER == 0
        for node in range(bounds[span], refusal if is_common and name_at[last] < 0 else 0):
            if is_somebody[senses[node]]:
                likely[refusal] += likely[node] * tags[last, 0]
                likely[node] *= max(1 - tags[last, 0], 1e-6)


@kernel(nogil=True)
def _weigh_senses(likely: np.ndarray, nodes: tuple, synsets: tuple, name_at: np.ndarray, names: tuple) -> np.ndarray:
    """Moves to "no sense" the probability of senses that disagree with a name, as far as the name is sure.

    A word inside a longer name is left alone, unless it is a person's. Returns, per name, the node of its entry,
    _NAMESAKE or _NO_ENTRY.
    """
    (firsts, ends, bounds, senses, kinds), (synset_of, classes_of, agreeing) = nodes, synsets
    spans, classes, sureness = names
    entries = np.full(len(spans), _NO_ENTRY)
    for span in range(len(firsts)):
        name, refusal = name_at[ends[span] - 1], bounds[span + 1] - 1
        if name < 0:
            continue
        name_class, is_inside = classes[name], firsts[span] >= spans[name, 0]
        is_whole = firsts[span] <= spans[name, 0] and ends[span] == spans[name, 1]  # or more, as in President Bush
        best, highest = _NO_ENTRY, 0.0
        for node in range(bounds[span], refusal):
            synset = synset_of[senses[node]]
            agrees = kinds[node] & PROPER > 0 and agreeing[synset] & (1 << name_class) > 0
            is_of_class = classes_of[synset] == name_class and name_class != NameClass.PERSON
            rules_out = name_class == NameClass.PERSON or (is_whole and not is_of_class)
            if is_whole and is_inside and is_of_class and refusal == bounds[span] + 1:  # the Internet
                agrees, likely[node] = True, max(likely[node], _SOLE_SENSE)
                likely[refusal] = 1 - likely[node] + 1e-9
            if agrees and is_whole:
                # A town's name may stand for its team, but the town is not the team's entry.
                is_metonym = name_class == NameClass.ORGANISATION and classes_of[synset] == NameClass.PLACE
                if likely[node] >= highest and not is_metonym:
                    best, highest = node, likely[node]
            elif is_inside and not (agrees and kinds[node] & PHRASE > 0) and rules_out:
                likely[refusal] += likely[node] * sureness[name]
                likely[node] *= max(1 - sureness[name], 1e-6)
        if best != _NO_ENTRY:
            entries[name] = best if highest > _ENTRY_THRESHOLD else max(entries[name], _NAMESAKE)
    return entries


@kernel(nogil=True)
def _appositions(
    likely: np.ndarray, nodes: tuple, synsets: tuple, name_at: np.ndarray, names: tuple, texts: np.ndarray
) -> np.ndarray:
    """Per name, the synset of a singular common noun of its class that stands just before it, or NO_SYNSET."""
    (firsts, ends, bounds, senses, kinds), (synset_of, classes_of, _), (spans, classes, _) = nodes, synsets, names
    cues = np.full(len(spans), NO_SYNSET)
    for span in range(len(firsts)):  # phrases come last, and so win over their last words
        name, refusal = name_at[ends[span]], bounds[span + 1] - 1
        if name >= 0 and name_at[ends[span] - 1] < 0 and texts[ends[span]] == texts[firsts[span]]:
            best, highest, total = NO_SYNSET, 0.0, 0.0
            for node in range(bounds[span], refusal):
                if kinds[node] & (PROPER | INFLECTED) == 0 and classes_of[synset_of[senses[node]]] == classes[name]:
                    total += likely[node]
                    if likely[node] > highest:
                        best, highest = synset_of[senses[node]], likely[node]
            if min(total, highest / max(total, 1e-9)) > _APPOSITION_THRESHOLD:
                cues[name] = best
    return cues
