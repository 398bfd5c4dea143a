import io

import numpy as np
import pandas as pd
import pytest
from tiny import TINY

from semgraph import Annotator
from semgraph.loaders.documents import Fields, read_documents

TABLE = "id,Text,label,day,stars\n7,A bat.,wild,2026-01-02,4\n,,,,\n8,,,2026-01-03,\n"


def described(records):
    return [(r.id, r.text, r.label, {name: str(value) for name, value in r.meta.items()}) for r in records]


@pytest.mark.parametrize("options", [{}, {"index_col": "id"}, {"dtype_backend": "numpy_nullable"}])
def test_a_frame_gives_what_its_file_gives(read, options):
    frame = pd.read_csv(io.StringIO(TABLE), parse_dates=["day"], **options)
    assert described(read_documents(frame)) == described(read("a.csv", TABLE)[0])


def test_times_and_numbers_become_plain_values():
    frame = pd.DataFrame({"text": ["a"], "at": pd.to_datetime(["2026-01-02 03:04Z"]), "n": np.int8(3), "ok": True})
    [record] = read_documents(frame)
    assert repr(record.meta) == repr({"at": "2026-01-02T03:04:00+00:00", "n": 3, "ok": True})


@pytest.mark.parametrize("fields", [Fields(), Fields(text="answer")])
def test_a_series_holds_texts_and_not_paths(fields):
    series = pd.Series(["README.md", None], index=["a", "b"], name="comment")
    assert [(r.id, r.text) for r in read_documents(series, fields)] == [("a", "README.md"), ("b", "")]


def test_filtering_a_frame_does_not_change_its_ids():
    frame = pd.DataFrame({"text": ["a", "b", "c"]})
    assert list(read_documents(frame[frame.text != "a"])) == list(read_documents(frame))[1:]


def test_an_index_that_repeats_is_only_a_field():
    first, second = read_documents(pd.DataFrame({"town": ["Ely", "Ely"], "text": ["a", "b"]}).set_index("town"))
    assert first.id != second.id
    assert first.meta == {"town": "Ely"}


def test_a_frame_with_no_text_column_is_refused_once():
    [skipped] = read_documents(pd.DataFrame({"body": ["a", "b"]}))
    assert "The columns are: 'body'" in skipped.reason


def test_annotate_many_answers_every_row():
    annotator = Annotator("first", resources=TINY)
    frame = pd.DataFrame({"answer": [" A poodle.", None], "key": ["x", "y"]})
    first, second = annotator.annotate_many(frame, text_field="answer", id_field="key")
    assert (first.id, first.mentions[0].start, second.id, second.text) == ("x", 3, "y", "")
    assert [document.id for document in annotator.annotate_many(frame.answer)] == ["1", "2"]
    assert [document.id for document in annotator.annotate_many(frame.answer.set_axis([5, 3]))] == ["5", "3"]
