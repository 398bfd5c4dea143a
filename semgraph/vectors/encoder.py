"""A MiniLM-shaped transformer on ONNX Runtime, with the published weights or fitted ones."""

import os
import threading
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from semgraph._util import progress
from semgraph._util.cache import derived_arrays, digest_of
from semgraph._util.parallel import batched, core_count, threaded_map
from semgraph.vectors.metrics import unit

DIMENSIONS = 384
LAYERS = 6
HEADS = 12
UNKNOWN, OPENING, CLOSING, MASK = 100, 101, 102, 103  # the special pieces

# A linear map is `weight` (inputs by outputs), `scale` (per output) and `bias`. Weights have seven bits, so that
# processors without VNNI cannot overflow. The activation function is GELU, or ReLU if there is an array named `relu`.
Weights = Mapping[str, np.ndarray]
Splitter = Callable[[str], list[int]]  # a text to its word pieces

_LONGEST_TEXT = 256  # pieces, as the published model is used
_PIECES_PER_RUN, _RUNS_PER_CALL = 256, 16
_INPUT, _OF_RUNS = "embedded", "_of_runs"  # the suffix turns the name of an array into that of its sequence
# ONNX Runtime's own. Its version 1.23 fails on the standard QuantizeLinear of this opset.
_RUNTIME_OPERATORS = "Gelu", "MatMulIntegerToFloat", "QLinearConv", "QuantizeLinear"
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
        self._session: Any = None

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
        with _OPENING_SESSION:
            self._session = self._session or _open_session(self._graph())
        with _running(core_count()):
            return self._session.run(None, {_INPUT + _OF_RUNS: runs})[0] if runs else []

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
            graph = _GraphBuilder(self.weights).build()
            if self._load_sample:
                graph = _GraphBuilder(self.weights, self._calibrate(graph, self._load_sample())).build()
            return {"graph": graph}

        return derived_arrays("encoder-4", [self.digest], build)["graph"]

    def _calibrate(self, graph: np.ndarray, sample: np.ndarray) -> Weights:
        session = _open_session(graph)
        names = [output.name for output in session.get_outputs()[1:]]
        found = session.run(names, {_INPUT + _OF_RUNS: [self.embed(sample)]})
        return {name.removesuffix(_OF_RUNS): value for name, (value,) in zip(names, found, strict=True)}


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


def _open_session(graph: np.ndarray) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The graph is fused by hand already, and the runtime's own fusion of add and norm is eight times slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph.tobytes(), options, providers=["CPUExecutionProvider"])


class _Quantised(NamedTuple):
    """The graph's names for a linear map's uint8 input, and for what restores it."""

    values: str
    scale: str
    zero_point: str


