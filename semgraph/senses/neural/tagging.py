"""A fitted model at work: from tokens to a sense graph, a summary vector and names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semgraph.senses.lattice import Lattice, full_lattice
from semgraph.senses.lexicon import Lexicon
from semgraph.senses.names.arrays import Names
from semgraph.senses.neural.costs import priced_graph, word_costs
from semgraph.senses.neural.model import SenseModel
from semgraph.senses.neural.probabilities import probabilities
from semgraph.senses.pins import apply_pins, surname_pins
from semgraph.senses.sense_graph import SenseGraph
from semgraph.text.tokens import Tokens, cut_at_sentences

_SECTION = 4000  # tokens that share a topic; it also bounds the memory that a book takes


class Tagging(NamedTuple):
    graph: SenseGraph
    summary: np.ndarray | None = None  # a fitted model's vector for the whole text
    names: Names = Names.none()


class FittedTagger:
    def __init__(self, model: SenseModel, lexicon: Lexicon) -> None:
        self._model, self._lexicon = model, lexicon

    def tag(self, tokens: Tokens) -> Tagging:
        if not len(tokens):
            return Tagging(SenseGraph.of(Lattice.of([]), np.empty(0), np.empty(0)))
        graphs, summaries = zip(*self._sections(tokens), strict=True)
        graph = SenseGraph.join(list(graphs))
        surnames = list(surname_pins(graph, tokens, self._lexicon.wordnet))
        return Tagging(apply_pins(graph, surnames, len(tokens)), np.sum(summaries, axis=0))

    def graph_of_spans(self, tokens: Tokens, lattice: Lattice) -> SenseGraph:
        """The graph of spans that do not overlap."""
        likely = probabilities(lattice, self._model.observe(tokens, lattice), self._model.tuning)
        return SenseGraph.of(lattice, word_costs(lattice.bounds, lattice.senses, likely), likely)

    def _sections(self, tokens: Tokens) -> Iterator[tuple[SenseGraph, np.ndarray]]:
        for start, end in pairwise(cut_at_sentences(tokens.opens_sentence, np.arange(len(tokens) + 1), _SECTION)):
            section = tokens[start:end]
            lattice = full_lattice(section, self._lexicon)
            evidence = self._model.observe(section, lattice)
            graph = priced_graph(lattice, probabilities(lattice, evidence, self._model.tuning), len(section))
            yield replace(graph, firsts=graph.firsts + start, ends=graph.ends + start), evidence.summary
