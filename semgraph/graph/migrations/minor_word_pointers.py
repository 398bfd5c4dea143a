"""Add the pointers between words that format 1 left out: see also, the domains, and participles."""

from semgraph.graph.migrations.step import Step
from semgraph.graph.setup import word_pointers
from semgraph.wordnet.packing import MINOR_WORD_RELATIONS


def migrate(step: Step) -> None:
    wordnet = step.connection.wordnet
    rows = [
        [wordnet.ids[source], relation, wordnet.ids[target], keys]
        for source, relation, target, keys in word_pointers(wordnet, wordnet.minor_word_edges, MINOR_WORD_RELATIONS)
    ]
    step.each_slice(
        "Adding pointers between words", len(rows), lambda run, part: run("migrations/word_pointers", rows=rows[part])
    )
