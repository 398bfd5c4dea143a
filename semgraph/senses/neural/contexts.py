"""The two networks that give each word piece a vector in its context, and the text a summary vector."""

from collections.abc import Mapping
from itertools import pairwise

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


class EncoderNetwork:
    """The fitted encoder. Each window is a run of its own, so no text affects another's result."""

    def __init__(self, resources: Resources, digest: str, weights: Mapping[str, np.ndarray]) -> None:
        self._encoder = resources.encoder.fitted(digest, weights)
        self._shapes, self._summary = weights["shapes"], weights["summary"]

    def read(self, tokens: Tokens, pieces: Pieces, is_needed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each piece that is needed, and the windows' embeddings summed by their lengths."""
        hidden, summary = np.empty((len(pieces.ids), DIMENSIONS), np.float32), np.zeros(DIMENSIONS, np.float32)
        cuts = cut_at_sentences(tokens.opens_sentence, pieces.bounds, WINDOW)
        for start, end in pairwise(pieces.bounds[cuts].tolist()):
            embedded = self._encoder.embed(pieces.ids[None, start:end])
            embedded[0, 1:-1] += self._shapes[pieces.shapes[start:end]]
            encoded = self._encoder.run(embedded)[0]
            hidden[start:end] = encoded[1:-1]
            summary += (end - start) * unit(np.einsum("i,ij->j", encoded.sum(axis=0), self._summary))
        return hidden[is_needed], summary


class StaticNetwork:
    """One hidden layer over static vectors."""

    def __init__(self, resources: Resources, digest: str, weights: Mapping[str, np.ndarray]) -> None:
        def project() -> dict[str, np.ndarray]:
            near = unit(resources.encoder.weights["pieces"]) @ weights["near"]
            return {"near": near, "wide": resources.piece_vectors @ weights["wide"] / np.float32(WIDE**0.5)}

        projected = derived_arrays("static-1", [resources.digest, digest], project)
        self._tables = projected["near"], weights["shapes"], projected["wide"], resources.piece_vectors
        self._layers = weights["hidden.weight"].T.copy(), weights["hidden.bias"], weights["output.weight"].T.copy()

    def read(self, tokens: Tokens, pieces: Pieces, is_needed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each piece that is needed, and the sum of all the pieces' static vectors."""
        return _read_static(pieces.ids, pieces.shapes, is_needed, self._tables, self._layers)


@kernel(nogil=True, fastmath=True)
def _read_static(ids: np.ndarray, shapes: np.ndarray, is_needed: np.ndarray, tables: tuple, layers: tuple) -> tuple:
    (near, shape_vectors, wide, static), (to_hidden, bias, to_output) = tables, layers
    count, size, row = np.count_nonzero(is_needed), near.shape[1], 0
    # A piece's input is the near vectors of the pieces around it, and then the sum of the wide ones.
    inputs = np.zeros((count, 2 * NEAR + 2, size), np.float32)
    running, summary = np.zeros(size, np.float32), np.zeros(static.shape[1], np.float32)
    for at in range(-WIDE, len(ids)):
        if at + WIDE < len(ids):
            add_to(summary, static[ids[at + WIDE]], 1)
            add_to(running, wide[ids[at + WIDE]], 1)
        if at > WIDE:
            add_to(running, wide[ids[at - WIDE - 1]], -1)
        if at >= 0 and is_needed[at]:
            for other in range(max(at - NEAR, 0), min(at + NEAR + 1, len(ids))):
                add_to(inputs[row, other - at + NEAR], near[ids[other]], 1)
                add_to(inputs[row, other - at + NEAR], shape_vectors[shapes[other]], 1)
            add_to(inputs[row, -1], running, 1)
            row += 1
    hidden, both = inputs.reshape(count, len(to_hidden)) @ to_hidden, np.zeros((count, len(to_output)), np.float32)
    for row in range(count):
        for neuron in range(len(bias)):
            both[row, neuron] = max(hidden[row, neuron] + bias[neuron], 0)
        add_to(both[row, len(bias) :], inputs[row, -1], 1)
    return both @ to_output, summary
