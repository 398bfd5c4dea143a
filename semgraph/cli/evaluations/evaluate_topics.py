"""The command that scores `search` against people's topic labels."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import semgraph
from semgraph.choices import InputOptions, Method
from semgraph.cli import options
from semgraph.cli.evaluations.scratch_collections import scratch_collection
from semgraph.cli.terminal.output import print_json, print_table, print_wrapped

if TYPE_CHECKING:
    import numpy as np

    from semgraph.evaluation.topic_scores import TopicScore, TopicSet
    from semgraph.store import Store

_ROUND = 10  # marks, after which the topic learns and chooses again


@options.with_input_options
def topics(
    paths: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Documents with a field `topics`. Each file is one set.", show_default=False),
    ],
    marks: Annotated[
        int, Option(min=0, metavar="N", help="Also score each topic after N marks, which the labels give.")
    ] = 0,
    method: options.OptionalMethod = None,
    store: options.StoreOption = None,
    *,
    fields: InputOptions,
    json: options.Json = False,
) -> None:
    """Precision, recall and F1 of one typed word for each topic, beside a stemmed keyword and plain MiniLM.

    The texts are searched in a collection of their own, which is removed afterwards.

    Example: semgraph evaluate topics restaurants.jsonl.gz
    """
    from semgraph.evaluation.topic_scores import read_topic_set
    from semgraph.loaders.documents import Fields

    sets = [read_topic_set(path, Fields.of(fields)) for path in dict.fromkeys(paths)]
    with semgraph.open(store) as opened:
        scores = [score for data in sets for score in _evaluate(opened, data, method, marks)]
    if json:
        print_json(scores)
    else:
        rows = [
            (s.name, s.topic, s.method, *(round(x, 3) for x in (s.precision, s.recall, s.f1)), s.found, s.labelled)
            for s in scores
        ]
        print_table(["name", "topic", "method", "precision", "recall", "F1", "found", "labelled"], rows)
        print()
        print_wrapped("`minilm` is cut where the labels say is best for each topic, which no user could know.")
    for data in sets:
        options.exit_if_skipped(data.left_out)


def _evaluate(store: "Store", data: "TopicSet", method: Method | None, marks: int) -> "list[TopicScore]":
    from semgraph.evaluation.topic_scores import Finder, embedding_finder, keyword_finder, score_topics

    with scratch_collection(store, "topics", data.texts, method) as collection:
        finders: dict[str, Finder] = {
            "search": partial(_found_by_search, store, collection, len(data.texts)),
            "keyword": keyword_finder(data.texts),
            "minilm": embedding_finder(data, store.location.ready().resources.encoder),
        }
        if marks:
            finders["marks"] = partial(_found_after_marks, store, collection, data, marks)
        return score_topics(data, finders)


def _found_by_search(store: "Store", collection: str, size: int, topic: str) -> "np.ndarray":
    import numpy as np

    return np.isin(np.arange(size), [int(hit.id) for hit in store.search(topic, collection=collection, limit=None)])


def _found_after_marks(store: "Store", collection: str, data: "TopicSet", marks: int, word: str) -> "np.ndarray":
    """Play a user who answers what `topic next` asks. Marked documents count as they were marked."""
    store.topics.remove(everything=True, yes=True, collection=collection)
    topic, labels = store.topics.add(word, word, allow_empty=True, collection=collection), data.labels[word]
    for done in range(0, marks, _ROUND):
        asked = topic.next(min(_ROUND, marks - done))
        topic.mark({document.id: bool(labels[int(document.id)]) for document in asked}, refresh=False)
    return _found_by_search(store, collection, len(data.texts), str(topic))
