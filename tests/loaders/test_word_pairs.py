import pytest

from semgraph import SemgraphError
from semgraph.loaders.word_pairs import WordPair, find_pair_files, read_word_pairs


@pytest.mark.parametrize(
    "content",
    [
        b"car\tauto\t3.5\ngem\tjewel\t4",
        b"\xef\xbb\xbfWord 1,Word 2,Human (mean)\r\ncar,auto,3.5\r\n\r\ngem,jewel,4\r\n",
        b'"car";"auto";3,5\n"gem";"jewel";4\n',
        b"# ratings\ncar auto 3.5\ngem jewel 4.0\n",
        b"car,auto,3.5,\n,,,\ngem,jewel,4,\n",
        "car\tauto\t3.5\ngem\tjewel\t4\n".encode("utf-16"),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs.txt").write_bytes(content)
    assert read_word_pairs(tmp_path / "pairs.txt") == [WordPair("car", "auto", 3.5), WordPair("gem", "jewel", 4)]


def test_scws_keeps_its_contexts_and_their_bare_quotes(tmp_path):
    cells = ["1", "bank", "n", "shore", "n", '" the <b>bank</b>', "a <b>shore</b>", "7.5", *["7"] * 10]
    (tmp_path / "ratings.txt").write_text("\t".join(cells))
    assert read_word_pairs(tmp_path / "ratings.txt") == [WordPair("bank", "shore", 7.5, ('" the bank', "a shore"))]


@pytest.mark.parametrize(
    ("content", "message"), [("a\tb\t1\nc\td\n", "Line 2"), ("a\tb\t1\nc\td\tnan\n", "Line 2"), ("", "no word pair")]
)
def test_a_bad_file_names_its_fault(tmp_path, content, message):
    (tmp_path / "pairs.tsv").write_text(content)
    with pytest.raises(SemgraphError, match=message):
        read_word_pairs(tmp_path / "pairs.tsv")


def test_a_folder_without_pairs_is_refused(tmp_path):
    with pytest.raises(SemgraphError, match=r"has no \.tsv"):
        find_pair_files([tmp_path])
