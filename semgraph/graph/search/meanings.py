"""Find a typed word in a collection, tell which meaning it has there, and which of its uses have another."""

import re
from collections.abc import Sequence

import numpy as np

from semgraph.graph.search.word_index import NO_SYNSET, WordIndex
from semgraph.vectors.metrics import unit
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.new_words import new_words_of

_WORD_BREAK = re.compile("[ -]")
_SAME_MEANING = 0.5  # the least cosine between two senses of one meaning
_COMMON_SHARE = 0.2  # of a word's uses
_CONTEXT_WEIGHT = 3.0  # of the documents' cosine to a sense, beside its share of the tags
_RIVAL_WEIGHT, _TAG_WEIGHT, _MOST_STRANGENESS = 2.0, 0.05, 0.5
_FEW_CONTEXTS = 2.0  # among a few documents, their likeness says little and the tags must decide


def find_word(index: WordIndex, typed: str, wordnet: WordNet) -> tuple[np.ndarray, np.ndarray]:
    """Per entry: whether it is the word in some inflection, and whether it is a phrase that holds the word.

    `typed` is in lower case. What it is an inflection of counts in that part of speech only: `parking` is no park.
    """
    form = "_".join(_WORD_BREAK.split(typed))
    parts_of_speech: dict[str, set[str]] = {form: {""}}
    for pos in PARTS_OF_SPEECH:
        for base in wordnet.base_forms(form, pos):
            parts_of_speech.setdefault(base, set()).add(pos)
    for word in new_words_of(wordnet).of_word(typed):
        parts_of_speech.setdefault(word.form.replace("-", "_"), set()).add("n")
    length = form.count("_") + 1

    def is_form(words: Sequence[str], pos: str) -> bool:
        """`pos` is that of the words as they stand, or empty if it is unknown."""
        for base, inflected in wordnet.bases("_".join(words)):
            allowed = parts_of_speech.get(base, set())
            if inflected in allowed or (not inflected and allowed and (not pos or pos in allowed)):
                return True
        return False

    is_word, is_phrase = np.zeros((2, len(index.entry_words)), bool)
    longest = (max(base.split("_"), key=len) for base in parts_of_speech)
    stems = {word[: max(len(word) - 1, 3)] for word in longest}  # an ending may replace the last letter
    suspects = [number for stem in stems for number, word in enumerate(index.words) if stem in word]
    for entry in np.flatnonzero(np.isin(index.entry_words, suspects) & ~index.entry_is_name).tolist():
        words, synset = _WORD_BREAK.split(index.words[index.entry_words[entry]]), index.entry_synsets[entry]
        if len(words) == length:
            is_word[entry] = is_form(words, "" if synset == NO_SYNSET else PARTS_OF_SPEECH[wordnet.pos[synset]])
        else:
            is_phrase[entry] = any(is_form(words[at : at + length], "") for at in range(len(words) - length + 1))
    return is_word, is_phrase


def leading_sense(contexts: np.ndarray, senses: np.ndarray, tags: np.ndarray, background: np.ndarray) -> int:
    """The sense that a word's uses are tagged with most, and that their documents are closest to.

    `contexts` has a unit vector for each document with the word, `senses` one for each sense, and `tags` the
    confidence with which each document's uses have each sense, shape (documents, senses). `background` is the whole
    collection's vector, which counts as one more document.
    """
    return int((tags.sum(axis=0) + _CONTEXT_WEIGHT * senses @ (contexts.sum(axis=0) + background)).argmax())


def has_other_meaning(contexts: np.ndarray, senses: np.ndarray, tags: np.ndarray, leading: int) -> np.ndarray:
    """Per document, whether it uses the word in another meaning than the leading sense's.

    Three signs are added: the document is unlike the others that have the word, it leans further than they do towards
    a rival sense, and its tags name a rival. Where the tags are wrong, the first two outvote them.
    """
    if len(contexts) < 2:
        return np.zeros(len(contexts), bool)
    is_rival = senses @ senses[leading] < _SAME_MEANING
    others = (contexts.sum(axis=0) - contexts) / (len(contexts) - 1)
    likeness = (contexts * unit(others)).sum(axis=1)
    unlikeness = 1 - likeness / max(np.median(likeness), 1e-6)
    lean = ((contexts - others) @ senses[is_rival].T).max(axis=1, initial=0)
    rival_tags, own_tags = tags[:, is_rival].sum(axis=1), tags[:, ~is_rival].sum(axis=1)
    tag_weight = _TAG_WEIGHT + _FEW_CONTEXTS / len(contexts)
    strangeness = unlikeness + _RIVAL_WEIGHT * lean + tag_weight * (rival_tags - own_tags)
    could_differ = contexts.any(axis=1) & (is_rival.any() | (own_tags == 0))
    return could_differ & (strangeness > _MOST_STRANGENESS)


def senses_in_use(senses: np.ndarray, tags: np.ndarray, leading: int) -> list[int]:
    """The leading sense, then those that are close to it or that have a fair share of the word's uses."""
    shares = tags.sum(axis=0) / max(tags.sum(), 1e-6)
    is_used = (senses @ senses[leading] >= _SAME_MEANING) | (shares >= _COMMON_SHARE)
    return [leading, *(sense for sense in np.flatnonzero(is_used).tolist() if sense != leading)]


def likeliest_sense(index: WordIndex, senses: Sequence[int], vectors: np.ndarray, wordnet: WordNet) -> int:
    """For a word that the collection never uses: its sense whose kinds it mentions most, given WordNet's counts.

    `senses` are rows of WordNet, and the result is a place among them. Only the first's part of speech competes.
    A tie goes to the sense whose row of `vectors` is closest to the collection.
    """
    synsets = wordnet.sense_synset[list(senses)]
    mentions = np.bincount(index.entry_synsets + 1, index.entry_counts, len(wordnet) + 1)[1:]
    weights = [
        (min(mentions[wordnet.hyponym_closure(synset)].sum(), 1000) + 0.01) * (wordnet.sense_count[sense] + 0.5)
        if wordnet.pos[synset] == wordnet.pos[synsets[0]]
        else 0
        for sense, synset in zip(senses, synsets.tolist(), strict=True)
    ]
    return int(np.lexsort([-(vectors @ unit(index.vector_sum)), np.negative(weights)])[0])
