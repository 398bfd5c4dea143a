"""Windows as batches of arrays, made a shard at a time so that several processes can feed a GPU."""

import math
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from semgraph.senses.lexicon import NEW, NO_SENSE
from semgraph.senses.neural.sense_table import prior_features
from semgraph.training.senses.augmentation import Swapper
from semgraph.training.senses.corpora import Corpus, Labeller
from semgraph.training.senses.windows import NO_PRIOR, TeacherSplitter, Window, ranges, to_windows
from semgraph.vectors.encoder import CLOSING, MASK, OPENING
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet

SIZE_STEP = 128  # arrays come in few sizes, since the matrix library compiles code for each
_LENGTH_STEP = 4  # the same for the length of rows
_WORDS_PER_SHARD = 200_000  # each has a share of every corpus, and its windows are sorted into batches by length
_MASKED_WINDOWS, _MASK_RATE = 0.6, 0.12


class Rows(NamedTuple):
    """Windows as one network reads them, padded to one length."""

    pieces: Tensor
    masked: Tensor  # the same, with some words hidden
    shapes: Tensor  # -1 for all but the words' pieces
    present: Tensor
    token_pieces: Tensor  # per token, its first piece and the one after its last, counted along the rows end to end


class Batch(NamedTuple):
    """A range of tokens counts along all the windows. Nodes are the spans' candidates."""

    rows: Rows
    teacher_rows: Rows | None
    tags: Tensor  # per token, a bit for each BIO tag that would be right; none if that is unknown
    span_tokens: Tensor
    is_labelled: Tensor  # per span, as is the next
    has_sense: Tensor  # its label rules out "no sense"
    owners: Tensor  # per node, as are the next four: its span
    columns: Tensor  # its place in `synsets`
    kinds: Tensor
    priors: Tensor
    is_right: Tensor
    synsets: Tensor  # distinct, with -1 for "no sense" and for padding
    concept_tokens: Tensor
    concepts: Tensor


def on_device(arrays: tuple, device: torch.device) -> Batch:
    """A batch crosses between processes as NumPy's arrays, and becomes tensors here."""

    def moved(field: tuple | np.ndarray | None) -> tuple | Tensor | None:
        if isinstance(field, np.ndarray):
            return torch.from_numpy(field).to(device, non_blocking=True)
        return field and Rows._make(map(moved, field))

    return Batch._make(map(moved, arrays))


