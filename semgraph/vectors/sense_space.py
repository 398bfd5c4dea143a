"""A vector for each sense: the built-in ones, or those that a user's file gives."""

import hashlib
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph._util.files import is_scratch, user_path
from semgraph.errors import SemgraphError
from semgraph.loaders.word_vectors import WordVectors, read_word_vectors
from semgraph.vectors.metrics import unit
from semgraph.wordnet import WordNet

NO_VECTOR = -1

_SENSE_TOKEN = re.compile(r"(.+)#(\d{1,8})#([nvasr])")
_WORD = re.compile(r"[a-z]+")


@dataclass(frozen=True, eq=False)
class SenseSpace:
    """Sense `s` has the vector `vectors[rows[s]] * lengths[rows[s]]`, unless `rows[s]` is NO_VECTOR."""

    vectors: np.ndarray  # of unit length
    lengths: np.ndarray
    rows: np.ndarray
    digest: str | None = None  # of the file; None for the built-in space
    is_sense_model: bool = False  # trained on senses, not averaged from the words of definitions


def file_digest(path: str | Path) -> str:
    """The SHA-256 of a vector file and of the arrays that gensim saves beside it."""
    path, digest = user_path(path), hashlib.sha256()
    try:
        beside = sorted(file for file in path.parent.glob("*.np[yz]") if file.name.startswith(f"{path.name}."))
        for part in [path, *beside]:
            with part.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
    except OSError as error:
        raise SemgraphError(f"Cannot read word vectors from {path}: {error.strerror}. Check the path.") from error
    return digest.hexdigest()


def file_space(path: str | Path, wordnet: WordNet, stop_words: frozenset[str]) -> SenseSpace:
    """A sense model's own vectors, or for a word model each definition's mean over all but `stop_words`."""
    digest = file_digest(path)
    read = partial(_read_space, path, wordnet, stop_words)
    arrays = read() if is_scratch(Path(path)) else derived_arrays("space-1", [digest, wordnet.digest], read)
    return SenseSpace(arrays["vectors"], arrays["lengths"], arrays["rows"], digest, bool(arrays["is_sense_model"][0]))


def sense_token(wordnet: WordNet, sense: int) -> str:
    """The dissertation's `word#offset#pos`."""
    return f"{wordnet.keys[sense].partition('%')[0]}#{wordnet.ids[wordnet.sense_synset[sense]].replace('-', '#')}"


def _read_space(path: str | Path, wordnet: WordNet, stop_words: frozenset[str]) -> dict[str, np.ndarray]:
    definitions = [
        [word for word in _WORD.findall(wordnet.synset(row).definition.lower()) if word not in stop_words]
        for row in range(len(wordnet))
    ]
    vocabulary = {word for definition in definitions for word in definition}
    model = read_word_vectors(path, lambda key: key.lower() in vocabulary or "#" in key)
    is_sense_model = 2 * sum(bool(_SENSE_TOKEN.fullmatch(key)) for key in model.keys) > len(model.keys)
    if is_sense_model:
        vectors, rows = model.vectors, _rows_of_senses(model.keys, wordnet, path)
    else:
        vectors = _mean_of_definitions(definitions, model)
        rows = np.where(np.count_nonzero(vectors, axis=1)[wordnet.sense_synset], wordnet.sense_synset, NO_VECTOR)
    if (rows == NO_VECTOR).all():
        raise SemgraphError(f"No key in {path} is an English word or a word#offset#pos sense. Give another file.")
    lengths = np.linalg.norm(vectors, axis=1)
    return {"vectors": unit(vectors), "lengths": lengths, "rows": rows, "is_sense_model": np.array([is_sense_model])}


def _mean_of_definitions(definitions: list[list[str]], model: WordVectors) -> np.ndarray:
    row_of = {key.lower(): row for row, key in reversed(list(enumerate(model.keys)))}
    row_of |= {key: row for row, key in enumerate(model.keys) if key.islower()}
    means = np.zeros((len(definitions), model.vectors.shape[1]), np.float32)
    for synset, definition in enumerate(definitions):
        if known := [row_of[word] for word in definition if word in row_of]:
            means[synset] = model.vectors[known].mean(axis=0)
    return means


def _rows_of_senses(keys: list[str], wordnet: WordNet, path: str | Path) -> np.ndarray:
    """A key with an inflected word, as the published models have, serves a sense that has no key of its own."""
    rows, strangers = np.full(len(wordnet.sense_synset), NO_VECTOR, np.int32), []
    for row, key in enumerate(keys):
        if found := _SENSE_TOKEN.fullmatch(key):
            synset = wordnet.row_of_offset(int(found[2]), found[3])
            if synset is None:
                strangers.append(key)
                continue
            sense = wordnet.sense_in(synset, found[1])
            if rows[sense] == NO_VECTOR or wordnet.keys[sense].startswith(f"{found[1].lower()}%"):
                rows[sense] = row
    if strangers:
        raise SemgraphError(
            f"{len(strangers):,} keys of {path}, such as {strangers[0]!r}, have offsets that Princeton WordNet 3.0 "
            "lacks. The model comes from another WordNet version or build. Give one that was trained on 3.0."
        )
    return rows
