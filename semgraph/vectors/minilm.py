"""The published all-MiniLM-L6-v2: its word pieces and its weights."""

from functools import cache
from typing import Any

import numpy as np

from semgraph._util.cache import derived_arrays, digest_of
from semgraph._util.downloads import fetch, model_file
from semgraph.vectors.encoder import LAYERS, Encoder, Splitter
from semgraph.vectors.onnx_graph import Weights

_RELEASE = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
_MODEL = model_file(
    *_RELEASE, "onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
)
_VOCABULARY = model_file(
    *_RELEASE, "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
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
def load_encoder() -> Encoder:
    """The published model. Its files are fetched when they are first needed."""
    digest = digest_of([_MODEL.sha256, _VOCABULARY.sha256])
    return Encoder(digest, lambda: derived_arrays("minilm-1", [digest], _extract_weights), _word_piece_splitter)


def _word_piece_splitter() -> Splitter:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(fetch([_VOCABULARY], "the encoder's vocabulary")[0]))
    if hasattr(tokenizer, "compile"):  # tokenizers 1; transformers still needs the versions before it
        tokenizer.padding = tokenizer.truncation = None
        compiled = tokenizer.compile()
        return lambda text: compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def _extract_weights() -> Weights:
    import onnx

    graph = onnx.load(fetch([_MODEL], "the encoder")[0]).graph
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    # The file's matrices have no meaningful names, but the nodes that use them do.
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
