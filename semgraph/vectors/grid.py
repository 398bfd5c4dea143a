"""Unit vectors whose cosines float32 computes exactly, in any order, so that Neo4j and the kernels never differ."""

import numpy as np

from semgraph._util.jit import kernel

GRID = 1024  # components are multiples of 1 / GRID
COST_UNITS = GRID * GRID  # so cosines are multiples of 1 / COST_UNITS


def snap_to_grid(vectors: np.ndarray) -> np.ndarray:
    """Move unit vectors of many dimensions to nearby points of the grid whose length is exactly one."""
    steps = np.round(vectors * GRID).astype(np.int64)
    _mend_lengths(steps)
    return (steps / GRID).astype(np.float32)


@kernel(always_compiled=True)
def _mend_lengths(steps: np.ndarray) -> None:
    """Move components by one step, each at most once and the most helpful first, until the squares sum to one."""
    for row in steps:
        excess, unmoved = (row * row).sum() - COST_UNITS, np.ones(len(row), np.bool_)
        while excess != 0 and unmoved.any():
            best, best_move, best_excess = 0, 0, 2 * COST_UNITS
            for at in np.flatnonzero(unmoved):
                for move in (-1, 1):
                    left = excess + 2 * move * row[at] + 1
                    if abs(left) < abs(best_excess):
                        best, best_move, best_excess = int(at), move, left
            row[best] += best_move
            excess, unmoved[best] = best_excess, False
