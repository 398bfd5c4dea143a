"""The training loop of the teacher, and of the `context` and `fast` models."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.training.senses.batches import Batch, Rows, Shards, on_device, to_batches
from semgraph.training.senses.corpora import Corpus
from semgraph.training.senses.losses import Model, Scores, count_right, distillation_losses, label_losses, open_loss
from semgraph.training.senses.networks import ContextNetwork, FastNetwork, NameHead, SenseHead
from semgraph.training.senses.windows import TeacherSplitter, to_windows
from semgraph.vectors.encoder import CLOSING, OPENING
from semgraph.vectors.resources import Resources


class Rates(NamedTuple):
    pretrained: float
    new: float
    offsets: float


_RATES = {"teacher": Rates(4e-5, 7e-4, 2e-3), "context": Rates(3e-4, 1.5e-3, 8e-3), "fast": Rates(0, 4e-3, 8e-3)}
_OFFSETS = {"context": 90_000, "fast": 16_000}
_WARM_UP = 0.05
_LABELS_PER_PIECE = 0.3  # losses are sums, so that every label counts alike, over this share of a batch
_TAUGHT_LABEL_WEIGHT = 0.4  # of the labels, where there is a teacher too
_SUMMARY_WEIGHT = 4.0
_SAMPLE_STEP, _SAMPLE_WIDTH = 150, 48
_CHECKPOINTS, _REPORTS = 8, 40


@dataclass(frozen=True)
class Run:
    """How a model is trained, whichever it is."""

    seed: int
    pieces_per_batch: int
    device: torch.device
    precision: torch.dtype
    workers: int  # processes that make batches; they change no result

    def autocast(self) -> AbstractContextManager:
        return torch.autocast(self.device.type, self.precision, enabled=self.precision != torch.float32)


def new_student(method: str, resources: Resources, is_taught: bool) -> Model:
    network = ContextNetwork(resources) if method == "context" else FastNetwork(resources)
    if isinstance(network, ContextNetwork):
        network.narrow(_sample_rows(resources))
    heads = SenseHead(resources, network.size, _OFFSETS[method]), NameHead(resources, network.size)
    return Model(network, *heads, dropout=0) if is_taught else Model(network, *heads)


def fit(
    kind: str,
    model: Model,
    teacher: Model | None,
    corpora: list[Corpus],
    development: dict[str, Corpus],
    resources: Resources,
    run: Run,
) -> Iterator[None]:
    """Train the model in place. Yields when a checkpoint is due, which it is at the end too."""
    splitter = getattr((teacher or model).network, "splitter", None)
    shards = Shards(corpora, resources, run.pieces_per_batch, run.seed, splitter, teacher is not None)
    checks = {name: _check_batches(corpus, resources, splitter, run) for name, corpus in development.items()}
    published = ContextNetwork(resources).to(run.device) if kind == "context" else None
    model.to(run.device)
    if teacher:
        teacher.to(run.device)
    optimiser = _optimiser(model, _RATES[kind])

    def rows_of(batch: Batch) -> Rows:
        return batch.teacher_rows if kind == "teacher" and batch.teacher_rows else batch.rows

    def losses_of(batch: Batch) -> dict[str, Tensor]:
        scores = model(batch, rows_of(batch))
        sums = label_losses(batch, scores, model.names)
        if teacher:
            sums = {name: _TAUGHT_LABEL_WEIGHT * total for name, total in sums.items()}
            sums |= distillation_losses(batch, scores, teacher(batch, batch.teacher_rows))
        else:
            sums["open"] = open_loss(batch, scores)
        losses = {name: total / (_LABELS_PER_PIECE * run.pieces_per_batch) for name, total in sums.items()}
        if published:
            losses["summary"] = _SUMMARY_WEIGHT * _summary_loss(batch.rows, scores, model.network.summary, published)
        return losses

    history: dict[str, list[Tensor]] = defaultdict(list)
    # Forked workers share the corpora, which would take minutes to pickle.
    forked = {"num_workers": run.workers, "multiprocessing_context": "fork"} if run.workers else {}
    for number, batches in enumerate(DataLoader(shards, batch_size=None, collate_fn=list, **forked)):
        for step, arrays in enumerate(batches):
            done = (number + (step + 0.5) / len(batches)) / len(shards)
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / _WARM_UP, 1 - done)
            with run.autocast():
                losses = losses_of(on_device(arrays, run.device))
            optimiser.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            torch.nn.utils.clip_grad_norm_(model.network.parameters(), 1.0, foreach=True)
            optimiser.step()
            for name, loss in losses.items():
                history[name].append(loss.detach())

        if _is_due(number, len(shards), _REPORTS):
            means = ", ".join(f"{name} {torch.stack(values).mean():.3f}" for name, values in history.items())
            progress.note(f"{kind}: shard {number + 1:,} of {len(shards):,}; losses: {means}")
            history.clear()
        if _is_due(number, len(shards), _CHECKPOINTS):
            shares = ", ".join(f"{name} {_accuracy(model, each, rows_of, run):.1%}" for name, each in checks.items())
            progress.note(f"{kind}: right, with no lemma given and before tuning: {shares}")
            yield


def _sample_rows(resources: Resources) -> Tensor:
    """Some of WordNet's glosses, end to end, in rows of one length."""
    synsets = map(resources.wordnet.synset, range(0, len(resources.wordnet), _SAMPLE_STEP))
    pieces = resources.encoder.word_pieces(
        ". ".join(text for each in synsets for text in (each.definition, *each.examples))
    )
    rows = batched(pieces, _SAMPLE_WIDTH)
    return torch.tensor([[OPENING, *row, CLOSING] for row in rows if len(row) == _SAMPLE_WIDTH])


