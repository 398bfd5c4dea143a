import gzip
import io
import json
import subprocess
import sys
import tracemalloc
import zipfile

import pytest

from semgraph.loaders.documents import limits, read_documents

GOOD = '{"id": "good", "text": "A bat."}\n'
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from semgraph.loaders.documents import read_documents
for item in read_documents(sys.argv[1]):
    print(item.reason)
"""


@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.csv", "a.json", "a.jsonl"])
def test_a_book_of_a_million_words_is_read(read, name):
    book = "The bat flew over the river at dusk and vanished. " * 100_000 + "End"
    content = {"a.csv": f"text\n{book}", "a.json": json.dumps([{"text": book}]), "a.jsonl": json.dumps({"text": book})}
    [record], _ = read(name, content.get(name, book))
    assert len(record.text) == len(book)


@pytest.mark.parametrize(
    "row",
    [
        lambda: json.dumps({"text": "x" * (limits.MAX_TEXT_CHARS + 1)}),
        lambda: json.dumps({"text": "", "x": "x" * limits.MAX_RECORD_CHARS}),
        lambda: '{"text": "", "x": [' + "[]," * limits.MAX_RECORD_VALUES + "[]]}",
        lambda: json.dumps({"text": "", "id": "x" * (limits.MAX_NAME_CHARS + 1)}),
        lambda: '{"text": "", "x": ' + "[" * 101 + "]" * 101 + "}",
        lambda: '{"text": "", "x": ' + "[" * 100_000 + "]" * 100_000 + "}",
    ],
    ids=["text", "record", "values", "id", "nesting", "deep-nesting"],
)
def test_a_record_past_a_limit_is_refused_alone(read, row):
    records, [skipped] = read("a.jsonl", f"{GOOD}{row()}\n{GOOD}")
    assert len(records) == 2
    assert "limit" in skipped.reason


def test_a_csv_row_past_a_limit_is_refused_alone(read):
    records, [skipped] = read("a.csv", "id,text\n1,a\n" + "," * (limits.MAX_RECORD_VALUES + 1) + "\n3,c\n")
    assert [record.id for record in records] == ["1", "3"]
    assert "limit" in skipped.reason


def test_a_file_of_nothing_but_bad_records_is_given_up(read):
    _, skipped = read("a.jsonl", "{}\n" * 5000)
    assert len(skipped) == limits.MAX_BAD_START + 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_bombs_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    ten_gigabytes = gzip.compress(b"a" * 10**7) * 1000
    for suffix in ("txt", "html", "jsonl", "pdf"):
        (tmp_path / f"bomb.{suffix}.gz").write_bytes(ten_gigabytes)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", b"<w:p/>" * 7_000_000)
    for suffix in ("docx", "xlsx"):
        (tmp_path / f"bomb.{suffix}").write_bytes(archive.getvalue())
    (tmp_path / "deep.json").write_text("[" * 1_000_000)
    (tmp_path / "deep.html").write_text("<div>" * 100_000)
    reasons = subprocess.check_output([sys.executable, "-c", CAPPED, tmp_path], text=True).splitlines()
    assert ["limit" in reason for reason in reasons] == [True] * 8


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_large_files_are_streamed(tmp_path, name):
    text = "A bat flew. " * 2000
    rows = [json.dumps({"id": number, "text": text}) for number in range(1500)]
    content = {"a.jsonl": "\n".join(rows), "a.json": f"[{','.join(rows)}]", "a.csv": "id,text\n" + f"1,{text}\n" * 1500}
    (tmp_path / name).write_text(content[name])
    tracemalloc.start()
    count = sum(item.text.startswith("A bat") for item in read_documents(tmp_path / name))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 1500
    assert peak < len(content[name]) / 2
