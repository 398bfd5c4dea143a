"""A topic's marks as they are stored, what they teach about the other documents, and its random sample."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from semgraph.graph.connection import InconsistentRead, Run
from semgraph.graph.search.matching import Corpus, ResolvedTerm
from semgraph.graph.search.word_index import WordIndex
from semgraph.graph.topics.tree import TopicTree
from semgraph.learning.prevalence import FRAME, NOT_DRAWN, empty_frame
from semgraph.learning.relevance import UNMARKED, Features, Relevance, relevance
from semgraph.results import Mark
from semgraph.vectors.encoder import DIMENSIONS
from semgraph.vectors.metrics import unit

_JUDGEMENTS_KEPT = 8  # for each word index


class Marks(NamedTuple):
    by_id: dict[str, Mark]
    drawn: set[str]  # the documents that were drawn at random, marked or not
    last_batch: int  # the marks that were given together are a batch, and are undone together


class Start(NamedTuple):
    """What a topic's definition says, before its marks."""

    scores: Mapping[str, float]  # of the documents that it finds, by id
    terms: Sequence[ResolvedTerm]
    excluded: set[str]  # no model brings these in
    included: set[str]  # nor takes these out, since they match a topic below


class Documents:
    """One collection's word index, as the learning takes it."""

    def __init__(self, index: WordIndex) -> None:
        self.ids = index.ids
        self.rows = dict(zip(self.ids, range(len(index)), strict=True))
        self.features = Features(index.centred_vectors, *index.postings, index.sizes)
        self.judgements: dict[str, tuple[object, Judgement]] = {}  # by topic, with all that each was made from

    @cached_property
    def digests(self) -> np.ndarray:
        """What the sampling frame keeps in place of the ids."""
        return np.frombuffer(b"".join(hashlib.blake2b(id.encode(), digest_size=8).digest() for id in self.ids), "<u8")

    def rows_of(self, ids: Iterable[str]) -> np.ndarray:
        return np.array([self.rows[id] for id in ids if id in self.rows], np.intp)

    def spread(self, values: Mapping[str, float], otherwise: float) -> np.ndarray:
        """A value for each document."""
        spread = np.full(len(self.ids), otherwise)
        spread[self.rows_of(values)] = [value for id, value in values.items() if id in self.rows]
        return spread

    def answers(self, marks: Marks) -> np.ndarray:
        return self.spread({id: mark.yes for id, mark in marks.by_id.items()}, UNMARKED)


@dataclass(frozen=True, eq=False)
class Judgement:
    """A topic's verdict on every document of its collection."""

    documents: Documents
    marks: Marks
    answers: np.ndarray
    relevance: Relevance
    is_settled: np.ndarray  # by an exclusion or a topic below, so that only its own mark can change it


_documents: WeakKeyDictionary[WordIndex, Documents] = WeakKeyDictionary()


def read_marks(run: Run, collection: str, names: Iterable[str]) -> dict[str, Marks]:
    found = {}
    for row in run("topics/marks/read", collection=collection, names=list(names)):
        if any(id is None for id, *_ in row["marks"]):
            raise InconsistentRead
        marks = {id: Mark(id, bool(yes), bool(random)) for id, yes, random, _ in sorted(row["marks"])}
        batches = (batch or 0 for *_, batch in row["marks"])
        found[row["name"]] = Marks(marks, set(row["drawn"]), max(batches, default=0))
    return found


def judge(corpus: Corpus, tree: TopicTree, name: str, start: Callable[[], Start]) -> Judgement:
    """Learn from a topic's marks. A client remembers the result until the documents, the topics or the marks change.

    `corpus` is the topic's whole collection. `start` is called only if there is something new to learn from.
    """
    if corpus.index not in _documents:
        _documents[corpus.index] = Documents(corpus.index)
    documents, names = _documents[corpus.index], _made_from(tree, name)
    marks = corpus.connection.reading(partial(read_marks, collection=tree.collection, names=names))
    own = marks.get(name, Marks({}, set(), 0))
    definitions = [(tree.topics[each].terms, tree.topics[each].without, tree.topics[each].phrases) for each in names]
    basis = names, definitions, [each.by_id for each in marks.values()], corpus.scope.collections
    former_basis, former = documents.judgements.pop(name, (None, None))
    if former is not None and former_basis == basis:
        judgement = Judgement(documents, own, former.answers, former.relevance, former.is_settled)
    else:
        judgement = _judge(documents, own, start())
    documents.judgements = dict([*documents.judgements.items(), (name, (basis, judgement))][-_JUDGEMENTS_KEPT:])
    return judgement


def read_frame(run: Run, collection: str, name: str, documents: Documents) -> np.ndarray:
    """The stored sampling frame, with a row for each document that there is now."""
    frame = empty_frame(len(documents.ids))
    for row in run("topics/marks/frame", collection=collection, name=name):
        if row["frame"] is not None:
            _, old, new = np.intersect1d(np.frombuffer(row["keys"], "<u8"), documents.digests, return_indices=True)
            frame[new] = np.frombuffer(row["frame"], FRAME)[old]
    return frame


def save_frame(run: Run, collection: str, name: str, documents: Documents, frame: np.ndarray) -> None:
    drawn = [documents.ids[row] for row in np.flatnonzero(frame["turn"] != NOT_DRAWN)]
    stored = {"keys": documents.digests.tobytes(), "frame": frame.tobytes(), "drawn": drawn}
    run("topics/marks/save_frame", collection=collection, name=name, **stored)


def _judge(documents: Documents, marks: Marks, start: Start) -> Judgement:
    directions = [term.direction for term in start.terms if term.direction is not None]
    direction = unit(np.sum([np.zeros(DIMENSIONS, np.float32), *directions], axis=0))
    scores, answers = documents.spread(start.scores, 0.0), documents.answers(marks)
    learned = relevance(documents.features, scores, direction, answers)
    is_settled = np.zeros(len(scores), bool)
    is_settled[documents.rows_of(start.excluded | start.included)] = True
    is_match = np.where(is_settled & (answers == UNMARKED), scores > 0, learned.is_match)
    return Judgement(documents, marks, answers, Relevance(learned.log_odds, is_match), is_settled)


def _made_from(tree: TopicTree, name: str) -> list[str]:
    """A topic, and all whose matches go into it."""
    names, waiting = {name}, [name]
    while waiting:
        new = set(tree.needs[waiting.pop()]) - names
        names |= new
        waiting += new
    return sorted(names)
