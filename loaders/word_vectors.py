"""Word vectors from word2vec, GloVe and gensim files."""

import codecs
import io
import itertools
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semgraph._util.extras import needs
from semgraph._util.files import user_path
from semgraph.errors import SemgraphError

from .documents.limits import Unreadable
from .documents.streams import peek, split_lines
from .documents.unpacking import byte_blocks

MAX_DIMENSIONS = 100_000
MAX_KEY_BYTES = 10_000

_HEADER = re.compile(r"\s*(\d{1,12})[ \t]+(\d{1,12})\s*", re.ASCII)
_NUMBER = re.compile(r"[-+]?((\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)", re.IGNORECASE)
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\ufffd]")
_GENSIM_PICKLE = re.compile(rb"\x80[\x02-\x05](\x95.{8})?(c|\x8c.)gensim\.models\.", re.DOTALL)
_GENSIM_SUFFIXES = ".model", ".kv", ".wordvectors", ".gensim", ".pkl", ".pickle"
_OTHER_FILES = {
    b"\x80": "It is a pickle, but not one of gensim's models. Save the vectors in word2vec format.",
    b"PK\x03\x04": "It is a zip archive. Unpack it, and give one of the files in it.",
    b"\xba\x16\x4f\x2f": "It is a fastText model. Give the .vec file that comes with it.",
    b"\x93NUMPY": "It is a NumPy array, with no words. Give the gensim file that it belongs to.",
    codecs.BOM_UTF16_LE: "It is in UTF-16. Save it as UTF-8.",
    codecs.BOM_UTF16_BE: "It is in UTF-16. Save it as UTF-8.",
}
_CHUNK_ROWS = 8192

Keep = Callable[[str], bool]
Rows = Iterator[tuple[str, bytes]]  # a key, and its vector as float32


@dataclass(frozen=True, eq=False)
class WordVectors:
    """The vectors of a file.

    Attributes:
        keys: The distinct words or senses, in the file's order.
        vectors: float32, shape (keys, dimensions).
    """

    keys: list[str]
    vectors: np.ndarray


def read_word_vectors(path: str | os.PathLike[str], keep: Keep | None = None) -> WordVectors:
    """Read word2vec text or binary, GloVe, or a file that gensim saved, gzipped or not.

    Rows that are all zero or not finite are dropped, and a repeated key keeps its first usable row. gensim's files
    are pickles, which can run code, so they must be named as such.

    Args:
        path: The file.
        keep: Which keys to keep. The others take up no memory.

    Returns:
        The keys and their vectors.

    Example:
        from semgraph.loaders.word_vectors import read_word_vectors

        print(read_word_vectors("vectors.bin.gz").vectors.shape)
    """
    path = user_path(path)
    try:
        with path.open("rb") as file:
            start, blocks = peek(byte_blocks(file), b"")
            if _GENSIM_PICKLE.match(start):
                return _usable(*_gensim_vectors(path, keep))
            return _usable(*_word2vec_vectors(start, blocks, keep or (lambda key: True)))
    except Unreadable as error:
        raise SemgraphError(f"Cannot read word vectors from {path}. {error}") from error
    except OSError as error:
        raise SemgraphError(f"Cannot read word vectors from {path}: {error.strerror}. Check the path.") from error


def _word2vec_vectors(start: bytes, blocks: Iterator[bytes], keep: Keep) -> tuple[list[str], np.ndarray]:
    for signature, message in _OTHER_FILES.items():
        if start.startswith(signature):
            raise Unreadable(message)
    first, _, rest = next(_decoded(iter([start]))).lstrip("\n").partition("\n")
    if header := _HEADER.fullmatch(first):
        count, dimensions = int(header[1]), int(header[2])
    else:
        count, dimensions = None, _trailing_numbers(first)
    if not 0 < dimensions <= MAX_DIMENSIONS or count == 0:
        raise Unreadable(
            f"Its line 1 is not a word followed by 1 to {MAX_DIMENSIONS:,} numbers, or a header such as '3000 300'. "
            "Give a word2vec, GloVe or gensim file."
        )
    if count and _trailing_numbers(rest.partition("\n")[0]) != dimensions and _NOT_TEXT.search(rest[: 8 * dimensions]):
        rows = _binary_rows(blocks, count, dimensions, keep)
    else:
        rows = _text_rows(blocks, count, dimensions, keep)
    keys, values = [], bytearray()  # grows in place, and a header that lies cannot make it large
    for key, vector in rows:
        keys.append(key)
        values += vector
    return keys, np.frombuffer(values, "<f4").reshape(-1, dimensions)


