"""The fitted models, `context` and `fast`: the evidence for each candidate sense, and for names."""

import hashlib
import io
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph._util.jit import kernel
from semgraph.choices import FITTED_METHODS
from semgraph.errors import UsageError
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import NEW, NO_SENSE, UNTAGGED
from semgraph.senses.neural.concept_head import Concepts, to_softmax
from semgraph.senses.neural.contexts import EncoderNetwork, StaticNetwork, Windows
from semgraph.senses.neural.pieces import to_pieces
from semgraph.senses.neural.probabilities import Evidence, Tuning
from semgraph.senses.neural.sense_table import build_sense_table, prior_features
from semgraph.text.chunks import Case
from semgraph.text.false_nouns import SUSPECTS, is_false_noun
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.text.tokens import Tokens
from semgraph.vectors.kernels import add_to, dot
from semgraph.vectors.metrics import unit
from semgraph.vectors.minilm import load_encoder
from semgraph.vectors.resources import Resources

MODEL_FOLDER = Path(__file__).parents[1] / "models"

_REFUSAL_COST = 2.5
_NO_NOUN = -4
_NEW_WORD_BONUS = 8.0  # such a word is in neither its synset's gloss nor the text that the model was fitted on
_SYNSETS = 117_659  # of WordNet 3.0; the weights name them by row


class Observation(NamedTuple):
    """All that one pass over some texts gives."""

    evidence: Evidence
    tags: np.ndarray  # per token, the probability of each BIO tag
    hidden: np.ndarray  # per piece
    piece_bounds: np.ndarray
    texts: np.ndarray  # per token, the number of its text
    sentence_of: np.ndarray  # per token, the number of its sentence
    sentences: np.ndarray  # their vectors, of unit length
    summaries: np.ndarray  # each text's vector, longer for a longer text
    windows: Windows | None

    def vectors(self, spans: np.ndarray) -> np.ndarray:
        """The mean vector of each run of tokens, given as a row of its first token and its end."""
        return _means(self.hidden, self.piece_bounds[spans])

    def sentence(self, token: int) -> np.ndarray:
        return self.sentences[self.sentence_of[token]]


