"""The chain methods by name."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from semgraph.chains.flexible import fllc2
from semgraph.chains.summary import Chains, central_members, strengths
from semgraph.vectors.spaces import SenseSpace
from semgraph.wordnet import WordNet

Linker = Callable[[np.ndarray, WordNet], np.ndarray]


@dataclass(frozen=True)
class ChainBuilder:
    method: str
    size: int | None  # of a chunk
    wordnet: WordNet
    space: SenseSpace
    link: Linker = fllc2  # FLLC II's engine

    def __call__(self, senses: np.ndarray, sentences: np.ndarray) -> Chains:
        """Chain a text's mentions, given the sense and the sentence number of each."""
        synsets = self.wordnet.sense_synset[senses]
        labels = np.arange(len(senses)) // self.size if self.size else self.link(synsets, self.wordnet)
        return Chains(labels, central_members(labels, senses, self.space), strengths(labels, synsets))
