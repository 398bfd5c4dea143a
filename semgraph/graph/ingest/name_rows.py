"""A document's names as its NAMES edges: one for each thing that it names, in whatever forms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from semgraph.graph.documents import revision
from semgraph.graph.names.name_keys import is_abbreviation, last_word, name_key
from semgraph.graph.names.name_nodes import FULL, NO_KIND, SHORT, NamesEdge
from semgraph.pipeline.annotation import Annotation
from semgraph.senses.names.arrays import NO_SYNSET
from semgraph.senses.names.classes import NameClass
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.outline import positions
from semgraph.wordnet import WordNet
from semgraph.wordnet.new_words import new_words_of

_LONGEST_FORM = 200  # characters; an index takes no long key
_TITLE = re.compile(r"\b(mrs?|ms|miss)\.?\s+", re.IGNORECASE)
_TITLE_LENGTH = 6


def is_tagged(annotation: Annotation) -> np.ndarray:
    """Per name, whether a mention at its place has its synset, so that the name adds nothing to a count."""
    names = annotation.names
    if not len(annotation.starts):
        return np.zeros(len(names), bool)
    last = np.maximum(np.searchsorted(annotation.starts, names.ends) - 1, 0)
    overlaps = (annotation.starts[last] < names.ends) & (annotation.ends[last] > names.starts)
    return overlaps & (annotation.synsets[last] == names.synsets)


def name_edges(id: str, text: str, annotation: Annotation, words: np.ndarray, wordnet: WordNet) -> Iterator[NamesEdge]:
    """`words` are the text's `word_starts`."""
    names, outline = annotation.names, annotation.outline
    if not len(names):
        return
    starts, ends, synsets = names.starts.tolist(), names.ends.tolist(), names.synsets.tolist()
    forms = [" ".join(text[start:end][:_LONGEST_FORM].split()) for start, end in zip(starts, ends, strict=True)]
    is_person = (names.classes == NameClass.PERSON).tolist()
    own_keys = list(map(name_key, forms, is_person))
    keys = _linked([own_keys[row] for row in names.referents.tolist()], forms, is_person)
    for row, key in enumerate(keys):
        if not is_person[row] and synsets[row] != NO_SYNSET:
            keys[row] = _key_of_entry(key, is_abbreviation(forms[row]), synsets[row], wordnet)
    for row, title in _couples(text, starts, own_keys, is_person).items():
        forms[row] = f"{title} {forms[row].split()[-1]}"
        keys[row], is_person[row] = name_key(forms[row]), False

    columns = {
        "starts": starts,
        "ends": ends,
        "sentences": outline.sentences(starts).tolist(),
        "positions": positions(words, starts).tolist(),
        "negated": outline.negated(starts).tolist(),
        "kinds": [NO_KIND if synset == NO_SYNSET else wordnet.names[synset] for synset in synsets],
        "tagged": is_tagged(annotation).tolist(),
    }
    rows_of, stamp = defaultdict(list), revision(text)
    for row, key in enumerate(keys):
        rows_of[key].append(row)
    for key, rows in rows_of.items():
        lists = {name: [column[row] for row in rows] for name, column in columns.items()}
        role = {"role": FULL if " " in key else SHORT} if all(is_person[row] for row in rows) else {}
        yield NamesEdge(id, key, {"revision": stamp, **lists, "forms": sorted({forms[row] for row in rows}), **role})


def _linked(keys: list[str], forms: list[str], is_person: list[bool]) -> list[str]:
    """A surname gets the key of the latest full name with it, and an abbreviation that of a name with its initials."""

    def short_forms(row: int) -> set[tuple[str, bool]]:
        words = keys[row].split()
        if is_person[row]:
            return {(words[-1], True)}
        content = [word for word in words if word not in FUNCTION_WORDS]
        return {("".join(word[0] for word in some), False) for some in (words, content)}

    full = {row: short_forms(row) for row, key in enumerate(keys) if " " in key}
    latest = {short: keys[row] for row in reversed(full) for short in full[row]}  # for those that come before any
    linked = []
    for row, key in enumerate(keys):
        latest.update(dict.fromkeys(full.get(row, ()), key))
        is_short = is_person[row] or is_abbreviation(forms[row])
        linked.append(latest.get((key, is_person[row]), key) if is_short else key)
    return linked


@lru_cache(2**14)
def _key_of_entry(key: str, is_abbreviated: bool, synset: int, wordnet: WordNet) -> str:
    """The key of the entry's first name, for an abbreviation of it or a name that can mean nothing else.

    A name with several entries keeps its own key, or the tagger's doubts would scatter it over several nodes.
    """
    lemmas = [name_key(lemma.replace("_", " ")) for lemma in wordnet.lemmas[synset].split()]
    if any(
        wordnet.sense_synset[word.sense] == synset for word in new_words_of(wordnet).of_word(key) if word.is_synonym
    ):
        return lemmas[0]
    if key in lemmas and is_abbreviated:
        return next((lemma for lemma in lemmas if " " in lemma), key)
    return lemmas[0] if key in lemmas and len(wordnet.senses(key.replace(" ", "_"), "n")) == 1 else key


def _couples(text: str, starts: list[int], keys: list[str], is_person: list[bool]) -> dict[int, str]:
    """The titles of surnames that follow both Mr and a woman's title, since either person may have the full name."""
    titles = {
        row: title[1].capitalize()
        for row, start in enumerate(starts)
        if is_person[row] and last_word(keys[row]) == keys[row]
        for title in _TITLE.finditer(text, max(start - _TITLE_LENGTH, 0), start + _TITLE_LENGTH)
        if start in title.span()
    }
    men, women = ({keys[row] for row, title in titles.items() if (title == "Mr") == is_man} for is_man in (True, False))
    return {row: title for row, title in titles.items() if keys[row] in men and keys[row] in women}
