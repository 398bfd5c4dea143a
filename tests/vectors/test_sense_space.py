import numpy as np
import pytest

from semgraph import Annotator, SemgraphError
from semgraph.text.function_words import STOP_WORDS
from semgraph.vectors.resources import default_resources
from semgraph.vectors.sense_space import NO_VECTOR, file_space


def senses(file, text, method="mssa-d"):
    return [mention.synset for mention in Annotator(method, vectors=file).annotate(text).mentions]


def test_built_in_vectors_have_exactly_unit_length():
    assert (np.einsum("ij,ij->i", default_resources().sense_vectors, default_resources().sense_vectors) == 1).all()


def test_a_gloss_vector_is_the_mean_of_the_definitions_words(tmp_path, wordnet):
    (file := tmp_path / "glove.txt").write_text("sloping 1 0\nWater 0 3\nthe 9 9\n")
    space = file_space(file, default_resources().wordnet, STOP_WORDS)
    row = space.rows[
        wordnet.sense_of_key("bank%1:17:01::")
    ]  # sloping land (especially the slope beside a body of water)
    assert space.vectors[row] * space.lengths[row] == pytest.approx([0.5, 1.5])
    assert space.rows[wordnet.sense_of_key("dog%1:05:00::")] == NO_VECTOR


@pytest.mark.parametrize("method", ["mssa", "mssa-d"])
def test_a_sense_model_decides_and_what_it_lacks_drops_out(tmp_path, method):
    (file := tmp_path / "senses.txt").write_text(
        "3 2\nbank#09213565#n 0 1\nbanks#8420278#n 1 0\nloan#13398953#n 1 0.1\n"
    )
    assert senses(file, "bank loan", method) == ["depository_financial_institution.n.01", "loan.n.01"]
    assert senses(file, "dog", method) == ["dog.n.01"]


def test_a_model_of_another_wordnet_is_refused(tmp_path):
    (file := tmp_path / "senses.txt").write_text("dog#02086723#n 0 1\n")
    with pytest.raises(SemgraphError, match="another WordNet"):
        senses(file, "dog")
