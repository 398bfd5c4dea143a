"""The broad classes of names, and the parts of WordNet that they answer to."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph.wordnet import RELATIONS, WordNet
from semgraph.wordnet.packing import pack_lines, unpack_lines


class NameClass(IntEnum):
    NONE = 0
    PERSON = 1
    ORGANISATION = 2
    PLACE = 3
    PRODUCT = 4
    WORK = 5
    OTHER = 6  # an event, a prize, a star


# BIO tags: 0 is outside any name, 2c - 1 begins a name of class c, and 2c continues it.
TAGS = 2 * len(NameClass) - 1

# A synset below the roots of two classes belongs to the later.
_ROOTS = {
    NameClass.OTHER: "event.n.01 award.n.02 celestial_body.n.01",
    NameClass.PRODUCT: "instrumentality.n.03 commodity.n.01 plaything.n.01 drug.n.01 food.n.01",
    NameClass.PLACE: "location.n.01 body_of_water.n.01 geological_formation.n.01 land.n.04 structure.n.01 "
    "facility.n.01 way.n.06",
    NameClass.WORK: "work.n.02 writing.n.02 show.n.01 show.n.03 musical_composition.n.01 medium.n.01 album.n.01 "
    "art.n.01 computer_game.n.01",
    NameClass.ORGANISATION: "social_group.n.01",
    NameClass.PERSON: "person.n.01 imaginary_being.n.01 spiritual_being.n.01",
}
_SOFTWARE = "software.n.01", "programming_language.n.01"


def below(wordnet: WordNet, roots: Iterable[str]) -> np.ndarray:
    """Per synset, whether it is one of these or a hyponym or instance of one."""
    is_below = np.zeros(len(wordnet), bool)
    for root in roots:
        is_below[wordnet.hyponym_closure(wordnet.find(root))] = True
    return is_below


def instances(wordnet: WordNet) -> np.ndarray:
    """Per synset, whether it is one named thing, as Paris is."""
    is_instance = np.zeros(len(wordnet), bool)
    is_instance[wordnet.edges[wordnet.edges[:, 1] == RELATIONS.index("INSTANCE_HYPERNYM"), 0]] = True
    return is_instance


def synset_classes(wordnet: WordNet) -> np.ndarray:
    """Per synset, the class that a name for such a thing would have."""
    return _class_arrays(wordnet)["classes"]


def agreeing_classes(wordnet: WordNet) -> np.ndarray:
    """Per synset, a bit for each class of name that may stand for it. A town's name may be its team's."""
    return _class_arrays(wordnet)["agreeing"]


def named_people(wordnet: WordNet) -> np.ndarray:
    """Per sense, whether it is one real person, as Nikola Tesla is."""
    return _class_arrays(wordnet)["people"]


def named_things(wordnet: WordNet) -> np.ndarray:
    """Per sense, whether it is an instance."""
    return _class_arrays(wordnet)["things"]


@cache
def given_names(wordnet: WordNet) -> frozenset[str]:
    """The words that open the full name of a real person, and end no name of that person."""
    return frozenset(unpack_lines(_class_arrays(wordnet)["given"]))


def _given_names(wordnet: WordNet, people: np.ndarray) -> Iterator[str]:
    for person in np.flatnonzero(people).tolist():
        names = [lemma.lower().split("_") for lemma in wordnet.lemmas[person].split()]
        yield from {words[0] for words in names} - {words[-1] for words in names}


@cache
def _class_arrays(wordnet: WordNet) -> dict[str, np.ndarray]:
    def build() -> dict[str, np.ndarray]:
        classes = np.zeros(len(wordnet), np.int8)
        for name_class, roots in _ROOTS.items():
            classes[below(wordnet, roots.split())] = name_class
        classes[below(wordnet, _SOFTWARE)] = NameClass.PRODUCT
        loose = 1 << NameClass.PRODUCT | 1 << NameClass.WORK | 1 << NameClass.OTHER
        bits = (1 << classes.astype(np.int32)) & ~1
        bits[(classes == NameClass.NONE) | (bits & loose > 0)] = loose
        bits[below(wordnet, ["region.n.03"])] |= 1 << NameClass.ORGANISATION | 1 << NameClass.PLACE
        bits[below(wordnet, ["building.n.01", "facility.n.01", "establishment.n.04"])] |= 1 << NameClass.ORGANISATION
        things = instances(wordnet)
        people = below(wordnet, ["person.n.01"]) & things
        return {
            "classes": classes,
            "agreeing": bits,
            "things": things[wordnet.sense_synset],
            "people": people[wordnet.sense_synset],
            "given": pack_lines(sorted(set(_given_names(wordnet, people)))),
        }

    return derived_arrays("name-classes-3", [wordnet.digest], build)
