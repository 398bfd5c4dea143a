"""The command that trains vectors on a corpus."""

from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph._util.wording import counted
from semgraph.choices import EmbeddingKind, InputOptions
from semgraph.cli import options
from semgraph.cli.terminal.output import one_line, print_json
from semgraph.errors import UsageError


@options.with_input_options
def train(
    kind: Annotated[
        EmbeddingKind,
        Argument(metavar="KIND", parser=str, help="synset2vec, chains2vec or doc2vec.", show_default=False),
    ],
    out: Annotated[
        str, Option(metavar="FILE", help="word2vec text (.txt) or binary (.bin), or a whole gensim model (.model).")
    ],
    paths: options.Paths = None,
    overwrite: options.Overwrite = False,
    refine: Annotated[int, Option(min=0, metavar="N", help="Annotate again N times, with the vectors trained.")] = 0,
    method: options.Method = "mssa",
    chains: options.OptionalChains = None,
    chain_size: options.ChainSize = None,
    words: Annotated[bool, Option("--words", help="Train on plain words, as a baseline.")] = False,
    vectors: options.Vectors = None,
    corrections: options.Corrections = None,
    dimensions: Annotated[int | None, Option(min=1, metavar="N", help="Of each vector. By default 300.")] = None,
    window: Annotated[int | None, Option(min=1, metavar="N", help="Tokens on each side. By default 15.")] = None,
    min_count: Annotated[
        int | None, Option(min=1, metavar="N", help="Rarer tokens get no vector. By default 10, or 5 for doc2vec.")
    ] = None,
    epochs: Annotated[int | None, Option(min=1, metavar="N", help="By default 5, or 30 for doc2vec.")] = None,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Training threads. With 1, every run gives the same vectors.")
    ] = None,
    scheduler: options.Scheduler = None,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """Train vectors of senses, chains or documents on any amount of text, Wikipedia dumps included.

    Example: semgraph train synset2vec articles/ --refine 1 --out senses.bin
    """
    from semgraph.loaders.documents import Fields

    if not paths:
        raise UsageError("There is nothing to train on. Give a kind and files: semgraph train synset2vec articles/")
    report = semgraph.train(
        kind,
        paths,
        out,
        overwrite=overwrite,
        method=method,
        chains=chains,
        chain_size=chain_size,
        words=words,
        refine=refine,
        vectors=vectors,
        corrections=corrections,
        dimensions=dimensions,
        window=window,
        min_count=min_count,
        epochs=epochs,
        workers=workers,
        scheduler=scheduler,
        fields=Fields.of(fields),
    )
    if json:
        print_json([report])
    else:
        print(f"Wrote {counted(report.vocabulary, 'vector')} of {report.dimensions} dimensions to {one_line(out)}.")
        print(f"Trained on {counted(report.tokens, 'token')} in {counted(report.documents)}.")
        if report.empty:
            print(f"Left out {counted(report.empty)} with no known English word.")
    options.exit_if_skipped(report)
