import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_texts import TEXTS

import semgraph
from semgraph._util.parallel import threaded_map
from semgraph.text.tokens import tokenize
from semgraph.text.vocabulary import Vocabulary


@given(st.lists(st.lists(st.text(max_size=4), max_size=8), max_size=6))
def test_each_strings_rows_are_worked_out_once_and_come_back_in_order(texts):
    vocabulary, asked = Vocabulary(), []

    def letters(string):
        asked.append(string)
        return np.array([[ord(letter), len(string)] for letter in string], np.int32).tobytes()

    for strings in texts:
        (codes, lengths), bounds = vocabulary.look_up(vocabulary.numbers(strings), letters, 2)
        assert "".join(map(chr, codes)) == "".join(strings)
        assert lengths.tolist() == [len(string) for string in strings for _ in string]
        assert np.diff(bounds).tolist() == list(map(len, strings))
    assert len(asked) == len(set(asked))


@pytest.mark.downloads
def test_answers_stay_while_threads_fill_and_replace_the_vocabulary(monkeypatch):
    annotator = semgraph.Annotator("fast")
    expected = list(map(annotator.annotate, TEXTS))
    monkeypatch.setattr("semgraph.text.tokens._MOST_CHARACTERS", 1000)
    assert list(threaded_map(annotator.annotate, TEXTS, threads=4)) == expected


def test_tokens_carry_and_show_no_other_texts_words():
    tokenize("a secret")
    packed = pickle.dumps(tokenize("The dogs barked."))
    assert b"secret" not in packed
    assert "secret" not in repr(tokenize("The dogs barked."))
    assert pickle.loads(packed).forms == ["the", "dogs", "barked", "."]
