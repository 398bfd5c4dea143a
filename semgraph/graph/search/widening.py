"""Widen a typed word to its topic in a collection.

The word's own uses say what the topic's documents are like. Another word then counts where its evidence is enough:
its sense is close to the typed word's, WordNet relates the two, and both its documents at large and this one
are like the topic's. A long document needs more, since it holds more words by chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from semgraph.graph.search import meanings
from semgraph.graph.search.word_index import NO_SYNSET, Uses, WordIndex
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WORD_RELATIONS, WordNet
from semgraph.wordnet.database import DOWNWARD, UPWARD

_CONCRETE = {f"noun.{name}" for name in ("animal", "body", "food", "location", "person", "plant", "substance", "time")}
_AUXILIARIES = "be", "have", "do"  # their vectors are close to those of many verbs, and every text has them
_TYPICAL_SIZE = 14  # mentions in a document
_VECTORS_AT_ONCE = 1000
_USAGE_DOUBT = 0.5  # how far the usage of a word in one document may be off


class Relation(IntEnum):
    """How a word belongs to the typed one. The lower, the closer."""

    WORD = 0
    PHRASE = 1
    SYNONYM = 2
    FORM = 3
    KIND = 4
    KIND_OF_FORM = 5
    RELATED = 6
    NONE = 7


_KINDS = Relation.SYNONYM, Relation.KIND


@dataclass(frozen=True)
class WideningSettings:
    """The weights of the evidence for a word. The cosine of its sense and the document's likeness each weigh 1."""

    threshold: float = 1.45
    kind: float = 0.4  # for a synonym or a kind; a derived form, or a kind of one, gets half
    usage: float = 0.5  # for the mean likeness of the documents that have the word
    length: float = 0.2  # against the logarithm of the document's size
    least_cosine: float = 0.35  # of a word that WordNet does not relate to the typed one
    kind_usage: float = 0.3  # a synonym or a kind counts in every document unless its usage is surely lower


@dataclass(frozen=True, eq=False)
class Widening:
    """What a typed word came to mean."""

    synsets: list[int]  # its senses in use, the leading one first
    forms: list[int]  # the synsets derived from those
    relations: np.ndarray  # per entry
    counted: Uses  # those that are about the topic
    other_meaning: np.ndarray  # the documents where the word itself is not
    direction: np.ndarray  # a unit vector for the senses
    likeness: np.ndarray  # per document that could count, its cosine to the topic


def widen(
    index: WordIndex,
    typed: str,
    senses: Sequence[int],
    thresholds: np.ndarray,
    resources: Resources,
    also_in: Sequence[int] = (),
    settings: WideningSettings = WideningSettings(),
) -> Widening:
    """Find the topic of a word, given in lower case with the rows of the senses that it can have.

    `thresholds` has each document's least confidence for a sense. `also_in` are more documents that have the word.
    """
    wordnet, vectors = resources.wordnet, resources.sense_vectors
    is_word, is_phrase = meanings.find_word(index, typed, wordnet)
    own = index.uses_of(is_word | is_phrase)
    synsets, weights, is_other = _meaning(index, own, senses, resources)
    direction = unit(weights @ vectors[synsets])

    forms = wordnet.derived(*synsets)
    relations = _relations(synsets, forms, wordnet)[index.entry_synsets]
    is_name = index.entry_is_name  # a name counts only as one of the word's kinds
    relations[is_name] = np.where(np.isin(relations[is_name], _KINDS), Relation.KIND, Relation.NONE)
    relations[is_phrase], relations[is_word] = Relation.PHRASE, Relation.WORD
    cosines = _cosines(index.entry_synsets, vectors, direction)
    is_unrelated = (cosines < settings.least_cosine) | index.entries_of(*_AUXILIARIES)
    relations[(relations == Relation.RELATED) & is_unrelated] = Relation.NONE

    is_candidate = (relations > Relation.PHRASE) & (relations < Relation.NONE)
    is_of_word = index.entries_with(index.entry_words[is_candidate])  # a candidate's word, in any sense
    uses = index.uses_of(is_of_word | is_word | is_phrase)
    candidates = np.flatnonzero(is_candidate[uses.entries] & (uses.confidences >= thresholds[uses.documents]))
    entries, documents = uses.entries[candidates], uses.documents[candidates]
    is_kind = np.isin(relations, _KINDS)
    is_form = np.isin(relations, [Relation.FORM, Relation.KIND_OF_FORM])
    prior = cosines + settings.kind * (is_kind + is_form / 2)

    has_word = index.mask_of(own.documents[~is_other]) | index.mask_of(list(also_in))
    typical = has_word if has_word.any() else index.mask_of(documents[is_kind[entries]])
    likeness = likeness_to(index, typical, direction, has_word | index.mask_of(uses.documents))
    relative = likeness / max(likeness[typical].mean(), 0.1) if typical.any() else likeness
    usage, frequencies = _usage(index, uses[is_of_word[uses.entries]], relative)
    evidence = (prior + settings.usage * usage)[entries] + relative[documents]
    evidence -= settings.length * np.log((index.sizes[documents] + 2) / _TYPICAL_SIZE)
    could_be = usage + _USAGE_DOUBT / np.sqrt(np.maximum(frequencies, 1))
    is_counted = (evidence > settings.threshold) | (is_kind & (could_be > settings.kind_usage))[entries]
    is_counted &= ~index.mask_of(own.documents[is_other])[documents] | is_kind[entries]
    own_rows = np.flatnonzero((is_word | is_phrase)[uses.entries])
    counted = uses[np.sort(np.concatenate([own_rows[~is_other], candidates[is_counted]]))]
    return Widening(synsets, forms, relations, counted, np.unique(own.documents[is_other]), direction, likeness)


