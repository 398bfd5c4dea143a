"""Give each document the list of its words that WordNet lacks. No sense changes."""

from functools import partial

from semgraph.choices import FITTED_METHODS
from semgraph.graph.collections import read_collections
from semgraph.graph.connection import Run
from semgraph.graph.ingest.annotation_rows import joined_words
from semgraph.graph.migrations.step import Step
from semgraph.pipeline.unknown_words import unknown_words
from semgraph.senses.lexicon import lexicon_of
from semgraph.text.language import english_part
from semgraph.text.normalising import normaliser_of
from semgraph.text.tokens import tokenize
from semgraph.vectors.resources import Resources


def migrate(step: Step) -> None:
    step.each_document("Finding unknown words", partial(_add, step.connection.resources))


def _add(resources: Resources, run: Run, collection: str, ids: list[str]) -> None:
    stored = read_collections(run).get(collection)
    is_fitted = stored is not None and stored.settings["method"] in FITTED_METHODS
    rows = []
    for row in run("migrations/english_texts", collection=collection, ids=ids):
        text = row["text"]
        if tokens := english_part(text, tokenize(text), resources.wordnet):
            tokens = normaliser_of(resources).normalise(text, tokens) if is_fitted else tokens
            if words := joined_words(unknown_words(tokens, lexicon_of(resources.wordnet), is_fitted)):
                rows.append({"id": row["id"], "words": words})
    run("migrations/set_unknown_words", collection=collection, rows=rows)
