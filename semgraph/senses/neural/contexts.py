"""The two networks that give each word piece a vector in its context, and the text a summary vector."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph._util.jit import kernel
from semgraph.senses.neural.pieces import Pieces
from semgraph.text.tokens import Tokens, cut_at_sentences
from semgraph.vectors.encoder import DIMENSIONS
from semgraph.vectors.kernels import add_to
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources

WINDOW = 126  # pieces that the encoder reads at once
NEAR, WIDE = 2, 12  # pieces on each side that the static network sees one by one, and as a sum


class Windows(NamedTuple):
    firsts: np.ndarray  # each one's first token
    vectors: np.ndarray  # of unit length, near to what the published encoder would give


class Reading(NamedTuple):
    """All but `hidden` are in the built-in space. A sentence's or text's vector is longer for more words."""

    hidden: np.ndarray  # per piece
    sentences: np.ndarray  # per sentence
    summary: np.ndarray  # for the whole text
    windows: Windows | None = None


class EncoderNetwork:
    """The fitted encoder. Each window is a run of its own, so no text affects another's result.

    Its `summary` map was distilled from the published encoder: it turns a window's sum into that one's embedding.
    """

    def __init__(self, resources: Resources, digest: str, weights: Mapping[str, np.ndarray]) -> None:
        self._encoder = resources.encoder.fitted(digest, weights)
        self._shapes, self._summary = weights["shapes"], weights["summary"]

    def read(self, tokens: Tokens, pieces: Pieces) -> Reading:
        cuts = np.array(cut_at_sentences(tokens.opens_sentence, pieces.bounds, WINDOW))
        hidden, sums = (np.empty((rows, DIMENSIONS), np.float32) for rows in (len(pieces.ids), len(cuts) - 1))
        for window, (start, end) in enumerate(pairwise(pieces.bounds[cuts].tolist())):
            embedded = self._encoder.embed(pieces.ids[None, start:end])
            embedded[0, 1:-1] += self._shapes[pieces.shapes[start:end]]
            encoded = self._encoder.run(embedded)[0]
            hidden[start:end], sums[window] = encoded[1:-1], encoded.sum(axis=0)
        sentences = _sentence_sums(hidden, np.arange(len(hidden)), pieces.bounds, tokens.opens_sentence)
        windows = Windows(cuts[:-1], unit(self._imitate(sums)))
        summary = np.einsum("w,wi->i", np.diff(pieces.bounds[cuts]).astype(np.float32), windows.vectors)
        return Reading(hidden, self._imitate(sentences), summary, windows)

    def _imitate(self, sums: np.ndarray) -> np.ndarray:
        return np.einsum("si,ij->sj", sums, self._summary)  # `@` would start BLAS's threads


class StaticNetwork:
    """One hidden layer over static vectors. A text's own vector is its pieces' SIF-weighted sum."""

    def __init__(self, resources: Resources, digest: str, weights: Mapping[str, np.ndarray]) -> None:
        def project() -> dict[str, np.ndarray]:
            near = unit(resources.encoder.weights["pieces"]) @ weights["near"]
            return {"near": near, "wide": resources.piece_vectors @ weights["wide"] / np.float32(WIDE**0.5)}

        projected = derived_arrays("static-1", [resources.digest, digest], project)
        self._tables = projected["near"], weights["shapes"], projected["wide"]
        self._layers = weights["hidden.weight"].T.copy(), weights["hidden.bias"], weights["output.weight"].T.copy()
        self._static = resources.piece_vectors

    def read(self, tokens: Tokens, pieces: Pieces) -> Reading:
        sentences = _sentence_sums(self._static, pieces.ids, pieces.bounds, tokens.opens_sentence)
        return Reading(_read_static(pieces.ids, pieces.shapes, self._tables, self._layers), sentences, sentences.sum(0))


@kernel(nogil=True, fastmath=True)
def _sentence_sums(vectors: np.ndarray, rows: np.ndarray, bounds: np.ndarray, opens: np.ndarray) -> np.ndarray:
    """Per sentence, the sum of its pieces' vectors. Piece `i` has `vectors[rows[i]]`."""
    sums, sentence = np.zeros((1 + np.count_nonzero(opens[1:]), vectors.shape[1]), np.float32), 0
    for token in range(len(opens)):
        sentence += token > 0 and opens[token]
        for piece in range(bounds[token], bounds[token + 1]):
            add_to(sums[sentence], vectors[rows[piece]], 1)
    return sums


@kernel(nogil=True, fastmath=True)
def _read_static(ids: np.ndarray, shapes: np.ndarray, tables: tuple, layers: tuple) -> np.ndarray:
    (near, shape_vectors, wide), (to_hidden, bias, to_output) = tables, layers
    count, size = len(ids), near.shape[1]
    # A piece's input is the near vectors of the pieces around it, and then the sum of the wide ones.
    inputs, running = np.zeros((count, 2 * NEAR + 2, size), np.float32), np.zeros(size, np.float32)
    for at in range(-WIDE, count):
        if at + WIDE < count:
            add_to(running, wide[ids[at + WIDE]], 1)
        if at > WIDE:
            add_to(running, wide[ids[at - WIDE - 1]], -1)
        if at >= 0:
            for other in range(max(at - NEAR, 0), min(at + NEAR + 1, count)):
                add_to(inputs[at, other - at + NEAR], near[ids[other]], 1)
                add_to(inputs[at, other - at + NEAR], shape_vectors[shapes[other]], 1)
            add_to(inputs[at, -1], running, 1)
    hidden, both = inputs.reshape(count, len(to_hidden)) @ to_hidden, np.zeros((count, len(to_output)), np.float32)
    for at in range(count):
        for neuron in range(len(bias)):
            both[at, neuron] = max(hidden[at, neuron] + bias[neuron], 0)
        add_to(both[at, len(bias) :], inputs[at, -1], 1)
    return both @ to_output
