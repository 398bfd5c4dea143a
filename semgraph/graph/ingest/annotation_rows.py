"""Annotations as the parameters of the queries that store them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from semgraph.graph.broad_concepts import thousandths
from semgraph.graph.documents import revision
from semgraph.graph.ingest.name_rows import is_tagged, name_edges
from semgraph.graph.names.name_nodes import NamesEdge
from semgraph.graph.search.tagged_texts import all_uses, name_as_use, word_of
from semgraph.graph.search.word_index import Use, pack_block
from semgraph.pipeline.annotation import Annotation
from semgraph.senses.names.arrays import NO_SYNSET
from semgraph.text.outline import Outline, positions, word_starts
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet


class Annotated(NamedTuple):
    id: str
    text: str
    annotation: Annotation


@dataclass(frozen=True)
class AnnotationRows:
    """All that is written for some annotations but their passages. Making it needs no server, and so no lock."""

    properties: dict[str, dict[str, Any]]  # these two are by id
    vectors: dict[str, np.ndarray | None]
    mentions: dict[str, Any]
    names: list[NamesEdge]
    chains: list[dict[str, Any]]
    index_block: dict[str, Any]

    @classmethod
    def of(
        cls, documents: Sequence[Annotated], resources: Resources, is_broad: np.ndarray, threshold: float
    ) -> "AnnotationRows":
        """There must be a document. The last two arguments are those of `document_properties`."""
        wordnet, words = resources.wordnet, [word_starts(document.text) for document in documents]
        vectors = {id: found.vector(resources) for id, _, found in documents}
        return cls(
            {id: document_properties(found, wordnet, is_broad, threshold) for id, _, found in documents},
            vectors,
            _mention_columns(documents, words, wordnet),
            [
                edge
                for each, starts in zip(documents, words, strict=True)
                for edge in name_edges(*each, starts, wordnet)
            ],
            [row for id, _, found in documents for row in chain_rows(id, found, wordnet, resources.sense_vectors)],
            pack_block((id, _uses(text, found, wordnet), vectors[id]) for id, text, found in documents),
        )


def document_properties(
    annotation: Annotation, wordnet: WordNet, is_broad: np.ndarray, threshold: float
) -> dict[str, Any]:
    """`is_broad` says which broad concepts each synset is a hyponym of. Mentions below `threshold` add no weight."""
    names = annotation.names
    adds_kind = _adds_kind(annotation)
    weights = sure_weights(np.append(annotation.confidences, np.ones(adds_kind.sum())), threshold)
    is_under = is_broad[np.append(annotation.synsets, names.synsets[adds_kind])]
    negated = annotation.outline.negated(np.append(annotation.starts, names.starts[adds_kind]))
    representatives = wordnet.sense_synset[annotation.chains.representatives].tolist()
    return {
        "size": len(annotation.senses),
        "broad_weights": (weights @ is_under).tolist(),
        "broad_denied": denied_percentages(weights, negated, is_under),
        "english": annotation.english,
        "unknown_words": joined_words(annotation.unknown_words),
        "representatives": [wordnet.names[synset] for synset in representatives],
    } | outline_properties(annotation.outline)


def joined_words(words: Sequence[str]) -> str | None:
    """A short string fits in a node's own record, where a list of strings never does."""
    return "\n".join(words) or None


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


def _adds_kind(annotation: Annotation) -> np.ndarray:
    """Per name, whether it has a kind that no mention at its place gives it."""
    return (annotation.names.synsets != NO_SYNSET) & ~is_tagged(annotation)


def _mention_columns(documents: Sequence[Annotated], words: list[np.ndarray], wordnet: WordNet) -> dict[str, Any]:
    """The parameters of ingest/add_mentions. `words` has each text's `word_starts`."""
    parts = [
        {
            "synsets": found.synsets,
            "senses": found.senses,
            "confidences": thousandths(found.confidences) / 1000,
            "starts": found.starts,
            "ends": found.ends,
            "sentences": found.outline.sentences(found.starts),
            "positions": positions(starts, found.starts),
            "negated": found.outline.negated(found.starts),
        }
        for (_, _, found), starts in zip(documents, words, strict=True)
    ]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    owners = np.arange(len(parts)).repeat([len(part["starts"]) for part in parts])
    pairs = owners * len(wordnet) + columns.pop("synsets")
    order = np.argsort(pairs, kind="stable")
    edges, firsts = np.unique(pairs[order], return_index=True)
    synsets, slots = np.unique(edges % len(wordnet), return_inverse=True)
    spans = np.searchsorted(edges // len(wordnet), np.arange(len(parts) + 1)).tolist()
    return {
        "documents": [[id, revision(text), spans[at], spans[at + 1] - 1] for at, (id, text, _) in enumerate(documents)],
        "edges": {
            "synsets": [wordnet.ids[synset] for synset in synsets.tolist()],
            "slots": slots.tolist(),
            "bounds": [*firsts.tolist(), len(order)],
            "keys": [wordnet.keys[sense] for sense in columns.pop("senses")[order].tolist()],
            **{name: column[order].tolist() for name, column in columns.items()},
        },
    }


def _uses(text: str, annotation: Annotation, wordnet: WordNet) -> list[Use]:
    """What `read_tagged` would find in the stored document."""
    starts, ends, keys = annotation.starts.tolist(), annotation.ends.tolist(), wordnet.keys
    spans = zip(starts, ends, annotation.senses.tolist(), strict=True)
    words = [word_of(text[start:end], keys[sense], wordnet) for start, end, sense in spans]
    confidences = (thousandths(annotation.confidences) / 1000).tolist()
    mentions = list(map(Use, starts, ends, words, annotation.synsets.tolist(), confidences))
    if len(names := annotation.names):
        kinds = np.column_stack([names.starts, names.ends, names.synsets])[_adds_kind(annotation)].tolist()
        mentions += filter(None, (name_as_use(text, *kind) for kind in kinds))
    return all_uses(text, mentions, annotation.outline)


def chain_rows(id: str, annotation: Annotation, wordnet: WordNet, vectors: np.ndarray) -> Iterator[dict[str, Any]]:
    """A row for each chain of two members or more. Its vector is an array, which a book needs to fit in memory."""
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
            "start": starts[members[0]],
            "end": ends[members[-1]],
            "size": len(members),
            "strength": float(chains.strengths[chain].round(3)),
            "vector": vectors[annotation.synsets[members]].mean(axis=0),
            "representative": wordnet.ids[wordnet.sense_synset[chains.representatives[chain]]],
            "members": [
                [synset, [starts[at] for at in own], [ends[at] for at in own]] for synset, own in members_of.items()
            ],
        }