class _GraphBuilder:
    """Writes the transformer as an ONNX graph.

    Without `fixed`, each run finds the scale and zero point of each linear map's input, and they are further outputs.
    `fixed` has them as constants, by those outputs' names.
    """

    def __init__(self, weights: Weights, fixed: Weights | None = None) -> None:
        self._weights, self._fixed = weights, fixed
        self._nodes: list[Any] = []
        self._constants = dict(fixed or {})
        self._found: dict[str, type[np.generic]] = {}

    def build(self) -> np.ndarray:
        """The serialised model. Its input and outputs are sequences, with an array for each run."""
        from onnx import helper, numpy_helper

        count = self._node("Shape", _INPUT, start=1, end=2)
        positions = self._node("Slice", self._weights["positions"], np.array([0]), count)
        hidden = self._add_and_norm(_INPUT, positions, "norm")
        for layer in range(LAYERS):
            hidden = self._add_and_norm(self._attend(hidden, layer), hidden, f"{layer}.merge_norm")
            hidden = self._add_and_norm(self._feed_forward(hidden, layer), hidden, f"{layer}.reduce_norm")

        def declare(make: Callable[..., Any], dtypes: Mapping[str, type[np.generic]], suffix: str = "") -> list[Any]:
            return [
                make(name + suffix, helper.np_dtype_to_tensor_dtype(np.dtype(dtypes[name])), None) for name in dtypes
            ]

        ends = {_INPUT: np.float32}, {hidden: np.float32} | self._found
        inputs, outputs = (declare(helper.make_tensor_value_info, end) for end in ends)
        run = helper.make_graph(self._nodes, "run", inputs, outputs)
        inputs, outputs = (declare(helper.make_tensor_sequence_value_info, end, _OF_RUNS) for end in ends)
        each = helper.make_node("SequenceMap", [inputs[0].name], [output.name for output in outputs], body=run)
        constants = [numpy_helper.from_array(np.array(array), name) for name, array in self._constants.items()]
        graph = helper.make_graph([each], "encoder", inputs, outputs, constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        return np.frombuffer(model.SerializeToString(), np.uint8)

    def _attend(self, hidden: str, layer: int) -> str:
        quantised = self._quantise(hidden, f"{layer}.project")
        thirds = [slice(start, start + DIMENSIONS) for start in range(0, 3 * DIMENSIONS, DIMENSIONS)]
        query, key, value = (self._linear(quantised, f"{layer}.project", third) for third in thirds)
        attended = self._node("Attention", query, key, value, q_num_heads=HEADS, kv_num_heads=HEADS)
        return self._linear(self._quantise(attended, f"{layer}.merge"), f"{layer}.merge")

    def _feed_forward(self, hidden: str, layer: int) -> str:
        expand, reduce, is_relu = f"{layer}.expand", f"{layer}.reduce", "relu" in self._weights
        quantised = self._quantise(hidden, expand)
        if is_relu and self._fixed:
            return self._linear(self._linear_and_relu(quantised, expand, reduce), reduce)
        expanded = self._node("Relu" if is_relu else "Gelu", self._linear(quantised, expand))
        return self._linear(self._quantise(expanded, reduce), reduce)

    def _linear_and_relu(self, quantised: _Quantised, name: str, following: str) -> _Quantised:
        """A convolution of width 1 writes uint8 from its registers. With a zero point of 0, its clamping is ReLU."""
        weight, scale, bias = self._linear_map(name)
        whole_bias = np.round(bias / (scale * self._constants[quantised.scale])).clip(-(2**30), 2**30).astype(np.int32)
        filters, output = (weight.T[..., None], scale, np.zeros(len(scale), np.int8)), _range_names(following)
        return _Quantised(
            self._node("QLinearConv", *quantised, *filters, *output, whole_bias, channels_last=1), *output
        )

    def _quantise(self, value: str, name: str) -> _Quantised:
        scale, zero_point = _range_names(name)
        if self._fixed:
            return _Quantised(self._node("QuantizeLinear", value, scale, zero_point), scale, zero_point)
        self._found |= {scale: np.float32, zero_point: np.uint8}
        return _Quantised(self._node("DynamicQuantizeLinear", value, also=(scale, zero_point)), scale, zero_point)

    def _linear(self, quantised: _Quantised, name: str, outputs: slice = slice(None)) -> str:
        weight, scale, bias = (array[..., outputs] for array in self._linear_map(name))
        values, input_scale, zero_point = quantised
        return self._node("MatMulIntegerToFloat", values, weight, input_scale, scale, zero_point, "", bias)

    def _linear_map(self, name: str) -> list[np.ndarray]:
        return [self._weights[f"{name}.{part}"] for part in ("weight", "scale", "bias")]

    def _add_and_norm(self, value: str, other: str, name: str) -> str:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self._node("LayerNormalization", self._node("Add", value, other), weight, bias, epsilon=1e-12)

    def _node(self, operator: str, *inputs: str | np.ndarray, also: Sequence[str] = (), **attributes: Any) -> str:
        """Add an operator, and return the name of its first output. `also` names its others."""
        from onnx import helper

        output = f"node{len(self._nodes)}"
        names = [value if isinstance(value, str) else f"{output}.{at}" for at, value in enumerate(inputs)]
        self._constants |= {
            name: value for name, value in zip(names, inputs, strict=True) if not isinstance(value, str)
        }
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output, *also], domain=domain, **attributes))
        return output


def _range_names(linear_map: str) -> tuple[str, str]:
    return f"{linear_map}.input_scale", f"{linear_map}.input_zero_point"
