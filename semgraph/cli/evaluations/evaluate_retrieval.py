"""The command that scores `retrieve` against people's judgements of relevance."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import semgraph
from semgraph.choices import Method
from semgraph.cli import options
from semgraph.cli.evaluations.scratch_collections import scratch_collection
from semgraph.cli.terminal.output import print_json, print_table

if TYPE_CHECKING:
    from semgraph.evaluation.retrieval_scores import RetrievalScore
    from semgraph.loaders.judged_sets import JudgedSet
    from semgraph.store import Store


def retrieval(
    paths: Annotated[
        list[str],
        Argument(metavar="FOLDER...", help="Each has corpus.jsonl, queries.jsonl and qrels.", show_default=False),
    ],
    split: Annotated[str, Option(metavar="NAME", help="The judgements to use, such as train or dev.")] = "test",
    method: options.OptionalMethod = None,
    store: options.StoreOption = None,
    json: options.Json = False,
) -> None:
    """nDCG@10 of `retrieve` on sets in BEIR's layout, beside BM25 and plain MiniLM.

    The texts are stored in a collection of their own, which is removed afterwards.

    Example: semgraph evaluate retrieval scifact/
    """
    from semgraph.loaders.judged_sets import read_judged_set

    sets = [read_judged_set(path, split) for path in dict.fromkeys(paths)]
    with semgraph.open(store) as opened:
        scores = [score for data in sets for score in _evaluate(opened, data, method)]
    if json:
        print_json(scores)
    else:
        rows = [(s.name, s.method, *(round(x, 1) for x in (s.ndcg, s.recall, s.mrr)), s.questions) for s in scores]
        print_table(["name", "method", "nDCG@10", "recall@10", "MRR@10", "questions"], rows)


def _evaluate(store: "Store", data: "JudgedSet", method: Method | None) -> "list[RetrievalScore]":
    from semgraph.evaluation.retrieval_scores import CUT, bm25_ranker, embedding_ranker, score_ranker

    ids = list(data.texts)
    with scratch_collection(store, "retrieval", list(data.texts.values()), method) as collection:

        def retrieved(question: str) -> list[str]:
            return [ids[int(passage.id)] for passage in store.retrieve(question, CUT, collection=collection)]

        ours = score_ranker(data, "retrieve", retrieved)
    return [
        ours,
        score_ranker(data, "bm25", bm25_ranker(data.texts)),
        score_ranker(data, "minilm", embedding_ranker(data.texts, store.location.resources.encoder)),
    ]
