"""Best Synset Disambiguation: each noun is settled by its neighbours' places in the taxonomy."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from semgraph.senses.lattice import Lattice
from semgraph.senses.sense_graph import SenseGraph
from semgraph.vectors.grid import COST_UNITS
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.taxonomy import Taxonomy, taxonomy_of

LEAST_DEPTH = 6  # of a subsumer that may stand for two senses
_NOUN = PARTS_OF_SPEECH.index("n")

Measure = Callable[[Taxonomy, int, int], float]


def bsd(lattice: Lattice, wordnet: WordNet, measure: Measure = Taxonomy.wu_palmer) -> SenseGraph:
    """Nouns only. The answer costs 0, a neighbour's favourite 1 and any other candidate 2.

    An answer that subsumes the two favourites gets a node, though it may be no sense of the word.
    A node's confidence is the share of the word's tag counts that it covers.
    """
    taxonomy, is_noun = taxonomy_of(wordnet), wordnet.pos[wordnet.sense_synset[lattice.senses]] == _NOUN
    spans, starts = np.unique(lattice.spans[is_noun], return_index=True)
    nouns = lattice.senses[is_noun].tolist()
    words = [nouns[start:end] for start, end in pairwise([*starts, len(nouns)])]
    synsets = [tuple(wordnet.sense_synset[senses].tolist()) for senses in words]

    nodes = []
    for at, (span, senses, own) in enumerate(zip(spans, words, synsets, strict=True)):
        neighbours = synsets[max(at - 1, 0) : at] + synsets[at + 1 : at + 2]
        favourites = [_favourite(own, others, taxonomy, measure) for others in neighbours] or [own[0]]
        favourites.sort(key=own.index)  # so that a tie goes to the earlier candidate
        answer = best_synset(favourites[0], favourites[-1], taxonomy)
        counts = wordnet.sense_count[senses] + 0.5
        shares = counts / counts.sum()
        for sense, synset, share in zip(senses, own, shares, strict=True):
            nodes.append((span, sense, 0 if synset == answer else 1 if synset in favourites else 2, share))
        if answer not in own:
            covered = [answer in taxonomy.ancestors(synset) for synset in own]
            nodes.append((span, wordnet.sense_in(answer), 0, min(shares[covered].sum(), 1)))

    table = np.array(nodes).reshape(-1, 4)
    node_spans, node_senses, costs = table[:, :3].T.astype(np.int64)
    firsts, ends = lattice.firsts[node_spans], lattice.ends[node_spans]
    return SenseGraph(firsts, ends, node_senses.astype(np.int32), costs * COST_UNITS, table[:, 3])


def best_synset(one: int, other: int, taxonomy: Taxonomy) -> int:
    """The two favourites' lowest common subsumer if it is deep enough, or else the deeper of them."""
    subsumer = taxonomy.lowest_common_subsumer(one, other)
    if subsumer is not None and taxonomy.depth(subsumer) >= LEAST_DEPTH:
        return subsumer
    return max(one, other, key=taxonomy.depth)


@lru_cache(1 << 16)
def _favourite(own: tuple[int, ...], others: tuple[int, ...], taxonomy: Taxonomy, measure: Measure) -> int:
    if len(own) == 1:
        return own[0]
    return max(own, key=lambda synset: max(measure(taxonomy, synset, other) for other in others))
