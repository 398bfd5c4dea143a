"""The training loop of the `context` and `fast` models."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from semgraph._util import progress
from semgraph.loaders.all_words import Text
from semgraph.senses.lexicon import NO_SENSE, lexicon_of
from semgraph.senses.neural.contexts import WINDOW
from semgraph.senses.neural.sense_table import prior_features
from semgraph.text.chunks import Case
from semgraph.training.senses.extra_text import NameSwapper, example_sentences
from semgraph.training.senses.networks import Arrays, ContextNetwork, FastNetwork, SenseHead
from semgraph.training.senses.windows import Window, is_fully_tagged, to_windows
from semgraph.vectors.encoder import CLOSING, MASK, OPENING, Encoder
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet

_EPOCHS = 4
_EXAMPLE_SHARES = 3  # each epoch sees one share of WordNet's examples, and one in _EPOCHS of the verb-only texts
_WINDOW_SIZES = (32, 64, 96, WINDOW)
_PIECES_PER_BATCH = 900
_USUAL_SPANS_PER_BATCH = 400
_PRETRAINED_RATE, _OFFSET_RATE = 2e-4, 1e-2
_NEW_RATE = {"context": 1.5e-3, "fast": 4e-3}
_OFFSETS = {"context": 20_000, "fast": 6_000}
_WARM_UP = 0.05
_CASELESS_RATE, _MASK_RATE, _DROPOUT = 0.15, 0.02, 0.1
_SUMMARY_EVERY, _SUMMARY_WEIGHT = 4, 4.0


@dataclass(frozen=True)
class Batch:
    windows: list[Window]
    is_natural: bool  # WordNet's examples show each sense once, so how common a sense is says nothing there


def fit(method: str, texts: list[Text], resources: Resources, seed: int) -> Arrays:
    """Train a network and its head, and return the arrays of both."""
    torch.manual_seed(seed)
    batches = list(_all_batches(texts, resources, Random(seed)))
    network = ContextNetwork(resources) if method == "context" else FastNetwork(resources)
    head = SenseHead(resources, network.size, _OFFSETS[method])

    special = {id(parameter) for parameter in [*network.pretrained(), head.offsets.weight]}
    others = [parameter for parameter in [*network.parameters(), *head.parameters()] if id(parameter) not in special]
    groups = [
        {"params": others, "lr": _NEW_RATE[method]},
        {"params": network.pretrained(), "lr": _PRETRAINED_RATE},
        {"params": [head.offsets.weight], "lr": _OFFSET_RATE, "eps": 1e-4, "weight_decay": 0.05},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * len(batches)), 1 - step / len(batches))
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        pieces, shapes, present = _inputs(batch.windows)
        hidden = network(pieces, shapes, present)
        loss = _sense_loss(batch, hidden, head, resources.wordnet)
        losses += [loss.item()] * batch.is_natural
        if isinstance(network, ContextNetwork) and batch.is_natural and step % _SUMMARY_EVERY == 0:
            summaries = (hidden * present[..., None]).sum(1) @ network.summary
            loss = loss + _SUMMARY_WEIGHT * _summary_loss(batch, summaries, resources.encoder)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        if step % 50 == 0:
            progress.note(f"{method}: step {step:,} of {len(batches):,}, loss {np.mean(losses[-50:]):.3f}")
    return network.export() | head.export()


def _all_batches(texts: list[Text], resources: Resources, random: Random) -> Iterator[Batch]:
    full = [text for text in texts if is_fully_tagged(text)]
    verbs_only = [text for text in texts if not is_fully_tagged(text)]
    examples = [
        window
        for sentence in example_sentences(lexicon_of(resources.wordnet))
        for window in to_windows([sentence], resources, WINDOW)
    ]
    random.shuffle(examples)
    names = NameSwapper(resources.wordnet, random)
    for epoch in range(_EPOCHS):
        windows = [
            window
            for text in [*full, *verbs_only[epoch::_EPOCHS]]
            for window in to_windows(names.swap(text), resources, random.choice(_WINDOW_SIZES))
        ]
        random.shuffle(windows)
        batches = [*_by_length(windows, True), *_by_length(examples[epoch % _EXAMPLE_SHARES :: _EXAMPLE_SHARES], False)]
        random.shuffle(batches)
        yield from batches


def _by_length(windows: list[Window], is_natural: bool) -> Iterator[Batch]:
    batch: list[Window] = []
    for window in sorted(windows, key=lambda window: len(window.pieces)):
        batch.append(window)
        if len(batch) * (len(window.pieces) + 2) >= _PIECES_PER_BATCH:
            yield Batch(batch, is_natural)
            batch = []


def _inputs(windows: list[Window]) -> tuple[Tensor, Tensor, Tensor]:
    """Padded pieces and shapes, with some pieces masked and some windows' letter case hidden."""
    pieces = torch.zeros(len(windows), max(len(window.pieces) for window in windows) + 2, dtype=torch.int64)
    shapes = torch.full_like(pieces, -1)
    for row, window in enumerate(windows):
        length = len(window.pieces)
        pieces[row, : length + 2] = torch.tensor([OPENING, *window.pieces.tolist(), CLOSING])
        caseless = window.shapes - window.shapes % len(Case)
        shapes[row, 1 : length + 1] = torch.tensor(caseless if torch.rand(()) < _CASELESS_RATE else window.shapes)
    return pieces.masked_fill((torch.rand(pieces.shape) < _MASK_RATE) & (shapes >= 0), MASK), shapes, pieces > 0


