import numpy as np
import pytest
from tiny import TINY, make_wordnet, token

from semgraph import Annotator, SemgraphError
from semgraph.text.function_words import STOP_WORDS
from semgraph.vectors.resources import Resources
from semgraph.vectors.sense_space import NO_VECTOR, file_space


def senses(file, text, method="mssa-d"):
    return [mention.synset for mention in Annotator(method, vectors=file, resources=TINY).annotate(text).mentions]


def test_built_in_vectors_have_exactly_unit_length():
    assert (np.einsum("ij,ij->i", TINY.sense_vectors, TINY.sense_vectors) == 1).all()


def test_synsets_are_near_if_their_glosses_share_words():
    bank, shore, loan = TINY.sense_vectors[
        [TINY.wordnet.find(name) for name in ("bank.n.02", "bank.n.01", "loan.n.01")]
    ]
    assert bank @ loan > 0.5 > shore @ loan


def test_another_wordnet_has_its_own_cached_vectors():
    other = Resources(make_wordnet({"n": "dog: a pet\n puppy: a young dog"}), TINY.encoder)
    assert other.digest != TINY.digest
    assert (len(other.sense_vectors), len(TINY.sense_vectors)) == (2, len(TINY.wordnet))


def test_a_gloss_vector_is_the_mean_of_the_definitions_words(tmp_path):
    (file := tmp_path / "glove.txt").write_text("sloping 1 0\nWater 0 3\nthe 9 9\n")
    space = file_space(file, TINY.wordnet, STOP_WORDS)
    row = space.rows[TINY.wordnet.senses("bank")[0]]  # sloping land beside water
    assert space.vectors[row] * space.lengths[row] == pytest.approx([0.5, 1.5])
    assert space.rows[TINY.wordnet.senses("dog")[0]] == NO_VECTOR


@pytest.mark.parametrize("method", ["mssa", "mssa-d"])
def test_a_sense_model_decides_and_what_it_lacks_drops_out(tmp_path, method):
    unpadded = token("bank.n.02", "banks").replace("#000000", "#")
    (file := tmp_path / "senses.txt").write_text(
        f"3 2\n{token('bank.n.01')} 0 1\n{unpadded} 1 0\n{token('loan.n.01')} 1 0.1\n"
    )
    assert senses(file, "bank loan", method) == ["bank.n.02", "loan.n.01"]
    assert senses(file, "dog", method) == ["dog.n.01"]


def test_a_model_of_another_wordnet_is_refused(tmp_path):
    (file := tmp_path / "senses.txt").write_text("dog#02086723#n 0 1\n")
    with pytest.raises(SemgraphError, match="another WordNet"):
        senses(file, "dog")
