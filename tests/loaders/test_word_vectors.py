import gzip
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

from semgraph.errors import SemgraphError
from semgraph.loaders import word_vectors
from semgraph.loaders.word_vectors import read_word_vectors

KEYS = ["dog", "café", "2026"]
VECTORS = np.array([[0.5, -1], [2, 0.25], [3, 4]], np.float32)
GLOVE = "dog 0.5 -1\ncafé 2 2.5e-1\n2026 3 4\n"


class Noisy:
    def __reduce__(self):
        return print, ("gensim.models.keyedvectors",)


def binary(keys=KEYS, vectors=VECTORS, end=b""):
    rows = (key.encode() + b" " + vector.tobytes() + end for key, vector in zip(keys, vectors, strict=True))
    return b"%d %d\n" % vectors.shape + b"".join(rows)


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, keep=None):
        (tmp_path / "vectors").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_word_vectors(tmp_path / "vectors", keep)

    return write_and_read


def assert_holds(loaded, keys, vectors):
    assert loaded.keys == keys
    np.testing.assert_array_equal(loaded.vectors, np.asarray(vectors, np.float32), strict=True)


FORMS = {
    "glove": GLOVE,
    "text": f"3 2\n{GLOVE}",
    "windows": f"3 2\n{GLOVE}\n".replace("\n", " \r\n").encode("utf-8-sig"),
    "tabs": GLOVE.replace(" ", "\t"),
    "binary": binary(),
    "binary-with-line-ends": binary(end=b"\n"),
    "gzip": gzip.compress(binary()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(read, form):
    assert_holds(read(FORMS[form]), KEYS, VECTORS)
    assert_holds(read(FORMS[form], str.isalpha), KEYS[:2], VECTORS[:2])
    assert_holds(read(FORMS[form], str.isupper), [], VECTORS[:0])


@pytest.mark.parametrize("name", ["vectors.kv", "vectors.kv.gz"])
@pytest.mark.parametrize("separately", [[], ["vectors"]])
def test_gensim_keyed_vectors(tmp_path, name, separately):
    saved = KeyedVectors(2)
    saved.add_vectors(["zero", *KEYS], np.vstack([np.zeros(2), VECTORS]))
    saved.save(str(tmp_path / name), separately=separately)
    assert_holds(read_word_vectors(tmp_path / name), KEYS, VECTORS)
    assert_holds(read_word_vectors(tmp_path / name, str.isalpha), KEYS[:2], VECTORS[:2])


def test_a_whole_gensim_model(tmp_path):
    model = Word2Vec([KEYS], vector_size=4, min_count=1, workers=1)
    model.save(str(tmp_path / "whole.model"))
    assert_holds(read_word_vectors(tmp_path / "whole.model"), model.wv.index_to_key, model.wv.vectors)


@pytest.mark.parametrize("name", ["glove.txt", "vectors.bin", "vectors.model.vec", "vectors"])
def test_a_pickle_is_loaded_only_under_a_gensim_name(tmp_path, capsys, name):
    saved = KeyedVectors(2)
    saved.add_vectors(KEYS, VECTORS)
    saved.payload = Noisy()
    saved.save(str(tmp_path / name))
    with pytest.raises(SemgraphError, match=r"can run code.*suffix \.model"):
        read_word_vectors(tmp_path / name)
    assert capsys.readouterr().out == ""


def test_a_binary_file_longer_than_a_block(tmp_path):
    saved = KeyedVectors(300)
    saved.add_vectors([f"w{number}" for number in range(2000)], np.random.default_rng(0).normal(size=(2000, 300)))
    saved.save_word2vec_format(str(tmp_path / "vectors.bin.gz"), binary=True)
    assert_holds(read_word_vectors(tmp_path / "vectors.bin.gz"), saved.index_to_key, saved.vectors)


def test_keys_may_be_or_hold_spaces(read):
    assert_holds(read("  0.5 -1\n. . . 2 0.25\n\xa0 3 4\n"), [" ", ". . .", "\xa0"], VECTORS)
    assert_holds(read(binary([" ", "a", "b"], end=b"\n")), [" ", "a", "b"], VECTORS)


def test_missing_and_repeated_rows_are_dropped(read, monkeypatch):
    monkeypatch.setattr(word_vectors, "_CHUNK_ROWS", 2)
    assert_holds(
        read("a 1 2\nb 0 0\nc nan 1\nd 1e99 1\nb 3 4\ne 5 6\na 7 8\n"), ["a", "b", "e"], [[1, 2], [3, 4], [5, 6]]
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("2 2\ndog 1\ncat 1 2\n", "line 2 has 1 number"),
        ("dog 1 2\n\ncat 1\n", "line 3 has 1 number"),
        ("dog 1 2\ncat 1 2 3\n", "line 2 has 3 number"),
        ("dog 1,5 2\n", "line 1 has '1,5'"),
        (f"4 2\n{GLOVE}", "promises 4 vectors, but there are 3"),
        (binary()[:-1], "vector 3 of 3"),
        (binary().replace(b"3 2", b"2 2", 1), "more than the 2 vectors"),
        (binary().replace(b"3 2", b"999999999999 2", 1), "cut short"),
        (gzip.compress(GLOVE.encode())[:-9], "cut short"),
        ("", "word2vec, GloVe or gensim"),
        ("Dear reader,\n", "word2vec, GloVe or gensim"),
        (b"PK\x03\x04", "zip"),
    ],
    ids=range(12),
)
def test_a_bad_file_names_the_cause(read, content, message):
    with pytest.raises(SemgraphError, match=message):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SemgraphError, match=r"missing\.bin.*Check the path"):
        read_word_vectors(tmp_path / "missing.bin")


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_other_pickles_are_never_run(read, capsys, protocol):
    with pytest.raises(SemgraphError):
        read(pickle.dumps(Noisy(), protocol))
    assert not capsys.readouterr().out