class _StoredWeights(Mapping[str, np.ndarray]):
    """A model file's arrays, each unpacked when it is first used. Most are needed only to fill the cache."""

    def __init__(self, contents: bytes) -> None:
        self._packed, self._unpacked = np.load(io.BytesIO(contents)), dict[str, np.ndarray]()

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._unpacked:
            array = self._packed[name]
            self._unpacked[name] = array.astype(np.float32) if array.dtype == np.float16 else array
        return self._unpacked[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


class SenseModel:
    def __init__(self, file: Path, resources: Resources) -> None:
        contents, self.version = _read(file, file.stat().st_mtime_ns)
        weights = _StoredWeights(contents)
        self.tuning = Tuning(*weights.get("tuning", np.empty(0)).tolist())
        self.resources = resources
        self.wordnet = wordnet = resources.wordnet
        self.network = (EncoderNetwork if "summary" in weights else StaticNetwork)(resources, self.version, weights)
        table = derived_arrays(
            "table-2", [resources.digest, self.version], lambda: build_sense_table(resources, weights)
        )
        features = prior_features(wordnet.sense_count, wordnet.sense_rank)
        self._head = table["vectors"], table["scales"], weights["kinds"], weights["priors"], features
        self._sense_vectors = resources.sense_vectors
        self._tags = weights["tags.weight"], weights["tags.bias"]
        self.concepts = Concepts(wordnet, self.version, weights)

    def observe(self, tokens: Tokens, lattice: Lattice, bounds: np.ndarray | None = None) -> Observation:
        """With `bounds`, these are several texts in a row, and text `i` begins at the token `bounds[i]`."""
        bounds = np.array([0, len(tokens)]) if bounds is None else bounds
        pieces, texts = to_pieces(tokens, self.resources.encoder), np.arange(len(bounds) - 1).repeat(np.diff(bounds))
        reading = self.network.read(tokens, pieces, bounds)
        sentence_of, sentences = np.cumsum(tokens.opens_sentence) - tokens.opens_sentence[:1], unit(reading.sentences)
        scores, priors, topic_cosines, sentence_cosines = _score_nodes(
            (reading.hidden, pieces.bounds, lattice.firsts, lattice.ends),
            (lattice.bounds, lattice.senses, lattice.kinds, self.wordnet.sense_synset),
            self._head,
            (self._sense_vectors, unit(reading.summaries), texts, sentences, sentence_of),
        )
        tags = _tag_probabilities(reading.hidden, pieces.bounds, *self._tags)
        _doubt_refusals(scores, lattice.firsts, lattice.bounds, lattice.kinds, tags[:, 0] * _doubts_of_refusal(tokens))
        is_capitalised = tokens.cases[lattice.firsts] > Case.LOWER.value
        evidence = Evidence(scores, priors, topic_cosines, sentence_cosines, is_capitalised)
        return Observation(
            evidence,
            tags,
            reading.hidden,
            pieces.bounds,
            texts,
            sentence_of,
            sentences,
            reading.summaries,
            reading.windows,
        )


def model_file(method: str) -> Path:
    return MODEL_FOLDER / f"{method}.npz"


def model_version(file: Path) -> str:
    _, version = _read(file, file.stat().st_mtime_ns)
    return version


@lru_cache(len(FITTED_METHODS))
def _read(file: Path, changed: int) -> tuple[bytes, str]:
    """A model file's contents and their checksum."""
    contents = file.read_bytes()
    return contents, hashlib.sha256(contents).hexdigest()[:12]


def check_resources(method: str, resources: Resources) -> None:
    """Refuse those that the method's weights do not fit."""
    if len(resources.wordnet) != _SYNSETS or resources.encoder.digest != load_encoder().digest:
        raise UsageError(
            f"The method {method!r} was fitted on WordNet 3.0 and all-MiniLM-L6-v2, and these resources have another "
            "wordnet or encoder. Use the default resources, or a method that needs no fitting, such as 'mssa-d'."
        )


@cache
def load_model(method: str, resources: Resources) -> SenseModel:
    return SenseModel(model_file(method), resources)


def _doubts_of_refusal(tokens: Tokens) -> np.ndarray:
    """Per token, in units of _REFUSAL_COST: 1 for a content word, and less than 0 for one that is misread as a noun."""
    (doubts, is_suspect), _ = tokens.look_up(_doubt_row, 2)
    for at in is_suspect.nonzero()[0].tolist():
        if is_false_noun(tokens, at):
            doubts[at] = _NO_NOUN
    return doubts


def _doubt_row(form: str) -> bytes:
    return np.array([len(form) > 3 and form not in FUNCTION_WORDS, form in SUSPECTS], np.int32).tobytes()


@kernel()
def _doubt_refusals(
    scores: np.ndarray, firsts: np.ndarray, bounds: np.ndarray, kinds: np.ndarray, doubts: np.ndarray
) -> None:
    """Fitting shows far more misfits than text has. A content word that is in no name nearly always has a sense."""
    for span, first in enumerate(firsts):
        if kinds[bounds[span + 1] - 1] == UNTAGGED:
            scores[bounds[span + 1] - 1] -= _REFUSAL_COST * doubts[first]


@kernel(fastmath=True, inline="always")
def _set_to_mean(mean: np.ndarray, vectors: np.ndarray) -> None:
    mean[:] = 0
    for vector in vectors:
        add_to(mean, vector, 1 / len(vectors))


@kernel(fastmath=True)
def _means(vectors: np.ndarray, runs: np.ndarray) -> np.ndarray:
    means = np.empty((len(runs), vectors.shape[1]), np.float32)
    for run, mean in enumerate(means):
        _set_to_mean(mean, vectors[runs[run, 0] : runs[run, 1]])
    return means


@kernel(nogil=True, fastmath=True)
def _score_nodes(text: tuple, nodes: tuple, head: tuple, space: tuple) -> tuple:
    """The first four fields of `Evidence`."""
    hidden, pieces, firsts, ends = text
    bounds, senses, kinds, synset_of = nodes
    table, scales, kind_vectors, prior_weights, features = head
    sense_vectors, topics, text_of, sentences, sentence_of = space
    scores, priors, topic_cosines, sentence_cosines = [np.zeros(len(senses), np.float32) for _ in range(4)]
    vector = np.empty(hidden.shape[1], np.float32)
    for span in range(len(bounds) - 1):
        if bounds[span + 1] - bounds[span] == 1:
            continue
        _set_to_mean(vector, hidden[pieces[firsts[span]] : pieces[ends[span]]])
        for node in range(bounds[span], bounds[span + 1]):
            sense, synset, kind = senses[node], synset_of[senses[node]], kinds[node] % NEW
            scores[node] = dot(vector, kind_vectors[kind]) + prior_weights[kind, 0]
            if sense != NO_SENSE:
                priors[node] = dot(prior_weights[kind], features[sense]) - prior_weights[kind, 0]
                scores[node] += scales[synset] * dot(vector, table[synset]) + priors[node]
                scores[node] += _NEW_WORD_BONUS * (kinds[node] >= NEW)
                topic_cosines[node] = dot(topics[text_of[firsts[span]]], sense_vectors[synset])
                sentence_cosines[node] = dot(sentences[sentence_of[firsts[span]]], sense_vectors[synset])
    return scores, priors, topic_cosines, sentence_cosines


@kernel(nogil=True, fastmath=True)
def _tag_probabilities(hidden: np.ndarray, pieces: np.ndarray, weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
    likely, vector = np.empty((len(pieces) - 1, len(biases)), np.float32), np.empty(hidden.shape[1], np.float32)
    for token, row in enumerate(likely):
        _set_to_mean(vector, hidden[pieces[token] : pieces[token + 1]])
        for tag in range(len(row)):
            row[tag] = dot(vector, weights[tag]) + biases[tag]
        to_softmax(row)
    return likely
