"""Arithmetic on single vectors, for numba kernels to call. NumPy's own would make an array at each step."""

import numpy as np

from semgraph._util.jit import kernel


@kernel(in_python=np.dot, fastmath=True)
def dot(one: np.ndarray, other: np.ndarray) -> np.floating:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total


def _add_at_once(total: np.ndarray, vector: np.ndarray, weight: float) -> None:
    total += np.float32(weight) * vector


@kernel(in_python=_add_at_once, fastmath=True, inline="always")
def add_to(total: np.ndarray, vector: np.ndarray, weight: float) -> None:
    for at in range(len(total)):
        total[at] += np.float32(weight) * vector[at]
