"""The training loop of the `context` and `fast` models, and its losses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.names.classes import TAGS
from semgraph.senses.neural.sense_table import prior_features
from semgraph.training.senses.augmentation import Swapper
from semgraph.training.senses.corpora import Corpus, Labeller
from semgraph.training.senses.networks import Arrays, ContextNetwork, FastNetwork, NameHead, SenseHead
from semgraph.training.senses.windows import NO_PRIOR, Window, ranges, to_windows
from semgraph.vectors.encoder import CLOSING, MASK, OPENING, Encoder
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet

_ROUNDS = 4  # each corpus is spread evenly over them, and windows are shuffled within each
_PIECES_PER_BATCH = {"context": 1280, "fast": 2560}
_LENGTH_STEP = 4  # batches come in few shapes, since the matrix library compiles code for each
_SIZE_STEP = 128  # the same for the numbers of spans and synsets
_PRETRAINED_RATE, _OFFSET_RATE = 2e-4, 1e-2
_NEW_RATE = {"context": 1.5e-3, "fast": 4e-3}
_OFFSETS = {"context": 30_000, "fast": 8_000}
_WARM_UP = 0.04
_MASK_RATE = {"context": 0.12, "fast": 0.03}  # of tagged words, in the batches that do not distil
_DROPOUT = 0.1
_LABELS_PER_PIECE = 0.3  # losses are sums, so that every label counts alike, over this share of a batch
_OPEN_WEIGHT, _TAG_WEIGHT, _CONCEPT_WEIGHT, _NAME_KIND_WEIGHT = 0.2, 1.5, 0.1, 0.6
_DISTILLATION_SHARE, _DISTILLATION_WEIGHT = 0.4, 6.0
_CHECKPOINT_EVERY, _REPORT_EVERY = 500, 50


@dataclass(frozen=True)
class Batch:
    """Windows as padded rows. A range of pieces counts along the rows, end to end."""

    windows: list[Window]
    width: int

    def joined(self, field: str) -> np.ndarray:
        return np.concatenate([getattr(window, field) for window in self.windows])

    def placed(self, field: str) -> np.ndarray:
        """The windows' ranges of pieces, as places in the batch."""
        shifts = [row * self.width + 1 - window.start for row, window in enumerate(self.windows)]
        return self.joined(field) + np.repeat(shifts, [len(getattr(window, field)) for window in self.windows])[:, None]

    def inputs(self) -> tuple[Tensor, Tensor]:
        pieces = np.zeros((len(self.windows), self.width), np.int64)
        shapes = np.full_like(pieces, -1)
        for row, window in enumerate(self.windows):
            end = len(window.pieces) + 1
            pieces[row, 0], pieces[row, 1:end], pieces[row, end] = OPENING, window.pieces, CLOSING
            shapes[row, 1:end] = window.shapes
        return torch.from_numpy(pieces), torch.from_numpy(shapes)


def fit(
    method: str, corpora: list[Corpus], resources: Resources, seed: int, precision: torch.dtype
) -> Iterator[Arrays]:
    """Train a network and its heads. Yields the arrays of all three now and then, and once more at the end."""
    torch.manual_seed(seed)
    random, size = np.random.default_rng(seed), _PIECES_PER_BATCH[method]
    batches = list(_all_batches(corpora, resources, size, seed))
    network = ContextNetwork(resources) if method == "context" else FastNetwork(resources)
    senses, names = SenseHead(resources, network.size, _OFFSETS[method]), NameHead(resources, network.size)
    senses.definitions = senses.definitions.to(precision)

    special = {id(parameter) for parameter in [*network.pretrained(), senses.offsets.weight]}
    others = [each for part in (network, senses, names) for each in part.parameters() if id(each) not in special]
    groups = [
        {"params": others, "lr": _NEW_RATE[method]},
        {"params": network.pretrained(), "lr": _PRETRAINED_RATE},
        {"params": [senses.offsets.weight], "lr": _OFFSET_RATE, "eps": 1e-4, "weight_decay": 0.05},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * len(batches)), 1 - step / len(batches))
    )
    history: dict[str, list[float]] = {}
    for step, batch in enumerate(batches, 1):
        distils = isinstance(network, ContextNetwork) and random.random() < _DISTILLATION_SHARE
        pieces, shapes = batch.inputs()
        if not distils:
            masked = batch.placed("span_pieces")
            masked = masked[_has_sense(batch) & (random.random(len(masked)) < _MASK_RATE[method])]
            pieces.view(-1)[ranges(*masked.T)] = MASK
        with torch.autocast("cpu", precision, enabled=precision != torch.float32):
            hidden = network(pieces, shapes, pieces > 0).float()
            sums = _sense_losses(batch, hidden, senses, resources.wordnet) | _name_losses(batch, hidden, names)
        losses = {name: total / (_LABELS_PER_PIECE * size) for name, total in sums.items()}
        if distils:
            summaries = (hidden * (pieces > 0)[..., None]).sum(1) @ network.get_parameter("summary")
            losses["distillation"] = _DISTILLATION_WEIGHT * _distillation_loss(batch, summaries, resources.encoder)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()

        for name, loss in losses.items():
            history.setdefault(name, []).append(loss.item())
        if step % _REPORT_EVERY == 0:
            means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in history.items())
            progress.note(f"{method}: step {step:,} of {len(batches):,}; losses: {means}")
            history.clear()
        if step % _CHECKPOINT_EVERY == 0 or step == len(batches):
            yield network.export() | senses.export() | names.export()


