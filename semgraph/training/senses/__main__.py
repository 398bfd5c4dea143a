"""Fit the `context` or `fast` model, or the teacher that they learn from."""

import argparse
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch

from semgraph._util import progress
from semgraph._util.files import atomic_write
from semgraph.choices import FITTED_METHODS
from semgraph.loaders.all_words import Text, read_all_words
from semgraph.training.senses.corpora import Corpus, Labeller
from semgraph.training.senses.fitting import Run, fit, new_student
from semgraph.training.senses.name_marking import mark_names
from semgraph.training.senses.networks import Arrays
from semgraph.training.senses.sources import Sources, read_corpora
from semgraph.training.senses.teacher import load_teacher, new_teacher, save_teacher
from semgraph.training.senses.tuning import hold_out, tune
from semgraph.vectors.resources import Resources, default_resources

_PRECISIONS = {"bfloat16": torch.bfloat16, "float32": torch.float32}


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    resources, is_teacher = default_resources(), arguments.model == "teacher"
    out = arguments.out.with_suffix(".pt" if is_teacher else ".npz")
    training, held = hold_out(list(read_all_words(arguments.semcor)))
    sets = {"SemCor": held} if held else {}
    sets[arguments.development.name] = list(read_all_words(arguments.development))
    sets |= {file.name: list(read_all_words(file))[::2] for file in arguments.tune}
    if not arguments.only_tune:
        out.parent.mkdir(parents=True, exist_ok=True)
        _train(arguments, training, sets, resources, out)
    if not is_teacher:
        tuning = tune(out, list(sets.values()), resources)
        with np.load(out) as stored:
            weights = {**stored, "tuning": np.array(tuning)}
        _write(out, weights)
        progress.note(f"Chose {tuning}.")
    progress.note(f"Wrote {out}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m semgraph.training.senses", description=__doc__)
    add = parser.add_argument
    add("model", choices=[*FITTED_METHODS, "teacher"])
    add("semcor", type=Path, help="semcor.data.xml, with Penn tags and names marked")
    add("development", type=Path, help="semeval2007.data.xml")
    add("--out", type=Path, required=True, help="the .npz file to write, at each checkpoint too; .pt for a teacher")
    files = {
        "--tagged": "running text with some words tagged, such as MASC, in the all-words format",
        "--definitions": "tagged glosses in that format; only the first sentence of each text is used",
        "--names": "sentences with their names marked, as WNUT-17 and CrossNER have them, in JSON Lines",
        "--prose": "documents with no labels, for the teacher and the name tagger to mark",
        "--tune": "more development sets; the first, third, fifth... texts are used, and the rest left to score on",
    }
    for option, meaning in files.items():
        add(option, type=Path, nargs="+", default=[], metavar="FILE", help=meaning)
    add("--name-tagger", metavar="MODEL", help="a published one, to mark names in --tagged and some of --prose")
    add("--teacher", type=Path, metavar="FILE", help="a fitted teacher to distil")
    add("--text-model", metavar="MODEL", default="FacebookAI/roberta-large", help="what a teacher reads text with")
    add("--gloss-model", metavar="MODEL", default="sentence-transformers/all-mpnet-base-v2", help="and definitions")
    add("--synsets", type=int, metavar="N", help="for a trial: learn from only N of WordNet's glosses")
    add("--epochs", type=float, default=4.5, help="over SemCor; the other sources keep in proportion")
    add("--batch", type=int, default=1280, metavar="PIECES", help="word pieces in each step")
    add("--device", type=torch.device, default="cpu", help="PyTorch's name for it, such as cuda")
    add("--workers", type=int, default=0, help="processes that make batches, to keep a GPU busy")
    add("--precision", choices=_PRECISIONS, default="bfloat16", help="float32 suits older processors")
    add("--only-tune", action="store_true", help="keep the weights in --out, and tune them again")
    add("--seed", type=int, default=0)
    return parser


def _train(
    arguments: argparse.Namespace, semcor: list[Text], sets: dict[str, list[Text]], resources: Resources, out: Path
) -> None:
    run = Run(arguments.seed, arguments.batch, arguments.device, _PRECISIONS[arguments.precision], arguments.workers)
    torch.manual_seed(run.seed)
    torch.set_num_threads(1)  # sums in a fixed order, so that a seed gives one result
    torch.set_flush_denormal(True)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles code for each shape of batch
    labeller, count = Labeller(resources.wordnet), len(resources.wordnet)
    synsets = Random(run.seed).sample(range(count), min(arguments.synsets or count, count))
    tagger = arguments.name_tagger
    marker = partial(mark_names, tagger=tagger, labeller=labeller, run=run) if tagger else list
    sources = Sources(
        semcor, arguments.tagged, arguments.definitions, arguments.names, arguments.prose, synsets, marker
    )
    corpora = read_corpora(sources, labeller, arguments.epochs, bool(arguments.teacher), run.seed)
    development = {name: Corpus(list(map(labeller.partly_tagged, texts)), 1) for name, texts in sets.items()}
    teacher = load_teacher(arguments.teacher, resources) if arguments.teacher else None
    if arguments.model == "teacher":
        model = new_teacher(arguments.text_model, arguments.gloss_model, resources)
        list(fit("teacher", model, teacher, corpora, development, resources, run))
        with torch.no_grad(), run.autocast():
            save_teacher(model, out)
        return
    model = new_student(arguments.model, resources, teacher is not None)
    for _ in fit(arguments.model, model, teacher, corpora, development, resources, run):
        _write(out, model.network.export() | model.senses.export() | model.names.export())


def _write(file: Path, weights: Arrays) -> None:
    with atomic_write(file) as draft, draft.open("wb") as stream:
        np.savez_compressed(stream, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
