import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgraph.loaders.documents import streams


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", " £5 ", "café", "“It’s ½ ° ©”\n-+-+|||\n", "Buë Nürô-Fiçtäfö", "a €\0\0\0\0 b"])
def test_every_encoding_gives_the_same_text(read, encoding, text):
    [record], skipped = read("a.txt", text.replace("\n", "\r\n").encode(encoding))
    assert (record.text, skipped) == (text, [])


@given(st.lists(st.sampled_from(["ab ", "c", "é", "焦", "🦇", "\r\n"])), st.sampled_from(["utf-8", "utf-16"]))
def test_blocks_may_end_anywhere(pieces, encoding):
    text = "   ".join(pieces)
    data = text.encode(encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "BLOCK_BYTES", 16)
        decoded = "".join(streams.text_blocks(data[start : start + 16] for start in range(0, len(data), 16)))
    assert decoded == text.replace("\r\n", "\n")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    lines = [json.dumps({"text": "plain " * 200_000}), '{"text": "£5 café"}']
    records, skipped = read("a.jsonl", "\n".join(lines).encode(encoding))
    assert (records[-1].text, skipped) == ("£5 café", [])


def test_a_late_change_of_encoding_costs_only_its_line(read):
    start = f'{{"text": "café{" plain" * 200_000}"}}\n'.encode()
    records, [skipped] = read("a.jsonl", start + b'{"text": "caf\xe9"}\n{"text": "end"}')
    assert len(records) == 2
    assert skipped.where.endswith("line 2")
    assert "UTF-8" in skipped.reason


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.html"])
@pytest.mark.parametrize("other", ["café", "”", "🦇", "сова"])
@pytest.mark.parametrize("odd_line", [2, 4])
def test_mixed_encodings_are_refused_by_line_and_never_garbled(read, name, other, odd_line):
    lines = [b"text", other.encode(), other.encode()]
    lines.insert(odd_line - 1, "it’s".encode("cp1252"))
    records, [skipped] = read(name, b"\r\n".join(lines))
    assert not records
    assert skipped.read_error
    assert f"line {odd_line} has a character that is not in UTF-8" in skipped.reason


def test_utf8_that_comes_late_in_a_windows_file_is_refused(read):
    records, [skipped] = read("a.txt", b"caf\xe9\n" + b"plain " * 200_000 + "\ncafé".encode())
    assert not records
    assert "UTF-8 in line 3" in skipped.reason


@pytest.mark.parametrize("content", [bytes(range(256)), bytes(100), "A bat flew.".encode("utf-16-le")])
def test_binary_is_not_text(read, content):
    records, [skipped] = read("a.txt", content)
    assert not records
    assert skipped.read_error
    assert "binary" in skipped.reason


@pytest.mark.parametrize(("name", "header"), [("a.jsonl.gz", ""), ("a.json.gz", "["), ("a.csv.gz", "text\n")])
def test_a_truncated_gzip_gives_its_whole_rows_and_an_error(read, name, header):
    row = {"": '{{"text": "bat {}."}}\n', "[": '{{"text": "bat {}."}},\n', "text\n": "bat {}.\n"}[header]
    packed = gzip.compress((header + "".join(map(row.format, range(2000)))).encode())
    records, [skipped] = read(name, packed[: len(packed) // 2])
    assert len(records) > 100
    assert [record.text for record in records] == [f"bat {number}." for number in range(len(records))]
    assert skipped.read_error
    assert "cut short" in skipped.reason