def _is_due(number: int, count: int, times: int) -> bool:
    return (number + 1) * times // count > number * times // count


def _optimiser(model: Model, rates: Rates) -> torch.optim.Optimizer:
    offsets = model.senses.offsets.weight
    pretrained = [*model.network.pretrained(), *(model.senses.glosses.parameters() if model.senses.glosses else ())]
    special = {id(parameter) for parameter in [*pretrained, offsets]}
    groups = [
        {"params": [each for each in model.parameters() if id(each) not in special], "peak": rates.new},
        {"params": pretrained, "peak": rates.pretrained},
        {"params": [offsets], "peak": rates.offsets, "eps": 2e-5, "weight_decay": 0.03},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


def _summary_loss(rows: Rows, scores: Scores, summary: Tensor, published: ContextNetwork) -> Tensor:
    """Distils the published encoder's embedding of each window, which documents' vectors and senses' cosines use."""
    present = rows.present[..., None]
    with torch.no_grad():
        targets = (published(rows.pieces, rows.shapes, rows.present) * present).sum(1)
    is_whole = (rows.masked == rows.pieces).all(1)
    distances = 1 - functional.cosine_similarity(((scores.hidden * present).sum(1) @ summary).float(), targets.float())
    return (distances * is_whole).sum() / is_whole.sum().clamp(min=1)


def _check_batches(corpus: Corpus, resources: Resources, splitter: TeacherSplitter | None, run: Run) -> list[Batch]:
    windows = [window for each in corpus.passages for window in to_windows(each, corpus, resources, None, splitter)]
    random = np.random.default_rng(run.seed)
    return list(to_batches(windows, run.pieces_per_batch, resources.wordnet, splitter, random))


def _accuracy(model: Model, batches: list[Batch], rows_of: Callable[[Batch], Rows], run: Run) -> float:
    model.eval()
    with torch.no_grad(), run.autocast():
        moved = [on_device(arrays, run.device) for arrays in batches]
        right = sum(int(count_right(batch, model(batch, rows_of(batch)))) for batch in moved)
    model.train()
    return right / max(1, sum(batch.has_sense.sum() for batch in batches))
