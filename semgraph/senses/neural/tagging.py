"""A fitted model at work: from tokens to a sense graph, a summary vector and names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from semgraph._util.parallel import threaded_map
from semgraph.senses.lattice import Lattice, full_lattice
from semgraph.senses.lexicon import Lexicon
from semgraph.senses.names.arrays import Names
from semgraph.senses.neural.contexts import Windows
from semgraph.senses.neural.costs import priced_graph, word_costs
from semgraph.senses.neural.model import Observation, SenseModel
from semgraph.senses.neural.name_finder import NameFinder
from semgraph.senses.neural.probabilities import probabilities
from semgraph.senses.neural.unknown_nouns import unknown_noun_pins
from semgraph.senses.pins import Pin, apply_pins
from semgraph.senses.sense_graph import SenseGraph
from semgraph.text.tokens import Tokens, cut_at_sentences

_SECTION = 4000  # tokens that share a topic; it also bounds the memory that a book takes


class Tagging(NamedTuple):
    graph: SenseGraph
    summary: np.ndarray | None = None  # a fitted model's vector for the whole text
    names: Names = Names.none()
    windows: Windows | None = None  # the encoder's, if it ran


class FittedTagger:
    def __init__(self, model: SenseModel, lexicon: Lexicon) -> None:
        self._model, self._lexicon = model, lexicon
        self._finder = NameFinder(model.resources, model.concepts)

    def tag(self, tokens: Tokens) -> Tagging:
        """A long text's sections are tagged on every core."""
        if not len(tokens):
            return Tagging(SenseGraph.of(Lattice.of([]), np.empty(0), np.empty(0)))
        cuts = cut_at_sentences(tokens.opens_sentence, np.arange(len(tokens) + 1), _SECTION)
        if len(cuts) == 2:
            return self._tag_sections([tokens])[0]
        tagged = threaded_map(self._tag_sections, ([tokens[start:end]] for start, end in pairwise(cuts)))
        return _join([section for (section,) in tagged], cuts[:-1])

    def tag_all(self, texts: Sequence[Tokens]) -> list[Tagging]:
        """What `tag` gives for each of some texts with one vocabulary. Those of one section are read together."""
        is_section = [0 < len(tokens) <= _SECTION for tokens in texts]
        together = iter(self._tag_sections(list(compress(texts, is_section))) if any(is_section) else ())
        return [next(together) if fits else self.tag(tokens) for tokens, fits in zip(texts, is_section, strict=True)]

    def graph_of_spans(self, tokens: Tokens, lattice: Lattice) -> SenseGraph:
        """The graph of spans that do not overlap."""
        likely = probabilities(lattice, self._model.observe(tokens, lattice).evidence, self._model.tuning)
        return SenseGraph.of(lattice, word_costs(lattice.bounds, lattice.senses, likely), likely)

    def _tag_sections(self, sections: list[Tokens]) -> list[Tagging]:
        """Each step is taken once, over the sections in a row: for a short text, a call costs more than its work."""
        tokens, bounds = Tokens.in_a_row(sections), np.cumsum([0, *map(len, sections)])
        lattice = full_lattice(tokens, self._lexicon)
        seen = self._model.observe(tokens, lattice, bounds)
        likely = probabilities(lattice, seen.evidence, self._model.tuning, seen.texts[lattice.firsts])
        names, pins = self._finder.find(tokens, lattice, seen, likely)
        if seen.windows is not None:  # without the encoder, guesses are too few to judge
            pins += unknown_noun_pins(self._model, tokens, lattice, seen)
        return list(_split(priced_graph(lattice, likely, len(tokens)), names, pins, seen, bounds))


def _split(
    graph: SenseGraph, names: Names, pins: list[Pin], seen: Observation, bounds: np.ndarray
) -> Iterator[Tagging]:
    """Each text's own part, with its tokens counted from 0 and its pins applied."""

    def rows_by_text(firsts: np.ndarray) -> list[slice]:
        return [slice(start, end) for start, end in pairwise(firsts.searchsorted(bounds).tolist())]

    origins, windows = bounds[seen.texts], seen.windows  # per token, the first token of its text
    firsts, ends = graph.firsts - origins[graph.firsts], graph.ends - origins[graph.firsts]
    node_rows, name_rows = rows_by_text(graph.firsts), rows_by_text(names.firsts)
    window_rows = rows_by_text(windows.firsts) if windows else []
    own_pins = defaultdict(list)
    for pin in pins:
        origin = origins[pin.first]
        own_pins[origin].append(pin._replace(first=pin.first - origin, end=pin.end - origin))
    for text, (first, end) in enumerate(pairwise(bounds.tolist())):
        nodes = node_rows[text]
        own = SenseGraph(firsts[nodes], ends[nodes], graph.senses[nodes], graph.costs[nodes], graph.confidences[nodes])
        yield Tagging(
            apply_pins(own, own_pins[first], end - first),
            seen.summaries[text],
            names.part(name_rows[text], first),
            windows and windows.part(window_rows[text], first),
        )


def _join(sections: list[Tagging], first_tokens: list[int]) -> Tagging:
    graphs, summaries, names, windows = zip(*sections, strict=True)
    placed = [
        replace(graph, firsts=graph.firsts + first, ends=graph.ends + first)
        for graph, first in zip(graphs, first_tokens, strict=True)
    ]
    joined = Tagging(SenseGraph.join(placed), np.sum(summaries, axis=0), Names.join(names, first_tokens))
    if windows[0] is None:
        return joined
    firsts = np.concatenate([each.firsts + first for each, first in zip(windows, first_tokens, strict=True)])
    return joined._replace(windows=Windows(firsts, np.concatenate([each.vectors for each in windows])))
