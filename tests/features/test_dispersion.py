"""Documents 1 and 5 of the dissertation's Tables 6.1 to 6.3."""

import pytest

from semgraph import SemgraphError
from semgraph.features import dispersion_histograms


@pytest.mark.parametrize(
    ("sequence", "variant", "expected"),
    [
        ("1224231", 1, "0001 1100 0000 0000"),
        ("1224231", 2, "0001 1100 1000 1000"),
        ("1224231", 3, "1001 2100 1000 1000"),
        ("411312432", 1, "2000 0100 0100 0010"),
        ("411312432", 2, "2000 0100 0100 0010"),
        ("411312432", 3, "3000 1100 1100 1010"),
        ("1", 2, "1000"),
        ("", 2, ""),
    ],
)
def test_histograms_of_four_bins(sequence, variant, expected):
    histograms = dispersion_histograms(list(sequence), 4, variant)
    assert " ".join("".join(map(str, histograms[synset])) for synset in sorted(histograms)) == expected


def test_an_unknown_variant_is_refused():
    with pytest.raises(SemgraphError, match="Choose 1, 2 or 3"):
        dispersion_histograms(["a"], variant=4)
