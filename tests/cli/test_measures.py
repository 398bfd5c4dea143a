from math import log

import pytest


def test_compare_synsets(offline_cli):
    rows = offline_cli("compare", "dog.n.01", "cat.n.01", "--json").rows()
    assert [row["metric"] for row in rows] == ["cosine", "wu-palmer", "jiang-conrath", "tversky", "zhou"]
    assert rows[1] == {"metric": "wu-palmer", "score": 24 / 28, "subsumer": "carnivore.n.01"}


def test_compare_words_in_context(offline_cli):
    result = offline_cli("compare", "bank", "shore", "--context", "a river bank", "--context", "the lake shore")
    assert [line.split()[0] for line in result.stdout.splitlines()[-2:]] == ["avgsimc", "maxsimc"]


@pytest.mark.parametrize(("other", "status", "message"), [("cat.n.01", 2, "two words or two"), ("qzx", 1, "'qzx'")])
def test_compare_refuses(offline_cli, other, status, message):
    result = offline_cli("compare", "dog", other)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_features_are_tf_idf_by_default(offline_cli, tmp_path):
    (tmp_path / "pets.csv").write_text("id,text\na,The dog and the cat and the cat\nb,The dog\n")
    assert offline_cli("features", tmp_path / "pets.csv", "--method", "first", "--json").rows() == [
        {"id": "a", "features": {"cat.n.01": round(2 * log(2), 6)}},
        {"id": "b", "features": {}},
    ]


def test_evaluate_similarity(offline_cli, tmp_path):
    (tmp_path / "pairs.tsv").write_text("car\tautomobile\t4\ncar\tbicycle\t2\ncar\tnoon\t0\n")
    rows = offline_cli("evaluate", "similarity", tmp_path, "--json").rows()
    assert rows[2] == {"name": "pairs", "metric": "globalsim", "spearman": 1, "pairs": 3, "missing": 0}
