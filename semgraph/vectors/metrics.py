"""The similarity of two words, each given as its senses' vectors, shape (senses, dimensions)."""

from collections.abc import Callable

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale the last axis to length one. Zeros stay zeros."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def avg_sim(ones: np.ndarray, others: np.ndarray) -> float:
    """The mean cosine over all pairs of senses."""
    return float(_cosines(ones, others).mean())


def max_sim(ones: np.ndarray, others: np.ndarray) -> float:
    """The cosine of the closest pair."""
    return float(_cosines(ones, others).max())


def global_sim(ones: np.ndarray, others: np.ndarray) -> float:
    """The cosine of the two words' mean vectors."""
    return float(_cosines(ones.mean(axis=0), others.mean(axis=0)))


def avg_sim_c(ones: np.ndarray, others: np.ndarray, one_context: np.ndarray, other_context: np.ndarray) -> float:
    """As `avg_sim`, with each pair's cosine multiplied by those of its two senses to their contexts."""
    weights = np.outer(_cosines(ones, one_context), _cosines(others, other_context))
    return float((weights * _cosines(ones, others)).mean())


def max_sim_c(ones: np.ndarray, others: np.ndarray, one_context: np.ndarray, other_context: np.ndarray) -> float:
    """The cosine of the two senses that are closest to their contexts."""
    one, other = ones[_cosines(ones, one_context).argmax()], others[_cosines(others, other_context).argmax()]
    return float(_cosines(one, other))


def _cosines(ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Rounded, so that equal vectors tie at exactly 1."""
    return (unit(ones.astype(float)) @ unit(others.astype(float)).T).round(12)


BY_NAME: dict[str, Callable[..., float]] = {
    "avgsim": avg_sim,
    "maxsim": max_sim,
    "globalsim": global_sim,
    "avgsimc": avg_sim_c,
    "maxsimc": max_sim_c,
}
