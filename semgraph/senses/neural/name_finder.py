"""A text's names, each with its kind or WordNet's own entry for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE, PHRASE, PROPER
from semgraph.senses.names.appositions import apposition_kinds
from semgraph.senses.names.arrays import NO_SYNSET, Names
from semgraph.senses.names.classes import NameClass, agreeing_classes, named_people, named_things, synset_classes
from semgraph.senses.neural.concept_head import COMPANY, FIRMS, Concepts
from semgraph.senses.neural.model import Observation
from semgraph.senses.neural.name_context import TOWN, NameContext, Span
from semgraph.senses.neural.name_spans import name_spans
from semgraph.senses.pins import Pin
from semgraph.text.tokens import Tokens
from semgraph.vectors.resources import Resources

_ENTRY_THRESHOLD, _KIND_THRESHOLD = 0.3, 0.7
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


@dataclass(slots=True)
class _Use:
    span: Span
    words: tuple[int, ...]
    name_class: NameClass
    referent: int  # the use with the fullest form


class NameFinder:
    def __init__(self, resources: Resources, concepts: Concepts) -> None:
        self._resources, self._concepts = resources, concepts
        self._wordnet = wordnet = resources.wordnet
        self._classes, self._agreeing = synset_classes(wordnet), agreeing_classes(wordnet)
        self._is_instance, self._is_somebody = named_things(wordnet), named_people(wordnet)
        self._broadest = {name_class: wordnet.find(name) for name_class, name in _BROADEST.items()}
        self._town = wordnet.find(TOWN)
        self._sense_in = lru_cache(1 << 12)(wordnet.sense_in)
        self._synonyms = dict.fromkeys(map(wordnet.find, FIRMS), wordnet.find(COMPANY))

    def find(self, tokens: Tokens, lattice: Lattice, seen: Observation, likely: np.ndarray) -> tuple[Names, list[Pin]]:
        """The names, and pins that give short forms their full names' entries.

        `likely` has the probabilities of a full lattice's nodes. Those of senses that a name rules out are lowered.
        """
        nodes = lattice.firsts, lattice.ends, lattice.bounds, lattice.senses, lattice.kinds
        spans, class_odds, name_at = name_spans(tokens, seen, likely, nodes, self._is_instance)
        _doubt_people(likely, nodes, self._is_somebody, name_at, seen.tags)
        if not len(spans):
            return Names.none(), []
        uses = _uses(spans, class_odds, (seen.texts << 32) + tokens.words)  # so that no two texts share a name
        _find_referents(uses, class_odds)
        classes, referents = np.array([(use.name_class, use.referent) for use in uses]).T.copy()
        synsets = self._wordnet.sense_synset, self._classes, self._agreeing
        names = spans, classes, 1 - class_odds[:, 0]
        entries = _weigh_senses(likely, nodes, synsets, name_at, names).tolist()
        cues = apposition_kinds(tokens, likely, nodes, synsets, name_at, names).tolist()

        entry_of = {
            row: int(self._wordnet.sense_synset[lattice.senses[node]]) for row, node in enumerate(entries) if node >= 0
        }
        vectors = seen.vectors(spans)
        groups: dict[int, list[int]] = {}
        for row, use in enumerate(uses):
            groups.setdefault(use.referent, []).append(row)
        places = {
            uses[row].span: entry for row, entry in entry_of.items() if self._classes[entry] == NameClass.PLACE.value
        }
        context = NameContext(self._resources, tokens, lattice, seen, likely, places)

        def is_supported(row: int) -> bool:
            if uses[row].name_class == NameClass.PERSON:
                return context.is_that_person(entries[row], uses[row].span, cues[row] != NO_SYNSET)
            return context.is_that_place(entry_of[row], uses[row].span)

        found = np.empty(len(uses), np.int64)
        pins: list[Pin] = []
        for referent, rows in groups.items():
            name_class, with_entry = uses[referent].name_class, [row for row in rows if row in entry_of]
            fullest = [row for row in with_entry if uses[row].words == uses[referent].words]
            best = next(filter(is_supported, sorted(fullest, key=lambda row: -likely[entries[row]])), None)
            if best is not None:
                found[rows] = entry_of[best]
                unsure = [
                    uses[row] for row in rows if entry_of.get(row) != entry_of[best] or likely[entries[row]] <= 0.5
                ]
                pins += self._pins(unsure, tokens, entry_of[best], likely[entries[best]])
                continue
            is_person = name_class == NameClass.PERSON
            if fullest and not is_person:  # another town of that name
                found[rows] = self._town
            elif fullest and context.is_initials(uses[referent].span):  # as often an airport or a school as a person
                found[rows] = NO_SYNSET
            else:
                # The network remembers a famous namesake's kind, so there only an apposition can tell.
                informative = [] if is_person and entries[referent] != _NO_ENTRY else rows
                kind = self._kind(name_class, [cues[row] for row in rows], [vectors[row] for row in informative])
                found[rows] = context.venue(kind, [uses[row].span for row in informative])
            if fullest or is_person:  # Ada Holmes is no detective, so neither is Holmes
                pins += [Pin(*uses[row].span, NO_SENSE) for row in with_entry]
        firsts, ends = spans.T
        return Names(tokens.starts[firsts], tokens.ends[ends - 1], firsts, classes, found, referents), pins

    def _kind(self, name_class: NameClass, cues: list[int], vectors: list[np.ndarray]) -> int:
        """That of a noun in apposition, or the narrowest that these uses' vectors support, or the class's own."""
        kind = next((cue for cue in cues if cue != NO_SYNSET), None)
        if kind is None and vectors:
            vector = sum(vectors[1:], vectors[0]) / np.float32(len(vectors))
            guess = self._concepts.narrowest(vector, _KIND_THRESHOLD, name_class)
            kind = guess.synset if guess else None
        return self._broadest.get(name_class, NO_SYNSET) if kind is None else self._synonyms.get(kind, kind)

    def _pins(self, uses: list[_Use], tokens: Tokens, synset: int, confidence: float) -> Iterator[Pin]:
        for use in uses:
            words = " ".join(map(tokens.form, range(*use.span)))
            yield Pin(*use.span, self._sense_in(synset, words), confidence)


def _uses(spans: np.ndarray, class_odds: np.ndarray, words: np.ndarray) -> list[_Use]:
    """All uses of the same words have one class, and the first of them as their referent."""
    spellings = [tuple(words[first:end].tolist()) for first, end in spans.tolist()]
    first_uses: dict[tuple[int, ...], int] = {}
    referents = [first_uses.setdefault(spelling, row) for row, spelling in enumerate(spellings)]
    totals = np.zeros_like(class_odds)
    np.add.at(totals, referents, class_odds)
    classes = map(list(NameClass).__getitem__, (1 + totals[referents, 1:].argmax(axis=1)).tolist())
    return list(map(_Use, map(tuple, spans.tolist()), spellings, classes, referents))


def _find_referents(uses: list[_Use], class_odds: np.ndarray) -> None:
    """A person's first or last name, or an organisation's first word, is short for the latest full name with it."""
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
