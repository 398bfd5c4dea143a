"""A MiniLM-shaped transformer on ONNX Runtime, with the published weights or fitted ones."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np

from semgraph.cache import derived_arrays
from semgraph.parallel import threaded_map
from semgraph.vectors.minilm import (
    CLOSING,
    DIMENSIONS,
    HEADS,
    LAYERS,
    OPENING,
    Weights,
    published_weights,
    word_pieces,
)

_LONGEST_TEXT = 256  # pieces, as the published model is used


class Encoder:
    """Each run takes one thread. Its int8 activations share one scale, so the rows of a run affect each other."""

    def __init__(self, name: str, weights: Callable[[], Weights]) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        graph = derived_arrays(f"encoder-1-{name}", lambda: {"graph": _build_graph(weights())})["graph"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused by hand already, and the runtime's own fusion of add and norm is three times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        self._session = onnxruntime.InferenceSession(graph.tobytes(), options, providers=["CPUExecutionProvider"])
        self._pieces = published_weights()["pieces"]

    def embed(self, pieces: np.ndarray) -> np.ndarray:
        """Look up rows of pieces, shape (rows, n), adding the opening and closing piece: (rows, n + 2, 384)."""
        framed = np.empty((len(pieces), pieces.shape[1] + 2), np.int32)
        framed[:, 0], framed[:, 1:-1], framed[:, -1] = OPENING, pieces, CLOSING
        return self._pieces[framed]

    def run(self, embedded: np.ndarray) -> np.ndarray:
        """Each piece in its context, in the shape that `embed` gave."""
        return self._session.run(None, {"embedded": embedded})[0]

    def pool(self, pieces: np.ndarray) -> np.ndarray:
        """One unit vector for each row of pieces."""
        return unit(self.run(self.embed(pieces)).mean(axis=1))


@cache
def published_encoder() -> Encoder:
    return Encoder("published", published_weights)


def embed_texts(texts: Iterable[str]) -> np.ndarray:
    """Plain MiniLM embeddings of the texts' first 256 pieces, shape (texts, 384)."""
    encoder = published_encoder()
    rows = threaded_map(lambda text: encoder.pool(np.array([word_pieces(text)[: _LONGEST_TEXT - 2]], int))[0], texts)
    return np.array(list(rows), np.float32).reshape(-1, DIMENSIONS)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale the last axis to length one. Zeros stay zeros."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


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
