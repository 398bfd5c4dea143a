"""The fitting command, on a tiny model-written corpus."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from semgraph._util.child_python import child_python
from semgraph.senses.lexicon import NO_SENSE, lexicon_of
from semgraph.senses.names.classes import NameClass
from semgraph.senses.neural.model import SenseModel
from semgraph.senses.neural.probabilities import Tuning
from semgraph.senses.neural.tagging import FittedTagger
from semgraph.senses.viterbi import viterbi_path
from semgraph.text.tokens import tokenize
from semgraph.vectors.resources import default_resources

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" and not find_spec("torch"), reason="the dev extra installs PyTorch on Linux only"
)

# A word is followed by its sense key or its Penn tag. Neither of these is the first sense of `bank` or `mouse`.
TAGGED = [
    "The/DT bank/bank%1:14:00:: lent/VBD money/money%1:21:00:: to/TO Ada_Quill/person ./.",
    "She/PRP clicked/VBD the/DT mouse/mouse%1:06:00:: twice/RB ./.",
]
RARE_KEYS = {"bank%1:14:00::", "mouse%1:06:00::"}
NAMED = "Yesterday we phoned Zorblat about it ."

# The teacher's transformers are too large for a test, so a small network stands in for them, with pieces of its own.
DISTILLING = """
import sys
from pathlib import Path
import numpy as np, torch
from semgraph.loaders.all_words import read_all_words
from semgraph.training.senses.corpora import Corpus, Labeller
from semgraph.training.senses.fitting import Run, fit, new_student
from semgraph.training.senses.windows import TeacherSplitter
from semgraph.vectors.resources import default_resources

torch.manual_seed(0)
torch.set_num_threads(1)
resources, run = default_resources(), Run(0, 64, torch.device("cpu"), torch.float32, 0)
labeller, (text,) = Labeller(resources.wordnet), read_all_words(Path(sys.argv[2]))
teacher, student = (new_student("fast", resources, is_taught=True) for _ in range(2))
teacher.network.splitter = TeacherSplitter(lambda word: resources.encoder.word_pieces(word) * 2, (101, 102, 103, 0))
list(fit("teacher", teacher, None, [Corpus([labeller.semcor(text)], 80)], {}, resources, run))
prose = labeller.untagged("The bank lent money. She clicked the mouse twice.")
list(fit("fast", student, teacher.requires_grad_(False).eval(), [Corpus([prose], 80)], {}, resources, run))
np.savez(sys.argv[1], **student.network.export(), **student.senses.export(), **student.names.export())
"""


def keys_of(model, wordnet):
    graph = (
        FittedTagger(model, lexicon_of(wordnet))
        .tag(tokenize("The bank lent money. She clicked the mouse twice."))
        .graph
    )
    return {wordnet.keys[sense] for sense in graph.senses[viterbi_path(graph)] if sense != NO_SENSE}


def write_set(folder, name, copies):
    xml, keys = [], []
    for sentence in TAGGED * copies:
        xml.append("<sentence>")
        for word, label in (item.replace("_", " ").split("/") for item in sentence.split()):
            if "%" in label:
                keys.append(f"w{len(keys)} {label}")
                xml.append(f'<instance id="w{len(keys) - 1}" lemma="{word}" pos="NOUN">{word}</instance>')
            else:
                marks = 'tag="NNP" name="person"' if label == "person" else f'tag="{label}"'
                xml.append(f"<wf {marks}>{word}</wf>")
        xml.append("</sentence>")
    (folder / f"{name}.gold.key.txt").write_text("\n".join(keys))
    (file := folder / f"{name}.data.xml").write_text(f"<corpus><text>{''.join(xml)}</text></corpus>")
    return str(file)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """Both models, from one process, which keeps PyTorch out of this one."""
    folder = tmp_path_factory.mktemp("fit")
    training, development = write_set(folder, "training", 2), write_set(folder, "development", 1)
    row = {"text": NAMED, "spans": [{"start": 20, "end": 27, "label": "corporation"}]}
    (folder / "names.jsonl").write_text(f"{json.dumps(row)}\n" * 24)
    code = """
import sys
from semgraph.training.senses.__main__ import main
for method in "context", "fast":
    main([method, *sys.argv[2:], "--out", f"{sys.argv[1]}/{method}.npz"])
"""
    options = "--tagged", development, "--definitions", development, "--tune", training, "--synsets", "12"
    options += "--names", str(folder / "names.jsonl"), "--epochs", "8", "--batch", "192", "--precision", "float32"
    subprocess.run(**child_python("-c", code, str(folder), training, development, *options), check=True)
    return folder


@pytest.mark.parametrize("method", ["context", "fast"])
def test_a_fitted_model_has_learned_its_corpus(fitted, wordnet, method):
    model = SenseModel(fitted / f"{method}.npz", default_resources())
    tagger = FittedTagger(model, lexicon_of(wordnet))
    assert model.tuning != Tuning()

    assert keys_of(model, wordnet) >= RARE_KEYS

    names = tagger.tag(tokenize(NAMED)).names
    assert list(zip(names.starts, names.ends, names.classes, strict=True)) == [(20, 27, NameClass.ORGANISATION)]


def test_a_student_learns_from_its_teacher_on_text_with_no_labels(tmp_path, wordnet):
    file = tmp_path / "student.npz"
    subprocess.run(**child_python("-c", DISTILLING, str(file), write_set(tmp_path, "training", 1)), check=True)
    assert keys_of(SenseModel(file, default_resources()), wordnet) >= RARE_KEYS
