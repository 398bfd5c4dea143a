"""The networks being fitted. `semgraph.senses.neural` runs what they export."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from semgraph.senses.lexicon import KINDS
from semgraph.senses.neural.contexts import NEAR, WIDE
from semgraph.senses.neural.pieces import SHAPES
from semgraph.senses.neural.sense_table import lineage
from semgraph.vectors.encoder import DIMENSIONS, HEADS, LAYERS
from semgraph.vectors.minilm import LINEAR_MAPS, NORMS
from semgraph.vectors.resources import Resources

Arrays = dict[str, np.ndarray]

_LARGEST_INT8 = 64  # seven bits, so that processors without VNNI cannot overflow
_OFFSET_SIZE = 48
_FAST_INPUT, _FAST_HIDDEN, _FAST_OUTPUT = 64, 192, 128


def _tensor(array: np.ndarray) -> Tensor:
    return torch.tensor(np.asarray(array), dtype=torch.float32)


def _half(tensor: Tensor) -> np.ndarray:
    return tensor.detach().numpy().astype(np.float16)


def _quantise(name: str, matrix: Tensor) -> Arrays:
    values = matrix.detach().numpy()
    scale = np.maximum(np.abs(values).max(axis=0), 1e-8) / _LARGEST_INT8
    return {f"{name}.weight": np.ascontiguousarray(np.round(values / scale), np.int8), f"{name}.scale": scale}


class ContextNetwork(nn.Module):
    """MiniLM, with its piece and position embeddings frozen and an embedding of letter case added."""

    size = DIMENSIONS

    def __init__(self, resources: Resources) -> None:
        super().__init__()
        published = resources.encoder.weights
        self.pieces, self.positions = _tensor(published["pieces"]), _tensor(published["positions"])
        self.names = ["norm", *(f"{layer}.{part}" for layer in range(LAYERS) for part in [*LINEAR_MAPS, *NORMS])]
        self.weights = nn.ParameterList(
            _tensor(published[f"{name}.weight"] * published.get(f"{name}.scale", np.float32(1))) for name in self.names
        )
        self.biases = nn.ParameterList(_tensor(published[f"{name}.bias"]) for name in self.names)
        self.shapes = nn.Parameter(torch.zeros(SHAPES, DIMENSIONS))
        self.summary = nn.Parameter(torch.eye(DIMENSIONS))  # turns a window's mean back into MiniLM's embedding

    def pretrained(self) -> list[nn.Parameter]:
        return [*self.weights, *self.biases]

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        def apply(name: str, value: Tensor) -> Tensor:
            weight, bias = self.weights[self.names.index(name)], self.biases[self.names.index(name)]
            if name.endswith("norm"):
                return functional.layer_norm(value, [DIMENSIONS], weight, bias, 1e-12)
            return functional.linear(value, weight.T, bias)

        is_word = (shapes >= 0)[..., None]
        hidden = apply("norm", self.pieces[pieces] + self.positions[: pieces.shape[1]] + self.shapes[shapes] * is_word)
        for layer in range(LAYERS):
            query, key, value = apply(f"{layer}.project", hidden).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
            attended = functional.scaled_dot_product_attention(query, key, value, present[:, None, None])
            hidden = apply(f"{layer}.merge_norm", hidden + apply(f"{layer}.merge", attended.transpose(1, 2).flatten(2)))
            expanded = functional.gelu(apply(f"{layer}.expand", hidden))
            hidden = apply(f"{layer}.reduce_norm", hidden + apply(f"{layer}.reduce", expanded))
        return hidden

    def export(self) -> Arrays:
        arrays = {"shapes": _half(self.shapes), "summary": _half(self.summary)}
        for name, weight, bias in zip(self.names, self.weights, self.biases, strict=True):
            arrays |= _quantise(name, weight) if weight.ndim == 2 else {f"{name}.weight": weight.detach().numpy()}
            arrays[f"{name}.bias"] = bias.detach().numpy()
        return arrays


class FastNetwork(nn.Module):
    """One hidden layer over the static vectors of a piece, its neighbours and a wide window's mean."""

    size = _FAST_OUTPUT

    def __init__(self, resources: Resources) -> None:
        super().__init__()
        self.static = _tensor(resources.piece_vectors)
        self.identity = functional.normalize(_tensor(resources.encoder.weights["pieces"]))
        self.near = nn.Parameter(torch.randn(DIMENSIONS, _FAST_INPUT) * 0.5)
        self.wide = nn.Parameter(torch.randn(DIMENSIONS, _FAST_INPUT) * 0.5)
        self.shapes = nn.Parameter(torch.zeros(SHAPES, _FAST_INPUT))
        self.hidden = nn.Linear((2 * NEAR + 2) * _FAST_INPUT, _FAST_HIDDEN)
        self.output = nn.Linear(_FAST_HIDDEN + _FAST_INPUT, _FAST_OUTPUT, bias=False)

    def pretrained(self) -> list[nn.Parameter]:
        return []

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        is_word = (shapes >= 0)[..., None]
        near = (self.identity[pieces] @ self.near + self.shapes[shapes]) * is_word
        wide = ((self.static[pieces] @ self.wide) * is_word).transpose(1, 2)
        wide = functional.pad(wide, (WIDE, WIDE)).unfold(2, 2 * WIDE + 1, 1).sum(3).transpose(1, 2) / WIDE**0.5
        neighbours = functional.pad(near, (0, 0, NEAR, NEAR)).unfold(1, 2 * NEAR + 1, 1).transpose(2, 3).flatten(2)
        hidden = functional.relu(self.hidden(torch.cat([neighbours, wide], 2)))
        return self.output(torch.cat([hidden, wide], 2))

    def export(self) -> Arrays:
        return {name: _half(parameter) for name, parameter in self.named_parameters()}


