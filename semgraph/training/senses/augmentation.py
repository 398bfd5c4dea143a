"""More to learn from the same text: kinds for its names, and other words and names in its slots."""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np

from semgraph.senses.names.classes import NameClass, below, instances, synset_classes
from semgraph.text.function_words import STOP_WORDS
from semgraph.training.senses.corpora import NO_KIND, Labelled, Labeller, Passage

_RELATIVE_RATE, _MONOSEMOUS_RELATIVE_RATE, _MISFIT_RATE = 0.1, 0.3, 0.008
_RENAMING_RATE = 0.2
# How often a noun of each class gives its place to a name, where the grammar allows.
_NAMING_RATES = {
    NameClass.PERSON: 0.2,
    NameClass.ORGANISATION: 0.4,
    NameClass.PLACE: 0.3,
    NameClass.PRODUCT: 0.45,
    NameClass.WORK: 0.45,
}
_NAMEABLE = """
    person.n.01 organization.n.01 district.n.01 settlement.n.06 park.n.02 body_of_water.n.01 natural_elevation.n.01
    island.n.01 building.n.01 facility.n.01 road.n.01 establishment.n.04 stadium.n.01 vehicle.n.01 computer.n.01
    electronic_equipment.n.01 camera.n.01 home_appliance.n.01 software.n.01 medicine.n.02 beverage.n.01
    publication.n.01 literary_composition.n.01 show.n.03 musical_composition.n.01 press.n.02 album.n.01
"""
# Only in these files is a noun's sister usually at home in the noun's own sentence.
_CONCRETE = "animal", "artifact", "body", "food", "group", "object", "person", "plant", "quantity", "substance"
_MOST_SISTERS = 60
_COMPANY_SUFFIXES = {"inc", "corp", "co", "ltd", "plc", "ag", "sa", "nv", "corporation", "company"}
_DETERMINERS = {"the", "a", "this", "my", "your", "his", "her", "our", "their", "new", "old"}
_CLASS_OF_BIT = {1 << name_class: name_class for name_class in _NAMING_RATES}


def infer_kinds(passage: Passage, labeller: Labeller) -> Passage:
    """Distant supervision: `pitcher Tom Varga`, `Norvex Inc` and `Tay River` give a kind to each use of the name."""
    wordnet, classes = labeller.wordnet, synset_classes(labeller.wordnet)
    kinds: dict[tuple[int, str], int] = {}

    def key(name: Labelled) -> tuple[int, str]:
        return name.classes, name.text.split()[-1 if name.classes == 1 << NameClass.PERSON else 0]

    for sentence in passage:
        for before, name in zip([None, *sentence], sentence, strict=False):
            if name.classes not in _CLASS_OF_BIT or name.senses:
                continue
            *others, last = name.text.lower().rstrip(". ").split() or [""]
            cues = [before.text] if before and before.text.lower() not in STOP_WORDS and not before.is_name else []
            if others and name.classes != 1 << NameClass.PERSON:
                cues.append("company" if last in _COMPANY_SUFFIXES else last)
            for senses in map(labeller.senses_of, cues):
                synsets = [int(wordnet.sense_synset[s]) for s in senses[:2] if not wordnet.sense_is_proper[s]]
                fitting = [synset for synset in synsets if 1 << int(classes[synset]) == name.classes]
                if fitting and (wordnet.pos[wordnet.sense_synset[senses]] == 0).mean() > 0.6:
                    kinds[key(name)] = fitting[0]
    if not kinds:
        return passage
    return [
        [word._replace(kind=kinds.get(key(word), word.kind)) if word.is_name else word for word in sentence]
        for sentence in passage
    ]


