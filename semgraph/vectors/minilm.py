"""The published all-MiniLM-L6-v2: its word pieces and its weights."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from semgraph.cache import derived_arrays
from semgraph.downloads import fetch, model_file

DIMENSIONS = 384
LAYERS = 6
HEADS = 12
UNKNOWN, OPENING, CLOSING, MASK = 100, 101, 102, 103  # the special pieces

Weights = Mapping[str, np.ndarray]

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_MODEL = model_file(
    _REPOSITORY, "onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
)
_VOCABULARY = model_file(
    _REPOSITORY, "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
# Our name for each linear map of a layer, and the published maps that it joins.
LINEAR_MAPS = {
    "project": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "merge": ["attention.output.dense"],
    "expand": ["intermediate.dense"],
    "reduce": ["output.dense"],
}
NORMS = {"merge_norm": "attention.output.LayerNorm", "reduce_norm": "output.LayerNorm"}


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(fetch([_VOCABULARY], "the encoder's vocabulary")[0])
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


def word_pieces(text: str) -> list[int]:
    """The encoder's pieces for a text, with no opening or closing piece."""
    return _tokenizer().encode(text, add_special_tokens=False, encode_special_tokens=True).ids


def published_weights() -> Weights:
    """A linear map is `weight` (int8, inputs by outputs), `scale` (per output) and `bias`."""
    return derived_arrays("minilm-1", _extract_weights)


def _extract_weights() -> Weights:
    import onnx

    graph = onnx.load(fetch([_MODEL], "the encoder")[0]).graph
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    # The file's matrices have no telling names, but the nodes that use them do.
    matrix_of = {
        node.name.strip("/").replace("/", ".").removesuffix(".MatMul_quant"): node.input[1].removesuffix("_quantized")
        for node in graph.node
        if node.op_type == "MatMulInteger"
    }

    def embedding(kind: str) -> np.ndarray:
        name = f"embeddings.{kind}_embeddings.weight"
        return (stored[f"{name}_quantized"].astype(np.float32) - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]

    weights = {"pieces": embedding("word"), "positions": embedding("position") + embedding("token_type")[0]}
    weights |= {f"norm.{part}": stored[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")}
    for layer in range(LAYERS):
        for ours, theirs in LINEAR_MAPS.items():
            names = [f"encoder.layer.{layer}.{name}" for name in theirs]
            weights[f"{layer}.{ours}.weight"] = np.hstack([stored[f"{matrix_of[name]}_quantized"] for name in names])
            weights[f"{layer}.{ours}.scale"] = np.hstack([stored[f"{matrix_of[name]}_scale"] for name in names])
            weights[f"{layer}.{ours}.bias"] = np.hstack([stored[f"{name}.bias"] for name in names])
        for ours, name in NORMS.items():
            for part in ("weight", "bias"):
                weights[f"{layer}.{ours}.{part}"] = stored[f"encoder.layer.{layer}.{name}.{part}"]
    return weights
