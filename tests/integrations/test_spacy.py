"""The component in a blank spaCy pipeline."""

import pickle

import pytest
import spacy
from given_names import given_names  # noqa: F401
from spacy.tokens import Doc

import semgraph.integrations.spacy  # noqa: F401 - it registers the component

pytestmark = pytest.mark.downloads
TEXT = "🙂 Gwen Okoro moored at the bank, and didn't discuss the interest rate."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("semgraph", config={"corrections": {"bank": "bank.n.09"}})
    return nlp


def senses(doc):
    return [(span.start_char, span.end_char, span.label_, span._.sense_key) for span in doc.spans["senses"]]


@pytest.mark.usefixtures("given_names")
def test_tokens_and_spans_get_the_annotators_senses(nlp):
    doc, found = nlp(TEXT), nlp.get_pipe("semgraph").annotator.annotate(TEXT)
    assert senses(doc) == [(each.start, each.end, each.synset, each.key) for each in found.mentions]
    assert [(span.text, span.label_) for span in doc.spans["names"]] == [("Gwen Okoro", "person.n.01")]
    tokens = {token.text: token._ for token in doc}
    assert (tokens["bank"].synset, tokens["bank"].sense_confidence, tokens["the"].synset) == ("bank.n.09", 1, None)
    assert tokens["interest"].synset == tokens["rate"].synset == "interest_rate.n.01"
    assert tokens["discuss"].sense_negated


def test_other_tokens_and_empty_texts(nlp):
    doc = nlp(Doc(nlp.vocab, words=["the bank", "closed"]))
    assert (doc.spans["senses"][0].text, doc[0]._.synset) == ("the bank", "bank.n.09")
    assert [senses(doc) for doc in nlp.pipe(["", " \n"])] == [[], []]


def test_docs_and_pipelines_can_be_saved(nlp, tmp_path):
    doc = nlp(TEXT)
    assert senses(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == senses(doc)
    nlp.to_disk(tmp_path)
    assert senses(spacy.load(tmp_path)(TEXT)) == senses(doc)
    assert senses(pickle.loads(pickle.dumps(nlp.get_pipe("semgraph")))(nlp.make_doc(TEXT))) == senses(doc)
