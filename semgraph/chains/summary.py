"""What is known of a chain once its members are: its representative and its strength."""

from dataclasses import dataclass

import numpy as np

from semgraph._util.jit import kernel
from semgraph.vectors.kernels import add_to, dot
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace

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
    return _central(labels, senses, space.rows, space.vectors, space.lengths)


@kernel()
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


@kernel(fastmath=True)
def _central(
    labels: np.ndarray, senses: np.ndarray, rows: np.ndarray, vectors: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    # Each chain is a linked list: `firsts` has its first member, and `following` each member's next.
    firsts, following, count = np.full(len(labels), -1), np.empty(len(labels), np.int64), 0
    for member in range(len(labels) - 1, -1, -1):
        following[member], firsts[labels[member]] = firsts[labels[member]], member
        count = max(count, labels[member] + 1)
    central, total = np.empty(count, senses.dtype), np.empty(vectors.shape[1])
    for chain, member in enumerate(firsts[:count]):
        central[chain] = senses[member]
        if following[member] < 0:
            continue
        total[:] = 0
        while member >= 0:
            if rows[senses[member]] != NO_VECTOR:
                add_to(total, vectors[rows[senses[member]]], lengths[rows[senses[member]]])
            member = following[member]
        member, best, length = firsts[chain], -2.0, max(np.sqrt(dot(total, total)), 1e-12)
        while member >= 0:
            if rows[senses[member]] != NO_VECTOR:
                cosine = dot(vectors[rows[senses[member]]], total) / length
                if cosine > best + _TIE:
                    central[chain], best = senses[member], cosine
            member = following[member]
    return central
