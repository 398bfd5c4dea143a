"""The networks being fitted. `semgraph.senses.neural` runs what they export."""

from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from semgraph.evaluation.entities import SPAN_LABELS
from semgraph.senses.lexicon import KINDS
from semgraph.senses.names.classes import TAGS, instances
from semgraph.senses.neural.contexts import NEAR, WIDE
from semgraph.senses.neural.pieces import SHAPES
from semgraph.senses.neural.sense_table import lineage
from semgraph.vectors.encoder import DIMENSIONS, HEADS, LAYERS
from semgraph.vectors.metrics import unit
from semgraph.vectors.minilm import LINEAR_MAPS, NORMS
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

Arrays = dict[str, np.ndarray]

_LARGEST_INT8 = 64  # seven bits, so that processors without VNNI cannot overflow
_OFFSET_SIZE, _OFFSET_DROPOUT = 64, 0.15
_MLP_INPUT_GAIN, _MLP_OUTPUT_GAIN = 8.0, 0.05  # so that one learning rate suits all the head's matrices
_NEURONS, _RIDGE = 1024, 10.0  # of a feed-forward layer; the published one has 1,536
_CONCEPTS = 2000
# What names often stand for, though few of WordNet's words do.
_NAME_KINDS = """
    airline.n.02 airport.n.01 depository_financial_institution.n.01 hotel.n.01 restaurant.n.01 hospital.n.01 shop.n.01
    stadium.n.01 street.n.01 village.n.02 team.n.01 club.n.02 actor.n.01 singer.n.01 journalist.n.01 movie.n.01
    broadcast.n.02 newspaper.n.01 telephone.n.01 camera.n.01 computer.n.01 software.n.01 web_site.n.01
"""
_FAST_INPUT, _FAST_HIDDEN, _FAST_OUTPUT = 64, 192, 128


def _tensor(array: np.ndarray) -> Tensor:
    return torch.tensor(np.asarray(array), dtype=torch.float32)


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def _fixed(array: np.ndarray) -> Tensor:
    """Moves between devices with its module, and is neither learned nor saved."""
    return nn.Buffer(_tensor(array) if array.dtype.kind == "f" else torch.tensor(array).long(), persistent=False)


def _half(tensor: Tensor) -> np.ndarray:
    return _array(tensor).astype(np.float16)


def _quantise(name: str, matrix: Tensor) -> Arrays:
    values = _array(matrix)
    scale = np.maximum(np.abs(values).max(axis=0), 1e-8) / _LARGEST_INT8
    return {f"{name}.weight": np.ascontiguousarray(np.round(values / scale), np.int8), f"{name}.scale": scale}


class ContextNetwork(nn.Module):
    """MiniLM, with its piece and position embeddings frozen and an embedding of letter case added."""

    size = DIMENSIONS

    def __init__(self, resources: Resources) -> None:
        super().__init__()
        published = resources.encoder.weights
        self.pieces, self.positions = _fixed(published["pieces"]), _fixed(published["positions"])
        self.names = ["norm", *(f"{layer}.{part}" for layer in range(LAYERS) for part in [*LINEAR_MAPS, *NORMS])]
        self.weights = nn.ParameterList(
            _tensor(published[f"{name}.weight"] * published.get(f"{name}.scale", np.float32(1))) for name in self.names
        )
        self.biases = nn.ParameterList(_tensor(published[f"{name}.bias"]) for name in self.names)
        self.shapes = nn.Parameter(torch.zeros(SHAPES, DIMENSIONS))
        self.summary = nn.Parameter(torch.eye(DIMENSIONS))  # turns a window's mean back into MiniLM's embedding
        self.has_relu = False

    def pretrained(self) -> list[nn.Parameter]:
        return [*self.weights, *self.biases]

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        hidden, padding = self._embed(pieces, shapes), torch.where(present, 0.0, -1e4)[:, None, None]
        for layer in range(LAYERS):
            hidden = self._feed_forward(layer, self._attend(layer, hidden, padding))
        return hidden

    @torch.no_grad()
    def narrow(self, sample: Tensor) -> None:
        """Make it quicker: keep the feed-forward neurons that matter most, with ReLU in place of GELU.

        Least squares on the sample, rows of pieces with no padding, keeps each layer's output near to what it was.
        """
        hidden, self.has_relu = self._embed(sample, torch.full_like(sample, -1)), True
        for layer in range(LAYERS):
            hidden = self._attend(layer, hidden, torch.zeros(1))
            expand, reduce = (self.names.index(f"{layer}.{part}") for part in ("expand", "reduce"))
            inputs = self._step(f"{layer}.expand", hidden).flatten(0, 1)
            before = functional.gelu(inputs)
            kept = (before.std(0) * self.weights[reduce].norm(dim=1)).topk(_NEURONS).indices
            after = functional.pad(inputs[:, kept].relu(), (0, 1), value=1)
            start = torch.vstack([self.weights[reduce][kept], self.biases[reduce]])
            errors = self._step(f"{layer}.reduce", before) - after @ start
            fitted = start + torch.linalg.solve(after.T @ after + _RIDGE * torch.eye(len(start)), after.T @ errors)
            self.weights[expand], self.biases[expand] = self.weights[expand][:, kept], self.biases[expand][kept]
            self.weights[reduce], self.biases[reduce] = fitted[:-1].contiguous(), fitted[-1].clone()
            hidden = self._feed_forward(layer, hidden)

    def _step(self, name: str, value: Tensor) -> Tensor:
        weight, bias = self.weights[self.names.index(name)], self.biases[self.names.index(name)]
        if name.endswith("norm"):
            return functional.layer_norm(value, [DIMENSIONS], weight, bias, 1e-12)
        return functional.linear(value, weight.T, bias)

    def _embed(self, pieces: Tensor, shapes: Tensor) -> Tensor:
        cases = functional.one_hot(shapes + 1, SHAPES + 1)[..., 1:].float() @ self.shapes
        return self._step("norm", self.pieces[pieces] + self.positions[: pieces.shape[1]] + cases)

    def _attend(self, layer: int, hidden: Tensor, padding: Tensor) -> Tensor:
        query, key, value = self._step(f"{layer}.project", hidden).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # On a CPU in bfloat16, this is four times as fast as PyTorch's fused attention.
        attention = query * query.shape[3] ** -0.5 @ key.transpose(2, 3)
        attended = ((attention + padding.to(attention.dtype)).softmax(3) @ value).transpose(1, 2).flatten(2)
        return self._step(f"{layer}.merge_norm", hidden + self._step(f"{layer}.merge", attended))

    def _feed_forward(self, layer: int, hidden: Tensor) -> Tensor:
        expanded = (functional.relu if self.has_relu else functional.gelu)(self._step(f"{layer}.expand", hidden))
        return self._step(f"{layer}.reduce_norm", hidden + self._step(f"{layer}.reduce", expanded))

    def export(self) -> Arrays:
        """Of a network that was narrowed."""
        arrays = {"shapes": _half(self.shapes), "summary": _half(self.summary), "relu": np.array(True)}
        for name, weight, bias in zip(self.names, self.weights, self.biases, strict=True):
            arrays |= _quantise(name, weight) if weight.ndim == 2 else {f"{name}.weight": _array(weight)}
            arrays[f"{name}.bias"] = _array(bias)
        return arrays


