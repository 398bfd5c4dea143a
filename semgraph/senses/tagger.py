"""The methods by name: from tokens to a sense graph."""

from collections.abc import Sequence

from semgraph.choices import FITTED_METHODS
from semgraph.senses import dissertation
from semgraph.senses.bsd import bsd
from semgraph.senses.lattice import Lattice, content_lattice
from semgraph.senses.lexicon import Lexicon, lexicon_of
from semgraph.senses.neural.model import load_model
from semgraph.senses.neural.tagging import FittedTagger, Tagging
from semgraph.senses.sense_graph import SenseGraph
from semgraph.text.tokens import Tokens
from semgraph.vectors.resources import Resources
from semgraph.vectors.sense_space import SenseSpace

TAGGER_VERSION = 4  # raise it when a change to the code in `senses/` gives other senses; a model file has a digest


class DissertationTagger:
    def __init__(self, method: str, lexicon: Lexicon, space: SenseSpace) -> None:
        self._method, self._lexicon, self._space = method, lexicon, space

    def tag(self, tokens: Tokens) -> Tagging:
        return Tagging(self.graph_of_spans(tokens, content_lattice(tokens, self._lexicon)))

    def tag_all(self, texts: Sequence[Tokens]) -> list[Tagging]:
        return [self.tag(tokens) for tokens in texts]

    def graph_of_spans(self, tokens: Tokens, lattice: Lattice) -> SenseGraph:
        """The graph of spans that do not overlap and that offer no "no sense"."""
        if self._method == "first":
            return dissertation.first_sense(lattice, self._lexicon.wordnet)
        if self._method == "bsd":
            return bsd(lattice, self._lexicon.wordnet)
        price = dissertation.mssa if self._method == "mssa" else dissertation.mssa_d
        return price(lattice, self._lexicon.wordnet, self._space)


Tagger = DissertationTagger | FittedTagger


def make_tagger(method: str, resources: Resources, space: SenseSpace) -> Tagger:
    lexicon = lexicon_of(resources.wordnet)
    if method in FITTED_METHODS:
        return FittedTagger(load_model(method, resources), lexicon)
    return DissertationTagger(method, lexicon, space)
