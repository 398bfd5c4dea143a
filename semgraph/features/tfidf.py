"""Semantic tf-idf, and the key concepts that it picks."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from math import log
from typing import TypeVar

Concept = TypeVar("Concept", bound=Hashable)


def document_frequencies(documents: Iterable[Iterable[Concept]]) -> Counter[Concept]:
    """Per concept, the number of documents that have it."""
    return Counter(concept for document in documents for concept in dict.fromkeys(document))


def tf_idf(counts: Mapping[Concept, float], frequencies: Mapping[Concept, int], documents: int) -> dict[Concept, float]:
    """`count * log(documents / frequency)` for each concept of a document, or of a group, that the corpus holds."""
    return {concept: count * log(documents / frequencies[concept]) for concept, count in counts.items()}


def key_concepts(
    counts: Mapping[Concept, float], frequencies: Mapping[Concept, int], documents: int, limit: int | None = 5
) -> list[tuple[Concept, float]]:
    """The concepts with the highest tf-idf, and their scores. A tie goes to the commoner, then to the earlier."""
    scores = tf_idf(counts, frequencies, documents)
    return sorted(scores.items(), key=lambda item: (-item[1], -counts[item[0]]))[:limit]
