"""Semantic tf-idf, and the key concepts that it picks."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from math import log
from typing import TypeVar

Concept = TypeVar("Concept", bound=Hashable)


def document_frequencies(documents: Iterable[Iterable[Concept]]) -> Counter[Concept]:
    """Count the documents that have each concept.

    Args:
        documents: Each document's concepts.

    Returns:
        The count for each concept.

    Example:
        from semgraph.features import document_frequencies

        document_frequencies([["dog.n.01", "dog.n.01"], ["dog.n.01", "cat.n.01"]])
    """
    return Counter(concept for document in documents for concept in dict.fromkeys(document))


def tf_idf(counts: Mapping[Concept, float], frequencies: Mapping[Concept, int], documents: int) -> dict[Concept, float]:
    """Weigh concepts by `count * log(documents / frequency)`.

    Args:
        counts: How often each concept occurs in a document, or in a group of them.
        frequencies: Per concept, how many documents of the corpus have it.
        documents: How many documents the corpus has.

    Returns:
        The weight of each concept in `counts`.

    Example:
        from semgraph.features import tf_idf

        tf_idf({"bone.n.01": 3}, {"bone.n.01": 1}, documents=2)
    """
    return {concept: count * log(documents / frequencies[concept]) for concept, count in counts.items()}


def key_concepts(
    counts: Mapping[Concept, float], frequencies: Mapping[Concept, int], documents: int, limit: int | None = 5
) -> list[tuple[Concept, float]]:
    """Pick the concepts with the highest tf-idf. A tie goes to the commoner, then to the earlier.

    Args:
        counts: How often each concept occurs in a document, or in a group of them.
        frequencies: Per concept, how many documents of the corpus have it.
        documents: How many documents the corpus has.
        limit: The most concepts, or None for all.

    Returns:
        The concepts with their scores, highest first.

    Example:
        from semgraph.features import key_concepts

        key_concepts({"dog.n.01": 2, "bone.n.01": 1}, {"dog.n.01": 2, "bone.n.01": 1}, documents=2)
    """
    scores = tf_idf(counts, frequencies, documents)
    ranked = sorted(scores, key=lambda concept: (-scores[concept], -counts[concept]))
    return [(concept, scores[concept]) for concept in ranked[:limit]]
