"""Give each stored sense candidate its margin, by which Neo4j Browser ranks rivals."""

import numpy as np

from semgraph.graph.connection import Run
from semgraph.graph.migrations.step import Step
from semgraph.senses.rivals import path_margins


def migrate(step: Step) -> None:
    step.each_document("Ranking stored candidate senses", _set_margins, size=50)


def _set_margins(run: Run, collection: str, ids: list[str]) -> None:
    for graph in run("migrations/sense_graphs", collection=collection, ids=ids):
        nodes = graph["nodes"]
        costs, layers, next_layers = (
            np.array([node[key] for node in nodes]) for key in ("cost", "layer", "next_layer")
        )
        margins = path_margins(costs, layers, next_layers, graph["edges"])
        rows = [{"element": node["element"], "margin": margin} for node, margin in zip(nodes, margins, strict=True)]
        run("migrations/set_margins", margins=rows)
