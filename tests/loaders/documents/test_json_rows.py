import json

import pytest

ROWS = [{"id": 1, "text": "A bat\u2028flew."}, {"id": 2, "text": 'The "bank" [closed].'}]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]
LAYOUTS = {
    "lines": "\n".join(LINES),
    "blank-lines": "\r\n \r\n".join(["", *LINES, ""]),
    "joined-files": "".join(f"\ufeff{line}\n" for line in LINES),
    "array": json.dumps(ROWS),
    "indented-array": json.dumps(ROWS, indent=2),
    "indented-objects": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped": json.dumps({"count": 2, "links": [{"url": "x"}], "data": ROWS}, indent=1),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_records(read, name, layout):
    records, skipped = read(name, LAYOUTS[layout])
    assert [{"id": int(record.id), "text": record.text} for record in records] == ROWS
    assert not skipped


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("bad", ['{"text": "cut', "[1]", '{"body": "x"}', '{"n": ' + "9" * 5000 + "}"], ids=range(4))
def test_a_bad_line_is_named_and_its_neighbours_are_read(read, name, bad):
    records, [skipped] = read(name, f"{LINES[0]}\n\n{bad}\n{LINES[1]}\n")
    assert [record.id for record in records] == ["1", "2"]
    assert skipped.where.endswith(f"{name}, line 3")
    assert skipped.read_error


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_bad_first_line_does_not_hide_the_rest(read, name):
    [record], [skipped] = read(name, f'{{"text": "cut\n{LINES[1]}\n')
    assert record.id == "2"
    assert skipped.where.endswith("line 1")


@pytest.mark.parametrize("end", ["", ",", ',{"text": oops}]'])
def test_a_broken_array_gives_what_comes_before_the_fault(read, end):
    [record], [skipped] = read("a.json", f"[\n{LINES[0]}\n{end}")
    assert record.id == "1"
    assert skipped.where.endswith("line 3")
    assert "Nothing after it was read" in skipped.reason


def test_an_array_longer_than_a_block_is_read_whole(read):
    rows = [{"id": str(number), "text": "é\\ " * number * 400, "ok": True} for number in range(60)]
    records, skipped = read("a.json", json.dumps(rows))
    assert [{"id": record.id, "text": record.text, **record.meta} for record in records] == rows
    assert not skipped


def test_an_empty_file_is_an_error_but_an_empty_array_is_not(read):
    assert read("a.jsonl", "\n")[1][0].read_error
    assert read("a.json", "[]") == ([], [])
