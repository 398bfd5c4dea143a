import pandas as pd
import pytest

from semgraph.choices import CLASSIFIERS
from semgraph.errors import SemgraphError
from semgraph.graph.analysis.predictions import vote

EXAMPLES = [
    {"id": "a", "label": "pets", "part": "old", "text": "The dog chased a puppy and a terrier."},
    {"id": "b", "label": "pets", "part": "old", "text": "A cat and her kitten watched the dog."},
    {"id": "c", "label": "pets", "part": "new", "text": "The puppy played with a kitten."},
    {"id": "d", "label": "money", "part": "old", "text": "The lender raised the interest on every mortgage."},
    {"id": "e", "label": "money", "part": "old", "text": "Investors sold shares to repay the debt and the loan."},
    {"id": "f", "label": "money", "part": "new", "text": "The lender refused a loan to the debtor."},
    {"id": "unlabelled", "text": "A poodle and a puppy chased a kitten."},
    {"id": "empty", "label": "pets", "text": ""},
]


@pytest.fixture
def examples(store):
    store.ingest(EXAMPLES, method="first")
    return store


def test_votes_fall_from_the_nearest_to_the_farthest():
    assert vote(["a", "b", "b", "b"], [0.9, 0.7, 0.7, 0.5], 2) == ("a", pytest.approx(1 / 1.5))
    assert vote(["a", "b", "b", "a"], [0.9, 0.8, 0.8, 0.5], 2) == ("b", pytest.approx(1.125 / 2.125))
    assert vote(["b", "a"], [0.5, 0.5]) == ("b", 0.5)


def test_neighbours_are_the_evidence_and_labels_stay(examples):
    rows = [{"id": "d", "label": "money", "text": EXAMPLES[6]["text"]}, {"id": "x", "text": "Repay the mortgage loan."}]
    before = examples.show("d")
    first, second = examples.classify(rows)
    assert (first.id, first.label, first.given_label, second.label) == ("d", "pets", "money", "money")
    assert {row.id for row in first.neighbours} == set("abcdef")
    assert [row.label for row in first.neighbours[:3]] == ["pets"] * 3
    assert 0.5 < first.confidence <= 1
    assert (examples.show("d"), examples.show("unlabelled").label) == (before, None)
    [filtered] = examples.classify(text="A puppy.", where="part=old", neighbours=3)
    assert {row.id for row in filtered.neighbours} < set("abde")


def test_frames_are_ingested_and_classified_and_their_index_names_the_answers(store):
    assert store.ingest(pd.DataFrame(EXAMPLES), method="first").added == len(EXAMPLES)
    assert store.show("unlabelled").meta == {}
    texts = pd.Series(["A puppy and a kitten.", "Repay the mortgage loan."], index=[4, 9])
    assert [(row.id, row.label) for row in store.classify(texts)] == [("4", "pets"), ("9", "money")]


def test_each_of_the_five_classifiers(examples):
    rows = [{"text": EXAMPLES[0]["text"]}, {"text": EXAMPLES[4]["text"]}]
    for model in CLASSIFIERS:
        assert [row.label for row in examples.classify(rows, model=model)] == ["pets", "money"]


def test_bad_input_gets_a_message(examples, capsys):
    assert examples.classify(text="zzxq") == []
    assert "no known word" in capsys.readouterr().err
    found = examples.classify([{"id": "x", "text": ""}, {"body": "A dog."}, {"id": "y", "text": "A dog."}])
    assert ([row.id for row in found], found.unknown, found.left_out.skipped) == (["y"], ["x"], 1)
    assert [(row.id, row.label) for row in found.with_unknown()] == [("x", ""), ("y", "pets")]
    assert examples.classify(text="A dog.", where="part=new")[0].label == "pets"
    assert "only one example: 'money', 'pets'" in capsys.readouterr().err
    with pytest.raises(SemgraphError, match=r"No document .* has a label"):
        examples.classify(text="A dog.", where="label=")
    with pytest.raises(SemgraphError, match="two labels or more"):
        examples.classify(text="A dog.", where="label=pets")
