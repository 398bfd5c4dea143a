"""An annotation as the parameters of the queries that store it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from semgraph.graph.broad_concepts import thousandths
from semgraph.graph.ingest.name_rows import is_tagged
from semgraph.pipeline.annotation import Annotation
from semgraph.senses.names.arrays import NO_SYNSET
from semgraph.text.outline import Outline, positions
from semgraph.wordnet import WordNet


def document_properties(
    annotation: Annotation, wordnet: WordNet, is_broad: np.ndarray, threshold: float
) -> dict[str, Any]:
    """`is_broad` says which broad concepts each synset is a hyponym of. Mentions below `threshold` add no weight."""
    names = annotation.names
    adds_kind = (names.synsets != NO_SYNSET) & ~is_tagged(annotation)
    weights = sure_weights(np.append(annotation.confidences, np.ones(adds_kind.sum())), threshold)
    is_under = is_broad[np.append(annotation.synsets, names.synsets[adds_kind])]
    negated = annotation.outline.negated(np.append(annotation.starts, names.starts[adds_kind]))
    representatives = wordnet.sense_synset[annotation.chains.representatives].tolist()
    return {
        "size": len(annotation.senses),
        "broad_weights": (weights @ is_under).tolist(),
        "broad_denied": denied_percentages(weights, negated, is_under),
        "english": annotation.english,
        "representatives": [wordnet.names[synset] for synset in representatives],
    } | outline_properties(annotation.outline)


def outline_properties(outline: Outline) -> dict[str, Any]:
    return {
        "sentence_starts": np.asarray(outline.sentence_starts).tolist(),
        "denials": np.asarray(outline.denials).tolist() or None,
    }


def sure_weights(confidences: np.ndarray, threshold: float) -> np.ndarray:
    weights = thousandths(confidences)
    return weights * (weights / 1000 >= threshold)


def denied_percentages(weights: np.ndarray, negated: np.ndarray, is_under: np.ndarray) -> list[int] | None:
    """Per broad concept, how much of its weight is denied: 0 only for none and 100 only for all. None if all are 0."""
    if not (denied := weights[negated] @ is_under[negated]).any():
        return None
    total = weights @ is_under
    return np.where(denied > 0, np.maximum(100 * denied // np.maximum(total, 1), 1), 0).tolist()


def mention_rows(annotation: Annotation, words: np.ndarray, wordnet: WordNet) -> list[list[Any]]:
    """For each synset: its id, then its mentions' starts, ends, keys, confidences, sentences, positions and denials.

    `words` are the text's `word_starts`.
    """
    order, outline = np.argsort(annotation.synsets, kind="stable"), annotation.outline
    synsets, firsts = np.unique(annotation.synsets[order], return_index=True)
    starts = annotation.starts[order]
    columns = [
        starts.tolist(),
        annotation.ends[order].tolist(),
        [wordnet.keys[sense] for sense in annotation.senses[order].tolist()],
        (thousandths(annotation.confidences[order]) / 1000).tolist(),
        outline.sentences(starts).tolist(),
        positions(words, starts).tolist(),
        outline.negated(starts).tolist(),
    ]
    return [
        [wordnet.ids[synset], *[column[first:end] for column in columns]]
        for synset, (first, end) in zip(synsets.tolist(), pairwise([*firsts.tolist(), len(order)]), strict=True)
    ]


def chain_rows(id: str, annotation: Annotation, wordnet: WordNet, vectors: np.ndarray) -> Iterator[dict[str, Any]]:
    """A row for each chain of two members or more."""
    chains, starts, synsets = annotation.chains, annotation.starts.tolist(), annotation.synsets.tolist()
    ends = annotation.ends.tolist()
    for chain, members in enumerate(chains.members()):
        if len(members) < 2:
            continue
        members_of: dict[str, list[int]] = {}
        for member in members:
            members_of.setdefault(wordnet.ids[synsets[member]], []).append(member)
        yield {
            "document": id,
            "properties": {
                "start": starts[members[0]],
                "end": ends[members[-1]],
                "size": len(members),
                "strength": float(chains.strengths[chain].round(3)),
            },
            "vector": vectors[annotation.synsets[members]].mean(axis=0).tolist(),
            "representative": wordnet.ids[wordnet.sense_synset[chains.representatives[chain]]],
            "members": [
                [synset, [starts[at] for at in own], [ends[at] for at in own]] for synset, own in members_of.items()
            ],
        }
