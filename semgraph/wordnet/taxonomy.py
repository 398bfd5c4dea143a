"""The is-a hierarchy: depths, common subsumers, and four measures of how alike two synsets are."""

import re
from functools import cache, cached_property, lru_cache
from math import log
from typing import Any

import numpy as np

from semgraph.wordnet.database import PARTS_OF_SPEECH, RELATIONS, UPWARD, WordNet

_CACHED_SYNSETS = 1 << 15
_LONG_WORD = re.compile(r"[a-z]{3,}")


class Taxonomy:
    """The measures on WordNet's hypernyms, with their weights. Each runs from 0 to 1, and takes synsets as rows.

    Args:
        wordnet: The dictionary.

    Example:
        from semgraph.wordnet.taxonomy import Taxonomy

        wordnet = semgraph.Resources().wordnet
        print(Taxonomy(wordnet).tversky(wordnet.find("dog.n.01"), wordnet.find("cat.n.01"), k=0.8))
    """

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.ancestors = lru_cache(_CACHED_SYNSETS)(self._ancestors)
        self.depth = cache(self._depth)

    def _ancestors(self, synset: int) -> dict[int, int]:
        """The synset and all its hypernyms, nearest first, with the fewest steps to each."""
        return self.wordnet.closure(synset, UPWARD)

    def _depth(self, synset: int) -> int:
        """The steps on the longest way up to a root, so that a synset is always deeper than its ancestors."""
        parents = [parent for parent in self.wordnet.related(synset, UPWARD) if synset not in self.ancestors(parent)]
        return 1 + max(map(self.depth, parents), default=-1)

    def lowest_common_subsumer(self, one: int, other: int) -> int | None:
        """The deepest ancestor of both. Two parts of speech have none, nor have most pairs of verbs."""
        if one == other:
            return one
        return max(sorted(self.ancestors(one).keys() & self.ancestors(other).keys()), key=self.depth, default=None)

    def path_length(self, one: int, other: int) -> int:
        """The fewest steps between two synsets that have a common subsumer."""
        ones, others = self.ancestors(one), self.ancestors(other)
        return min(ones[shared] + others[shared] for shared in ones.keys() & others.keys())

    @cached_property
    def subsumers(self) -> Any:
        """A sparse boolean matrix with a row for each synset, true at itself and its ancestors."""
        from scipy.sparse import csr_array, eye_array

        edges, size = self.wordnet.edges, len(self.wordnet)
        children, _, parents = edges[np.isin(edges[:, 1], [RELATIONS.index(name) for name in UPWARD])].T
        upward = csr_array((np.ones(len(children), bool), (children, parents)), shape=(size, size))
        reached = eye_array(size, dtype=bool, format="csr")
        while (further := reached + upward @ reached).nnz > reached.nnz:
            reached = further
        return reached

    @cached_property
    def information(self) -> np.ndarray:
        """Per synset, -log of its and its hyponyms' share of tag counts (each plus one), scaled to run from 0 to 1."""
        wordnet = self.wordnet
        counts = wordnet.smoothed_tag_counts
        totals = np.bincount(wordnet.pos, counts)[wordnet.pos]
        return np.log(totals / (counts @ self.subsumers)) / np.log(totals)

    def wu_palmer(self, one: int, other: int) -> float:
        """Depth against distance. As in Wu and Palmer's paper, depth here counts nodes, so a root has 1."""
        if (subsumer := self.lowest_common_subsumer(one, other)) is None:
            return 0.0
        nodes = self.depth(subsumer) + 1
        return 2 * nodes / (self.path_length(one, other) + 2 * nodes)

    def jiang_conrath(self, one: int, other: int) -> float:
        """1 minus half of Jiang and Conrath's distance, which is at most 2."""
        if (subsumer := self.lowest_common_subsumer(one, other)) is None:
            return 0.0
        return float(1 - (self.information[one] + self.information[other] - 2 * self.information[subsumer]) / 2)

    def tversky(self, one: int, other: int, k: float = 0.5) -> float:
        """Shared features against the rest. Those of `one` alone weigh `k`, and those of `other` alone 1 - k."""
        ones, others = self.features(one), self.features(other)
        shared = len(ones & others)
        return shared / (shared + k * len(ones - others) + (1 - k) * len(others - ones)) if shared else 0.0

    def zhou(self, one: int, other: int, k: float = 0.5) -> float:
        """A path measure, with weight `k`, and Jiang and Conrath's."""
        if self.lowest_common_subsumer(one, other) is None:
            return 0.0
        by_path = 1 - log(self.path_length(one, other) + 1) / log(2 * (self._levels - 1))
        return k * by_path + (1 - k) * self.jiang_conrath(one, other)

    def features(self, synset: int) -> set[str]:
        """The synset's words, and the base forms of its definition's words of three letters or more."""
        record = self.wordnet.synset(synset)
        bases = (
            [base for pos in PARTS_OF_SPEECH for base in self.wordnet.base_forms(word, pos)]
            for word in _LONG_WORD.findall(record.definition.lower())
        )
        return {lemma.lower() for lemma in record.lemmas} | {min(forms, key=len) for forms in bases if forms}

    @cached_property
    def _levels(self) -> int:
        """The nodes on the longest way down from a root. A synset has at least as many subsumers as levels."""
        counts, levels = np.diff(self.subsumers.indptr), 0
        for synset in np.argsort(-counts).tolist():
            if counts[synset] <= levels:
                break
            levels = max(levels, self.depth(synset) + 1)
        return levels


@cache
def taxonomy_of(wordnet: WordNet) -> Taxonomy:
    return Taxonomy(wordnet)
