"""A document's sense graph as nodes, for people to look at and for the shortest-path query to run on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from semgraph.browser.captions import caption
from semgraph.errors import SemgraphError
from semgraph.graph.connection import Run
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.rivals import graph_edges, layers_of, path_margins, stretches_of
from semgraph.senses.sense_graph import SenseGraph
from semgraph.text.tokens import Tokens
from semgraph.vectors.grid import COST_UNITS
from semgraph.wordnet import WordNet

MOST_EDGES = 300_000  # what one transaction holds with ease; about 7,000 words


def edge_count(graph: SenseGraph) -> int:
    return int(np.append(np.diff(graph.bounds), 0)[graph.next_layers].sum())


def check_size(graph: SenseGraph) -> None:
    if (edges := edge_count(graph)) > MOST_EDGES:
        raise SemgraphError(
            f"Its sense graph has {edges:,} edges, and at most {MOST_EDGES:,} can be stored. Ingest it without "
            "--keep-graph, and use `semgraph explain` on the sentences that you want to see."
        )


def store_graph(
    run: Run,
    collection: str,
    id: str,
    text: str,
    tokens: Tokens,
    graph: SenseGraph,
    wordnet: WordNet,
    is_whole: bool = True,
    margins: Sequence[float | None] | None = None,
) -> list[int]:
    """Replace the document's stored graph, and return the nodes that the query over it chose.

    A part of a graph cannot tell its own `margins`, so it must be given them.
    """
    edges = graph_edges(graph)
    if margins is None:
        margins = path_margins(graph.costs / COST_UNITS, layers_of(graph), graph.next_layers, edges)
    run("candidates/clear_graphs", collection=collection, ids=[id])
    run(
        "candidates/add_graph",
        collection=collection,
        id=id,
        nodes=_nodes(text, tokens, graph, margins, wordnet),
        edges=edges,
        is_whole=is_whole,
    )
    chosen = [row["number"] for row in run("candidates/stored_path", collection=collection, id=id)]
    run("candidates/mark_path", collection=collection, id=id)
    return chosen


def _nodes(
    text: str, tokens: Tokens, graph: SenseGraph, margins: Sequence[float | None], wordnet: WordNet
) -> list[dict[str, Any]]:
    columns = {
        "number": np.arange(len(graph)),
        "layer": layers_of(graph),
        "next_layer": graph.next_layers,
        "stretch": stretches_of(graph),
        "start": tokens.starts[graph.firsts],
        "end": tokens.ends[graph.ends - 1],
        "cost": graph.costs / COST_UNITS,
        "margin": np.array(margins, object),
    }
    nodes = []
    for sense, *values in zip(graph.senses.tolist(), *(column.tolist() for column in columns.values()), strict=True):
        properties = dict(zip(columns, values, strict=True))
        properties |= {"word": text[properties["start"] : properties["end"]], "chosen": False}
        synset = None if sense == NO_SENSE else wordnet.ids[wordnet.sense_synset[sense]]
        name = "(no sense)" if sense == NO_SENSE else wordnet.names[wordnet.sense_synset[sense]]
        properties["caption"] = f"{properties['word']} {name}"
        properties["drawn_as"] = caption(properties["caption"])
        nodes.append({"properties": properties, "synset": synset})
    return nodes
