"""Find WordNet's entries of several words in a text."""

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph._util.jit import kernel
from semgraph.senses.lexicon import NEW, Candidates, Lexicon
from semgraph.text.chunks import HYPHEN, phrase_words
from semgraph.text.tokens import Tokens
from semgraph.wordnet import WordNet
from semgraph.wordnet.packing import pack_lines, unpack_lines

_INFLECTED_AS = ("", "n", "v", "a")
_NAMED_AFTER_PEOPLE = ("noun.state", "noun.body", "noun.cognition")  # diseases, organs and laws
_NO_PATH = np.int32(0), np.int32(0)  # gives the kernel's lists their type


class Phrases:
    """A trie of words, as arrays. Words are numbered, and the node that word `w` opens is node `w`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._trie = derived_arrays(
            "phrases-5", [lexicon.wordnet.digest, lexicon.new_words.digest], lambda: _build_trie(lexicon)
        )
        self._number_of = {word: number for number, word in enumerate(unpack_lines(self._trie["words"]))}
        self._candidates = lru_cache(1 << 16)(self._candidates_of)

    def find(self, tokens: Tokens) -> list[tuple[int, int, Candidates]]:
        """Each run of tokens within a sentence that could be a WordNet entry: its first token, its end, its senses."""
        bases, bounds = tokens.look_up(self._bases, 2)
        text = tokens.words, tokens.opens_sentence, tokens.vocabulary[HYPHEN]
        trie = tuple(self._trie[name] for name in ("child_starts", "children", "sense_starts"))
        runs = groupby(_walk(text, bases, bounds, trie), itemgetter(0, 1))
        found = [(first, end, self._candidates(*map(itemgetter(2, 3), matches))) for (first, end), matches in runs]
        return [phrase for phrase in found if phrase[2]]

    def _bases(self, form: str) -> bytes:
        """Rows of a word that `form` may stand for, and of what it is then inflected as."""
        rows = array("i")
        for base, pos in self._lexicon.bases(form):
            if base in self._number_of:
                rows.extend((self._number_of[base], _INFLECTED_AS.index(pos)))
        return rows.tobytes()

    def _candidates_of(self, *matches: tuple[int, int]) -> Candidates:
        senses, starts, flags = (self._trie[name] for name in ("senses", "sense_starts", "flags"))
        rows = ((row, pos) for node, pos in matches for row in range(starts[node], starts[node + 1]))
        return self._lexicon.phrase([(int(senses[row]), _INFLECTED_AS[pos], int(flags[row])) for row, pos in rows])


@cache
def phrases_of(lexicon: Lexicon) -> Phrases:
    return Phrases(lexicon)


@kernel(nogil=True)
def _walk(text: tuple, bases: np.ndarray, bounds: np.ndarray, trie: tuple) -> list[tuple]:
    """Rows of a first token, an end, the node that the run reaches, and what its one inflected word is, if any."""
    (words, opens, hyphen), (child_starts, children, sense_starts) = text, trie
    matches, paths, longer = [], [_NO_PATH], [_NO_PATH]
    for first in range(len(words)):
        paths.clear()
        for base in range(bounds[first], bounds[first + 1]):
            paths.append((bases[0, base], bases[1, base]))
        at = first + 1
        while paths:
            at += at < len(words) and words[at] == hyphen and not opens[at]
            if at == len(words) or opens[at]:
                break
            longer.clear()
            for base in range(bounds[at], bounds[at + 1]):
                word, pos = bases[0, base], bases[1, base]
                for node, inflected_as in paths:
                    low, high = child_starts[node], child_starts[node + 1]
                    edge = low + np.searchsorted(children[0, low:high], word)
                    if edge < high and children[0, edge] == word and not (pos and inflected_as):
                        longer.append((children[1, edge], pos or inflected_as))
            paths, longer, at = longer, paths, at + 1
            for node, inflected_as in paths:
                if sense_starts[node] < sense_starts[node + 1]:
                    matches.append((first, at, np.int64(node), np.int64(inflected_as)))
    return matches


def _entries(lexicon: Lexicon) -> Iterator[tuple[list[str], list[int], int]]:
    """WordNet's phrases and the new ones. One that is named after somebody may also lack its `'s`."""
    wordnet, new_words = lexicon.wordnet, lexicon.new_words
    for form in wordnet.forms:
        if not form.isalnum():
            words, senses = phrase_words(form), wordnet.senses(form)
            yield words, senses, 0
            if "'s" in words[1:-1]:
                eponyms = [sense for sense in senses if _is_eponym(sense, wordnet)]
                yield [word for word in words if word != "'s"], eponyms, 0
    for form in new_words.forms:
        yield phrase_words(form), [word.sense for word in new_words.of_form(form)], NEW


def _is_eponym(sense: int, wordnet: WordNet) -> bool:
    lexname = wordnet.lexnames[wordnet.lexname[wordnet.sense_synset[sense]]]
    return bool(wordnet.sense_is_proper[sense]) and lexname in _NAMED_AFTER_PEOPLE


def _build_trie(lexicon: Lexicon) -> dict[str, np.ndarray]:
    """`children` has a row of words and a row of the nodes that they lead to, in the order of parent and word."""
    entries = [(words, senses, flag) for words, senses, flag in _entries(lexicon) if len(words) > 1 and senses]
    numbers = {word: number for number, word in enumerate(sorted({word for words, *_ in entries for word in words}))}
    edges: dict[tuple[int, int], int] = {}
    ends = []
    for words, senses, flag in entries:
        node = numbers[words[0]]
        for word in words[1:]:
            node = edges.setdefault((node, numbers[word]), len(numbers) + len(edges))
        ends += [(node, sense, flag) for sense in senses]
    nodes = np.arange(len(numbers) + len(edges) + 1)
    parents, *children = np.array(sorted((*edge, child) for edge, child in edges.items()), np.int32).T
    last_nodes, all_senses, flags = np.array(sorted(ends), np.int32).T
    return {
        "words": pack_lines(numbers),
        "child_starts": np.searchsorted(parents, nodes).astype(np.int32),
        "children": np.array(children),
        "sense_starts": np.searchsorted(last_nodes, nodes).astype(np.int32),
        "senses": all_senses.copy(),
        "flags": flags.astype(np.int8),
    }