class Shards:
    """A sequence of lists of batches. Each list depends on the seed and its own number alone."""

    def __init__(
        self,
        corpora: list[Corpus],
        resources: Resources,
        size: int,
        seed: int,
        splitter: TeacherSplitter | None,
        taught: bool,
    ) -> None:
        self._corpora, self._resources, self._size, self._seed = corpora, resources, size, seed
        self._splitter, self._taught, self._random = splitter, taught, Random(seed)
        self._swapper = Swapper(
            Labeller(resources.wordnet), (p for each in corpora for p in each.passages), self._random
        )
        self._orders = [
            [
                passage
                for _ in range(math.ceil(corpus.epochs))
                for passage in self._random.sample(corpus.passages, len(corpus.passages))
            ][: math.ceil(corpus.epochs * len(corpus.passages))]
            for corpus in corpora
        ]
        words = sum(corpus.epochs * sum(len(s) for passage in corpus.passages for s in passage) for corpus in corpora)
        self._count = math.ceil(words / _WORDS_PER_SHARD)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: int) -> list[Batch]:
        self._random.seed(f"{self._seed} {number}")
        random = np.random.default_rng([self._seed, number])
        windows = [
            window
            for corpus, order in zip(self._corpora, self._orders, strict=True)
            for passage in order[len(order) * number // len(self) : len(order) * (number + 1) // len(self)]
            for window in to_windows(
                self._swapper.swap(passage), corpus, self._resources, random, self._splitter, self._taught
            )
        ]
        self._random.shuffle(windows)
        batches = list(to_batches(windows, self._size, self._resources.wordnet, self._splitter, random))
        self._random.shuffle(batches)
        return batches


def to_batches(
    windows: Iterable[Window],
    size: int,
    wordnet: WordNet,
    splitter: TeacherSplitter | None,
    random: np.random.Generator,
) -> Iterator[Batch]:
    """Windows of like length, with about `size` pieces in each batch."""

    def width(window: Window) -> int:
        return round_up(len(window.teacher_pieces if splitter else window.pieces) + 2, _LENGTH_STEP)

    rows: list[Window] = []
    for window in sorted(windows, key=width):
        if rows and (len(rows) + 1) * width(window) > size:
            yield _collate(rows, wordnet, splitter, random)
            rows = []
        rows.append(window)
    if rows:
        yield _collate(rows, wordnet, splitter, random)


def round_up(count: int, step: int) -> int:
    return -(-count // step) * step


def _collate(
    windows: list[Window], wordnet: WordNet, splitter: TeacherSplitter | None, random: np.random.Generator
) -> Batch:
    columns = zip(*windows, strict=True)
    joined = Window._make(np.concatenate(column) if np.ndim(column[0]) else np.array(column) for column in columns)
    token_counts = np.array([len(window.tags) for window in windows])
    window_of = np.repeat(np.arange(len(windows)), token_counts)

    def placed(token_ranges: list[np.ndarray]) -> np.ndarray:
        shifts = token_counts.cumsum() - token_counts - joined.first
        return np.concatenate(token_ranges) + np.repeat(shifts, list(map(len, token_ranges)))[:, None]

    spans = placed([window.span_tokens for window in windows])
    owners = np.repeat(np.arange(len(joined.span_sizes)), joined.span_sizes)
    right = np.bincount(owners, joined.is_right, len(spans))
    has_sense = (right > 0) & ~joined.is_right[joined.span_sizes.cumsum() - 1]
    is_hidden = np.zeros(len(window_of), bool)
    may_hide = has_sense & (random.random(len(windows)) < _MASKED_WINDOWS)[window_of[spans[:, 0]]]
    is_hidden[ranges(*spans[may_hide & (random.random(len(spans)) < _MASK_RATE)].T)] = True

    def rows(pieces: np.ndarray, sizes: np.ndarray, shapes: np.ndarray | int, specials: tuple[int, ...]) -> Rows:
        opening, closing, mask, padding = specials
        lengths = np.bincount(window_of, sizes).astype(np.int64)
        width = round_up(lengths.max() + 2, _LENGTH_STEP)
        starts = np.arange(len(windows)) * width
        places = ranges(starts + 1, starts + 1 + lengths)
        framed, framed_shapes = np.full((2, len(windows), width), [[[padding]], [[-1]]])
        framed.flat[starts], framed.flat[places], framed.flat[starts + 1 + lengths] = opening, pieces, closing
        framed_shapes.flat[places] = shapes
        masked, firsts = framed.copy(), places[sizes.cumsum() - sizes]
        masked.flat[places[is_hidden.repeat(sizes)]] = mask
        present = np.arange(width) < lengths[:, None] + 2
        return Rows(framed, masked, framed_shapes, present, np.stack([firsts, firsts + sizes], 1))

    senses, has_prior = joined.senses, joined.counts != NO_PRIOR
    synsets, places = np.unique(np.where(senses == NO_SENSE, -1, wordnet.sense_synset[senses]), return_inverse=True)
    padding = round_up(len(synsets) + 1, SIZE_STEP) - len(synsets)
    return Batch(
        rows=rows(joined.pieces, joined.token_sizes, joined.shapes, (OPENING, CLOSING, MASK, 0)),
        teacher_rows=splitter and rows(joined.teacher_pieces, joined.teacher_sizes, 0, splitter.specials),
        tags=joined.tags,
        span_tokens=spans,
        is_labelled=right > 0,
        has_sense=has_sense,
        owners=owners,
        columns=places,
        kinds=joined.kinds.astype(np.int64) % NEW,
        priors=prior_features(joined.counts * has_prior, np.where(has_prior, wordnet.sense_rank[senses], 1)),
        is_right=joined.is_right,
        synsets=np.pad(synsets.astype(np.int64), (0, padding), constant_values=-1),
        concept_tokens=placed([window.concept_tokens for window in windows]),
        concepts=joined.concepts,
    )
