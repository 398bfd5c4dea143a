import pytest

from semgraph import SemgraphError
from semgraph.evaluation.labelled import read_labelled


def rows(*entries):
    return [dict(zip(("text", "label", "Split"), entry, strict=False)) for entry in entries]


def test_folds_are_stratified_and_test_each_document_once():
    data = read_labelled(rows(*((f"text {number}", "ab"[number < 6]) for number in range(9))))
    folds = data.folds(3)
    assert [sorted(data.labels[test]) for _, test in folds] == [["a", "b", "b"]] * 3
    assert sorted(row for _, test in folds for row in test) == list(range(9))
    assert len(data.folds(10)) == 9


def test_copies_never_straddle_folds_whatever_their_label_or_spacing():
    originals = [(f"text {number}", "ab"[number % 2]) for number in range(20)]
    data = read_labelled(rows(*originals, *((f" TEXT  {number}\n", "a") for number in range(20))))
    for train, test in data.folds(5):
        assert not set(train % 20) & set(test % 20)


def test_a_split_field_is_the_only_fold(capsys):
    data = read_labelled(rows(("p", "a", "TEST"), ("q", "a", "train"), ("r", "b", "dev"), ("q", "b", "test"), ("s",)))
    assert [(train.tolist(), test.tolist()) for train, test in data.folds()] == [([1, 2], [0, 3])]
    notes = capsys.readouterr().err
    assert "1 test text in its training part" in notes
    assert "Left out 1 document of" in notes


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([], "no document"),
        ([("p",), ("q",)], "no labels.*--label-field"),
        ([("p", "a"), ("q", "a")], "only one class, 'a'"),
        ([("p", "a"), ("q", "a"), ("r", "b"), ("r", "b")], "only one example.*'b'"),
        ([("p", "a", "train"), ("q", "b", "later")], "the split 'later'"),
        ([("p", "a", "train"), ("q", "b")], "no split"),
        (
            [("p", "a", "train"), ("q", "a", "train"), ("r", "b", "test"), ("s", "b", "test")],
            "training part.*one class",
        ),
    ],
)
def test_sets_that_cannot_be_scored(entries, message):
    with pytest.raises(SemgraphError, match=message):
        read_labelled(rows(*entries)).folds()
