"""Unit vectors whose cosines float32 computes exactly, in any order, so that Neo4j and the kernels never differ."""

import numpy as np

from semgraph._util.jit import kernel

GRID = 1024  # components are multiples of 1 / GRID
COST_UNITS = GRID * GRID  # so cosines are multiples of 1 / COST_UNITS


def snap_to_grid(vectors: np.ndarray) -> np.ndarray:
    """Move unit vectors of many dimensions to nearby points of the grid whose length is exactly one."""
    steps = np.round(vectors * GRID).astype(np.int64)
    _mend_lengths(steps, np.einsum("ij,ij->i", steps, steps) - COST_UNITS, np.zeros(steps.shape, bool))
    return (steps / GRID).astype(np.float32)


@kernel(always_compiled=True)
def _mend_lengths(steps: np.ndarray, excesses: np.ndarray, is_moved: np.ndarray) -> None:
    """Move components by one step, each at most once and the most helpful first, until the squares sum to one.

    Set-up waits while this is compiled, which NumPy's functions would make several times as slow.
    """
    for row in range(len(steps)):
        excess = excesses[row]
        for _ in range(steps.shape[1]):
            if excess == 0:
                break
            best, best_move, best_excess = 0, 0, 2 * COST_UNITS
            for at in range(steps.shape[1]):
                for move in (-1, 1):
                    left = excess + 2 * move * steps[row, at] + 1
                    if abs(left) < abs(best_excess) and not is_moved[row, at]:
                        best, best_move, best_excess = at, move, left
            steps[row, best] += best_move
            excess, is_moved[row, best] = best_excess, True
