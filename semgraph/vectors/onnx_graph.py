"""The transformer as an ONNX graph with int8 products, and ONNX Runtime's session for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

# A linear map is `weight` (inputs by outputs), `scale` (per output) and `bias`. Weights have seven bits, so that
# processors without VNNI cannot overflow. The activation function is GELU, or ReLU if there is an array named `relu`.
Weights = Mapping[str, np.ndarray]

_INPUT, _OF_RUNS = "embedded", "_of_runs"  # the suffix turns the name of an array into that of its sequence
# ONNX Runtime's own. Its version 1.23 fails on the standard QuantizeLinear of this opset.
_RUNTIME_OPERATORS = "Gelu", "MatMulIntegerToFloat", "QLinearConv", "QuantizeLinear"


def build_graph(weights: Weights, layers: int, heads: int, sample: np.ndarray | None) -> np.ndarray:
    """The serialised graph. With a `sample` of embedded rows, its scales are fixed at those of that run."""
    graph = _GraphBuilder(weights, heads).build(layers)
    return graph if sample is None else _GraphBuilder(weights, heads, Session(graph).ranges(sample)).build(layers)


class Session:
    """A graph that is ready to run. A call takes one thread, and several threads may call at once."""

    def __init__(self, graph: np.ndarray) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused by hand already, and the runtime's own fusion of add and norm is eight times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph.tobytes(), options, providers=["CPUExecutionProvider"])

    def run(self, runs: list[np.ndarray]) -> list[np.ndarray]:
        """The last layer's output for each array of embedded rows."""
        return self._session.run(None, {_INPUT + _OF_RUNS: runs})[0] if runs else []

    def ranges(self, run: np.ndarray) -> Weights:
        """The scale and zero point that a run gives each linear map's input, in a graph where they are not fixed."""
        names = [output.name for output in self._session.get_outputs()[1:]]
        found = self._session.run(names, {_INPUT + _OF_RUNS: [run]})
        return {name.removesuffix(_OF_RUNS): value for name, (value,) in zip(names, found, strict=True)}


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

    def __init__(self, weights: Weights, heads: int, fixed: Weights | None = None) -> None:
        self._weights, self._heads, self._fixed = weights, heads, fixed
        self._nodes: list[Any] = []
        self._constants = dict(fixed or {})
        self._found: dict[str, type[np.generic]] = {}

    def build(self, layers: int) -> np.ndarray:
        """The serialised model. Its input and outputs are sequences, with an array for each run."""
        from onnx import helper, numpy_helper

        count = self._node("Shape", _INPUT, start=1, end=2)
        positions = self._node("Slice", self._weights["positions"], np.array([0]), count)
        hidden = self._add_and_norm(_INPUT, positions, "norm")
        for layer in range(layers):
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
        quantised, width = self._quantise(hidden, f"{layer}.project"), self._weights["positions"].shape[1]
        thirds = [slice(start, start + width) for start in range(0, 3 * width, width)]
        query, key, value = (self._linear(quantised, f"{layer}.project", third) for third in thirds)
        attended = self._node("Attention", query, key, value, q_num_heads=self._heads, kv_num_heads=self._heads)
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
