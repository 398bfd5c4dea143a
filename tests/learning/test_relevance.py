import numpy as np

from semgraph.learning.relevance import NO, UNMARKED, YES, Features, fit_logistic, most_doubtful, relevance, sigmoid
from semgraph.vectors.metrics import unit

SUBJECTS = np.arange(300) % 6
_vectors = unit((np.eye(6, 20)[SUBJECTS] + np.random.default_rng(0).normal(0, 0.15, (300, 20))).astype(np.float32))
FEATURES = Features(_vectors, SUBJECTS, np.arange(300), np.full(300, 5))
LABELS = SUBJECTS < 2
SCORES = ((SUBJECTS < 3) & (np.arange(300) < 120)) / 2  # the terms miss some of two subjects, and find a third


def judge(marks):
    return relevance(FEATURES, SCORES, np.zeros(20, np.float32), marks)


def test_marks_correct_the_terms_both_ways():
    marks = np.full(300, UNMARKED)
    for _ in range(4):
        rows = most_doubtful(judge(marks).log_odds, marks, 10)
        marks[rows] = LABELS[rows]
    assert (judge(marks).is_match == LABELS).mean() > 0.97


def test_marks_that_are_all_alike_change_only_their_documents():
    marks = np.where(np.arange(300) >= 290, YES, UNMARKED)
    assert (judge(marks).is_match == ((SCORES > 0) | (marks == YES))).all()


def test_while_every_answer_is_no_likelier_documents_are_asked_about():
    log_odds = np.append(np.full(10, -9.0), [0.0, 2.0])
    assert most_doubtful(log_odds, np.append(np.full(10, NO), [UNMARKED] * 2), 1) == [11]


def test_the_fit_balances_the_prior_and_the_data():
    (weight,) = fit_logistic(np.array([[4.0]]), np.array([-6.0]), np.array([0.8]), np.array([10]))
    assert abs(weight - 10 * (0.8 - sigmoid(-6 + 4 * weight))) < 0.01
