"""A MiniLM-shaped transformer on ONNX Runtime, with the published weights or fitted ones."""

import os
import threading
from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby

import numpy as np

from semgraph._util import progress
from semgraph._util.cache import derived_arrays, digest_of
from semgraph._util.parallel import batched, core_count, threaded_map
from semgraph.vectors.metrics import unit
from semgraph.vectors.onnx_graph import Session, Weights, build_graph

DIMENSIONS = 384
LAYERS = 6
HEADS = 12
UNKNOWN, OPENING, CLOSING, MASK = 100, 101, 102, 103  # the special pieces

Splitter = Callable[[str], list[int]]  # a text to its word pieces

_LONGEST_TEXT = 256  # pieces, as the published model is used
_PIECES_PER_RUN, _RUNS_PER_CALL = 256, 16
_OPENING_SESSION = threading.Lock()


class Encoder:
    """A transformer and its word pieces, each loaded when it is first used. `digest` names both.

    A run takes one thread. It scales its int8 activations to their own range, so its rows affect each other. With
    `load_sample`, the scales are fixed at those of a run on those rows of pieces, and no row affects another.
    """

    def __init__(
        self,
        digest: str,
        load_weights: Callable[[], Weights],
        load_splitter: Callable[[], Splitter],
        load_sample: Callable[[], np.ndarray] | None = None,
    ) -> None:
        self.digest, self._load_weights, self._load_splitter = digest, load_weights, load_splitter
        self._load_sample = load_sample
        self._session: Session | None = None

    @cached_property
    def weights(self) -> Weights:
        return self._load_weights()

    @cached_property
    def word_pieces(self) -> Splitter:
        """Gives a text's pieces, with no opening or closing piece."""
        return self._load_splitter()

    def fitted(self, digest: str, weights: Weights, load_sample: Callable[[], np.ndarray]) -> "Encoder":
        """This encoder with some of its weights replaced, and fixed scales. `digest` names the weights and sample."""

        def load_weights() -> Weights:
            return ChainMap(weights, self.weights)  # type: ignore[arg-type]  # nothing is written to it

        return Encoder(digest_of([self.digest, digest]), load_weights, lambda: self.word_pieces, load_sample)

    def embed(self, pieces: np.ndarray) -> np.ndarray:
        """Look up rows of pieces, shape (rows, n), adding the opening and closing piece: (rows, n + 2, 384)."""
        framed = np.empty((len(pieces), pieces.shape[1] + 2), np.int32)
        framed[:, 0], framed[:, 1:-1], framed[:, -1] = OPENING, pieces, CLOSING
        return self.weights["pieces"][framed]

    def run(self, runs: list[np.ndarray]) -> list[np.ndarray]:
        """Each piece in its context, for arrays that `embed` gave and in their shapes.

        All are one call of the runtime. Between calls, a thread would wait milliseconds for Python's lock.
        """
        if self._session is None:
            with _OPENING_SESSION:
                self._session = self._session or Session(self._graph())
        with _running(core_count()):
            return self._session.run(runs)

    def pool(self, pieces: np.ndarray) -> np.ndarray:
        """One unit vector for each row of pieces."""
        return self._pool_runs([pieces])

    def embed_text(self, text: str) -> np.ndarray:
        """The plain embedding of a text's first 256 pieces."""
        return self.pool(np.array([self.word_pieces(text)[: _LONGEST_TEXT - 2]], int))[0]

    def embed_texts(self, texts: Iterable[str]) -> np.ndarray:
        """The same for each text, shape (texts, 384)."""
        return np.array(list(threaded_map(self.embed_text, texts)), np.float32).reshape(-1, DIMENSIONS)

    def encode_by_length(self, texts: Sequence[list[int]], description: str) -> np.ndarray:
        """A unit vector for each list of pieces. Those of one length share a run."""
        calls = list(batched(runs_by_length([len(text) for text in texts]), _RUNS_PER_CALL))
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        with progress.task(description, len(texts)) as advance:
            pieces = ([np.array([texts[row] for row in run]) for run in runs] for runs in calls)
            for runs, block in zip(calls, threaded_map(self._pool_runs, pieces), strict=True):
                vectors[np.concatenate(runs)] = block
                advance(len(block))
        return vectors

    def _pool_runs(self, runs: list[np.ndarray]) -> np.ndarray:
        return unit(np.vstack([encoded.mean(axis=1) for encoded in self.run(list(map(self.embed, runs)))]))

    def _graph(self) -> np.ndarray:
        def build() -> dict[str, np.ndarray]:
            sample = self.embed(self._load_sample()) if self._load_sample else None
            return {"graph": build_graph(self.weights, LAYERS, HEADS, sample)}

        return derived_arrays("encoder-4", [self.digest], build)["graph"]


def runs_by_length(lengths: Sequence[int]) -> list[list[int]]:
    """The rows of each run, for texts of these many pieces. A run's rows are equally long, so nothing is padded."""
    by_length = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [
        run
        for length, rows in groupby(by_length, key=lengths.__getitem__)
        for run in batched(rows, max(1, _PIECES_PER_RUN // (length + 2)))
    ]


@cache
def _running(cores: int) -> threading.Semaphore:
    """A run for each core, however many threads ask: each of several books has threads of its own."""
    return threading.Semaphore(cores)


if hasattr(os, "register_at_fork"):  # a fork has none of the threads that would give their turns back
    os.register_at_fork(after_in_child=_running.cache_clear)
