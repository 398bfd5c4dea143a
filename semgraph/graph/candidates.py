"""A document's sense graph as nodes, for people to look at and for the shortest-path query to run on."""

from collections.abc import Sequence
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

Edge = tuple[int, int, float]  # source, target and cost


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
        margins = path_margins(graph.costs / COST_UNITS, _layers(graph), graph.next_layers, edges)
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


def path_margins(costs: np.ndarray, layers: np.ndarray, next_layers: np.ndarray, edges: Sequence[Edge]) -> list[float]:
    """Per node, how much more the cheapest path through it costs than the Viterbi path. Rivals are ranked by this.

    It is the forward-backward algorithm, with minima in the place of sums. `edges` come in the order of their sources.
    """
    if not len(costs):
        return []
    forward = np.where(layers == 0, 0.0, np.inf)
    backward = np.where(next_layers > layers.max(), 0.0, np.inf)
    for source, target, cost in edges:
        forward[target] = min(forward[target], forward[source] + costs[source] + cost)
    for source, target, cost in reversed(edges):
        backward[source] = min(backward[source], cost + costs[target] + backward[target])
    through = forward + costs + backward
    return (through - through.min()).round(3).tolist()


def margins_of(graph: SenseGraph, nodes: np.ndarray) -> list[float]:
    """The margins that some nodes have in the whole graph. Only the stretches around them can affect those."""
    stretches = _stretches(graph)
    around = np.flatnonzero((stretches >= stretches[nodes[0]] - 1) & (stretches <= stretches[nodes[-1]]))
    part = graph[around]
    margins = path_margins(part.costs / COST_UNITS, _layers(part), part.next_layers, graph_edges(part))
    return [margins[node] for node in nodes - around[0]]


def _layers(graph: SenseGraph) -> np.ndarray:
    return np.repeat(np.arange(len(graph.bounds) - 1), np.diff(graph.bounds))


def _stretches(graph: SenseGraph) -> np.ndarray:
    """Per node, its stretch. One ends where no phrase reaches past the layer, whose choice cannot affect the next."""
    sizes = np.diff(graph.bounds)
    closes = np.maximum.accumulate(graph.next_layers)[graph.bounds[1:] - 1] == np.arange(len(sizes)) + 1
    closes &= (sizes == 1) | (graph.space is None)
    return np.repeat(np.cumsum(closes) - closes, sizes)


def _nodes(
    text: str, tokens: Tokens, graph: SenseGraph, margins: Sequence[float | None], wordnet: WordNet
) -> list[dict[str, Any]]:
    columns = {
        "number": np.arange(len(graph)),
        "layer": _layers(graph),
        "next_layer": graph.next_layers,
        "stretch": _stretches(graph),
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
        nodes.append({"properties": properties, "synset": synset})
    return nodes


def graph_edges(graph: SenseGraph) -> list[Edge]:
    """Each edge, in the order of their sources."""
    edges = []
    for source in np.flatnonzero(graph.next_layers < len(graph.bounds) - 1).tolist():
        targets = np.arange(*graph.bounds[graph.next_layers[source] :][:2])
        costs = np.zeros(len(targets))
        if graph.space is not None:
            rows = graph.vector_rows
            costs = edge_costs(rows[source : source + 1], rows[targets], graph.space.vectors)[:, 0] / COST_UNITS
        edges += [(source, target, cost) for target, cost in zip(targets.tolist(), costs.tolist(), strict=True)]
    return edges
