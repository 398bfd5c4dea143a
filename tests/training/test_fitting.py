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
NAMED = "Yesterday we phoned Zorblat about it ."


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
    options += "--names", str(folder / "names.jsonl"), "--epochs", "8", "--precision", "float32"
    subprocess.run(**child_python("-c", code, str(folder), training, development, *options), check=True)
    return folder


@pytest.mark.parametrize("method", ["context", "fast"])
def test_a_fitted_model_has_learned_its_corpus(fitted, wordnet, method):
    model = SenseModel(fitted / f"{method}.npz", default_resources())
    tagger = FittedTagger(model, lexicon_of(wordnet))
    assert model.tuning != Tuning()

    graph = tagger.tag(tokenize("The bank lent money. She clicked the mouse twice.")).graph
    keys = {wordnet.keys[sense] for sense in graph.senses[viterbi_path(graph)] if sense != NO_SENSE}
    assert {"bank%1:14:00::", "mouse%1:06:00::"} <= keys

    names = tagger.tag(tokenize(NAMED)).names
    assert list(zip(names.starts, names.ends, names.classes, strict=True)) == [(20, 27, NameClass.ORGANISATION)]
