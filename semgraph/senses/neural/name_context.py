"""What the words around a name say of it: whether it is WordNet's bearer of that name, and what venue it is.

The network knows a famous name too well, and gives it its entry in nearly any sentence.
"""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.names.classes import given_names
from semgraph.senses.neural.model import Observation
from semgraph.text.chunks import Case
from semgraph.text.function_words import word_set
from semgraph.text.tokens import Tokens
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

Span = tuple[int, int]  # a first token and an end

TOWN = "municipality.n.01"

_SUPPORTED = 0.7  # a synset's cosine to the name's sentence, plus that to the most similar sense nearby
_NEARBY = 30  # tokens
_LIKELY = 0.3  # of a sense nearby
_SURE_SURNAME, _SURE_FULL_NAME = 0.7, 0.9  # of a person's entry, for it to need no support
_TITLES = word_set("mr mrs ms miss dr mr. mrs. ms. dr.")
_VENUES = """
    restaurant.n.01 cafe.n.01 barroom.n.01 hotel.n.01 shop.n.01 airport.n.01 railway_station.n.01 hospital.n.01
    school.n.02 stadium.n.01 theater.n.01
"""
_BUILT = "building.n.01 structure.n.01 facility.n.01"
_VAGUE = "location.n.01"
_PART_OF = ("PART_HOLONYM",)
_LARGE_REGIONS = "country.n.02 state.n.01"


class NameContext:
    """Of some texts in a row. `likely` is per node of the full lattice, and `places` has the entries of their names."""

    def __init__(
        self,
        resources: Resources,
        tokens: Tokens,
        lattice: Lattice,
        seen: Observation,
        likely: np.ndarray,
        places: dict[Span, int],
    ) -> None:
        self._resources, self._wordnet = resources, resources.wordnet
        self._tokens, self._lattice, self._seen, self._likely, self._places = tokens, lattice, seen, likely, places

    def is_that_person(self, node: int, span: Span, has_apposition: bool) -> bool:
        """Many share a given name or initials, so those always need support, as does `our waitress Ada Holmes`."""
        first, end = span
        if end - first == 1 and self._tokens.beside(first, -1) in _TITLES:
            return False
        is_given_name = end - first == 1 and self._tokens.form(first) in given_names(self._wordnet)
        is_introduced = has_apposition and self._tokens.beside(first, -1) != ","  # news sets off the famous with commas
        is_shared = is_introduced or is_given_name or self.is_initials(span)
        if self._likely[node] >= (_SURE_SURNAME if end - first == 1 else _SURE_FULL_NAME) and not is_shared:
            return True
        return self._supports(self._wordnet.sense_synset[self._lattice.senses[node]], span)

    def is_initials(self, span: Span) -> bool:
        first, end = span
        return end - first == 1 and self._tokens.cases[first] == Case.UPPER and len(self._tokens.form(first)) <= 3

    def is_that_place(self, synset: int, span: Span) -> bool:
        """A town must lie in the region that follows it, if one does."""
        wordnet, (_, end) = self._wordnet, span
        if not _is_kind(wordnet, synset, TOWN) or len(wholes := _wholes(wordnet, synset)) == 1:
            return True
        if (region := self._region_after(end)) is None or region in wholes:
            return True
        is_large = _is_kind(wordnet, region, _LARGE_REGIONS)  # WordNet does not put every town in its county
        return not is_large and not wholes.isdisjoint(wordnet.related(region, _PART_OF))

    def venue(self, kind: int, spans: Sequence[Span]) -> int:
        """A finer kind for a building, or for a place that one is `at`: the nearest to its sentences, if supported."""
        if kind in _find(self._wordnet, _VAGUE):
            spans = [span for span in spans if self._follows_at(span[0])]
        elif kind not in _find(self._wordnet, _BUILT):
            return kind
        if not spans:
            return kind
        venues = list(_find(self._wordnet, _VENUES))
        sentences = sum(self._seen.sentence(first) for first, _ in spans)
        venue = venues[(self._resources.sense_vectors[venues] @ sentences).argmax()]
        return venue if any(self._supports(venue, span) for span in spans) else kind

    def _supports(self, synset: int, span: Span) -> bool:
        (first, end), tokens, texts = span, self._tokens, self._seen.texts
        lasts, synsets = self._likely_senses
        nearby = slice(*lasts.searchsorted([first - _NEARBY, end + _NEARBY]))
        lasts, synsets = lasts[nearby], synsets[nearby]
        is_name = ((first <= lasts) & (lasts < end)) | ((synsets == synset) & (tokens.cases[lasts] > Case.LOWER.value))
        vectors = self._resources.sense_vectors
        cosines = vectors[synsets[(texts[lasts] == texts[first]) & ~is_name]] @ vectors[synset]
        return bool(vectors[synset] @ self._seen.sentence(first) + cosines.max(initial=0) >= _SUPPORTED)

    @cached_property
    def _likely_senses(self) -> tuple[np.ndarray, np.ndarray]:
        """Their last tokens, in order, and their synsets."""
        lattice = self._lattice
        (nodes,) = ((self._likely > _LIKELY) & (lattice.senses != NO_SENSE)).nonzero()
        lasts = lattice.ends[lattice.bounds.searchsorted(nodes, "right") - 1] - 1
        order = lasts.argsort(kind="stable")
        return lasts[order], self._wordnet.sense_synset[lattice.senses[nodes[order]]]

    def _region_after(self, end: int) -> int | None:
        """The entry for Scotland in `Perth, Scotland`, unless a list goes on."""
        sentence_of = self._seen.sentence_of
        if self._tokens.beside(end + 1, -1) != "," or sentence_of[end] != sentence_of[end - 1]:
            return None
        for (first, last), region in self._places.items():
            if first == end + 1 and not _is_kind(self._wordnet, region, TOWN):
                goes_on = any(last < at <= last + 2 and sentence_of[at] == sentence_of[first] for at, _ in self._places)
                return None if goes_on else region
        return None

    def _follows_at(self, token: int) -> bool:
        before = self._tokens.beside(token, -1)
        return before == "at" or (before == "the" and self._tokens.beside(token, -2) == "at")


@cache
def _find(wordnet: WordNet, names: str) -> tuple[int, ...]:
    return tuple(map(wordnet.find, names.split()))


@cache
def _is_kind(wordnet: WordNet, synset: int, concepts: str) -> bool:
    return not wordnet.closure(synset, UPWARD).keys().isdisjoint(_find(wordnet, concepts))


@cache
def _wholes(wordnet: WordNet, place: int) -> frozenset[int]:
    """The place, and all that it lies in."""
    return frozenset(wordnet.closure(place, _PART_OF))
