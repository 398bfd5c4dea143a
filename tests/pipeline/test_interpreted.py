import json
from pathlib import Path

import pytest

import semgraph
from semgraph._util.jit import interpreted
from semgraph.choices import CHAIN_METHODS, METHODS

pytestmark = [pytest.mark.downloads, pytest.mark.filterwarnings("error::RuntimeWarning")]

SAMPLES = Path(semgraph.__file__).parent / "samples" / "documents.jsonl"
TEXTS = [json.loads(line)["text"][:300] for line in SAMPLES.read_text(encoding="utf-8").splitlines()[::6]] + [
    "",
    "...",
    "Mr Brown of Acme Ltd found no leaks, cracks or rust, but teh interest rate didn't fall #badnews",
]


def found(annotator, text):
    document = annotator.annotate(text)
    exact = [(each.start, each.end, each.key, each.negated) for each in document.mentions], document.names
    return (exact, document.chains), [each.confidence for each in document.mentions]


@pytest.mark.parametrize(
    "settings", [{"method": method} for method in METHODS] + [{"chains": chains} for chains in CHAIN_METHODS], ids=str
)
def test_kernels_give_the_same_senses_as_plain_python(settings):
    annotator = semgraph.Annotator(**{"method": "first"} | settings)
    for text in TEXTS:
        exact, confidences = found(annotator, text)
        with interpreted():
            assert found(annotator, text) == (exact, pytest.approx(confidences, abs=0.0011))