class FastNetwork(nn.Module):
    """One hidden layer over the static vectors of a piece, its neighbours and a wide window's SIF-weighted sum."""

    size = _FAST_OUTPUT

    def __init__(self, resources: Resources) -> None:
        super().__init__()
        self.static = _fixed(resources.piece_vectors)
        self.identity = _fixed(unit(resources.encoder.weights["pieces"]))
        self.near = nn.Parameter(torch.randn(DIMENSIONS, _FAST_INPUT) * 0.5)
        self.wide = nn.Parameter(torch.randn(DIMENSIONS, _FAST_INPUT) * 0.5)
        self.shapes = nn.Parameter(torch.zeros(SHAPES, _FAST_INPUT))
        self.hidden = nn.Linear((2 * NEAR + 2) * _FAST_INPUT, _FAST_HIDDEN)
        self.output = nn.Linear(_FAST_HIDDEN + _FAST_INPUT, _FAST_OUTPUT, bias=False)

    def pretrained(self) -> list[nn.Parameter]:
        return []

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        is_word = (shapes >= 0)[..., None]
        near = (self.identity[pieces] @ self.near + functional.embedding(shapes.clamp(min=0), self.shapes)) * is_word
        places = torch.arange(pieces.shape[1], device=pieces.device)
        wide = ((places - places[:, None]).abs() <= WIDE) / WIDE**0.5 @ ((self.static[pieces] @ self.wide) * is_word)
        padded = functional.pad(near, (0, 0, NEAR, NEAR))
        neighbours = [padded[:, shift : shift + len(places)] for shift in range(2 * NEAR + 1)]
        hidden = functional.relu(self.hidden(torch.cat([*neighbours, wide], 2)))
        return self.output(torch.cat([hidden, wide], 2))

    def export(self) -> Arrays:
        return {name: _half(parameter) for name, parameter in self.named_parameters()}


