import datetime

import numpy as np
import pytest

from semgraph.loaders.documents import Fields, read_documents
from semgraph.records import PYTHON_SOURCE, Document, Mention, Record
from semgraph.views.json_lines import json_line


def one(row, **fields):
    return next(read_documents(row, Fields(**fields)))


def test_roles_are_found_in_any_case_and_the_rest_is_kept():
    row = {"ID": "007", "Text ": "A bat.", "LABEL": 3, "title": " Cafe\u0301 ", "Region": "north"}
    assert one(row) == Record("007", "A bat.", PYTHON_SOURCE, "Café", "3", {"Region": "north"})


def test_named_fields_take_over_the_roles():
    record = one({"text": "short", "Body": "A bat.", "key": 1, "id": 2}, text="body", id="key")
    assert (record.id, record.text, record.meta) == ("1", "A bat.", {"text": "short", "id": 2})


@pytest.mark.parametrize(("given", "id"), [(7, "7"), (7.0, "7"), (np.int64(7), "7"), (0, "0"), ("7.0", "7.0")])
def test_ids_stay_as_typed(given, id):
    assert one({"id": given, "text": ""}).id == id


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (True, True),
        (2**63 - 1, 2**63 - 1),
        (2**63, "9223372036854775808"),
        (np.float32(0.5), 0.5),
        (float("inf"), "Infinity"),
        (("a", "b"), ["a", "b"]),
        ([1, 2.5], [1.0, 2.5]),
        ([1, True], "[1, true]"),
        (["a", None], '["a", null]'),
        ({"b": [1], "a": "é"}, '{"a": "é", "b": [1]}'),
        (datetime.date(2026, 1, 2), "2026-01-02"),
        (np.datetime64("2026-01-02T03:04", "ns"), "2026-01-02T03:04:00"),
        (None, None),
        (float("nan"), None),
        ("", None),
    ],
)
def test_other_fields_become_values_that_neo4j_holds(value, stored):
    assert repr(one({"text": "", "x": value}).meta) == repr({} if stored is None else {"x": stored})


def test_no_lone_surrogate_reaches_a_record():
    half = "a\ud83e"
    record = one({"id": half, "text": half, "label": half, "title": half, half: [half], "deep": {half: half}})
    assert record.text == "a\ufffd"
    assert "\\ud83e" not in ascii(record)


def test_rows_without_an_id_are_named_by_all_their_content():
    rows = [{"text": "café\nx", "n": 1}, {"text": "café\nx", "n": 2}, {"N": "1", "TEXT": "cafe\u0301\r\nx", "id": None}]
    first, other, repeat = (record.id for record in read_documents(rows))
    assert len(first) == 16
    assert not other.startswith(first)
    assert repeat == f"{first}-2"
    assert one(rows[1]).id == other


@pytest.mark.parametrize(
    ("row", "fields", "message"),
    [
        ({"body": "x", "n": 1}, {}, "The fields are: 'body', 'n'. Name the one with the text in --text-field"),
        ({"text": None}, {}, "is null"),
        ({"text": ["a"]}, {}, "must be a string"),
        ({"Text": "a", "TEXT": "b"}, {}, "unclear"),
        ({"text": "a"}, {"id": "key"}, "no field 'key'"),
        ([42], {}, "named fields"),
    ],
)
def test_bad_rows_are_skipped_with_the_cause(row, fields, message):
    skipped = one(row, **fields)
    assert skipped.read_error
    assert message in skipped.reason


def test_a_named_label_that_no_row_has_is_reported():
    *_, skipped = read_documents([{"text": "a", "topic": "x"}], Fields(label="topik"))
    assert "no field 'topik'" in skipped.reason
    records = read_documents([{"text": "a"}, {"text": "b", "topic": "x"}], Fields(label="topic"))
    assert [record.label for record in records] == [None, "x"]


def test_an_export_is_read_back_as_the_same_documents(read):
    meta = {"region": "north", "stars": 4, "tags": ["a", "b"], "Text": "short", "id": "9"}
    mention = Mention(3, 6, "bat", "bat.n.01", "bat%1:05:00::", 0.9)
    documents = [
        Document("007", " A bat.\n", [mention], [], "Bats", "wildlife", meta, "old.csv", "pets"),
        Document("8", "", [], []),
    ]
    records, skipped = read("export.jsonl", "\n".join(map(json_line, documents)))
    assert [(r.id, r.text, r.title, r.label, r.meta) for r in records] == [
        (d.id, d.text, d.title, d.label, d.meta) for d in documents
    ]
    assert not skipped
