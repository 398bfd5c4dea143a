"""Fit the `context` or `fast` model, and tune it on a part of SemCor that is kept back and on development sets."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import torch

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.choices import FITTED_METHODS
from semgraph.loaders.all_words import Text, read_all_words
from semgraph.loaders.spans import read_spans
from semgraph.training.senses.augmentation import infer_kinds
from semgraph.training.senses.corpora import Corpus, Labelled, Labeller, is_fully_tagged, prose_paragraphs
from semgraph.training.senses.distillation import mark_names
from semgraph.training.senses.fitting import fit
from semgraph.training.senses.tuning import hold_out, tune
from semgraph.vectors.resources import default_resources

_SENTENCES_PER_PASSAGE = 200
_PROSE_WORDS = 90_000  # from each file
_PRECISIONS = {"bfloat16": torch.bfloat16, "float32": torch.float32}


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    torch.set_num_threads(1)  # sums in a fixed order, so that a seed gives one result
    torch.set_flush_denormal(True)
    resources, out = default_resources(), arguments.out.with_suffix(".npz")
    sets = [list(read_all_words(arguments.development)), *(list(read_all_words(each))[::2] for each in arguments.tune)]
    training, held = hold_out(list(read_all_words(arguments.semcor)))
    if not arguments.only_tune:
        out.parent.mkdir(parents=True, exist_ok=True)
        corpora = _corpora(training, arguments, Labeller(resources.wordnet))
        for weights in fit(arguments.method, corpora, resources, arguments.seed, _PRECISIONS[arguments.precision]):
            np.savez_compressed(out, allow_pickle=False, **weights)
    tuning = tune(out, [texts for texts in (held, *sets) if texts], resources)
    with np.load(out) as stored:
        weights = {**stored, "tuning": np.array(tuning)}
    np.savez_compressed(out, allow_pickle=False, **weights)
    progress.note(f"Wrote {out}, with {tuning}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m semgraph.training.senses", description=__doc__)
    parser.add_argument("method", choices=FITTED_METHODS)
    parser.add_argument("semcor", type=Path, help="semcor.data.xml, with Penn tags and names marked")
    parser.add_argument("development", type=Path, help="semeval2007.data.xml")
    parser.add_argument("--out", type=Path, required=True, help="the .npz file to write, at each checkpoint too")
    files = {
        "--tagged": "running text with some words tagged, such as MASC, in the all-words format",
        "--definitions": "tagged glosses in that format; only the first sentence of each text is used",
        "--names": "sentences with their names marked, as WNUT-17 and CrossNER have them, in JSON Lines",
        "--prose": "documents with no labels, for the teacher to mark",
        "--tune": "more development sets; the first, third, fifth... texts are used, and the rest left to score on",
    }
    for option, meaning in files.items():
        parser.add_argument(option, type=Path, nargs="+", default=[], metavar="FILE", help=meaning)
    parser.add_argument("--teacher", metavar="MODEL", help="a name tagger to distil over --tagged and --prose")
    parser.add_argument("--synsets", type=int, metavar="N", help="for a trial: learn from only N of WordNet's glosses")
    parser.add_argument("--epochs", type=float, default=4.5, help="over SemCor; the other sources keep in proportion")
    parser.add_argument("--precision", choices=_PRECISIONS, default="bfloat16", help="float32 suits older processors")
    parser.add_argument("--only-tune", action="store_true", help="keep the weights in --out, and tune them again")
    parser.add_argument("--seed", type=int, default=0)
    return parser


def _corpora(semcor: list[Text], arguments: argparse.Namespace, labeller: Labeller) -> list[Corpus]:
    """Every source, each with its number of epochs beside SemCor's one."""
    random, count = Random(arguments.seed), len(labeller.wordnet)
    synsets = random.sample(range(count), min(arguments.synsets or count, count))

    def alone(sentences: Iterable[list[Labelled]], epochs: float, has_prior: bool = True) -> Corpus:
        passages = [list(passage) for passage in batched(sentences, _SENTENCES_PER_PASSAGE)]
        return Corpus(passages, epochs, is_running_text=False, has_prior=has_prior)

    def taught(passages: list[list[list[Labelled]]], epochs: float) -> Corpus:
        if arguments.teacher:
            passages = mark_names(passages, arguments.teacher, labeller, _PRECISIONS[arguments.precision])
        return Corpus([infer_kinds(passage, labeller) for passage in passages], epochs)

    full = [infer_kinds(labeller.semcor(text), labeller) for text in semcor if is_fully_tagged(text)]
    verbs_only = [labeller.semcor(text) for text in semcor if not is_fully_tagged(text)]
    tagged = [text for file in arguments.tagged for text in read_all_words(file)]
    parts = [part for text in tagged for part in batched(text, _SENTENCES_PER_PASSAGE)]
    prose = [paragraph for file in arguments.prose for paragraph in prose_paragraphs(file, _PROSE_WORDS, random)]
    definitions = (text[:1] for file in arguments.definitions for text in read_all_words(file))
    corpora = [
        Corpus(full, 1, is_counted=True, marks_phrases=True, tags_all_nouns=True),
        Corpus(verbs_only, 0.375, is_counted=True, marks_phrases=True),
        taught([labeller.partly_tagged(list(part)) for part in parts], 0.5),
        taught(list(map(labeller.untagged, prose)), 0.75),
        alone((sentence for text in definitions for sentence in labeller.partly_tagged(text)), 0.5),
        alone(labeller.examples(synsets), 0.5, has_prior=False),
        alone(labeller.definitions(synsets, random), 0.25, has_prior=False),
        *(alone(map(labeller.spanned, read_spans(file)), 1.25) for file in arguments.names),
    ]
    return [replace(corpus, epochs=corpus.epochs * arguments.epochs) for corpus in corpora]


if __name__ == "__main__":
    main()
