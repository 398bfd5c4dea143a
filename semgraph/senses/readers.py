"""The two networks that give each word piece a vector in its context, and the text a summary vector."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from semgraph.senses.pieces import Pieces
from semgraph.senses.tokens import Tokens, cut_at_sentences
from semgraph.vectors.builtin import piece_vectors
from semgraph.vectors.encoder import Encoder, unit
from semgraph.vectors.minilm import DIMENSIONS, published_weights

WINDOW = 126  # pieces that the encoder reads at once
NEAR, WIDE = 2, 12  # pieces on each side that the static reader sees one by one, and as a sum


class EncoderReader:
    """The fitted encoder. Each window is a run of its own, so no text affects another's result."""

    def __init__(self, name: str, weights: Mapping[str, np.ndarray]) -> None:
        self._encoder = Encoder(name, lambda: {"positions": published_weights()["positions"], **weights})
        self._shapes, self._summary = weights["shapes"], weights["summary"]

    def read(self, tokens: Tokens, pieces: Pieces) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each piece, and the windows' embeddings summed by their lengths."""
        hidden, summary = np.empty((len(pieces.ids), DIMENSIONS), np.float32), np.zeros(DIMENSIONS, np.float32)
        cuts = cut_at_sentences(tokens.opens_sentence, np.diff(pieces.bounds), WINDOW)
        for start, end in pairwise(pieces.bounds[cuts].tolist()):
            embedded = self._encoder.embed(pieces.ids[None, start:end])
            embedded[0, 1:-1] += self._shapes[pieces.shapes[start:end]]
            encoded = self._encoder.run(embedded)[0]
            hidden[start:end] = encoded[1:-1]
            summary += (end - start) * unit(np.einsum("i,ij->j", encoded.sum(axis=0), self._summary))
        return hidden, summary


class StaticReader:
    """One hidden layer over static vectors."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights, self._static = weights, piece_vectors()
        self._near = unit(published_weights()["pieces"]) @ weights["near"]
        self._wide = self._static @ weights["wide"] / np.float32(WIDE**0.5)

    def read(self, tokens: Tokens, pieces: Pieces) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each piece, and the sum of the pieces' static vectors."""
        weights, count = self._weights, len(pieces.ids)
        near = np.zeros((count + 2 * NEAR, self._near.shape[1]), np.float32)
        near[NEAR:-NEAR] = self._near[pieces.ids] + weights["shapes"][pieces.shapes]
        running = np.zeros((count + 2 * WIDE + 1, self._wide.shape[1]), np.float32)
        running[WIDE + 1 : -WIDE] = self._wide[pieces.ids]
        running = running.cumsum(axis=0)
        wide = running[2 * WIDE + 1 :] - running[:count]
        inputs = np.hstack([*(near[shift : shift + count] for shift in range(2 * NEAR + 1)), wide])
        hidden = np.maximum(inputs @ weights["hidden.weight"].T + weights["hidden.bias"], 0)
        return np.hstack([hidden, wide]) @ weights["output.weight"].T, self._static[pieces.ids].sum(axis=0)