class Swapper:
    """Puts other words and names into a passage's slots, so that only the context can explain their labels."""

    def __init__(self, labeller: Labeller, passages: Iterable[Passage], random: Random) -> None:
        self._labeller, self._random = labeller, random
        self._wordnet = wordnet = labeller.wordnet
        self._synset_of: list[int] = wordnet.sense_synset.tolist()
        self._is_noun: list[bool] = (wordnet.pos[wordnet.sense_synset] == 0).tolist()
        self._is_instance = instances(wordnet)
        self._classes = synset_classes(wordnet)
        self._is_nameable = below(wordnet, _NAMEABLE.split()) & ~self._is_instance
        self._is_concrete = np.isin(wordnet.lexname, [wordnet.lexnames.index(f"noun.{name}") for name in _CONCRETE])
        self._relatives = cache(self._relatives_of)

        self._entries: dict[int, list[Labelled]] = {name_class: [] for name_class in NameClass}
        self._common: list[str] = []
        self._rare: list[str] = []
        for form, first, end in zip(wordnet.forms, wordnet.form_starts[:-1], wordnet.form_starts[1:], strict=True):
            synset = self._synset_of[first]
            if self._is_instance[synset] and end == first + 1 and form.count("_") <= 1:
                entry = labeller.tagged(form.replace("_", " ").title(), (int(first),))
                self._entries[self._classes[synset]].append(entry)
            if form.isalpha() and len(form) <= 7 and self._is_noun[first] and form not in STOP_WORDS:
                if wordnet.sense_count[first] and not wordnet.sense_is_proper[first]:
                    self._common.append(form.title())
                elif len(form) <= 5 and not wordnet.sense_count[first:end].any():
                    self._rare.append(form)

        seen = {(w.classes, w.text) for passage in passages for sentence in passage for w in sentence if w.is_name}
        self._names = {
            name_class: sorted(text for bits, text in seen if bits >> name_class & 1 and not labeller.senses_of(text))
            or self._common
            for name_class in _NAMING_RATES
        }

    def swap(self, passage: Passage) -> Passage:
        return [self._swap_sentence(sentence) for sentence in passage]

    def _swap_sentence(self, sentence: list[Labelled]) -> list[Labelled]:
        swapped: list[Labelled] = []
        for at, word in enumerate(sentence):
            if word.classes in _CLASS_OF_BIT and not word.senses:
                swapped.append(self._rename(word) if self._random.random() < _RENAMING_RATE else word)
            elif not (word.senses and self._is_noun[word.senses[0]] and word.text.islower()):
                swapped.append(word)
            elif self._may_be_named(word, sentence[at + 1 : at + 2]) and (named := self._name(swapped, word)):
                swapped = named
            else:
                swapped.append(self._swap_noun(word))
        return swapped

    def _swap_noun(self, noun: Labelled) -> Labelled:
        """Now and then a relative with several senses, or a rare word none of whose senses fits."""
        wordnet, synset, draw = self._wordnet, self._synset_of[noun.senses[0]], self._random.random()
        if draw > 1 - _MISFIT_RATE:
            misfit = self._random.choice(self._rare)
            if wordnet.lexname[synset] not in wordnet.lexname[wordnet.sense_synset[self._labeller.senses_of(misfit)]]:
                return Labelled(misfit, tag="FW", is_glued=noun.is_glued)
        rate = _MONOSEMOUS_RELATIVE_RATE if len(self._labeller.senses_of(noun.text)) == 1 else _RELATIVE_RATE
        if draw > rate or len(noun.senses) > 1 or not (relatives := self._relatives(synset)):
            return noun
        form, senses = self._random.choice(self._random.choice(relatives))
        if not self._is_singular(noun):
            form += "es" if form.endswith(("s", "x", "ch", "sh")) else "s"
        return noun._replace(text=form, senses=senses, is_swapped=True)

    def _relatives_of(self, synset: int) -> list[list[tuple[str, tuple[int, ...]]]]:
        """Words with several senses, one of them near this synset: its own and its hyponyms', and its sisters'."""
        wordnet = self._wordnet
        groups = [[synset, *wordnet.related(synset, ["HYPONYM"])]]
        for parent in wordnet.related(synset, ["HYPERNYM"]) if self._is_concrete[synset] else ():
            if len(sisters := wordnet.related(parent, ["HYPONYM"])) <= _MOST_SISTERS:
                groups.append([parent, *sisters, *(n for s in sisters for n in wordnet.related(s, ["HYPONYM"])[:8])])
        near = {member for group in groups for member in group}
        relatives = []
        for group in groups:
            forms = dict.fromkeys(form for member in group for form in wordnet.lemmas[member].split())
            senses = {form: self._labeller.senses_of(form) for form in forms if form.isalpha() and form.islower()}
            fitting = {form: tuple(s for s in each if self._synset_of[s] in near) for form, each in senses.items()}
            relatives.append([(form, each) for form, each in fitting.items() if 0 < len(each) < len(senses[form])])
        return [group for group in relatives if group]

    def _is_singular(self, noun: Labelled) -> bool:
        return self._wordnet.keys[noun.senses[0]].startswith(noun.text.replace(" ", "_") + "%")

    def _may_be_named(self, noun: Labelled, following: list[Labelled]) -> bool:
        """Only a singular noun that ends its phrase, and only at its class's rate."""
        synset = self._synset_of[noun.senses[0]]
        if not self._is_nameable[synset] or self._random.random() > _NAMING_RATES.get(self._classes[synset], 0):
            return False
        return self._is_singular(noun) and all(
            word.text in ",.;?!"
            or (word.text in STOP_WORDS and word.text != "of")
            or word.tag.startswith("VB")
            or (bool(word.senses) and not self._is_noun[word.senses[0]])
            for word in following
        )

    def _name(self, before: list[Labelled], noun: Labelled) -> list[Labelled] | None:
        """The sentence so far, ending in a name of the noun's kind: in its place, beside it or made with it."""
        synset, draw = self._synset_of[noun.senses[0]], self._random.random()
        name_class = NameClass(self._classes[synset])
        name = Labelled(self._invent(name_class), classes=1 << name_class, kind=synset)
        recent = [word.text.lower() for word in before[-3:]]
        if recent[-1:] != ["the"] and name_class != NameClass.PRODUCT:
            return [*before, noun, name] if "the" in recent and draw < 0.4 else None
        if name_class == NameClass.PRODUCT:
            return [*before, name] if _DETERMINERS.intersection(recent[-1:]) else None
        if draw < 0.15:
            return [*before, noun, name]
        if draw < 0.22:
            return [*before[:-1], name, self._labeller.plain(","), self._labeller.plain("the"), noun]
        if draw < 0.45 and name_class in (NameClass.ORGANISATION, NameClass.PLACE):
            return [*before, name._replace(text=f"{name.text} {noun.text.title()}")]
        return [*before[:-1], name]

    def _rename(self, name: Labelled) -> Labelled:
        name_class, draw = _CLASS_OF_BIT[name.classes], self._random.random()
        if draw < 0.25 and name_class in (NameClass.PERSON, NameClass.PLACE):
            return self._random.choice(self._entries[name_class])._replace(is_glued=name.is_glued)
        if draw < 0.6:
            return name._replace(text=self._random.choice(self._names[name_class]), kind=NO_KIND)
        return name._replace(text=self._invent(name_class))

    def _invent(self, name_class: NameClass) -> str:
        """A name that says nothing of its kind: a made-up word, a common noun, or the name of something else."""
        choose, draw = self._random.choice, self._random.random()
        names = self._names[name_class]
        if name_class == NameClass.PERSON:
            return choose(names) if draw < 0.7 else " ".join([*choose(names).split()[:-1], choose(self._common)])
        if name_class == NameClass.WORK and draw < 0.7:
            return choose(names) if draw < 0.4 else f"{choose(self._common)} {choose(self._common)}"
        if draw < 0.15 and name_class != NameClass.PLACE:
            return choose(self._common)
        if draw < 0.25:
            return choose(self._entries[choose([NameClass.PERSON, NameClass.PLACE])]).text.split()[-1]
        one, other = choose(names).split()[0], choose(names).split()[0]
        is_new = not self._labeller.senses_of(one) and one.lower() not in STOP_WORDS
        return one if draw < 0.65 and is_new else (one[: len(one) // 2 + 1] + other[len(other) // 2 :]).title()
