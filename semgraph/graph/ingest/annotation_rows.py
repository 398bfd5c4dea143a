"""An annotation as the parameters of the queries that store it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from semgraph.graph.broad_concepts import thousandths
from semgraph.pipeline.annotation import Annotation
from semgraph.wordnet import WordNet


def document_properties(
    annotation: Annotation, wordnet: WordNet, is_broad: np.ndarray, threshold: float
) -> dict[str, Any]:
    """`is_broad` says which broad concepts each synset is a hyponym of. Mentions below `threshold` add no weight."""
    weights = thousandths(annotation.confidences)
    representatives = wordnet.sense_synset[annotation.chains.representatives].tolist()
    return {
        "size": len(annotation.senses),
        "broad_weights": ((weights * (weights / 1000 >= threshold)) @ is_broad[annotation.synsets]).tolist(),
        "english": annotation.english,
        "representatives": [wordnet.names[synset] for synset in representatives],
    }


def mention_rows(annotation: Annotation, wordnet: WordNet) -> list[list[Any]]:
    """For each synset: its id, then its mentions' starts, ends, keys and confidences."""
    rows: dict[int, list[Any]] = {}
    confidences = thousandths(annotation.confidences) / 1000
    columns = annotation.synsets, annotation.starts, annotation.ends, annotation.senses, confidences
    for synset, start, end, sense, confidence in zip(*(column.tolist() for column in columns), strict=True):
        _, *lists = rows.setdefault(synset, [wordnet.ids[synset], [], [], [], []])
        for values, value in zip(lists, (start, end, wordnet.keys[sense], confidence), strict=True):
            values.append(value)
    return list(rows.values())


def chain_rows(id: str, annotation: Annotation, wordnet: WordNet, vectors: np.ndarray) -> Iterator[dict[str, Any]]:
    """A row for each chain of two members or more."""
    chains, starts, synsets = annotation.chains, annotation.starts.tolist(), annotation.synsets.tolist()

    for chain, members in enumerate(chains.members()):
        if len(members) < 2:
            continue
        starts_of: dict[str, list[int]] = {}
        for member in members:
            starts_of.setdefault(wordnet.ids[synsets[member]], []).append(starts[member])
        yield {
            "document": id,
            "properties": {
                "start": starts[members[0]],
                "end": int(annotation.ends[members[-1]]),
                "size": len(members),
                "strength": float(chains.strengths[chain].round(3)),
            },
            "vector": vectors[annotation.synsets[members]].mean(axis=0).tolist(),
            "representative": wordnet.ids[wordnet.sense_synset[chains.representatives[chain]]],
            "members": list(starts_of.items()),
        }
