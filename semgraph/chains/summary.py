"""What is known of a chain once its members are: its representative and its strength."""

from dataclasses import dataclass

import numba
import numpy as np

from semgraph.vectors.spaces import NO_VECTOR, SenseSpace

_TIE = 1e-6  # cosines this close are equal, as those of two unit vectors to their mean always are


@dataclass(frozen=True)
class Chains:
    """Chains are numbered in the order of their first members, and every mention is in one."""

    labels: np.ndarray  # per mention, its chain
    representatives: np.ndarray  # per chain, a sense
    strengths: np.ndarray  # per chain

    def members(self) -> list[list[int]]:
        """Per chain, its mentions in order."""
        members: list[list[int]] = [[] for _ in range(len(self.representatives))]
        for mention, label in enumerate(self.labels.tolist()):
            members[label].append(mention)
        return members


def central_members(labels: np.ndarray, senses: np.ndarray, space: SenseSpace) -> np.ndarray:
    """Per chain, the sense of the member nearest to the members' mean. With no vectors, the first member's."""
    order = np.argsort(labels, kind="stable")
    bounds = np.append(0, np.bincount(labels).cumsum())
    return senses[order[_central(bounds, space.rows[senses[order]], space.vectors, space.lengths)]]


@numba.njit(cache=True)
def strengths(labels: np.ndarray, synsets: np.ndarray) -> np.ndarray:
    """Length, times the mean of 1 and density (members per mention spanned), times 1 + the share of repeats."""
    sizes, distinct, firsts, lasts = np.zeros((4, len(labels)))
    seen, count = {-1}, 0
    for mention, label in enumerate(labels):
        if label == count:
            firsts[label], count = mention, count + 1
        sizes[label], lasts[label] = sizes[label] + 1, mention
        distinct[label] += (label << 32 | synsets[mention]) not in seen
        seen.add(label << 32 | synsets[mention])
    found = np.empty(count)
    for chain, size in enumerate(sizes[:count]):
        found[chain] = size * (1 + size / (lasts[chain] - firsts[chain] + 1)) / 2 * (2 - distinct[chain] / size)
    return found


@numba.njit(cache=True, nogil=True, fastmath=True)
def _central(bounds: np.ndarray, rows: np.ndarray, vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    central = bounds[:-1].copy()
    for chain in np.flatnonzero(np.diff(bounds) > 1):
        known = [member for member in range(bounds[chain], bounds[chain + 1]) if rows[member] != NO_VECTOR]
        total, best = np.zeros(vectors.shape[1]), -2.0
        for member in known:
            total += vectors[rows[member]] * lengths[rows[member]]
        total /= max(np.sqrt((total * total).sum()), 1e-12)
        for member in known:
            cosine = (vectors[rows[member]] * total).sum()
            if cosine > best + _TIE:
                central[chain], best = member, cosine
    return central