def _sense_loss(batch: Batch, hidden: Tensor, head: SenseHead, wordnet: WordNet) -> Tensor:
    """Minus the log of the probability that each span gives to its right candidates."""
    windows = batch.windows
    senses, kinds, counts, is_right = (
        np.concatenate([getattr(window, name) for window in windows])
        for name in ("senses", "kinds", "counts", "is_right")
    )
    spans_before = np.cumsum([0, *(len(window.span_pieces) for window in windows)])
    owners = torch.tensor(np.concatenate([window.spans + spans_before[row] for row, window in enumerate(windows)]))
    covered = np.vstack([window.span_pieces + row * hidden.shape[1] + 1 for row, window in enumerate(windows)])
    members = torch.tensor([piece for start, end in covered.tolist() for piece in range(start, end)])
    member_starts = torch.tensor(np.append(0, np.diff(covered).cumsum()[:-1]))
    spans = functional.dropout(functional.embedding_bag(members, hidden.flatten(0, 1), member_starts), _DROPOUT)

    has_prior = (senses != NO_SENSE) & batch.is_natural
    features = prior_features(counts * has_prior, np.where(has_prior, wordnet.sense_rank[senses], 1))
    synsets = torch.tensor(np.where(senses == NO_SENSE, -1, wordnet.sense_synset[senses]), dtype=torch.int64)
    scores = head(spans, owners, synsets, torch.tensor(kinds, dtype=torch.int64), torch.tensor(features))

    def log_sum(values: Tensor) -> Tensor:
        largest = torch.zeros(len(spans)).scatter_reduce(0, owners, values.detach(), "amax", include_self=False)
        return torch.zeros(len(spans)).index_add(0, owners, (values - largest[owners]).exp()).log() + largest

    losses = log_sum(scores) - log_sum(scores.masked_fill(~torch.tensor(is_right), -1e4))
    return losses.sum() / (len(spans) * _USUAL_SPANS_PER_BATCH) ** 0.5


def _summary_loss(batch: Batch, summaries: Tensor, published: Encoder) -> Tensor:
    """Keeps the published encoder's embedding of a window within reach, for documents' vectors."""
    targets = np.vstack([published.pool(window.pieces[None]) for window in batch.windows])
    return 1 - functional.cosine_similarity(summaries, torch.tensor(targets)).mean()
