import copy
import dataclasses
import pickle

import orjson
import pytest
from tiny import TINY

import semgraph
from semgraph.views.json_lines import json_line

TEXT = "The terrier barked at the poodle."


@pytest.fixture(scope="module")
def tiny_annotator():
    return semgraph.Annotator("first", resources=TINY)


@pytest.mark.parametrize(
    "view",
    [repr, dataclasses.asdict, dataclasses.replace, copy.copy, orjson.dumps, lambda d: pickle.loads(pickle.dumps(d))],
)
def test_a_document_whose_mentions_are_still_arrays_is_like_any_other(tiny_annotator, view):
    read = tiny_annotator.annotate(TEXT)
    plain = semgraph.Document(read.id, TEXT, read.mentions, read.chains, source=read.source)
    assert [mention.text for mention in plain.mentions] == ["terrier", "barked", "poodle"]
    assert view(tiny_annotator.annotate(TEXT)) == view(plain)


def test_a_missing_text_is_named_by_its_place(tiny_annotator):
    with pytest.raises(semgraph.SemgraphError, match="Text 2 is a float"):
        list(tiny_annotator.annotate_many([TEXT, float("nan")]))


def test_an_interrupt_while_mentions_are_made_for_json_is_only_an_interrupt():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        json_line(semgraph.Document.deferring({"mentions": interrupted}, id="1", text="", chains=[]))


def test_mentions_are_made_once_and_other_attributes_are_still_missing(tiny_annotator):
    document = tiny_annotator.annotate(TEXT)
    assert document.mentions is document.mentions
    assert not hasattr(document, "senses")
