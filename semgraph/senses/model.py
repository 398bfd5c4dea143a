"""The fitted models, `context` and `fast`: how likely each candidate is."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

from semgraph.cache import derived_arrays
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.pieces import to_pieces
from semgraph.senses.readers import EncoderReader, StaticReader
from semgraph.senses.sense_table import build_sense_table, prior_features
from semgraph.senses.tokens import Case, Tokens
from semgraph.vectors.builtin import sense_vectors
from semgraph.vectors.encoder import unit
from semgraph.wordnet import load_wordnet

MODEL_FOLDER = Path(__file__).with_name("models")
_SURPRISE_FLOOR = 0.1  # a sense that a word has nowhere else is less likely, but never ruled out
# Firms and products take the names of things far more often than in SemCor's day: Apple, Python, Windows.
_THINGS, _NAME_PENALTY = ("animal", "plant", "food", "body", "substance", "object", "artifact"), 3.0


class Tuning(NamedTuple):
    """The weights that are chosen on held-out text, after training."""

    sharpness: float = 1.0  # of the network's scores
    topic: float = 0.0  # of a sense's cosine to the whole text
    repeats: float = 0.0  # of how the text's other uses of the word are read
    names: float = 0.0  # the same, for a capitalised word


@dataclass(frozen=True)
class Evidence:
    """What a model saw in a text. The first two arrays are per node."""

    scores: np.ndarray
    topic_cosines: np.ndarray
    is_capitalised: np.ndarray  # per span
    summary: np.ndarray  # the text's vector, longer for a longer text


class SenseModel:
    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            weights = {name: a.astype(np.float32) if a.dtype == np.float16 else a for name, a in stored.items()}
        self.version = model_version(file)
        self.tuning = Tuning(*weights.get("tuning", np.empty(0)).tolist())
        self.wordnet = wordnet = load_wordnet()
        self.reader = EncoderReader(self.version, weights) if "summary" in weights else StaticReader(weights)
        table = derived_arrays(f"table-1-{self.version}", lambda: build_sense_table(wordnet, weights))
        features = prior_features(wordnet.sense_count, wordnet.sense_rank)
        self._head = table["vectors"], table["scales"], weights["kinds"], weights["priors"], features
        self._sense_vectors = sense_vectors()
        things = np.isin(wordnet.lexname, [wordnet.lexnames.index(f"noun.{name}") for name in _THINGS])
        self._is_thing = np.append(things[wordnet.sense_synset] & ~wordnet.sense_is_proper, False)  # last: NO_SENSE

    def observe(self, tokens: Tokens, lattice: Lattice) -> Evidence:
        pieces = to_pieces(tokens)
        hidden, summary = self.reader.read(tokens, pieces)
        scores, topic_cosines = _score_nodes(
            (hidden, pieces.bounds[lattice.firsts], pieces.bounds[lattice.ends]),
            (lattice.bounds, lattice.senses, self.wordnet.sense_synset[lattice.senses], lattice.kinds),
            self._head,
            self._sense_vectors,
            unit(summary),
        )
        is_capitalised = tokens.cases[lattice.firsts] > Case.LOWER
        scores -= _NAME_PENALTY * (_look_like_names(tokens, lattice)[lattice.spans] & self._is_thing[lattice.senses])
        return Evidence(scores, topic_cosines, is_capitalised, summary)


def _look_like_names(tokens: Tokens, lattice: Lattice) -> np.ndarray:
    """Per span: is it one capitalised word, which the text also capitalises where no sentence opens?"""
    capitals = np.flatnonzero(tokens.cases == Case.CAPITAL).tolist()
    names = {
        tokens.forms[at] for at in capitals if not tokens.opens_sentence[at] and tokens.forms[at - 1] not in "\"':"
    }
    is_name = np.zeros(len(tokens), bool)
    is_name[[at for at in capitals if tokens.forms[at] in names]] = True
    return is_name[lattice.firsts] & (lattice.ends - lattice.firsts == 1)


def model_file(method: str) -> Path:
    return MODEL_FOLDER / f"{method}.npz"


def model_version(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:12]


@cache
def load_model(method: str) -> SenseModel:
    return SenseModel(model_file(method))


def probabilities(lattice: Lattice, evidence: Evidence, tuning: Tuning) -> np.ndarray:
    """Per node, its probability among its span's candidates."""
    spans, starts = lattice.spans, lattice.bounds[:-1]

    def softmax(scores: np.ndarray) -> np.ndarray:
        weights = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[spans], -25), dtype=np.float64)
        return weights / np.add.reduceat(weights, starts)[spans]

    # The topic chooses among senses. It has no say in whether there is one, so "no sense" gets their mean.
    has_sense, scores = lattice.senses != NO_SENSE, tuning.sharpness * evidence.scores
    alone = softmax(scores) * has_sense
    usual = np.add.reduceat(alone * evidence.topic_cosines, starts) / np.maximum(np.add.reduceat(alone, starts), 1e-30)
    scores = scores + tuning.topic * has_sense * (evidence.topic_cosines - usual[spans])

    # Spans with the same candidates are uses of one word, and each node is compared with its twins in the others.
    words = (lattice.senses[starts].astype(np.int64) * 256 + np.diff(lattice.bounds)) * 2 + evidence.is_capitalised
    _, first_use, word, uses = np.unique(words, return_index=True, return_inverse=True, return_counts=True)
    twins = (starts[first_use][word] - starts)[spans] + np.arange(len(spans))
    alone = softmax(scores)
    elsewhere = (np.bincount(twins, alone)[twins] - alone) / np.maximum(uses[word] - 1, 1)[spans]
    weight = np.where(evidence.is_capitalised, tuning.names, tuning.repeats)[spans]
    return softmax(scores + weight * np.log(_SURPRISE_FLOOR + elsewhere))


@numba.njit(cache=True, nogil=True, fastmath=True)
def _score_nodes(
    text: tuple, nodes: tuple, head: tuple, sense_vectors: np.ndarray, topic: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    hidden, first_pieces, end_pieces = text
    bounds, senses, synsets, kinds = nodes
    table, scales, kind_vectors, priors, features = head
    scores, topic_cosines = np.zeros(len(senses), np.float32), np.zeros(len(senses), np.float32)
    vector = np.empty(hidden.shape[1], np.float32)
    for span in range(len(bounds) - 1):
        if bounds[span + 1] - bounds[span] == 1:
            continue
        vector[:] = 0
        share = np.float32(1 / (end_pieces[span] - first_pieces[span]))
        for piece in range(first_pieces[span], end_pieces[span]):
            for dimension in range(len(vector)):
                vector[dimension] += share * hidden[piece, dimension]
        for node in range(bounds[span], bounds[span + 1]):
            sense, synset, kind = senses[node], synsets[node], kinds[node]
            scores[node] = _dot(vector, kind_vectors[kind])
            if sense == NO_SENSE:
                scores[node] += priors[kind, 0]
            else:
                scores[node] += scales[synset] * _dot(vector, table[synset]) + _dot(priors[kind], features[sense])
                topic_cosines[node] = _dot(topic, sense_vectors[synset])
    return scores, topic_cosines


@numba.njit(cache=True, nogil=True, fastmath=True)
def _dot(one: np.ndarray, other: np.ndarray) -> np.float32:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * np.float32(other[at])
    return total