def _all_batches(corpora: list[Corpus], resources: Resources, size: int, seed: int) -> Iterator[Batch]:
    random, array_random = Random(seed), np.random.default_rng(seed)
    swapper = Swapper(Labeller(resources.wordnet), (each for corpus in corpora for each in corpus.passages), random)
    orders = []
    for corpus in corpora:
        shuffled = random.sample(corpus.passages, len(corpus.passages))
        orders.append((shuffled * math.ceil(corpus.epochs))[: math.ceil(corpus.epochs * len(shuffled))])

    def width(window: Window) -> int:
        return _round_up(len(window.pieces) + 2, _LENGTH_STEP)

    for number in range(_ROUNDS):
        windows = [
            window
            for corpus, order in zip(corpora, orders, strict=True)
            for passage in order[len(order) * number // _ROUNDS : len(order) * (number + 1) // _ROUNDS]
            for window in to_windows(swapper.swap(passage), corpus, resources, array_random)
        ]
        random.shuffle(windows)
        batches = [
            Batch(list(rows), length)
            for length, group in groupby(sorted(windows, key=width), width)
            for rows in batched(group, size // length)
        ]
        random.shuffle(batches)
        yield from batches


def _round_up(count: int, step: int) -> int:
    return -(-count // step) * step


def _has_sense(batch: Batch) -> np.ndarray:
    """Per span, whether "no sense", its last node, is wrong."""
    return ~batch.joined("is_right")[batch.joined("span_sizes").cumsum() - 1]


def _means(hidden: Tensor, piece_ranges: np.ndarray) -> Tensor:
    """The mean vector of each range of pieces, and then rows of zeros up to a round number."""
    starts, ends = piece_ranges.T.astype(np.int64)
    lengths = np.pad(ends - starts, (0, _round_up(len(starts) + 1, _SIZE_STEP) - len(starts)))
    members, member_starts = torch.from_numpy(ranges(starts, ends)), torch.from_numpy(lengths.cumsum() - lengths)
    return functional.dropout(functional.embedding_bag(members, hidden.flatten(0, 1), member_starts), _DROPOUT)


def _sense_losses(batch: Batch, hidden: Tensor, head: SenseHead, wordnet: WordNet) -> dict[str, Tensor]:
    """Cross-entropy among each span's own candidates, and among all the synsets in the batch (open negatives)."""
    senses, counts, sizes = batch.joined("senses"), batch.joined("counts"), batch.joined("span_sizes")
    owners, kinds = (
        torch.from_numpy(np.repeat(np.arange(len(sizes)), sizes)),
        torch.tensor(batch.joined("kinds")).long(),
    )
    is_wrong = torch.from_numpy(~batch.joined("is_right"))
    distinct, rows = np.unique(np.where(senses == NO_SENSE, -1, wordnet.sense_synset[senses]), return_inverse=True)
    distinct = np.pad(distinct, (0, _round_up(len(distinct) + 1, _SIZE_STEP) - len(distinct)), constant_values=-1)
    spans = _means(hidden, batch.placed("span_pieces"))
    all_dots = (spans @ head(torch.from_numpy(distinct).long()).T).float()
    dots = all_dots[owners, torch.from_numpy(rows)]

    has_prior = counts != NO_PRIOR
    features = torch.from_numpy(prior_features(counts * has_prior, np.where(has_prior, wordnet.sense_rank[senses], 1)))
    scores = dots + (spans @ head.kinds.T).float()[owners, kinds] + (head.priors[kinds] * features).sum(1)

    def log_sum(values: Tensor) -> Tensor:
        largest = torch.zeros(len(sizes)).scatter_reduce(0, owners, values.detach(), "amax", include_self=False)
        return torch.zeros(len(sizes)).index_add(0, owners, (values - largest[owners]).exp()).log() + largest

    closed = log_sum(scores) - log_sum(scores.masked_fill(is_wrong, -1e4))
    opened = all_dots[: len(sizes)].logsumexp(1) - log_sum(dots.masked_fill(is_wrong, -1e4))
    return {"senses": closed.sum(), "open": _OPEN_WEIGHT * opened[torch.from_numpy(_has_sense(batch))].sum()}


def _name_losses(batch: Batch, hidden: Tensor, head: NameHead) -> dict[str, Tensor]:
    """Cross-entropy of the tokens' BIO tags, and of the concepts of names and words."""
    tags, tokens = batch.joined("tags"), batch.placed("token_pieces")
    is_allowed = torch.from_numpy(tags[tags > 0, None] >> np.arange(TAGS) & 1 > 0)
    logits = head.tags(_means(hidden, tokens[tags > 0])).float()[: len(is_allowed)]
    tag_losses = logits.logsumexp(1) - logits.masked_fill(~is_allowed, -1e4).logsumexp(1)

    places, concepts = batch.placed("concept_pieces"), torch.from_numpy(head.concept_of[batch.joined("concepts")])
    logits = (_means(hidden, places) @ head.concept_vectors().T).float()[: len(places)] + head.bias
    first_tags = tags[np.searchsorted(tokens[:, 0], places[:, 0])]
    weights = torch.tensor(np.where((first_tags > 0) & (first_tags & 1 == 0), _NAME_KIND_WEIGHT, _CONCEPT_WEIGHT))
    concept_losses = functional.cross_entropy(logits, concepts, reduction="none") * weights.float()
    return {"tags": _TAG_WEIGHT * tag_losses.sum(), "concepts": concept_losses.sum()}


def _distillation_loss(batch: Batch, summaries: Tensor, published: Encoder) -> Tensor:
    """Distils the published encoder's embedding of each window, which documents' vectors and senses' cosines use."""
    targets = np.vstack([published.pool(window.pieces[None]) for window in batch.windows])
    return 1 - functional.cosine_similarity(summaries, torch.tensor(targets)).mean()
