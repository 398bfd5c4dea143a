import numpy as np
import pytest

from semgraph.learning.prevalence import Sample, awaiting, draw, empty_frame, extend_frame
from semgraph.learning.relevance import UNMARKED, YES, Relevance, sigmoid

SIZE, DRAWS = 1500, 40
EVERY = np.arange(SIZE)
_random = np.random.default_rng(0)
LOG_ODDS = _random.normal(-3, 2.5, SIZE)
IS_SECOND_HALF = EVERY >= SIZE // 2  # in which the model misses many
LABELS = _random.random(SIZE) < sigmoid(LOG_ODDS + 1.5 * IS_SECOND_HALF)
JUDGED = Relevance(LOG_ODDS, LOG_ODDS > 0)


def answered(frame, marks, count, seed):
    judged = Relevance(JUDGED.log_odds[: len(frame)], JUDGED.is_match[: len(frame)])
    frame = draw(extend_frame(frame, judged, marks, seed), marks, count)
    rows = awaiting(frame, marks)
    marks[rows] = LABELS[rows]
    return frame


def plain(seed):
    marks = np.full(SIZE, UNMARKED)
    return answered(empty_frame(SIZE), marks, 100, seed), marks


def with_chosen_marks_between(seed):
    marks = np.full(SIZE, UNMARKED)
    frame = answered(empty_frame(SIZE), marks, 50, seed)
    marks[LABELS & (LOG_ODDS < -1)] = YES
    return answered(frame, marks, 50, seed), marks


def with_a_later_ingest(seed, more=0):
    marks = np.full(SIZE, UNMARKED)
    frame = np.append(answered(empty_frame(SIZE // 2), marks[: SIZE // 2], 100, seed), empty_frame(SIZE // 2))
    return answered(frame, marks, more, seed) if more else frame, marks


@pytest.mark.parametrize(
    "scenario", [plain, with_chosen_marks_between, with_a_later_ingest, lambda seed: with_a_later_ingest(seed, 30)]
)
def test_the_interval_covers_the_whole_and_a_group(scenario):
    samples = [Sample(*scenario(seed), JUDGED) for seed in range(DRAWS)]
    for rows in (EVERY, EVERY[IS_SECOND_HALF]):
        estimates = [sample.estimate(rows) for sample in samples]
        assert sum(each.low <= LABELS[rows].sum() <= each.high for each in estimates) >= 0.8 * DRAWS


def test_to_answer_only_the_yeses_widens_the_interval():
    frame, marks = plain(0)
    marks[marks != YES] = UNMARKED
    estimate = Sample(frame, marks, JUDGED).estimate(EVERY)
    assert estimate.low <= LABELS.sum() <= estimate.high


def test_a_draw_goes_on_where_it_stopped():
    marks = np.full(SIZE, UNMARKED)
    frame = answered(answered(empty_frame(SIZE), marks, 30, 0), marks, 70, 0)
    assert (frame == plain(0)[0]).all()
