"""Matrices with a row of features for each text, dense or sparse."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_matrix

Rows: TypeAlias = np.ndarray | csr_matrix


def dense(rows: Rows) -> np.ndarray:
    return rows if isinstance(rows, np.ndarray) else rows.toarray()
