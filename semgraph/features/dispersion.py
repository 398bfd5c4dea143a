"""Dispersion histograms: how far apart the occurrences of each concept lie."""

import numpy as np

from semgraph.choices import at_least
from semgraph.errors import UsageError


def gap_bins(concepts: np.ndarray, bins: int, variant: int) -> tuple[np.ndarray, np.ndarray]:
    """Each gap's concept and bin. A gap is the distance to the concept's last occurrence over the sequence's length.

    Variant 1 has no other gaps. 2 adds a gap of 0 for a concept that occurs once, and 3 for every first occurrence.
    """
    at_least(1, bins, "The number of bins")
    if variant not in (1, 2, 3):
        raise UsageError(f"There is no variant {variant!r} of dispersion. Choose 1, 2 or 3.")
    places = np.argsort(concepts, kind="stable")
    ordered = concepts[places]
    repeats = np.zeros(len(places), bool)
    repeats[1:] = ordered[1:] == ordered[:-1]
    counted = {1: repeats, 2: repeats | ~np.roll(repeats, -1), 3: np.ones_like(repeats)}[variant]
    gaps = np.where(repeats, np.diff(places, prepend=0), 0)
    return ordered[counted], gaps[counted] * bins // max(len(places), 1)


def dispersion_histograms(concepts: list[str], bins: int = 256, variant: int = 3) -> dict[str, list[int]]:
    """Measure how far apart each concept's occurrences lie, as a share of the sequence's length.

    Args:
        concepts: A document's concepts, in order.
        bins: The bins of each histogram.
        variant: 1 counts only gaps. 2 adds a gap of 0 for a concept that occurs once, and 3 for every first occurrence.

    Returns:
        The histogram of each concept's gaps, in the order of their first occurrences.

    Example:
        from semgraph.features import dispersion_histograms

        dispersion_histograms(["dog.n.01", "bone.n.01", "dog.n.01"], bins=4, variant=1)
    """
    histograms = {concept: [0] * bins for concept in concepts}
    for concept, place in zip(*gap_bins(np.array(concepts, str), bins, variant), strict=True):
        histograms[concept][place] += 1
    return histograms