class SenseHead(nn.Module):
    """Gives each synset a vector to score spans against, from its definition, its file and its hypernyms."""

    def __init__(self, resources: Resources, size: int, offsets: int, glosses: nn.Module | None = None) -> None:
        super().__init__()
        wordnet, self.glosses = resources.wordnet, glosses  # a teacher adds vectors of its own
        self.definitions = _fixed(np.hstack([resources.sense_vectors, resources.gloss_vectors()]))
        self.lexname = _fixed(wordnet.lexname)
        # The commonest synsets learn an offset each, which the synsets just below them share.
        ancestors = lineage(wordnet)
        tagged = wordnet.tag_counts + 0.1
        below = np.bincount(ancestors.ravel() + 1, np.repeat(tagged, ancestors.shape[1]), len(wordnet) + 1)[1:]
        self.offset_synsets = np.sort(np.argsort(-below, kind="stable")[:offsets])
        rows = np.full(len(wordnet) + 1, offsets)
        rows[self.offset_synsets] = np.arange(offsets)
        self.offset_rows = _fixed(rows[ancestors])

        self.offsets = nn.Embedding.from_pretrained(torch.zeros(offsets + 1, _OFFSET_SIZE), False, padding_idx=offsets)
        self.from_offset = nn.Parameter(torch.randn(_OFFSET_SIZE, size) / size**0.5)
        self.from_definition = nn.Parameter(2 * torch.eye(2 * DIMENSIONS, size) * (size == DIMENSIONS))
        self.to_mlp = nn.Parameter(torch.randn(2 * DIMENSIONS, size) / _MLP_INPUT_GAIN)
        self.from_mlp = nn.Parameter(torch.zeros(size, size))
        self.lexnames = nn.Parameter(torch.zeros(len(wordnet.lexnames), size))
        self.kinds = nn.Parameter(torch.zeros(KINDS, size))
        self.priors = nn.Parameter(torch.tensor([[0.0, 0.3, -0.7]] * KINDS))  # per kind: 1, log count, log rank

    def forward(self, synsets: Tensor) -> Tensor:
        """A vector for each synset. "No sense" is -1, and has zeros."""
        definitions, offsets = self.definitions[synsets], self.offsets(self.offset_rows[synsets])
        offsets = offsets * functional.dropout(torch.ones_like(offsets[..., :1]), _OFFSET_DROPOUT, self.training)
        table = definitions @ self.from_definition + functional.embedding(self.lexname[synsets], self.lexnames)
        table = table + offsets.sum(1) @ self.from_offset
        if self.glosses:
            table = table + self.glosses(synsets.clamp(min=0))
        mlp = functional.relu(definitions @ (self.to_mlp * _MLP_INPUT_GAIN)) @ (self.from_mlp * _MLP_OUTPUT_GAIN)
        return (table + mlp) * (synsets >= 0)[:, None]

    def export(self) -> Arrays:
        arrays = {name: _half(parameter) for name, parameter in self.named_parameters(recurse=False)}
        arrays |= {"to_mlp": _half(self.to_mlp * _MLP_INPUT_GAIN), "from_mlp": _half(self.from_mlp * _MLP_OUTPUT_GAIN)}
        return arrays | _quantise("offsets", self.offsets.weight) | {"offset_synsets": self.offset_synsets.astype("i4")}


class NameHead(nn.Module):
    """Gives a token its BIO tag, and a name or word one of some broad noun concepts or, last, "no noun"."""

    def __init__(self, resources: Resources, size: int) -> None:
        super().__init__()
        self.synsets, concept_of = _broad_concepts(resources.wordnet)
        self.concept_of = _fixed(concept_of)
        self.vectors = _fixed(np.pad(resources.sense_vectors[self.synsets], [(0, 1), (0, 0)]))
        self.tags = nn.Linear(size, TAGS)
        self.tags.bias.data[0] = 4  # most words are in no name
        self.from_vector = nn.Parameter(2 * torch.eye(DIMENSIONS, size) * (size == DIMENSIONS))
        self.own = nn.Parameter(torch.zeros(len(self.vectors), size))
        self.bias = nn.Parameter(torch.zeros(len(self.vectors)))

    def concept_vectors(self) -> Tensor:
        return self.vectors @ self.from_vector + self.own

    def export(self) -> Arrays:
        return {
            "tags.weight": _half(self.tags.weight),
            "tags.bias": _half(self.tags.bias),
            **_quantise("concepts", self.concept_vectors().T),
            "concepts.bias": _half(self.bias),
            "concept_synsets": self.synsets.astype("i4"),
        }


def _broad_concepts(wordnet: WordNet) -> tuple[np.ndarray, np.ndarray]:
    """The nouns with the most hyponyms and uses below them; and for each synset, the place of its nearest one."""
    nouns, weights = np.flatnonzero(wordnet.pos == 0).tolist(), (wordnet.tag_counts + 1).tolist()
    parents = [wordnet.related(noun, UPWARD) for noun in nouns]

    @cache
    def steps_to(noun: int) -> dict[int, int]:
        farthest_first = sorted((-steps - 1, above) for p in parents[noun] for above, steps in steps_to(p).items())
        return {above: -steps for steps, above in farthest_first} | {noun: 0}

    totals = [0.0] * len(nouns)
    for noun in nouns:
        for above in steps_to(noun):
            totals[above] += weights[noun]
    broadest = np.argsort(-np.array(totals) * ~instances(wordnet)[nouns], kind="stable")[:_CONCEPTS].tolist()
    named = [*_NAME_KINDS.split(), *(kind for labels in SPAN_LABELS.values() for kind in labels.values() if kind)]
    synsets = sorted({above for noun in [*broadest, *map(wordnet.find, named)] for above in steps_to(noun)})
    place = {synset: at for at, synset in enumerate(synsets)}
    concept_of = np.full(len(wordnet), len(synsets))
    concept_of[nouns] = [
        place[min((steps, totals[above], above) for above, steps in steps_to(noun).items() if above in place)[-1]]
        for noun in nouns
    ]
    return np.array(synsets), concept_of
