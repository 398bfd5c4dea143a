"""Score a method's senses against gold ones, in the unified all-words format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semgraph._util.parallel import threaded_map
from semgraph.choices import EVALUATION_SETTINGS, FITTED_METHODS, one_of
from semgraph.errors import SemgraphError
from semgraph.loaders.all_words import Text, Word, find_sets, join_words, read_all_words
from semgraph.pipeline.annotator import Annotator
from semgraph.results import Results
from semgraph.senses.lattice import Lattice
from semgraph.senses.lexicon import CANDIDATE_BYTES, INFLECTED, NO_SENSE, PHRASE, Candidates, Lexicon
from semgraph.senses.phrases import phrases_of
from semgraph.senses.pins import apply_pins
from semgraph.senses.viterbi import viterbi_path
from semgraph.text.chunks import fold
from semgraph.text.tokens import Tokens, tokenize
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.database import UPWARD

_TRAINING_SET = "semcor"
_CALIBRATION_BINS = 10
_CONCEPT_DEPTH, _CONCEPT_INSTANCES = 4, 10


class Answer(NamedTuple):
    """One gold instance, and what the method said of it."""

    pos: str | None
    gold: list[int]
    synset: int | None
    confidence: float

    @property
    def is_right(self) -> bool:
        return self.synset in self.gold


@dataclass(frozen=True)
class SenseScore:
    """Percentages, but for the last two, which run from 0 to 1 and are given for ALL alone."""

    name: str  # a set, a part of speech or ALL
    f1: float
    precision: float
    recall: float
    instances: int
    calibration_error: float | None = None
    concept_f1: float | None = None


def evaluate_senses(paths: Iterable[str | Path], annotator: Annotator, setting: str = "given") -> Results[SenseScore]:
    """Scores by set, by part of speech and over all. In a folder, SemCor is left out, since it was trained on."""
    one_of(EVALUATION_SETTINGS, setting, "setting")
    paths = list(map(Path, paths))
    sets = {name: file for name, file in find_sets(paths).items() if name != _TRAINING_SET or file in paths}
    if len(sets) > 1:
        sets.pop("ALL", None)  # the unified download has this concatenation of the others
    answer = partial(answer_text, annotator=annotator, setting=setting)
    by_set = {
        name: [a for found in threaded_map(answer, read_all_words(file)) for a in found] for name, file in sets.items()
    }
    pooled = [answer for answers in by_set.values() for answer in answers]
    if not pooled:
        raise SemgraphError("There is no <instance> to score. Give a set in the unified all-words format.")
    by_pos = {
        name: [answer for answer in pooled if answer.pos == pos]
        for name, pos in zip(("NOUN", "VERB", "ADJ", "ADV"), PARTS_OF_SPEECH, strict=True)
    }
    scores = [score(name, answers) for name, answers in (by_set | by_pos).items() if answers and name != "ALL"]
    return Results([*scores, score("ALL", pooled, calibration_error(pooled), concept_f1(pooled, annotator.wordnet))])


def answer_text(text: Text, annotator: Annotator, setting: str) -> list[Answer]:
    plain, placed = join_words(text)
    if setting == "text":
        found = annotator.analyse(plain)
        starts, ends, senses, confidences = found.starts, found.ends, found.senses, found.confidences
    else:
        tokens = tokenize(plain)
        refusals = annotator.settings["method"] in FITTED_METHODS
        graph = annotator.tagger.graph_of_spans(
            tokens, word_lattice(tokens, placed, annotator.lexicon, setting, refusals)
        )
        # The data fixes where the words are, so a correction counts only where it covers exactly one.
        word_spans = {tuple(np.searchsorted(tokens.starts, [start, end]).tolist()) for start, end, _ in placed}
        pins = [pin for pin in annotator.corrections.pins(tokens) if (pin.first, pin.end) in word_spans]
        graph = apply_pins(graph, pins, len(tokens))
        chosen = graph[viterbi_path(graph)]
        words = np.searchsorted([end for _, end, _ in placed], tokens.starts[chosen.firsts], "right")
        starts, ends = np.array([(start, end) for start, end, _ in placed], int).reshape(-1, 2)[words].T
        senses, confidences = chosen.senses, chosen.confidences
    wordnet = annotator.wordnet
    said = {
        (start, end): (int(wordnet.sense_synset[sense]), float(confidence))
        for start, end, sense, confidence in zip(starts, ends, senses, confidences, strict=True)
        if sense != NO_SENSE
    }
    return [
        Answer(word.pos, gold_synsets(word, wordnet), *said.get((start, end), (None, 0.0)))
        for start, end, word in placed
        if word.keys
    ]


def gold_synsets(word: Word, wordnet: WordNet) -> list[int]:
    return [wordnet.find(key) for key in word.keys]


def word_lattice(
    tokens: Tokens, placed: list[tuple[int, int, Word]], lexicon: Lexicon, setting: str, refusals: bool
) -> Lattice:
    """A span for each of the data's words that has candidates. Given: its lemma's. Raw: those of its spelling."""
    phrases = {(first, end): candidates for first, end, candidates in phrases_of(lexicon).find(tokens)}
    spans = []
    for start, stop, word in placed:
        first, end = np.searchsorted(tokens.starts, [start, stop]).tolist()
        if first == end:
            continue
        if setting == "given":
            candidates = _given_candidates(word, end - first > 1, lexicon)
        elif end - first > 1:
            candidates = phrases.get((first, end), b"")[:-CANDIDATE_BYTES]  # without "not a phrase"
        else:
            candidates = (lexicon.word if refusals else lexicon.content_word)(tokens.forms[first])
        if candidates:
            spans.append((first, end, candidates))
    return Lattice.of(spans)


def _given_candidates(word: Word, is_phrase: bool, lexicon: Lexicon) -> Candidates:
    lemma = word.lemma.lower().replace(" ", "_")
    is_inflected = fold(word.text).replace(" ", "_").replace("-", "_") != lemma.replace("-", "_")
    senses = lexicon.wordnet.senses(lemma, word.pos) if word.pos else []
    return lexicon.pack([(sense, PHRASE * is_phrase + INFLECTED * is_inflected) for sense in senses])


def score(name: str, answers: list[Answer], *overall: float | None) -> SenseScore:
    right, given = sum(answer.is_right for answer in answers), sum(answer.synset is not None for answer in answers)
    ratios = 2 * right / (given + len(answers)), right / max(given, 1), right / len(answers)
    f1, precision, recall = (round(100 * ratio, 1) for ratio in ratios)
    return SenseScore(name, f1, precision, recall, len(answers), *overall)


def calibration_error(answers: list[Answer]) -> float:
    """The mean gap between confidence and accuracy, over ten equal bands of confidence."""
    given = [answer for answer in answers if answer.synset is not None]
    confidences = np.array([answer.confidence for answer in given])
    bands = np.minimum(confidences * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bands, confidences - [answer.is_right for answer in given])
    return round(float(np.abs(gaps).sum()) / max(len(given), 1), 3)


def concept_f1(answers: list[Answer], wordnet: WordNet, min_confidence: float = 0) -> float | None:
    """Micro-averaged over pairs of an instance and its sense's synset or a hypernym of it."""
    above = cache(lambda synset: frozenset(wordnet.closure(synset, UPWARD)))
    golds = [frozenset().union(*map(above, answer.gold)) for answer in answers]
    concepts = set(_broad_concepts(golds, wordnet))
    hits = total = 0
    for answer, gold in zip(answers, golds, strict=True):
        said = (
            concepts & above(answer.synset)
            if answer.synset is not None and answer.confidence >= min_confidence
            else set()
        )
        hits, total = hits + len(said & gold), total + len(said) + len(gold & concepts)
    return round(2 * hits / total, 3) if total else None


def _broad_concepts(golds: list[frozenset[int]], wordnet: WordNet) -> Iterator[int]:
    """The noun synsets at least four steps below the root that have ten gold instances at or below them."""
    root = wordnet.find("entity.n.01")
    for synset, count in Counter(synset for gold in golds for synset in gold).items():
        if count >= _CONCEPT_INSTANCES and wordnet.closure(synset, UPWARD).get(root, 0) >= _CONCEPT_DEPTH:
            yield synset
