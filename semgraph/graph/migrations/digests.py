"""Name the WordNet and the sense vectors that a store of format 1 holds. All of those stores hold the same."""

from semgraph.graph.migrations.step import Step

_OF_FORMAT_1 = {"wordnet": "ad93f2e949af", "vectors": "ffc9de800c48"}


def migrate(step: Step) -> None:
    step.connection.writing(lambda run: run("setup/record", properties=_OF_FORMAT_1))
