"""A document's sense graph as nodes, for people to look at and for the shortest-path query to run on."""

from typing import Any

import numpy as np

from semgraph.errors import SemgraphError
from semgraph.graph.connection import Run
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.viterbi import edge_costs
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
) -> list[int]:
    """Replace the document's stored graph, and return the nodes that the query over it chose."""
    run("candidates/clear_graphs", collection=collection, ids=[id])
    run(
        "candidates/add_graph",
        collection=collection,
        id=id,
        nodes=_nodes(text, tokens, graph, wordnet),
        edges=graph_edges(graph),
        is_whole=is_whole,
    )
    chosen = [row["number"] for row in run("candidates/stored_path", collection=collection, id=id)]
    run("candidates/mark_path", collection=collection, id=id)
    return chosen


def _nodes(text: str, tokens: Tokens, graph: SenseGraph, wordnet: WordNet) -> list[dict[str, Any]]:
    sizes = np.diff(graph.bounds)
    layers = np.repeat(np.arange(len(sizes)), sizes)
    # A stretch ends where no phrase reaches past the layer, and the choice there cannot affect the next.
    closes = np.maximum.accumulate(graph.next_layers)[graph.bounds[1:] - 1] == np.arange(len(sizes)) + 1
    closes &= (sizes == 1) | (graph.space is None)
    columns = {
        "number": np.arange(len(graph)),
        "layer": layers,
        "next_layer": graph.next_layers,
        "stretch": (np.cumsum(closes) - closes)[layers],
        "start": tokens.starts[graph.firsts],
        "end": tokens.ends[graph.ends - 1],
        "cost": graph.costs / COST_UNITS,
    }
    nodes = []
    for sense, *values in zip(graph.senses.tolist(), *(column.tolist() for column in columns.values()), strict=True):
        properties = dict(zip(columns, values, strict=True))
        properties |= {"word": text[properties["start"] : properties["end"]], "chosen": False}
        synset = None if sense == NO_SENSE else wordnet.ids[wordnet.sense_synset[sense]]
        name = "(no sense)" if sense == NO_SENSE else wordnet.names[wordnet.sense_synset[sense]]
        properties["caption"] = f"{properties['word']} {name}"
        nodes.append({"properties": properties, "synset": synset})
    return nodes


def graph_edges(graph: SenseGraph) -> list[list[Any]]:
    """[source, target, cost] for each edge, in the order of their sources."""
    edges = []
    for source in np.flatnonzero(graph.next_layers < len(graph.bounds) - 1).tolist():
        targets = np.arange(*graph.bounds[graph.next_layers[source] :][:2])
        costs = np.zeros(len(targets))
        if graph.space is not None:
            rows = graph.vector_rows
            costs = edge_costs(rows[source : source + 1], rows[targets], graph.space.vectors)[:, 0] / COST_UNITS
        edges += [[source, target, cost] for target, cost in zip(targets.tolist(), costs.tolist(), strict=True)]
    return edges
