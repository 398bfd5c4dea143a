"""The two networks that give each word piece a vector in its context, and each text a summary vector.

They read several texts in a row: text `i` has the tokens from `bounds[i]` up to `bounds[i + 1]`.
"""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semgraph._util.cache import derived_arrays, digest_of
from semgraph._util.jit import kernel
from semgraph.senses.neural.pieces import Pieces
from semgraph.text.tokens import Tokens, cut_at_sentences
from semgraph.vectors.encoder import DIMENSIONS, runs_by_length
from semgraph.vectors.kernels import add_to
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources

WINDOW = 126  # pieces that the encoder reads at once
NEAR, WIDE = 2, 12  # pieces on each side that the static network sees one by one, and as a sum

_SAMPLE_SHAPE, _SAMPLE_STEP = (64, 24), 200  # short rows, whose attention averages least; every 200th synset
_ROWS_IN_CACHE = 16


class Windows(NamedTuple):
    firsts: np.ndarray  # each one's first token
    vectors: np.ndarray  # of unit length, near to what the published encoder would give

    def part(self, rows: slice, first_token: int) -> "Windows":
        """These rows, which are the windows of a text that begins at this token."""
        return Windows(self.firsts[rows] - first_token, self.vectors[rows].copy())


class EncodedText(NamedTuple):
    """All but `hidden` are in the built-in space. A sentence's or text's vector is longer for more words."""

    hidden: np.ndarray  # per piece
    sentences: np.ndarray  # per sentence
    summaries: np.ndarray  # per text
    windows: Windows | None = None


class EncoderNetwork:
    """The fitted encoder. Windows of one length share a run, and with its fixed scales none affects another's result.

    Its `summary` map was distilled from the published encoder: it turns a window's sum into that one's embedding.
    """

    def __init__(self, resources: Resources, digest: str, weights: Mapping[str, np.ndarray]) -> None:
        digest = digest_of([digest, resources.digest])
        self._encoder = resources.encoder.fitted(digest, weights, partial(_calibration_sample, resources))
        self._shapes, self._summary = weights["shapes"], weights["summary"]

    def read(self, tokens: Tokens, pieces: Pieces, bounds: np.ndarray) -> EncodedText:
        cuts = _window_cuts(tokens.opens_sentence, pieces.bounds, bounds)
        starts, lengths = pieces.bounds[cuts[:-1]], np.diff(pieces.bounds[cuts])
        hidden, sums = self._encode(pieces, starts, lengths)
        sentences = _sums(hidden, np.arange(len(hidden)), pieces.bounds[_sentence_bounds(tokens)])
        windows = Windows(cuts[:-1], unit(_product(sums, self._summary)))
        weighted = windows.vectors * lengths[:, None].astype(np.float32)
        summaries = _sums(weighted, np.arange(len(weighted)), cuts.searchsorted(bounds))
        return EncodedText(hidden, _product(sentences, self._summary), summaries, windows)

    def _encode(self, pieces: Pieces, starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each piece's vector, and each window's sum with its opening and closing piece."""
        hidden, sums = (np.empty((len(rows), DIMENSIONS), np.float32) for rows in (pieces.ids, starts))
        runs = runs_by_length(lengths.tolist())
        places = [starts[run, None] + np.arange(lengths[run[0]]) for run in runs]
        embedded = [self._encoder.embed(pieces.ids[own]) for own in places]
        for vectors, own in zip(embedded, places, strict=True):
            vectors[:, 1:-1] += self._shapes[pieces.shapes[own]]
        for run, own, encoded in zip(runs, places, self._encoder.run(embedded), strict=True):
            hidden[own], sums[run] = encoded[:, 1:-1], encoded.sum(axis=1)
        return hidden, sums


def _calibration_sample(resources: Resources) -> np.ndarray:
    """Rows of pieces from WordNet's example sentences."""
    wordnet, (rows, length) = resources.wordnet, _SAMPLE_SHAPE
    examples = (example for row in range(0, len(wordnet), _SAMPLE_STEP) for example in wordnet.synset(row).examples)
    return np.resize(resources.encoder.word_pieces(". ".join(examples)), (rows, length))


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

    def read(self, tokens: Tokens, pieces: Pieces, bounds: np.ndarray) -> EncodedText:
        hidden = [
            _read_static(pieces.ids[start:end], pieces.shapes[start:end], self._tables, self._layers)
            for start, end in pairwise(pieces.bounds[bounds].tolist())
        ]
        cuts = _sentence_bounds(tokens)
        sentences = _sums(self._static, pieces.ids, pieces.bounds[cuts])
        summaries = _sums(sentences, np.arange(len(sentences)), cuts.searchsorted(bounds))
        return EncodedText(np.concatenate(hidden), sentences, summaries)


def _sentence_bounds(tokens: Tokens) -> np.ndarray:
    """A long text's section may begin in mid-sentence."""
    return np.concatenate([[0], 1 + np.flatnonzero(tokens.opens_sentence[1:]), [len(tokens)]])


@kernel()
def _window_cuts(opens: np.ndarray, piece_bounds: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    cuts = [0]
    for text in range(len(bounds) - 1):
        first, end = bounds[text], bounds[text + 1]
        for cut in cut_at_sentences(opens[first:end], piece_bounds[first : end + 1], WINDOW)[1:]:
            cuts.append(first + cut)
    return np.array(cuts)


@kernel(in_python=np.matmul, nogil=True, fastmath={"contract"})
def _product(rows: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`rows @ matrix`, summed in one order. BLAS's rounding of a row depends on the others, and on its threads.

    The matrix must have a multiple of four rows.
    """
    product = np.zeros((len(rows), matrix.shape[1]), np.float32)
    for first in range(0, len(rows), _ROWS_IN_CACHE):
        for inner in range(0, len(matrix), 4):  # four at a time, since storing the sums is the slow part
            one, two, three, four = matrix[inner], matrix[inner + 1], matrix[inner + 2], matrix[inner + 3]
            for row in range(first, min(first + _ROWS_IN_CACHE, len(rows))):
                sums, a, b = product[row], rows[row, inner], rows[row, inner + 1]
                c, d = rows[row, inner + 2], rows[row, inner + 3]
                for at in range(len(sums)):
                    sums[at] = sums[at] + a * one[at] + b * two[at] + c * three[at] + d * four[at]
    return product


@kernel(nogil=True, fastmath=True)
def _sums(vectors: np.ndarray, rows: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Sum `i` is that of `vectors[rows[bounds[i] : bounds[i + 1]]]`."""
    sums = np.zeros((len(bounds) - 1, vectors.shape[1]), np.float32)
    for part in range(len(sums)):
        for row in rows[bounds[part] : bounds[part + 1]]:
            add_to(sums[part], vectors[row], 1)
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
    hidden = _product(inputs.reshape(count, len(to_hidden)), to_hidden)
    both = np.zeros((count, len(to_output)), np.float32)
    for at in range(count):
        for neuron in range(len(bias)):
            both[at, neuron] = max(hidden[at, neuron] + bias[neuron], 0)
        add_to(both[at, len(bias) :], inputs[at, -1], 1)
    return _product(both, to_output)
