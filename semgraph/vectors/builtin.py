"""The built-in vector space: a vector for every synset, and one for every word piece."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from semgraph import progress
from semgraph.cache import derived_arrays
from semgraph.parallel import batched, threaded_map
from semgraph.vectors.encoder import published_encoder, unit
from semgraph.vectors.grid import snap_to_grid
from semgraph.vectors.minilm import DIMENSIONS, published_weights, word_pieces
from semgraph.wordnet import WORD_RELATIONS, load_wordnet

_PIECES_PER_RUN = 256
_GLOSSES_PER_PART = 15_000  # an interrupted set-up keeps its finished parts
_COMMON_PIECE_FREQUENCY = 0.001


def sense_vectors() -> np.ndarray:
    """Per synset, its gloss's vector plus that of its neighbours' glosses: unit length, shape (synsets, 384)."""
    return derived_arrays("senses-2", lambda: {"vectors": _blend_with_neighbours(gloss_vectors())})["vectors"]


def gloss_vectors() -> np.ndarray:
    """Per synset, the encoder's vector for its words and definition, centred and of unit length."""
    rows = range(len(load_wordnet()))
    parts = [rows[start : start + _GLOSSES_PER_PART] for start in rows[::_GLOSSES_PER_PART]]
    vectors = np.empty((len(rows), DIMENSIONS), np.float32)
    for number, part in enumerate(parts, 1):
        vectors[part] = _gloss_part(part, f"Encoding WordNet's definitions, part {number} of {len(parts)}")
    vectors -= vectors.mean(axis=0)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors


def piece_vectors() -> np.ndarray:
    """Static vectors: each piece encoded alone, centred, and the shorter the commoner it is in WordNet's glosses."""
    return derived_arrays("pieces-1", lambda: {"vectors": _encode_pieces()})["vectors"]


def _gloss_part(rows: range, description: str) -> np.ndarray:
    def build() -> dict[str, np.ndarray]:
        synsets = map(load_wordnet().synset, rows)
        texts = [f"{', '.join(synset.lemmas).replace('_', ' ')}: {synset.definition}" for synset in synsets]
        return {"vectors": encode_by_length([word_pieces(text) for text in texts], description).astype(np.float16)}

    return derived_arrays(f"glosses-1-{rows.start}", build)["vectors"]


def encode_by_length(texts: Sequence[list[int]], description: str) -> np.ndarray:
    """The published encoder's unit vector for each list of pieces. Those of one length share a run."""
    encoder = published_encoder()
    by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    runs = [
        run
        for length, rows in groupby(by_length, key=lambda row: len(texts[row]))
        for run in batched(rows, max(1, _PIECES_PER_RUN // (length + 2)))
    ]
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    with progress.task(description, len(texts)) as advance:
        pooled = threaded_map(lambda run: encoder.pool(np.array([texts[row] for row in run])), runs)
        for run, block in zip(runs, pooled, strict=True):
            vectors[run] = block
            advance(len(run))
    return vectors


def _blend_with_neighbours(glosses: np.ndarray) -> np.ndarray:
    from scipy.sparse import csr_array

    wordnet = load_wordnet()
    word_edges = wordnet.word_edges[wordnet.word_edges[:, 1] != WORD_RELATIONS.index("ANTONYM")]
    pairs = np.unique(np.vstack([wordnet.edges[:, ::2], wordnet.sense_synset[word_edges[:, ::2]]]), axis=0)
    neighbours = csr_array((np.ones(len(pairs), np.float32), tuple(pairs.T)), shape=(len(glosses),) * 2) @ glosses
    for start in range(0, len(glosses), _GLOSSES_PER_PART):
        part = slice(start, start + _GLOSSES_PER_PART)
        glosses[part] = snap_to_grid(unit(glosses[part] + unit(neighbours[part])))
    return glosses


def _encode_pieces() -> np.ndarray:
    wordnet, count = load_wordnet(), len(published_weights()["pieces"])
    vectors = encode_by_length([[piece] for piece in range(count)], "Encoding word pieces")
    synsets = map(wordnet.synset, range(len(wordnet)))
    seen = [piece for synset in synsets for piece in word_pieces(". ".join([synset.definition, *synset.examples]))]
    frequency = np.bincount(seen, minlength=count) / len(seen)
    weight = _COMMON_PIECE_FREQUENCY / (_COMMON_PIECE_FREQUENCY + frequency)
    return (unit(vectors - vectors.mean(axis=0)) * weight[:, None]).astype(np.float32)
