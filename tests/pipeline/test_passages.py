import numpy as np
import pytest

GERMAN = "Der Hund läuft schnell über die Straße, und die Katze schläft nicht in der Küche."


def test_the_taggers_windows_are_the_passages_across_sections(annotator):
    text = "The lender raised the rate on our mortgage. " * 450 + "\n\nA heron fished in the river. " * 30
    passages = annotator.analyse(text).passages
    texts = [text[start:end] for start, end in passages.spans]
    assert " ".join(texts).split() == text.split()
    assert all(each.endswith(".") for each in texts)
    assert np.linalg.norm(passages.vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert passages.vectors[-1] @ annotator.resources.encoder.embed_text(texts[-1]) > 0.7


@pytest.mark.parametrize("text", [GERMAN, f"We walked the dog along the river. {GERMAN}", "\u200b"])
def test_text_that_the_tagger_passes_over_is_encoded_apart(annotator, text):
    passages = annotator.analyse(text).passages_of(text, annotator.resources)
    assert passages.spans == [(0, len(text))]
    assert passages.vectors[0] @ annotator.resources.encoder.embed_text(text) > 0.9
