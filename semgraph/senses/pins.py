"""Senses that are settled before the path is found: a user's corrections, and what a model adds to its lattice."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from semgraph._util.jit import kernel
from semgraph.errors import SemgraphError
from semgraph.senses.lexicon import NO_SENSE, Lexicon
from semgraph.senses.sense_graph import SenseGraph
from semgraph.text.chunks import HYPHEN, Case, case_of, phrase_words
from semgraph.text.function_words import STOP_WORDS
from semgraph.text.tokens import Tokens
from semgraph.wordnet import PARTS_OF_SPEECH

_NO_NODE = 1 << 62


class Pin(NamedTuple):
    first: int
    end: int
    sense: int
    confidence: float = 1.0


class _Entry(NamedTuple):
    words: list[str]
    sense: int
    pos: str
    needs_capitals: bool  # IT and WHO are not the pronouns


class Corrections:
    """Words and phrases that always have one sense, or none, in any letter case and inflection."""

    def __init__(self, entries: Mapping[str, str | None], lexicon: Lexicon) -> None:
        self._lexicon, wordnet = lexicon, lexicon.wordnet
        self.entries: dict[str, str | None] = {}  # each phrase as it was given, with its synset's name
        by_words: dict[tuple[str, ...], str | None] = {}
        self._by_first_word: dict[str, list[_Entry]] = {}
        for phrase, reference in entries.items():
            words = phrase_words(phrase)
            try:
                synset = None if reference is None or reference.lower() == "none" else wordnet.find(reference)
            except SemgraphError as error:
                raise SemgraphError(
                    f"A correction is a word, then its sense. In that for {phrase!r}: {error}"
                ) from error
            name = None if synset is None else wordnet.names[synset]
            if not any(character.isalnum() for character in "".join(words)):
                raise SemgraphError(f"The correction for {phrase!r} names no word. Remove it.")
            if by_words.setdefault(tuple(words), name) != name:
                raise SemgraphError(f"The corrections give {phrase!r} two senses. Keep one.")
            self.entries[phrase] = name
            sense = NO_SENSE if synset is None else wordnet.sense_in(synset, phrase)
            pos = "n" if synset is None else PARTS_OF_SPEECH[wordnet.pos[synset]]
            needs_capitals = case_of(phrase.strip()) == Case.UPPER and " ".join(words) in STOP_WORDS
            self._by_first_word.setdefault(words[0], []).append(_Entry(words, sense, pos, needs_capitals))

    def pins(self, tokens: Tokens) -> Iterator[Pin]:
        """From left to right, the longest entry that matches; of two as long, the one that is spelled the same."""
        done = 0
        for first, form in enumerate(tokens.forms if self.entries else ()):
            entries = (entry for base, _ in self._lexicon.bases(form) for entry in self._by_first_word.get(base, ()))
            matches = [Pin(first, self._match(tokens, first, entry), entry.sense) for entry in entries]
            if first >= done and matches and (longest := max(matches, key=lambda pin: pin.end)).end:
                done = longest.end
                yield longest

    def _match(self, tokens: Tokens, at: int, entry: _Entry) -> int:
        """The token after the phrase, or 0 if it does not stand here."""
        if entry.needs_capitals and tokens.cases[at] != Case.UPPER:
            return 0
        for index, word in enumerate(entry.words):
            at += index > 0 and tokens.forms[at : at + 1] == [HYPHEN]
            if at == len(tokens) or (index > 0 and tokens.opens_sentence[at]):
                return 0
            if not {(word, ""), (word, entry.pos)}.intersection(self._lexicon.bases(tokens.forms[at])):
                return 0
            at += 1
        return at


def apply_pins(graph: SenseGraph, pins: list[Pin], token_count: int) -> SenseGraph:
    """Put each pin in the place of the nodes that it overlaps. A longer phrase that holds it may still win."""
    if not pins:
        return graph
    firsts, ends, senses, confidences = map(np.array, zip(*pins, strict=True))
    is_kept, costs = _make_room((graph.firsts, graph.ends, graph.costs), firsts, ends, token_count)
    return SenseGraph.join([graph[is_kept], SenseGraph(firsts, ends, senses.astype(np.int32), costs, confidences)])


@kernel()
def _make_room(nodes: tuple, firsts: np.ndarray, ends: np.ndarray, token_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Which nodes stay, and the pins' costs: what their words did, so the contest with a longer phrase stays fair."""
    node_firsts, node_ends, node_costs = nodes
    inside, pinned_ends = np.zeros(token_count + 1, np.bool_), np.zeros(token_count + 1, np.int64)  # per boundary
    for pin, first in enumerate(firsts):
        inside[first + 1 : ends[pin]], pinned_ends[first] = True, ends[pin]
    is_kept, cheapest = np.empty(len(node_firsts), np.bool_), np.full(token_count, _NO_NODE)
    for node, first in enumerate(node_firsts):
        end = node_ends[node]
        is_kept[node] = not (pinned_ends[first] == end or inside[first] or inside[end])
        if end - first == 1:
            cheapest[first] = min(cheapest[first], node_costs[node])
    cheapest[cheapest == _NO_NODE] = 0
    return is_kept, np.array([cheapest[firsts[pin] : ends[pin]].sum() for pin in range(len(firsts))])
