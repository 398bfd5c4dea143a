import pytest

from semgraph.evaluation.word_similarity import SimilarityScore, evaluate_similarity


@pytest.mark.downloads
def test_spearman_worked_by_hand(tmp_path):
    model = tmp_path / "senses.vec"
    model.write_text("3 2\ndog#02084071#n 1 0\ncat#02121620#n 4 3\nrat#02331046#n 0 1\n")
    # The cosines are 0.8, 0.6 and 0, so two neighbouring ranks are swapped: 1 - 6 * 2 / (3 * 8).
    (tmp_path / "pets.tsv").write_text("dog\tcat\t2\ncat\trat\t3\ndog\trat\t1\ndog\tviolin\t0\n")
    (tmp_path / "unknown.tsv").write_text("violin\tcello\t3\n")
    scores = evaluate_similarity([tmp_path], model)
    assert scores[:3] == [SimilarityScore("pets", metric, 0.5, 4, 1) for metric in ("avgsim", "maxsim", "globalsim")]
    assert scores[3] == SimilarityScore("unknown", "avgsim", None, 1, 1)
