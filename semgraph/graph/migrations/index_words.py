"""Give each collection its word index. Blocks are saved one by one, so a killed run loses one at most."""

from semgraph.graph.collections import read_collections
from semgraph.graph.migrations.step import Step
from semgraph.graph.search.index_blocks import update_index


def migrate(step: Step) -> None:
    for collection in step.connection.reading(read_collections):
        update_index(step.connection, collection)
