"""A labelled data set, and its division into what is trained on and what is tested."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.choices import at_least
from semgraph.errors import SemgraphError
from semgraph.fields.cells import Spellings
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.inputs import Input
from semgraph.loaders.documents.roles import listing
from semgraph.records import Record
from semgraph.results import Problems

Fold = tuple[np.ndarray, np.ndarray]  # the rows to train on, and the rows to test

_IS_TEST = dict.fromkeys(["train", "training", "dev", "val", "valid", "validation"], False)
_IS_TEST |= dict.fromkeys(["test", "testing"], True)


@dataclass(frozen=True, eq=False)
class LabelledSet:
    """Labelled documents to evaluate on. The arrays have a row for each.

    Attributes:
        name: What the scores call it.
        texts: The texts.
        labels: Their classes.
        is_test: Which are in the test part, or None if the set has no split of its own.
        left_out: The input that could not be read.
    """

    name: str
    texts: np.ndarray
    labels: np.ndarray
    is_test: np.ndarray | None = None
    left_out: Problems = field(default_factory=Problems)

    def folds(self, count: int = 10) -> list[Fold]:
        """The set's own split, or else `count` folds of cross-validation."""
        at_least(2, count, "The number of folds")
        keys = text_keys(self.texts)
        distinct = {label: len(set(keys[self.labels == label])) for label in dict.fromkeys(self.labels.tolist())}
        if lone := [label for label, examples in distinct.items() if examples == 1]:
            raise SemgraphError(
                f"In {self.name}, {len(lone):,} class(es) have only one example, not counting copies: "
                f"{listing(lone, 10)}. A class needs one to train on and one to test. Add examples, or remove it."
            )
        folds = cross_validation(keys, self.labels, count) if self.is_test is None else [self._own_split(keys)]
        if any(len(set(self.labels[train])) < 2 for train, _ in folds):
            raise SemgraphError(f"The training part of {self.name} has only one class. Add examples of the others.")
        return folds

    def _own_split(self, keys: np.ndarray) -> Fold:
        assert self.is_test is not None
        train, test = np.flatnonzero(~self.is_test), np.flatnonzero(self.is_test)
        if repeats := np.isin(keys[test], keys[train]).sum():
            progress.note(f"The split of {self.name} has {counted(repeats, 'test text')} in its training part too.")
        if unseen := sorted(set(self.labels[test].tolist()) - set(self.labels[train].tolist())):
            progress.note(f"The training part of {self.name} has no example of {listing(unseen, 10)}.")
        return train, test


def read_labelled(inputs: Input | Iterable[Input], fields: Fields = Fields()) -> LabelledSet:  # noqa: B008
    """Read one data set. A `split` field divides it into `train` and `test`.

    Args:
        inputs: A file, a folder or dicts.
        fields: How the input is read.

    Returns:
        The documents that have a label.

    Example:
        from semgraph.evaluation.labelled import read_labelled

        print(set(read_labelled("bbc.jsonl.gz").labels))
    """
    name = set_name(inputs) if isinstance(inputs, str | os.PathLike) else "documents"
    problems = Problems()
    everything = list(problems.records(read_documents(inputs, fields)))
    classes = Spellings(record.label for record in everything if record.label)
    records = [replace(record, label=classes.usual(record.label)) for record in everything if record.label]
    if not everything:
        raise SemgraphError(f"There is no document in {name}. Give a table, JSON Lines or a folder of labelled texts.")
    if not records:
        raise SemgraphError(f"{name} has no labels. Name their field with --label-field, or use --label-from-folder.")
    if len({record.label for record in records}) == 1:
        raise SemgraphError(
            f"{name} has only one class, {records[0].label!r}. "
            "Each path is a data set of its own: give one file or folder that holds two classes or more."
        )
    if unlabelled := len(everything) - len(records):
        progress.note(f"Left out {counted(unlabelled)} of {name} with no label.")
    texts, labels = np.array([record.text for record in records], object), np.array([str(r.label) for r in records])
    return LabelledSet(name, texts, labels, _test_marks(records, name), problems)


def text_keys(texts: Iterable[str]) -> np.ndarray:
    """A number for each text, which its copies share, whatever their spacing and letter case."""
    digests = (hashlib.sha256(" ".join(text.casefold().split()).encode()).digest()[:8] for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")


def cross_validation(keys: np.ndarray, labels: np.ndarray, count: int) -> list[Fold]:
    """Deal each class's texts to the folds in turn, in the order of their keys. Copies stay together."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    folds = (np.argsort(labels[firsts], kind="stable").argsort() % count)[groups]
    return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]


def _test_marks(records: Sequence[Record], name: str) -> np.ndarray | None:
    splits = [
        next((str(value).strip().lower() for key, value in record.meta.items() if key.lower() == "split"), "")
        for record in records
    ]
    if not any(splits):
        return None
    for record, split in zip(records, splits, strict=True):
        if split not in _IS_TEST:
            raise SemgraphError(
                f"Document {record.id!r} of {name} has {f'the split {split!r}' if split else 'no split'}. "
                "Mark every document train or test, or rename the field to cross-validate."
            )
    marks = np.array([_IS_TEST[split] for split in splits])
    if marks.all() or not marks.any():
        progress.note(f"{name} has no {'training' if marks.all() else 'test'} part, so its split is not used.")
        return None
    return marks


def set_name(path: str | os.PathLike[str]) -> str:
    whole = Path(os.path.abspath(path))  # noqa: PTH100 - a link goes by its own name
    return whole.name if whole.is_dir() else Path(whole.name.removesuffix(".gz")).stem
