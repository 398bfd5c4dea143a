"""Give each stored mention its sentence and position, and say whether it is denied. Its sense stays as it is.

Mentions are placed by their offsets, so it does not matter which tokeniser found them.
"""

from functools import partial
from typing import Any

import numpy as np
from neo4j import Record as Row

from semgraph.graph.broad_concepts import hyponym_table
from semgraph.graph.collections import read_collections
from semgraph.graph.connection import Connection, Run
from semgraph.graph.ingest.annotation_rows import denied_percentages, outline_properties, sure_weights
from semgraph.graph.migrations.step import Step
from semgraph.text.negation import denied_spans
from semgraph.text.outline import Outline, positions, word_starts
from semgraph.text.tokens import tokenize


def migrate(step: Step) -> None:
    step.each_document("Finding sentences and denials", partial(_place, step.connection), size=200)


def _place(connection: Connection, run: Run, collection: str, ids: list[str]) -> None:
    stored = read_collections(run).get(collection)
    broad = tuple(run("setup/lock")[0]["store"]["broad_concepts"])
    documents = run("migrations/read_mentions", collection=collection, ids=ids)
    rows = [_row(document, connection, broad, stored.min_confidence if stored else 0) for document in documents]
    run("migrations/place_mentions", collection=collection, rows=rows)
    run("search/index/drop_blocks", collection=collection, ids=ids)


def _row(document: Row, connection: Connection, broad: tuple[str, ...], threshold: float) -> dict[str, Any]:
    text, edges, wordnet = document["text"] or "", document["mentions"], connection.wordnet
    tokens = tokenize(text)
    outline = Outline(tokens.starts[tokens.opens_sentence], denied_spans(tokens, wordnet))
    starts, ends, confidences = (
        [value for edge in edges for value in edge[name]] for name in ("starts", "ends", "confidences")
    )
    negated, counts = outline.negated(starts), [len(edge["starts"]) for edge in edges]
    properties = outline_properties(outline)
    if negated.any():
        synsets = np.repeat([wordnet.find(edge["synset"]) for edge in edges], counts)
        weights, is_broad = sure_weights(np.array(confidences), threshold), hyponym_table(broad, wordnet)[synsets]
        properties["broad_denied"] = denied_percentages(weights, negated, is_broad)
    columns = [each.tolist() for each in (outline.sentences(starts), positions(word_starts(text), starts), negated)]
    mentions = [
        [edge["element"], *(column[end - count : end] for column in columns)]
        for edge, count, end in zip(edges, counts, np.cumsum(counts, dtype=int).tolist(), strict=True)
    ]
    end_at = dict(zip(map(str, starts), ends, strict=True))
    return {"id": document["id"], "properties": properties, "ends": end_at, "mentions": mentions}
