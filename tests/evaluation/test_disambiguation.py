import pytest

from semgraph import Annotator, SemgraphError
from semgraph.evaluation.disambiguation import Answer, calibration_error, concept_f1, evaluate_senses

pytestmark = pytest.mark.downloads

XML = """<corpus><text><sentence>
<wf lemma="the" pos="DET">The</wf>
<instance id="a" lemma="terrier" pos="NOUN">terriers</instance>
<instance id="b" lemma="bark" pos="VERB">bark</instance>
<wf lemma="at" pos="ADP">at</wf>
<instance id="c" lemma="interest_rate" pos="NOUN">interest rates</instance>
<instance id="d" lemma="dog" pos="NOUN">dogs</instance>
</sentence></text></corpus>"""
KEYS = "a terrier%1:05:00::\nb bark%2:32:00:: bark%2:32:01::\nc interest_rate%1:21:00::\nd dog%1:18:00::"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tiny.data.xml").write_text(XML)
    (tmp_path / "tiny.gold.key.txt").write_text(KEYS)
    return tmp_path


# The first sense is wrong for d. Raw, it also takes `bark` as a noun. From text, it also misses the phrase.
@pytest.mark.parametrize(("setting", "f1"), [("given", 75.0), ("raw", 50.0), ("text", round(100 * 2 / 7, 1))])
def test_f1_in_each_setting(folder, setting, f1):
    scores = evaluate_senses([folder], Annotator("first"), setting)
    assert [(score.name, score.instances) for score in scores] == [("tiny", 4), ("NOUN", 3), ("VERB", 1), ("ALL", 4)]
    assert scores[-1].f1 == f1


def test_the_command_prints_a_row_for_each_name(folder, offline_cli):
    rows = offline_cli("evaluate", "senses", folder / "tiny.data.xml", "--method", "first", "--json").rows()
    assert {row["name"]: row["f1"] for row in rows} == {"tiny": 75.0, "NOUN": 66.7, "VERB": 100.0, "ALL": 75.0}


@pytest.mark.parametrize("setting", ["given", "raw", "text"])
@pytest.mark.parametrize("method", ["first", "mssa-d", "fast"])
def test_corrections_are_applied_in_every_setting(folder, setting, method):
    right = {"terrier": "terrier.n.01", "bark": "bark.v.04", "interest rate": "interest_rate.n.01", "dog": "dog.n.03"}
    for corrections, f1 in [(right, 100), (right | {"terrier": "cat.n.01"}, 75)]:
        assert evaluate_senses([folder], Annotator(method, corrections=corrections), setting)[-1].f1 == f1


def test_missing_keys_are_named(folder):
    (folder / "tiny.gold.key.txt").unlink()
    with pytest.raises(SemgraphError, match=r"tiny\.gold\.key\.txt"):
        evaluate_senses([folder], Annotator("first"))


def test_calibration_error_weighs_each_band_by_its_answers():
    answers = [Answer("n", [1], 1, 0.9), Answer("n", [1], 2, 0.9), Answer("n", [1], 2, 0.1), Answer("n", [1], None, 0)]
    assert calibration_error(answers) == pytest.approx((0.8 + 0.1) / 3)


def test_concept_f1_counts_pairs_of_instance_and_concept(wordnet):
    # Of the synsets above these, those four steps down or more are living_thing, organism, and animal or plant.
    animal, plant = wordnet.find("animal.n.01"), wordnet.find("plant.n.02")
    answers = [Answer("n", [animal], animal, 1)] * 5 + [Answer("n", [animal], plant, 1)] * 5
    assert concept_f1(answers, wordnet) == round(2 * 25 / (25 + 30), 3)