class SenseHead(nn.Module):
    """Scores a candidate by its span's vector, the synset's learned vector, its kind and how common it is."""

    def __init__(self, resources: Resources, size: int, offsets: int) -> None:
        super().__init__()
        wordnet = resources.wordnet
        self.glosses, self.senses = _tensor(resources.gloss_vectors()), _tensor(resources.sense_vectors)
        self.lexname = torch.tensor(wordnet.lexname.astype(np.int64))
        # The commonest synsets learn an offset each, which the synsets just below them share.
        ancestors = lineage(wordnet)
        tagged = wordnet.tag_counts
        below = np.bincount(ancestors.ravel() + 1, np.repeat(tagged, ancestors.shape[1]), len(wordnet) + 1)[1:]
        self.offset_synsets = np.sort(np.argsort(-below, kind="stable")[:offsets])
        rows = np.full(len(wordnet) + 1, offsets)
        rows[self.offset_synsets] = np.arange(offsets)
        self.offset_rows = torch.tensor(rows[ancestors])

        self.offsets = nn.Embedding.from_pretrained(torch.zeros(offsets + 1, _OFFSET_SIZE), False, padding_idx=offsets)
        self.from_offset = nn.Parameter(torch.randn(_OFFSET_SIZE, size) / size**0.5)
        self.from_sense = nn.Parameter(
            2 * torch.eye(DIMENSIONS) if size == DIMENSIONS else torch.zeros(DIMENSIONS, size)
        )
        self.from_gloss = nn.Parameter(torch.zeros(DIMENSIONS, size))
        self.lexnames = nn.Parameter(torch.zeros(len(wordnet.lexnames), size))
        self.kinds = nn.Parameter(torch.zeros(KINDS, size))
        self.priors = nn.Parameter(torch.tensor([[0.0, 0.7, -0.3]] * KINDS))  # per kind: 1, log count, log rank

    def forward(self, spans: Tensor, owners: Tensor, synsets: Tensor, kinds: Tensor, features: Tensor) -> Tensor:
        """`spans` has a vector for each span, the others a row for each node. "No sense" has synset -1."""
        distinct, rows = synsets.unique(return_inverse=True)
        offsets = self.offsets(self.offset_rows[distinct])
        offsets = (offsets * (torch.rand(*offsets.shape[:2], 1) > 0.25) / 0.75).sum(1)
        table = self.senses[distinct] @ self.from_sense + self.glosses[distinct] @ self.from_gloss
        table = table + functional.embedding(self.lexname[distinct], self.lexnames) + offsets @ self.from_offset
        table = table * (distinct >= 0)[:, None]
        scores = (spans.index_select(0, owners) * table.index_select(0, rows)).sum(1)
        return scores + (spans @ self.kinds.T)[owners, kinds] + (self.priors[kinds] * features).sum(1)

    def export(self) -> Arrays:
        arrays = {name: _half(parameter) for name, parameter in self.named_parameters(recurse=False)}
        return arrays | _quantise("offsets", self.offsets.weight) | {"offset_synsets": self.offset_synsets.astype("i4")}
