from semgraph.samples import SAMPLES


def test_evaluate_classify_compares_senses_with_words(offline_cli):
    result = offline_cli("evaluate", "classify", SAMPLES, "--method", "first", "--folds", 3, "--json")
    assert result.returncode == 0
    assert [row["features"] for row in result.rows()] == ["combined", "embedding", "words", "bow"]
    assert all(row["name"] == "documents" and row["accuracy"] > 0.4 for row in result.rows())  # chance is 1/6


def test_evaluate_cluster_prints_a_row_for_each_method(offline_cli):
    result = offline_cli("evaluate", "cluster", SAMPLES, "--features", "words", "--algorithm", "all")
    assert [line.split()[2] for line in result.stdout.splitlines()[1:]] == ["kmeans", "single", "average", "complete"]
