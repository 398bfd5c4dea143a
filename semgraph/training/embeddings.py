"""Synset2Vec, Chains2Vec and doc2vec: annotate a corpus, train on its tokens, and write the vectors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from semgraph._util import progress
from semgraph._util.files import atomic_write, scratch_folder, user_path
from semgraph.choices import EMBEDDING_KINDS, ChainMethod, EmbeddingKind, Method, at_least, one_of
from semgraph.errors import SemgraphError, UsageError
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.inputs import Input
from semgraph.pipeline.corpus import SenseTokens, copied, copying, plain_words, write_tokens
from semgraph.pipeline.workers import open_workers
from semgraph.records import Record
from semgraph.results import Problems

_SUFFIXES = (".txt", ".vec", ".bin", ".model")
_REFINABLE = ("mssa", "mssa-d")


@dataclass
class Trained(Problems):
    """What `train` wrote. The counts are those of the last pass.

    Attributes:
        path: The model's file.
        documents: How many documents it was trained on.
        empty: How many more had no token, such as those in another language.
        tokens: How many tokens they had.
        vocabulary: How many distinct tokens got a vector.
        dimensions: The length of each vector.
    """

    path: str = ""
    documents: int = 0
    empty: int = 0
    tokens: int = 0
    vocabulary: int = 0
    dimensions: int = 0


def train(
    kind: EmbeddingKind,
    inputs: Input | Iterable[Input],
    out: str | Path,
    *,
    overwrite: bool = False,
    method: Method = "mssa",
    chains: ChainMethod | None = None,
    chain_size: int | None = None,
    words: bool = False,
    refine: int = 0,
    vectors: str | Path | None = None,
    corrections: str | Path | Mapping[str, str | None] | None = None,
    dimensions: int | None = None,
    window: int | None = None,
    min_count: int | None = None,
    epochs: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    fields: Fields = Fields(),  # noqa: B008
) -> Trained:
    """Train vectors of senses, chains or documents. Settings that are left out are the dissertation's.

    Args:
        kind: What to train.
        inputs: A file, a folder or a dict, or any iterable of them.
        out: The file to write, whole or not at all: word2vec text (.txt) or binary (.bin), or a gensim model (.model).
        overwrite: Replace the file if it exists.
        method: How senses are chosen.
        chains: Train on the representatives of these chains. By default `fllc2` for chains2vec.
        chain_size: The senses in each chunk, for the chain methods of fixed size.
        words: Train on plain words, as a baseline.
        refine: How many times first to train sense vectors, and annotate again with them.
        vectors: A word2vec, GloVe or gensim file, for `mssa`, `mssa-d` and the choice of chains' representatives.
        corrections: A file or a mapping that pins words and phrases to a synset, or to None.
        dimensions: The length of each vector. By default 300.
        window: The tokens on each side that are its context. By default 15.
        min_count: Rarer tokens get no vector. By default 10, or 5 for doc2vec.
        epochs: Passes over the corpus. By default 5, or 30 for doc2vec.
        workers: Training threads. With 1, every run gives the same vectors.
        scheduler: The address of a Dask scheduler, on whose workers to annotate.
        fields: How the input is read.

    Returns:
        What was written, and what input was skipped.

    Example:
        report = semgraph.train("synset2vec", "articles/", "small.bin", dimensions=50, min_count=1)
    """
    chains = chains or ("fllc2" if kind == "chains2vec" else None)
    _check_tokens(kind, method, chains, chain_size, words, refine, vectors or corrections)
    shared = _given(vector_size=("--dimensions", dimensions), window=("--window", window))
    shared |= _given(min_count=("--min-count", min_count), workers=("--workers", workers))
    last = shared | _given(epochs=("--epochs", epochs))
    out = user_path(out).resolve()
    report = Trained(path=str(out))
    with _scratch_beside(out, overwrite) as scratch, open_workers(scheduler) as annotators:
        tokens_of: Callable[[str], list[str]] = plain_words
        if not words:  # made before the first round, so that a wrong setting fails at once
            tokens_of = SenseTokens(method, chains, chain_size=chain_size, vectors=vectors, corrections=corrections)

        from semgraph.learning.word2vec import fit_doc2vec, fit_word2vec, save_model

        records = _checked(report.records(annotators.read(inputs, fields)), out)
        for done in range(refine):
            senses_of = SenseTokens(method, None, vectors=vectors, corrections=corrections)
            corpus = write_tokens(
                records if done else copying(records, scratch / "texts"), senses_of, scratch / "tokens", annotators
            )
            vectors, records = scratch / f"round-{done}.bin", copied(scratch / "texts")
            save_model(fit_word2vec(corpus, **(shared if kind == "doc2vec" else last)), vectors)
            progress.step(f"Refinement {done + 1} of {refine}: annotating again with the vectors just trained.")
            tokens_of = SenseTokens(method, chains, chain_size=chain_size, vectors=vectors, corrections=corrections)
        corpus = write_tokens(records, tokens_of, scratch / "tokens", annotators)
        model = (fit_doc2vec if kind == "doc2vec" else fit_word2vec)(corpus, **last)
        with atomic_write(out) as draft:
            save_model(model, draft)
    report.documents, report.empty, report.tokens = corpus.documents, corpus.empty, corpus.tokens
    report.vocabulary, report.dimensions = model.wv.vectors.shape
    return report


def _check_tokens(
    kind: str, method: str, chains: str | None, chain_size: int | None, words: bool, refine: int, for_senses: object
) -> None:
    one_of(EMBEDDING_KINDS, kind, "kind of model")
    if at_least(0, refine, "--refine") and method not in _REFINABLE:
        raise UsageError(f"{method} does not choose senses by trained vectors. To refine, use mssa or mssa-d.")
    if kind == "synset2vec" and chains:
        raise UsageError("synset2vec trains on senses. To train on chains, use chains2vec.")
    if chain_size is not None and not chains:
        raise UsageError("--chain-size needs chains that have a size. Add --chains fxlc2.")
    if words and (chains or refine or for_senses):
        raise UsageError(
            "--words trains on plain words, with no senses or chains. "
            "Use synset2vec or doc2vec, without --chains, --refine, --vectors and --corrections."
        )


def _given(**options: tuple[str, int | None]) -> dict[str, int]:
    """By gensim's names, the settings that have a value."""
    return {name: at_least(1, value, option) for name, (option, value) in options.items() if value is not None}


@contextmanager
def _scratch_beside(out: Path, overwrite: bool) -> Iterator[Path]:
    """A hidden folder on the output's disk, where there is likely to be room."""
    if out.suffix.lower() not in _SUFFIXES or out.is_dir():
        raise UsageError(
            f"--out must name a file that ends in .txt (word2vec text), .bin (word2vec binary) or .model (gensim), "
            f"not {out.name!r}."
        )
    if out.exists() and not overwrite:
        raise SemgraphError(f"{out} exists already. Name a new file, or replace it with --overwrite.")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(out.parent) as scratch:
            yield scratch
    except OSError as error:
        raise SemgraphError(
            f"Cannot write {out}: {error.strerror or error}. Choose a folder that you can write to and that has room."
        ) from error


def _checked(records: Iterable[Record], out: Path) -> Iterator[Record]:
    found = False
    for record in records:
        if record.source == str(out):
            raise UsageError(f"{out} is part of the input, and would be overwritten. Give another --out.")
        found = True
        yield record
    if not found:
        raise SemgraphError("There is no document to train on. Give files or folders that hold text.")
