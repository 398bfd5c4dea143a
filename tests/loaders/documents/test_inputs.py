import gzip
import io
import itertools
import os
import subprocess
import sys

import pytest

from semgraph.errors import UsageError
from semgraph.loaders.documents import Fields, read_documents
from semgraph.records import STDIN_SOURCE, Record
from semgraph.server.folder import StoreFolder

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("A bat flew.")


def ids(inputs):
    return [item.id for item in read_documents(inputs)]


def test_a_file_is_named_by_its_path_below_the_folder(tmp_path):
    write(tmp_path, "b.txt", "a/z.md", "a/cafe\u0301.TXT", "51060")
    assert ids(tmp_path) == ["51060", "a/café.TXT", "a/z.md", "b.txt"]
    assert list(read_documents(str(tmp_path / "a/z.md"))) == [
        Record("z.md", "A bat flew.", str((tmp_path / "a/z.md").resolve()), whole_file=True)
    ]


def test_files_of_one_name_in_two_folders_have_their_own_sources(tmp_path):
    write(tmp_path, "a/notes.txt", "b/notes.txt")
    first, second = read_documents([tmp_path / "a", tmp_path / "b"])
    assert first.id == second.id
    assert first.source != second.source


@posix_only
def test_links_never_repeat_a_file(tmp_path):
    write(tmp_path, "docs/real/a.txt")
    docs = tmp_path / "docs"
    for name, target in {"alias": "real", "real/loop": "..", "../shortcut": "docs"}.items():
        (docs / name).symlink_to(target)
    assert ids([tmp_path / "shortcut", docs / "alias/a.txt", docs]) == ["real/a.txt"]


@posix_only
@pytest.mark.parametrize("target", ["..", "../docs-old", "../docs-old/b.txt", ".keys", ".keys/c.txt", "store/d.txt"])
def test_a_link_out_of_the_folder_or_to_something_hidden_is_listed_and_not_followed(tmp_path, target):
    docs = tmp_path / "docs"
    write(tmp_path, "docs/a.txt", "docs-old/b.txt", "docs/.keys/c.txt", "docs/store/d.txt", "docs/store/semgraph-store")
    (docs / "link.txt").symlink_to(target)
    record, skipped = read_documents(docs)
    assert (record.id, skipped.where, skipped.read_error) == ("a.txt", str(docs / "link.txt"), False)
    assert "It is a link" in skipped.reason


@posix_only
def test_broken_links_and_pipes_in_a_folder_are_reported(tmp_path):
    write(tmp_path, "a.txt")
    (tmp_path / "gone.txt").symlink_to("nowhere")
    (tmp_path / "self.txt").symlink_to("self.txt")
    os.mkfifo(tmp_path / "pipe.txt")
    record, *skipped = read_documents(tmp_path)
    assert record.id == "a.txt"
    assert [item.read_error for item in skipped] == [False, True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")
def test_undecodable_file_names_stay_distinct(tmp_path):
    write(tmp_path, os.fsdecode(b"caf\xe9.txt"), os.fsdecode(b"caf\xe8.txt"))
    assert ids(tmp_path) == ["caf\\xe8.txt", "caf\\xe9.txt"]


def test_hidden_files_lock_files_and_stores_are_ignored(tmp_path):
    StoreFolder(tmp_path / "store").create()
    write(tmp_path, "a.txt", ".git/b.txt", ".c.txt", "~$report.docx", "Thumbs.db", "store/password")
    assert ids(tmp_path) == ["a.txt"]


def test_other_kinds_of_file_are_not_read_errors(tmp_path):
    write(tmp_path, "old.doc", "photo.png")
    (tmp_path / "program").write_bytes(b"\x7fELF" + bytes(range(256)))
    skipped = list(read_documents(tmp_path))
    assert [item.read_error for item in skipped] == [False] * 3
    assert "Save it as .docx" in skipped[0].reason


@pytest.mark.parametrize("path", ["missing.png", "", "~$missing.docx", "a\0b", "long " * 2000])
def test_a_bad_path_does_not_stop_the_others(path):
    skipped, record = read_documents([path, {"id": "a", "text": "A bat."}])
    assert skipped.read_error
    assert record.id == "a"


def test_labels_come_from_the_nearest_folder_unless_a_row_has_one(tmp_path):
    write(tmp_path, "train/sport/a.txt")
    (tmp_path / "train/b.csv").write_text("text,label\nx,music\ny,\n")
    records = read_documents(tmp_path, Fields(label_from_folder=True))
    assert [record.label for record in records] == ["music", "train", "sport"]


def piped(monkeypatch, content, **fields):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    return list(read_documents("-", Fields(**fields)))


@pytest.mark.parametrize(
    "content",
    [
        b"A bat, flying.",
        b'{"text": "A bat, flying."}\n',
        gzip.compress(b'[\n  {"text": "A bat, flying."}]'),
        b'{"data": [{"text": "A bat, flying."}]}',
        b"id;text\n1;A bat, flying.\n",
        b"text\nA bat, flying.\n",
        b"<!DOCTYPE html><p>A bat, flying.",
    ],
)
def test_standard_input_is_told_by_its_content(monkeypatch, content):
    [record] = piped(monkeypatch, content)
    assert (record.text, record.source, record.whole_file) == ("A bat, flying.", STDIN_SOURCE, False)


def test_a_piped_table_is_not_taken_for_prose(monkeypatch):
    assert "'id', 'body'" in piped(monkeypatch, b"id,body\n1,A bat.\n")[0].reason
    assert piped(monkeypatch, b"id,body\n", format="txt")[0].text == "id,body\n"


def test_an_endless_iterable_is_read_lazily():
    rows = ({"id": number, "text": "x"} for number in itertools.count())
    assert [record.id for record in itertools.islice(read_documents(rows), 2)] == ["0", "1"]


def test_an_unknown_format_is_a_usage_error():
    with pytest.raises(UsageError, match="Choose from"):
        Fields(format="yaml")


def test_importing_the_reader_loads_no_format_library():
    heavy = {"lxml", "openpyxl", "pandas", "pypdfium2", "selectolax", "trafilatura"}
    code = f"import sys, semgraph.loaders.documents; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
