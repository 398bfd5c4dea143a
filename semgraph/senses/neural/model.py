"""The fitted models, `context` and `fast`: the evidence for each candidate."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph._util.jit import kernel
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.neural.contexts import EncoderNetwork, StaticNetwork
from semgraph.senses.neural.name_penalty import doubt_things, things
from semgraph.senses.neural.pieces import to_pieces
from semgraph.senses.neural.probabilities import Evidence, Tuning
from semgraph.senses.neural.sense_table import build_sense_table, prior_features
from semgraph.text.chunks import Case
from semgraph.text.tokens import Tokens
from semgraph.vectors.kernels import add_to, dot
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources

MODEL_FOLDER = Path(__file__).parents[1] / "models"


class SenseModel:
    def __init__(self, file: Path, resources: Resources) -> None:
        with np.load(file) as stored:
            weights = {name: a.astype(np.float32) if a.dtype == np.float16 else a for name, a in stored.items()}
        self.version = model_version(file)
        self.tuning = Tuning(*weights.get("tuning", np.empty(0)).tolist())
        self.wordnet = wordnet = resources.wordnet
        self._encoder = resources.encoder
        self.network = (EncoderNetwork if "summary" in weights else StaticNetwork)(resources, self.version, weights)
        table = derived_arrays(
            "table-1", [resources.digest, self.version], lambda: build_sense_table(resources, weights)
        )
        features = prior_features(wordnet.sense_count, wordnet.sense_rank)
        self._head = table["vectors"], table["scales"], weights["kinds"], weights["priors"], features
        self._sense_vectors = resources.sense_vectors
        self._is_thing = things(wordnet)

    def observe(self, tokens: Tokens, lattice: Lattice) -> Evidence:
        pieces = to_pieces(tokens, self._encoder)
        is_needed, rows = _needed_pieces(pieces.bounds, lattice.firsts, lattice.ends, lattice.bounds)
        hidden, summary = self.network.read(tokens, pieces, is_needed)
        scores, topic_cosines = _score_nodes(
            (hidden, rows, lattice.firsts, lattice.ends),
            (lattice.bounds, lattice.senses, lattice.kinds, self.wordnet.sense_synset),
            self._head,
            self._sense_vectors,
            unit(summary),
        )
        doubt_things(scores, tokens, lattice, self._is_thing)
        return Evidence(scores, topic_cosines, tokens.cases[lattice.firsts] > Case.LOWER.value, summary)


@kernel()
def _needed_pieces(pieces: np.ndarray, firsts: np.ndarray, ends: np.ndarray, bounds: np.ndarray) -> tuple:
    """Per piece, whether it is in a span with a choice; and per token, how many such pieces come before it."""
    is_needed, rows = np.zeros(pieces[-1], np.bool_), np.zeros(len(pieces), np.int64)
    for span in range(len(firsts)):
        if bounds[span + 1] - bounds[span] > 1:
            is_needed[pieces[firsts[span]] : pieces[ends[span]]] = True
    for token in range(len(pieces) - 1):
        rows[token + 1] = rows[token] + (pieces[token + 1] - pieces[token]) * is_needed[pieces[token]]
    return is_needed, rows


def model_file(method: str) -> Path:
    return MODEL_FOLDER / f"{method}.npz"


def model_version(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:12]


@cache
def load_model(method: str, resources: Resources) -> SenseModel:
    return SenseModel(model_file(method), resources)


@kernel(nogil=True, fastmath=True)
def _score_nodes(
    text: tuple, nodes: tuple, head: tuple, sense_vectors: np.ndarray, topic: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    hidden, rows, firsts, ends = text
    bounds, senses, kinds, synset_of = nodes
    table, scales, kind_vectors, priors, features = head
    scores, topic_cosines = np.zeros(len(senses), np.float32), np.zeros(len(senses), np.float32)
    vector = np.empty(hidden.shape[1], np.float32)
    for span in range(len(bounds) - 1):
        if bounds[span + 1] - bounds[span] == 1:
            continue
        vector[:] = 0
        own = hidden[rows[firsts[span]] : rows[ends[span]]]
        for piece in own:
            add_to(vector, piece, 1 / len(own))
        for node in range(bounds[span], bounds[span + 1]):
            sense, synset, kind = senses[node], synset_of[senses[node]], kinds[node]
            scores[node] = dot(vector, kind_vectors[kind])
            if sense == NO_SENSE:
                scores[node] += priors[kind, 0]
            else:
                scores[node] += scales[synset] * dot(vector, table[synset]) + dot(priors[kind], features[sense])
                topic_cosines[node] = dot(topic, sense_vectors[synset])
    return scores, topic_cosines
