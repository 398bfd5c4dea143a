import json
from math import log2

import pytest

from semgraph.errors import SemgraphError
from semgraph.evaluation.retrieval_scores import bm25_ranker, measures
from semgraph.loaders.judged_sets import read_judged_set

CORPUS = [
    {"_id": "007", "title": "Herons", "text": "They stand in shallow water and wait for fish."},
    {"_id": "b", "title": "", "text": "The lender raised the rate on every mortgage.", "metadata": {}},
    {"_id": 3, "title": "", "text": ""},
]
QUERIES = [
    {"_id": "q1", "text": "Where do herons wait?"},
    {"_id": "q2", "text": "mortgages"},
    {"_id": "x", "text": "?"},
]


@pytest.fixture
def folder(tmp_path):
    for name, rows in {"corpus": CORPUS, "queries": QUERIES}.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "qrels").mkdir()
    (tmp_path / "qrels" / "test.tsv").write_text("query-id\tcorpus-id\tscore\nq1\t007\t2\nq1\tb\t0\nq2\tb\t1\n")
    return tmp_path


def test_measures_by_hand():
    ndcg, recall, reciprocal_rank = measures(["x", "a", "a", "b"], {"a": 1, "b": 3, "c": 1})
    assert ndcg == pytest.approx((1 / log2(3) + 3 / log2(5)) / (3 + 1 / log2(3) + 1 / 2))
    assert (recall, reciprocal_rank) == (2 / 3, 1 / 2)
    assert measures(["x"] * 10 + ["a"], {"a": 1}) == (0, 0, 0)


def test_bm25_prefers_the_rare_stem_and_the_short_text():
    rank = bm25_ranker({"long": "fish otter swam past seven green reeds", "short": "fish otters", "other": "fish fish"})
    assert rank("the otter and the fish") == ["short", "long", "other"]


def test_a_folder_is_read_in_either_layout(folder):
    data = read_judged_set(folder)
    assert data.texts["007"].startswith("Herons\n\nThey")
    assert (list(data.texts), list(data.questions)) == (["007", "b", "3"], ["q1", "q2"])
    assert data.gains == {"q1": {"007": 2}, "q2": {"b": 1}}
    (folder / "qrels.dev.tsv").write_text("q1 0 007 2\r\n\r\nq2 0 b 1\r\n", encoding="utf-16")
    assert read_judged_set(folder, "dev") == data


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("q1\t007\t1\nq2\tb\n", "Line 2"),
        ("q9\tb\t1", "'q9'"),
        ("score\tcorpus-id\tquery-id\n1\t2\t3", "order"),
        ("q1\tb\t0", "no document"),
        ("q1\tz\t1", "None of"),
    ],
)
def test_faults_are_named(folder, lines, message):
    (folder / "qrels" / "test.tsv").write_text(lines)
    with pytest.raises(SemgraphError, match=message):
        read_judged_set(folder)


def test_the_command_scores_three_methods_and_leaves_no_collection(cli, store, folder):
    before = [each["name"] for each in store.status().collections]
    rows = cli("evaluate", "retrieval", folder, "--method", "first", "--json").rows()
    assert {row["method"]: row["ndcg"] for row in rows} == {"retrieve": 100, "bm25": 100, "minilm": 100}
    assert [each["name"] for each in store.status().collections] == before
