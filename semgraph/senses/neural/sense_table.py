"""The vector by which a fitted model knows each synset."""

from collections.abc import Mapping

import numpy as np

from semgraph.vectors.resources import Resources
from semgraph.wordnet import RELATIONS, WordNet

_GENERATIONS = 3
_ROWS_AT_ONCE = 10_000


def lineage(wordnet: WordNet) -> np.ndarray:
    """Per synset: itself, its parent and its grandparent, or -1. A satellite's parent is its head."""
    sources, relations, targets = wordnet.edges.T
    is_satellite = np.array([id.endswith("s") for id in wordnet.ids])
    upward = np.isin(relations, [RELATIONS.index("HYPERNYM"), RELATIONS.index("INSTANCE_HYPERNYM")])
    upward |= (relations == RELATIONS.index("SIMILAR_TO")) & is_satellite[sources]
    children, first = np.unique(sources[upward], return_index=True)
    parent = np.full(len(wordnet) + 1, -1)
    parent[children] = targets[upward][first]
    generations = [np.arange(len(wordnet))]
    while len(generations) < _GENERATIONS:
        generations.append(parent[generations[-1]])
    return np.stack(generations, axis=1)


def build_sense_table(resources: Resources, weights: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A row of int8 `vectors` for each synset, and the `scales` that restore them."""
    wordnet = resources.wordnet
    glosses, senses, ancestors = resources.gloss_vectors(), resources.sense_vectors, lineage(wordnet)
    offsets = np.zeros((len(wordnet) + 1, len(weights["from_offset"])), np.float32)
    offsets[weights["offset_synsets"]] = (weights["offsets.weight"] * weights["offsets.scale"])[:-1]
    vectors = np.empty((len(wordnet), weights["kinds"].shape[1]), np.int8)
    scales = np.empty(len(wordnet), np.float32)
    for start in range(0, len(wordnet), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        definitions = np.hstack([senses[part], glosses[part]])
        table = definitions @ weights["from_definition"]
        table += np.maximum(definitions @ weights["to_mlp"], 0) @ weights["from_mlp"]
        table += weights["lexnames"][wordnet.lexname[part]] + offsets[ancestors[part]].sum(1) @ weights["from_offset"]
        scales[part] = np.abs(table).max(axis=1) / 127
        vectors[part] = np.round(table / scales[part, None])
    return {"vectors": vectors, "scales": scales}


def prior_features(counts: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """What a model knows of how common a sense is: a constant, its log tag count and its log rank."""
    return np.stack([np.ones(len(counts)), np.log1p(2 * counts), np.log(ranks)], axis=1).astype(np.float32)
