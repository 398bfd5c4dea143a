import numpy as np
import pytest

from semgraph.vectors.metrics import BY_NAME

ONES, OTHERS = np.array([[1, 0], [0, 1]]), np.array([[3, 4], [-3, 4]])  # cosines: 0.6, -0.6; 0.8, 0.8
CONTEXTS = np.array([4, 3]), np.array([-1, 0])  # cosines to the senses: 0.8, 0.6; -0.6, 0.6


@pytest.mark.parametrize(
    ("metric", "contexts", "expected"),
    [
        ("avgsim", (), (0.6 - 0.6 + 0.8 + 0.8) / 4),
        ("maxsim", (), 0.8),
        ("globalsim", (), 0.5**0.5),
        ("avgsimc", CONTEXTS, (0.8 * -0.6 * 0.6 + 0.8 * 0.6 * -0.6 + 0.6 * -0.6 * 0.8 + 0.6 * 0.6 * 0.8) / 4),
        ("maxsimc", CONTEXTS, -0.6),
    ],
)
def test_metrics_worked_by_hand(metric, contexts, expected):
    assert BY_NAME[metric](ONES, OTHERS, *contexts) == pytest.approx(expected)
