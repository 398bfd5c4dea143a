"""Texts that are read together, or on several threads, get the answers that they get alone."""

import time

import numpy as np
import pytest
from sample_texts import TEXTS

import semgraph

pytestmark = pytest.mark.downloads

SENTENCES = [sentence for text in TEXTS[:6] for sentence in text.split(". ")]
ODD = ["", " ", "Wir haben leider keine Zimmer frei, und es tut uns leid.", "n/a", "No refund from Ilse Marovic."]
# Read as one text, these would share a phrase, an apposition, a name, a pin and a word's sense.
NEIGHBOURS = ["They paid interest", "-rate rises", "We met the violinist", "Ada Holmes played.", "Holmes solved it."]
NEIGHBOURS += ["Ada Holmes won. Holmes smiled.", "The bank lent money.", "A muddy river bank.", "We saw New", "York"]


def bits(found):
    passages = found.passages and (found.passages.spans, found.passages.vectors.tobytes())
    graph = found.graph
    arrays = [found.senses, found.chains.labels, found.summary, graph.firsts, graph.costs, graph.confidences]
    return passages, [np.asarray(array).tolist() for array in [*arrays, *vars(found.names).values()]]


@pytest.mark.parametrize("method", ["context", "fast", "mssa-d"])
def test_no_text_affects_another_in_its_batch_to_the_last_bit(method):
    annotator, texts = semgraph.Annotator(method), [*SENTENCES, *ODD, *NEIGHBOURS, *TEXTS[:2], *SENTENCES[:5]]
    assert list(map(bits, annotator.analyse_batch(texts))) == [bits(annotator.analyse(text)) for text in texts]
    assert annotator.analyse_batch([]) == []


def test_a_book_gets_the_same_answer_on_one_core_and_among_other_texts(monkeypatch):
    monkeypatch.setattr("semgraph.senses.neural.tagging._SECTION", 150)
    annotator, book = semgraph.Annotator(), " ".join(SENTENCES)
    _, found, after = annotator.analyse_batch(["Prices rose.", book, "A heron fished."])
    assert len(found.tokens) > 300
    monkeypatch.setenv("SEMGRAPH_THREADS", "1")
    assert (bits(found), bits(after)) == (bits(annotator.analyse(book)), bits(annotator.analyse("A heron fished.")))


def test_a_stream_that_slows_down_is_not_held_back_to_fill_batches(monkeypatch):
    monkeypatch.setenv("SEMGRAPH_THREADS", "1")
    monkeypatch.setattr("semgraph.pipeline.workers.in_process._SECONDS_TO_FILL", 0.001)

    def feed():
        yield from ["It rained."] * 100
        for _ in range(4):
            time.sleep(0.002)
            yield "It snowed."
        pytest.fail("The feed was read on with answers due.")

    assert any(document.text == "It snowed." for document in semgraph.Annotator().annotate_many(feed()))