def _trailing_numbers(line: str) -> int:
    """How many numbers follow the key, which may itself be a number or a space."""
    parts = line.rsplit(None, MAX_DIMENSIONS + 1)[0 if line[:1].isspace() else 1 :]
    return sum(1 for _ in itertools.takewhile(_NUMBER.fullmatch, reversed(parts)))


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """These formats are UTF-8, but the original tool cuts long words in the middle of a character."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")("replace"), translate=True)
    yield from map(decoder.decode, blocks)
    yield decoder.decode(b"", final=True)


def _text_rows(blocks: Iterator[bytes], count: int | None, dimensions: int, keep: Keep) -> Rows:
    lines = ((number, line) for number, line in enumerate(split_lines(_decoded(blocks)), 1) if not line.isspace())
    if count:
        next(lines)
    rows = 0
    for number, line in lines:
        rows += 1
        parts = line.rsplit(None, dimensions)  # from the right, since some keys hold spaces
        if len(parts) == dimensions and line[0].isspace():
            parts.insert(0, line[0])
        key = unicodedata.normalize("NFC", parts[0].strip(" \t") or " ")
        if len(parts) <= dimensions or any(map(_NUMBER.fullmatch, key.rsplit(None, 1)[1:])):
            raise Unreadable(
                f"Its line {number} has {_trailing_numbers(line)} number(s) after the word, "
                f"where line 1 promises {dimensions}. Mend or remove the line."
            )
        if keep(key):
            try:
                with np.errstate(over="ignore"):
                    vector = np.array(parts[1:], "<f4")
            except ValueError as error:
                wrong = next((part for part in parts[1:] if "," in part or not _NUMBER.fullmatch(part)), "")
                raise Unreadable(
                    f"Its line {number} has {wrong[:30]!r} where a number such as -0.25 belongs. "
                    "Mend or remove the line."
                ) from error
            yield key, vector.tobytes()
    if count and rows != count:
        raise Unreadable(
            f"Its line 1 promises {count:,} vectors, but there are {rows:,}. "
            "Download it again or, if you changed it on purpose, remove line 1."
        )


def _binary_rows(blocks: Iterator[bytes], count: int, dimensions: int, keep: Keep) -> Rows:
    data = next(blocks)
    position, size = data.find(b"\n") + 1, 4 * dimensions
    for number in range(1, count + 1):
        while len(data) - position < MAX_KEY_BYTES + size and (block := next(blocks, b"")):
            data, position = data[position:] + block, 0
        position += data.startswith(b"\n", position)  # some writers end each row with one
        space = data.find(b" ", position + 1, position + MAX_KEY_BYTES)  # the key itself may be a space
        if space < 0 or space + size >= len(data):
            raise Unreadable(f"It is cut short or damaged at vector {number:,} of {count:,}. Download it again.")
        key = unicodedata.normalize("NFC", data[position:space].decode("utf-8", "replace"))
        position = space + 1 + size
        if keep(key):
            yield key, data[space + 1 : position]
    if data[position:].strip() or any(block.strip() for block in blocks):
        raise Unreadable(
            f"It holds more than the {count:,} vectors of size {dimensions} that line 1 promises. Save it again."
        )


def _gensim_vectors(path: Path, keep: Keep | None) -> tuple[list[str], np.ndarray]:
    if not path.name.lower().removesuffix(".gz").endswith(_GENSIM_SUFFIXES):
        raise Unreadable(
            "It is a pickle, which can run code, and its name does not say so. If you trust it as a gensim file, "
            "give it the suffix .model (before any .gz), and rename the .npy files beside it to match."
        )
    with needs("gensim", f"Reading {path.name}"):
        from gensim.utils import SaveLoad

    try:
        # A mapped array is read only where it is kept. The selection below copies, so the file is not held open.
        model = SaveLoad.load(str(path.absolute()), mmap="r" if keep and path.suffix != ".gz" else None)
        words = getattr(model, "wv", model)
        keys = [unicodedata.normalize("NFC", str(key)) for key in words.index_to_key if key is not None]
        vectors = words.vectors[: len(keys)]
    except FileNotFoundError as error:
        raise Unreadable(f"Its companion file {error.filename} is missing. Keep the files together.") from error
    except Exception as error:  # unpickling can raise anything
        raise Unreadable(
            f"gensim finds no word vectors in it ({error}). Save them again with gensim 4, or in word2vec format."
        ) from error
    if keep:
        rows = [row for row, key in enumerate(keys) if keep(key)]
        keys, vectors = [keys[row] for row in rows], vectors[rows]
    return keys, np.asarray(vectors, np.float32)


def _usable(keys: list[str], vectors: np.ndarray) -> WordVectors:
    """Close up the rows that are dropped, in place and a chunk at a time, since the array may fill most of memory."""
    kept: dict[str, None] = {}
    for start in range(0, len(keys), _CHUNK_ROWS):
        chunk, end, rows = vectors[start : start + _CHUNK_ROWS], len(kept), []
        for row in np.flatnonzero(np.isfinite(chunk).all(axis=1) & chunk.any(axis=1)).tolist():
            if keys[start + row] not in kept:
                kept[keys[start + row]] = None
                rows.append(row)
        if len(kept) < start + len(chunk):
            vectors[end : len(kept)] = chunk[rows]
    return WordVectors(list(kept), vectors[: len(kept)])
