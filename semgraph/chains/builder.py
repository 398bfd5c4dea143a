"""The chain methods by name."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from semgraph.chains.flexible import fllc2
from semgraph.chains.subsumers import f2f, flc, fxlc
from semgraph.chains.summary import Chains, central_members, strengths
from semgraph.chains.threads import threads
from semgraph.vectors.resources import Resources
from semgraph.vectors.sense_space import SenseSpace
from semgraph.wordnet import WordNet
from semgraph.wordnet.taxonomy import taxonomy_of

CHAINS_VERSION = 1  # raise it when a change in `chains/` gives other chains

Linker = Callable[[np.ndarray, WordNet], np.ndarray]


@dataclass(frozen=True)
class ChainBuilder:
    method: str
    size: int | None  # of a chunk
    resources: Resources
    space: SenseSpace
    link: Linker = fllc2  # FLLC II's engine

    @property
    def wordnet(self) -> WordNet:
        return self.resources.wordnet

    def __call__(self, senses: np.ndarray, sentences: np.ndarray) -> Chains:
        """Chain a text's mentions, given the sense and the sentence number of each."""
        synsets = self.wordnet.sense_synset[senses]
        if self.method in ("flc", "f2f", "fxlc"):
            labels, representatives = self._by_subsumers(synsets.tolist())
        else:
            labels = self._labels(synsets, sentences)
            representatives = central_members(labels, senses, self.space)
        return Chains(labels, representatives, strengths(labels, synsets))

    def _labels(self, synsets: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        if self.size:
            return np.arange(len(synsets)) // self.size
        if self.method == "threads":
            return threads(synsets, sentences, self.wordnet, self.resources.sense_vectors)
        return self.link(synsets, self.wordnet)

    def _by_subsumers(self, synsets: list[int]) -> tuple[np.ndarray, np.ndarray]:
        taxonomy, chunked = taxonomy_of(self.wordnet), f2f if self.method == "f2f" else fxlc
        labels, names = chunked(synsets, taxonomy, self.size) if self.size else flc(synsets, taxonomy)
        return np.array(labels, np.int64), np.array([self.wordnet.sense_in(name) for name in names], np.int32)
