"""A MiniLM-shaped transformer on ONNX Runtime, with the published weights or fitted ones."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from semgraph._util import progress
from semgraph._util.cache import derived_arrays, digest_of
from semgraph._util.parallel import batched, threaded_map
from semgraph.vectors.metrics import unit

DIMENSIONS = 384
LAYERS = 6
HEADS = 12
UNKNOWN, OPENING, CLOSING, MASK = 100, 101, 102, 103  # the special pieces

Weights = Mapping[str, np.ndarray]  # a linear map is `weight` (int8, inputs by outputs), `scale` (per output), `bias`
Splitter = Callable[[str], list[int]]  # a text to its word pieces

_LONGEST_TEXT = 256  # pieces, as the published model is used
_PIECES_PER_RUN = 256
_OPENING_SESSION = threading.Lock()


class Encoder:
    """A transformer and its word pieces, each loaded when it is first used. `digest` names both.

    Each run takes one thread. Its int8 activations share one scale, so the rows of a run affect each other.
    """

    def __init__(self, digest: str, load_weights: Callable[[], Weights], load_splitter: Callable[[], Splitter]) -> None:
        self.digest, self._load_weights, self._load_splitter = digest, load_weights, load_splitter
        self._session: Any = None

    @cached_property
    def weights(self) -> Weights:
        return self._load_weights()

    @cached_property
    def word_pieces(self) -> Splitter:
        """Gives a text's pieces, with no opening or closing piece."""
        return self._load_splitter()

    def fitted(self, digest: str, weights: Weights) -> "Encoder":
        """This encoder with some of its weights replaced by those that `digest` names."""
        return Encoder(digest_of([self.digest, digest]), lambda: {**self.weights, **weights}, lambda: self.word_pieces)

    def embed(self, pieces: np.ndarray) -> np.ndarray:
        """Look up rows of pieces, shape (rows, n), adding the opening and closing piece: (rows, n + 2, 384)."""
        framed = np.empty((len(pieces), pieces.shape[1] + 2), np.int32)
        framed[:, 0], framed[:, 1:-1], framed[:, -1] = OPENING, pieces, CLOSING
        return self.weights["pieces"][framed]

    def run(self, embedded: np.ndarray) -> np.ndarray:
        """Each piece in its context, in the shape that `embed` gave."""
        with _OPENING_SESSION:
            self._session = self._session or self._open_session()
        return self._session.run(None, {"embedded": embedded})[0]

    def pool(self, pieces: np.ndarray) -> np.ndarray:
        """One unit vector for each row of pieces."""
        return unit(self.run(self.embed(pieces)).mean(axis=1))

    def embed_text(self, text: str) -> np.ndarray:
        """The plain embedding of a text's first 256 pieces."""
        return self.pool(np.array([self.word_pieces(text)[: _LONGEST_TEXT - 2]], int))[0]

    def embed_texts(self, texts: Iterable[str]) -> np.ndarray:
        """The same for each text, shape (texts, 384)."""
        return np.array(list(threaded_map(self.embed_text, texts)), np.float32).reshape(-1, DIMENSIONS)

    def encode_by_length(self, texts: Sequence[list[int]], description: str) -> np.ndarray:
        """A unit vector for each list of pieces. Those of one length share a run."""
        by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        runs = [
            run
            for length, rows in groupby(by_length, key=lambda row: len(texts[row]))
            for run in batched(rows, max(1, _PIECES_PER_RUN // (length + 2)))
        ]
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        with progress.task(description, len(texts)) as advance:
            pooled = threaded_map(lambda run: self.pool(np.array([texts[row] for row in run])), runs)
            for run, block in zip(runs, pooled, strict=True):
                vectors[run] = block
                advance(len(run))
        return vectors

    def _open_session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        graph = derived_arrays("encoder-1", [self.digest], lambda: {"graph": _build_graph(self.weights)})["graph"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused by hand already, and the runtime's own fusion of add and norm is three times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        return onnxruntime.InferenceSession(graph.tobytes(), options, providers=["CPUExecutionProvider"])


def _build_graph(weights: Weights) -> np.ndarray:
    """The serialised model. Rows are of equal length, so there is no padding to mask."""
    from onnx import TensorProto, helper, numpy_helper

    nodes: list[Any] = []
    constants = {
        "zero": np.array([0]),
        "by_head": np.array([0, 0, 3, HEADS, DIMENSIONS // HEADS]),
        "by_piece": np.array([0, 0, DIMENSIONS]),
        **{part: np.array(index) for index, part in enumerate(["query", "key", "value"])},
    }

    def node(operator: str, *inputs: str, **attributes: Any) -> str:
        constants.update({name: weights[name] for name in inputs if name in weights})
        domain = "com.microsoft" if operator in ("DynamicQuantizeMatMul", "FusedMatMul", "Gelu") else ""
        nodes.append(helper.make_node(operator, inputs, [f"node{len(nodes)}"], domain=domain, **attributes))
        return nodes[-1].output[0]

    def linear(value: str, name: str) -> str:
        return node("DynamicQuantizeMatMul", value, f"{name}.weight", f"{name}.scale", "", f"{name}.bias")

    def add_and_norm(value: str, other: str, name: str) -> str:
        return node("LayerNormalization", node("Add", value, other), f"{name}.weight", f"{name}.bias", epsilon=1e-12)

    def attend(projected: str) -> str:
        heads = node("Transpose", node("Reshape", projected, "by_head"), perm=[2, 0, 3, 1, 4])
        query, key, value = (node("Gather", heads, part) for part in ("query", "key", "value"))
        attention = node("Softmax", node("FusedMatMul", query, key, transB=1, alpha=(DIMENSIONS / HEADS) ** -0.5))
        return node("Reshape", node("Transpose", node("MatMul", attention, value), perm=[0, 2, 1, 3]), "by_piece")

    positions = node("Slice", "positions", "zero", node("Shape", "embedded", start=1, end=2))
    hidden = add_and_norm("embedded", positions, "norm")
    for layer in range(LAYERS):
        attended = attend(linear(hidden, f"{layer}.project"))
        hidden = add_and_norm(linear(attended, f"{layer}.merge"), hidden, f"{layer}.merge_norm")
        expanded = node("Gelu", linear(hidden, f"{layer}.expand"))
        hidden = add_and_norm(linear(expanded, f"{layer}.reduce"), hidden, f"{layer}.reduce_norm")

    shape: list[str | int] = ["rows", "pieces", DIMENSIONS]
    graph = helper.make_graph(
        nodes,
        "encoder",
        [helper.make_tensor_value_info("embedded", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info(hidden, TensorProto.FLOAT, shape)],
        [numpy_helper.from_array(np.array(array), name) for name, array in constants.items()],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return np.frombuffer(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString(), np.uint8)
