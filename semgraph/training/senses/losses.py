"""What a model says of a batch, and how far that is from the labels and from a teacher. Each loss is a sum."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from semgraph.senses.names.classes import TAGS
from semgraph.training.senses.batches import SIZE_STEP, Batch, Rows, round_up
from semgraph.training.senses.networks import NameHead, SenseHead

_DROPOUT = 0.1
_RULED_OUT = -1e4
_OPEN_WEIGHT, _TAG_WEIGHT, _CONCEPT_WEIGHT, _NAME_KIND_WEIGHT = 0.2, 1.5, 0.1, 0.6
_TEMPERATURE = 2.0
_TAUGHT_OPEN_WEIGHT, _TAUGHT_TAG_WEIGHT, _TAUGHT_KIND_WEIGHT = 0.05, 1.0, 0.2


class Scores(NamedTuple):
    """Logits."""

    nodes: Tensor
    dots: Tensor  # spans by the batch's synsets
    tags: Tensor  # tokens by BIO tags
    concepts: Tensor  # tokens by concepts
    hidden: Tensor  # per piece


class Model(nn.Module):
    """A network that gives each piece a vector, and the heads that read those."""

    def __init__(self, network: nn.Module, senses: SenseHead, names: NameHead, dropout: float = _DROPOUT) -> None:
        super().__init__()
        self.network, self.senses, self.names, self.dropout = network, senses, names, nn.Dropout(dropout)

    def forward(self, batch: Batch, rows: Rows) -> Scores:
        hidden = self.network(rows.masked if self.training else rows.pieces, rows.shapes, rows.present).float()
        sums, (firsts, ends) = hidden.cumsum(1).flatten(0, 1), rows.token_pieces.T
        tokens = self._means(sums, firsts, ends)
        spans = self._means(sums, firsts[batch.span_tokens[:, 0]], ends[batch.span_tokens[:, 1] - 1])
        dots = spans @ self.senses(batch.synsets).T
        of_synsets = _picked(dots, batch.owners, batch.columns)
        nodes = of_synsets + _picked(spans @ self.senses.kinds.T, batch.owners, batch.kinds)
        return Scores(
            nodes + (self.senses.priors.index_select(0, batch.kinds) * batch.priors).sum(1),
            dots[: len(batch.span_tokens)],
            self.names.tags(tokens)[: len(firsts)].float(),
            (tokens @ self.names.concept_vectors().T)[: len(firsts)] + self.names.bias,
            hidden,
        )

    def _means(self, sums: Tensor, firsts: Tensor, ends: Tensor) -> Tensor:
        """The mean of each range of pieces, from running sums, and then rows of zeros up to a round number."""
        means = (sums.index_select(0, ends - 1) - sums.index_select(0, firsts - 1)) / (ends - firsts)[:, None]
        return functional.pad(self.dropout(means), (0, 0, 0, round_up(len(means) + 1, SIZE_STEP) - len(means)))


def label_losses(batch: Batch, scores: Scores, names: NameHead) -> dict[str, Tensor]:
    """Cross-entropy of senses among a span's own candidates, of BIO tags, and of the concepts of names and words."""
    right = _log_sum(scores.nodes.masked_fill(~batch.is_right, _RULED_OUT), batch)
    is_allowed = batch.tags[:, None] >> torch.arange(TAGS, device=batch.tags.device) & 1 > 0
    tags = scores.tags.logsumexp(1) - scores.tags.masked_fill(~is_allowed, _RULED_OUT).logsumexp(1)
    firsts, ends = batch.concept_tokens.T
    logits = (scores.concepts.index_select(0, firsts) + scores.concepts.index_select(0, ends - 1)) / 2
    concepts = functional.cross_entropy(logits, names.concept_of[batch.concepts], reduction="none")
    is_name = (batch.tags[firsts] > 0) & ~is_allowed[firsts, 0]
    return {
        "senses": ((_log_sum(scores.nodes, batch) - right) * batch.is_labelled).sum(),
        "tags": _TAG_WEIGHT * (tags * (batch.tags > 0)).sum(),
        "concepts": (concepts * torch.where(is_name, _NAME_KIND_WEIGHT, _CONCEPT_WEIGHT)).sum(),
    }


def open_loss(batch: Batch, scores: Scores) -> Tensor:
    """Cross-entropy of senses among all the synsets in the batch (open negatives)."""
    right = _log_sum(_picked(scores.dots, batch.owners, batch.columns).masked_fill(~batch.is_right, _RULED_OUT), batch)
    return _OPEN_WEIGHT * ((scores.dots.float().logsumexp(1) - right) * batch.has_sense).sum()


def distillation_losses(batch: Batch, scores: Scores, taught: Scores) -> dict[str, Tensor]:
    """Kullback-Leibler divergence from the teacher, at every span and token, labelled or not."""

    def among_candidates(nodes: Tensor) -> Tensor:
        return nodes / _TEMPERATURE - _log_sum(nodes / _TEMPERATURE, batch).index_select(0, batch.owners)

    def divergences(ours: Tensor, theirs: Tensor) -> Tensor:
        return _TEMPERATURE**2 * functional.kl_div(ours, theirs, reduction="none", log_target=True)

    def by_row(ours: Tensor, theirs: Tensor) -> Tensor:
        return divergences((ours / _TEMPERATURE).log_softmax(1), (theirs / _TEMPERATURE).log_softmax(1)).sum(1)

    in_name = 1 - taught.tags.softmax(1)[:, 0]
    return {
        "taught senses": divergences(among_candidates(scores.nodes), among_candidates(taught.nodes)).sum(),
        "taught open": _TAUGHT_OPEN_WEIGHT * by_row(scores.dots, taught.dots).sum(),
        "taught tags": _TAUGHT_TAG_WEIGHT * by_row(scores.tags, taught.tags).sum(),
        "taught kinds": _TAUGHT_KIND_WEIGHT * (by_row(scores.concepts, taught.concepts) * in_name).sum(),
    }


def count_right(batch: Batch, scores: Scores) -> Tensor:
    """How many of the spans that have a sense get a right one, if they must get one."""
    nodes = scores.nodes.masked_fill(batch.synsets[batch.columns] < 0, _RULED_OUT)
    is_best_right = _largest(nodes.masked_fill(~batch.is_right, _RULED_OUT), batch) == _largest(nodes, batch)
    return is_best_right[batch.has_sense].sum()


def _picked(matrix: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    return matrix.flatten().index_select(0, rows * matrix.shape[1] + columns).float()


def _largest(nodes: Tensor, batch: Batch) -> Tensor:
    return nodes.new_zeros(len(batch.span_tokens)).scatter_reduce(0, batch.owners, nodes, "amax", include_self=False)


def _log_sum(nodes: Tensor, batch: Batch) -> Tensor:
    """Per span, the log of the sum of its nodes' exponentials."""
    largest = _largest(nodes.detach(), batch)
    return torch.zeros_like(largest).index_add(0, batch.owners, (nodes - largest[batch.owners]).exp()).log() + largest
