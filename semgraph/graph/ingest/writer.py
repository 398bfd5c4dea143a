"""Write batches of documents, each batch whole or not at all."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from semgraph._util.parallel import batched
from semgraph.choices import FieldType
from semgraph.errors import SemgraphError
from semgraph.graph.annotation_versions import annotated_by
from semgraph.graph.annotators import differences
from semgraph.graph.broad_concepts import hyponym_table
from semgraph.graph.candidates import store_graph
from semgraph.graph.collections import Collection, read_collections, save_collection
from semgraph.graph.columns import type_documents, untype_documents
from semgraph.graph.connection import Run
from semgraph.graph.documents import clear_annotations, revision
from semgraph.graph.ingest.annotation_rows import chain_rows, document_properties, mention_rows
from semgraph.graph.ingest.field_values import alters_cells
from semgraph.graph.ingest.identity import Change
from semgraph.graph.ingest.name_rows import name_edges
from semgraph.graph.ingest.passage_rows import add_passages
from semgraph.graph.names.name_nodes import NamesEdge, add_names
from semgraph.graph.spaces import SpaceVectors
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.annotator import Annotator
from semgraph.text.outline import word_starts

_CHAINS_PER_QUERY = 1000


@dataclass(frozen=True)
class Writer:
    collection: Collection
    annotator: Annotator
    broad_concepts: tuple[str, ...]
    keep_graph: bool
    field_types: Mapping[str, FieldType] = field(default_factory=dict)
    column_groups: Callable[[], Mapping[str, str]] = dict  # for sources with no name
    space_vectors: SpaceVectors = field(default_factory=SpaceVectors)

    def needs_annotation(self, change: Change) -> bool:
        """An unchanged text keeps its senses, whichever version of semgraph chose them."""
        stored = change.stored
        is_current = stored and stored.text == change.record.text and stored.annotated_by is not None
        return not (stored and is_current and (stored.has_graph or not self.keep_graph))

    def write(self, run: Run, changes: list[tuple[Change, Annotation | None]]) -> None:
        """Save the documents' fields, and put each annotation that is given in the place of the old one."""
        name, wordnet = self.collection.name, self.annotator.wordnet
        self._claim(run)
        annotated = [(change, annotation) for change, annotation in changes if annotation]
        if rewritten := [change.id for change, _ in annotated if change.stored]:
            clear_annotations(run, name, rewritten)
        with_cells = [change for change, _ in changes if alters_cells(change)]
        if edited := [change.id for change in with_cells if change.stored]:
            untype_documents(run, name, edited)
        run("ingest/save", collection=name, rows=[self._row(*pair) for pair in changes])
        if with_cells:
            type_documents(
                run, name, [change.id for change in with_cells], self.field_types, groups=self.column_groups()
            )
        self._add_mentions(run, annotated)
        chains: Iterable[dict[str, Any]] = chain.from_iterable(
            chain_rows(change.id, found, wordnet, self.annotator.resources.sense_vectors) for change, found in annotated
        )
        for rows in batched(chains, _CHAINS_PER_QUERY):
            run("ingest/add_chains", collection=name, rows=rows)
        resources = self.annotator.resources
        texts = [(change.id, change.record.text, found) for change, found in annotated]
        add_passages(run, name, [(id, text, found.passages_of(text, resources)) for id, text, found in texts])
        self.space_vectors.refresh(run, name, [change.id for change, _ in annotated])
        for change, found in annotated if self.keep_graph else ():
            store_graph(run, name, change.id, change.record.text, found.tokens, found.graph, wordnet)

    def _add_mentions(self, run: Run, annotated: list[tuple[Change, Annotation]]) -> None:
        mentions, names, wordnet = [], list[NamesEdge](), self.annotator.wordnet
        for change, found in annotated:
            text, words = change.record.text, word_starts(change.record.text)
            mentions.append([change.id, revision(text), mention_rows(found, words, wordnet)])
            names += name_edges(change.id, text, found, words, wordnet)
        add_names(run, self.collection.name, names)
        run("ingest/add_mentions", collection=self.collection.name, rows=mentions)

    def _claim(self, run: Run) -> None:
        current = read_collections(run).get(self.collection.name)
        if current and differences(self.collection.settings | current.settings, self.collection.settings):
            raise SemgraphError(
                f"Another command gave the collection {current.name!r} other settings while this one ran. "
                "Run this one again, and it will inherit them."
            )
        if current != self.collection:
            save_collection(run, self.collection)

    def _row(self, change: Change, annotation: Annotation | None) -> dict[str, Any]:
        properties, vector = change.properties(), None
        if annotation:
            wordnet = self.annotator.wordnet
            is_broad = hyponym_table(self.broad_concepts, wordnet)
            properties = document_properties(annotation, wordnet, is_broad, self.collection.min_confidence) | properties
            properties["annotated_by"] = annotated_by(self.annotator.settings)
            vector = annotation.vector(self.annotator.resources)
        return {"id": change.id, "properties": properties, "vector": None if vector is None else vector.tolist()}
