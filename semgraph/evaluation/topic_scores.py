"""Score the documents found for a typed word against people's topic labels, beside a keyword and plain embeddings."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
from Stemmer import Stemmer

from semgraph._util import progress
from semgraph.errors import SemgraphError
from semgraph.evaluation.labelled import set_name
from semgraph.loaders.documents import Fields, read_documents
from semgraph.records import Record
from semgraph.results import Problems
from semgraph.text.chunks import fold
from semgraph.vectors.encoder import Encoder

MEAN = "MEAN"

Finder = Callable[[str], np.ndarray]  # a topic's word to a mask of the documents that a method finds for it

_WORD = re.compile(r"[^\W_]+")
_SEPARATOR = re.compile(r"[;,|]")


@dataclass(frozen=True, eq=False)
class TopicSet:
    name: str
    texts: list[str]
    labels: dict[str, np.ndarray]  # for each topic's word, in order, a mask of its documents
    left_out: Problems


@dataclass(frozen=True)
class TopicScore:
    """A method on one topic, or its means over a set's topics, with the counts added up."""

    name: str  # of the set
    topic: str
    method: str
    precision: float
    recall: float
    f1: float
    found: int
    labelled: int


def read_topic_set(path: str | Path, fields: Fields) -> TopicSet:
    """Documents whose field `topics` is a list of words, or words parted by commas, semicolons or bars."""
    name, problems = set_name(path), Problems()
    records = list(problems.records(read_documents(path, fields)))
    if not records:
        raise SemgraphError(f"There is no document in {name}. Give JSON Lines or a table with `text` and `topics`.")
    topics = [_topics(record) for record in records]
    if not any(topics):
        raise SemgraphError(
            f"No document of {name} has a topic. Give each a field `topics`, with the words that a user would type, "
            'such as ["food", "price"].'
        )
    labels = {word: np.array([word in of_one for of_one in topics]) for word in sorted(set().union(*topics))}
    return TopicSet(name, [record.text for record in records], labels, problems)


def score_topics(data: TopicSet, finders: dict[str, Finder]) -> list[TopicScore]:
    """A score for each topic and method, and then each method's means."""
    scores = [
        _score(data.name, topic, method, find(topic), labels)
        for topic, labels in data.labels.items()
        for method, find in finders.items()
    ]
    return scores + [_mean([score for score in scores if score.method == method]) for method in finders]


def keyword_finder(texts: Iterable[str]) -> Finder:
    """The documents that have the topic's words in a row, after the Snowball stemmer."""
    stem = cache(Stemmer("english").stemWord)

    def stemmed(text: str) -> str:
        return f" {' '.join(map(stem, _WORD.findall(fold(text))))} "

    stemmed_texts = list(map(stemmed, texts))
    return lambda topic: np.array([keyword in text for keyword in [stemmed(topic)] for text in stemmed_texts])


def embedding_finder(data: TopicSet, encoder: Encoder) -> Finder:
    """The documents closest to the topic's word, cut where F1 is best. No user knows that cut, so this is a ceiling."""
    progress.step(f"Embedding {data.name}...")
    vectors = encoder.embed_texts(data.texts)

    def find(topic: str) -> np.ndarray:
        order = np.argsort(-(vectors @ encoder.embed_texts([topic])[0]), kind="stable")
        labels = data.labels[topic]
        f1 = np.cumsum(labels[order]) / (np.arange(1, len(order) + 1) + labels.sum())
        return np.argsort(order) <= f1.argmax()

    return find


def _topics(record: Record) -> set[str]:
    value = next((value for field, value in record.meta.items() if field.lower() == "topics"), "")
    words = value if isinstance(value, list) else _SEPARATOR.split(str(value))
    return {str(word).strip(" \t[]\"'") for word in words} - {""}


def _score(name: str, topic: str, method: str, is_found: np.ndarray, labels: np.ndarray) -> TopicScore:
    right, found, labelled = int((is_found & labels).sum()), int(is_found.sum()), int(labels.sum())
    measures = right / max(found, 1), right / labelled, 2 * right / (found + labelled)
    precision, recall, f1 = (round(measure, 4) for measure in measures)
    return TopicScore(name, topic, method, precision, recall, f1, found, labelled)


def _mean(scores: list[TopicScore]) -> TopicScore:
    return TopicScore(
        scores[0].name,
        MEAN,
        scores[0].method,
        precision=round(fmean(score.precision for score in scores), 4),
        recall=round(fmean(score.recall for score in scores), 4),
        f1=round(fmean(score.f1 for score in scores), 4),
        found=sum(score.found for score in scores),
        labelled=sum(score.labelled for score in scores),
    )