def likeness_to(index: WordIndex, is_typical: np.ndarray, direction: np.ndarray, is_wanted: np.ndarray) -> np.ndarray:
    """Per wanted document, its cosine to the typical ones and to a direction, apart from what all documents share."""
    total = sum((centred.sum(axis=0) for _, centred in index.centred(np.flatnonzero(is_typical))), 0 * direction)
    topic, likeness = unit(unit(total) + direction), np.zeros(len(index), np.float32)
    for rows, centred in index.centred(np.flatnonzero(is_wanted)):
        likeness[rows] = centred @ topic
    return likeness


def _meaning(
    index: WordIndex, own: Uses, senses: Sequence[int], resources: Resources
) -> tuple[list[int], np.ndarray, np.ndarray]:
    """The word's synsets in use, the weight of each, and which of its `own` uses have another meaning."""
    synsets = resources.wordnet.sense_synset[list(senses)]
    vectors = resources.sense_vectors[synsets]
    documents, places, counts = np.unique(own.documents, return_inverse=True, return_counts=True)
    tags = np.zeros((len(documents), len(synsets)))
    is_tag = index.entry_synsets[own.entries, None] == synsets
    np.add.at(tags, places, is_tag * (own.confidences / 1000 / counts[places])[:, None])
    contexts = index.vectors_of(documents)
    if tags.any():
        trust = 1 + 2 / len(documents)  # what one or two documents are about must not outvote sure tags
        leading = meanings.leading_sense(contexts, vectors, trust * tags, unit(index.vector_sum))
    else:
        leading = meanings.likeliest_sense(index, senses, vectors, resources.wordnet)
    is_other = meanings.has_other_meaning(contexts, vectors, tags, leading)
    used = meanings.senses_in_use(vectors, tags[~is_other], leading)
    weights = tags[~is_other].sum(axis=0)[used]
    weights[0] += 1
    return synsets[used].tolist(), (weights / weights.sum() + 0.3 / len(used)).astype(np.float32), is_other[places]


def _relations(synsets: list[int], forms: list[int], wordnet: WordNet) -> np.ndarray:
    """Per synset, the closest relation that it can have to these. One more at the end is for NO_SYNSET."""
    relations = np.full(len(wordnet) + 1, Relation.RELATED, np.int8)
    relations[_contrasting(synsets, wordnet)] = relations[NO_SYNSET] = Relation.NONE
    relations[wordnet.hyponym_closure(*forms)] = Relation.KIND_OF_FORM
    relations[forms] = Relation.FORM
    relations[wordnet.hyponym_closure(*synsets)] = Relation.KIND
    relations[synsets] = Relation.SYNONYM
    return relations


def _contrasting(synsets: list[int], wordnet: WordNet) -> np.ndarray:
    """Per synset, whether it is what a person would contrast with these: `dirty` with `clean`, `wheat` with `corn`.

    Such words have close vectors and are used alike, so nothing but WordNet keeps them out.
    """
    is_contrast = np.zeros(len(wordnet) + 1, bool)
    heads = [head for synset in synsets for head in [synset, *wordnet.related(synset, ["SIMILAR_TO"])]]
    edges = wordnet.word_edges[wordnet.word_edges[:, 1] == WORD_RELATIONS.index("ANTONYM")]
    words, opposites = wordnet.sense_synset[edges[:, ::2]].T
    for opposite in opposites[np.isin(words, heads)].tolist():
        is_contrast[[opposite, *wordnet.related(opposite, ["SIMILAR_TO", *DOWNWARD])]] = True
    lexname = wordnet.lexname[synsets[0]]
    if wordnet.lexnames[lexname] in _CONCRETE:
        is_contrast[:-1] |= wordnet.lexname == lexname
    if wordnet.lexnames[lexname] in _CONCRETE | {"noun.artifact"}:
        parents = [parent for synset in synsets for parent in wordnet.related(synset, UPWARD)]
        is_contrast[wordnet.hyponym_closure(*parents)] = True
        is_contrast[[ancestor for synset in synsets for ancestor in wordnet.closure(synset, UPWARD)]] = True
    return is_contrast


def _cosines(synsets: np.ndarray, vectors: np.ndarray, direction: np.ndarray) -> np.ndarray:
    distinct, places = np.unique(synsets, return_inverse=True)
    parts = np.array_split(distinct, 1 + len(distinct) // _VECTORS_AT_ONCE)
    return np.concatenate([vectors[part] @ direction for part in parts])[places]


def _usage(index: WordIndex, uses: Uses, likeness: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per entry of these uses: the usage of its word in any sense, and the number of that word's documents.

    Usage is the mean likeness of those documents and of one more that has none, so that a rare word needs more.
    """
    words, documents = index.postings_of(uses)
    frequencies = np.bincount(words, minlength=len(index.words))
    usage = np.bincount(words, likeness[documents], len(index.words)) / (frequencies + 1)
    return usage[index.entry_words], frequencies[index.entry_words]
