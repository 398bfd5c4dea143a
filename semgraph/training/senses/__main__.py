"""Fit the `context` or `fast` model on SemCor, and tune it on a part kept back and on a development set."""

import argparse
from pathlib import Path

import numpy as np
import torch

from semgraph._util import progress
from semgraph.choices import FITTED_METHODS
from semgraph.loaders.all_words import read_all_words
from semgraph.training.senses.fitting import fit
from semgraph.training.senses.tuning import hold_out, tune
from semgraph.vectors.resources import default_resources


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m semgraph.training.senses", description=__doc__)
    parser.add_argument("method", choices=FITTED_METHODS)
    parser.add_argument("semcor", type=Path, help="semcor.data.xml, with Penn tags and names marked")
    parser.add_argument("development", type=Path, help="semeval2007.data.xml")
    parser.add_argument("--out", type=Path, required=True, help="the .npz file to write")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    torch.set_num_threads(1)  # sums in a fixed order, so that a seed gives one result
    resources, development = default_resources(), list(read_all_words(arguments.development))
    training, held = hold_out(list(read_all_words(arguments.semcor)))
    out = arguments.out.with_suffix(".npz")
    out.parent.mkdir(parents=True, exist_ok=True)
    weights = fit(arguments.method, training, resources, arguments.seed)
    np.savez_compressed(out, allow_pickle=False, **weights)
    tuning = tune(out, [held, development], resources)
    np.savez_compressed(out, allow_pickle=False, **weights, tuning=np.array(tuning))
    progress.note(f"Wrote {out}, with {tuning}.")


if __name__ == "__main__":
    main()
