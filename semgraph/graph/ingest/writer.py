"""Write batches of documents, each batch whole or not at all."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from semgraph._util.parallel import batched, threaded_map
from semgraph.choices import FieldType
from semgraph.errors import SemgraphError
from semgraph.graph.annotation_versions import annotated_by
from semgraph.graph.annotators import differences
from semgraph.graph.broad_concepts import hyponym_table
from semgraph.graph.candidates import store_graph
from semgraph.graph.collections import Collection, read_collections, save_collection
from semgraph.graph.columns import type_documents, untype_documents
from semgraph.graph.connection import Run
from semgraph.graph.documents import clear_annotations
from semgraph.graph.ingest.annotation_rows import Annotated, AnnotationRows
from semgraph.graph.ingest.field_values import alters_cells
from semgraph.graph.ingest.identity import Change
from semgraph.graph.ingest.passage_rows import add_passages, passage_rows
from semgraph.graph.names.name_nodes import add_names
from semgraph.graph.retrieval.late_vectors import encodes_late
from semgraph.graph.search.index_blocks import add_block
from semgraph.graph.spaces import SpaceVectors
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.annotator import Annotator
from semgraph.pipeline.passages import cut_passages

_CHAINS_PER_QUERY = 1000


@dataclass(frozen=True)
class Draft:
    """What is written for some annotated documents."""

    documents: list[Annotated]
    rows: AnnotationRows
    passages: list[dict[str, Any]]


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

    def draft(self, documents: list[Annotated]) -> Draft | None:
        if not documents:
            return None
        resources = self.annotator.resources
        is_broad = hyponym_table(self.broad_concepts, resources.wordnet)
        rows = AnnotationRows.of(documents, resources, is_broad, self.collection.min_confidence)
        return Draft(documents, rows, list(self._passages(documents)))

    def write(self, run: Run, changes: list[tuple[Change, Annotation | None]], draft: Draft | None) -> None:
        """Save the documents' fields, and put each annotation that is given in the place of the old one.

        `draft` was made before the lock was taken. It is made again if it is not of just these annotations.
        """
        name, wordnet = self.collection.name, self.annotator.wordnet
        self._claim(run)
        annotated = [(change, annotation) for change, annotation in changes if annotation]
        documents = [Annotated(change.id, change.record.text, found) for change, found in annotated]
        if not (draft and draft.documents == documents):
            draft = self.draft(documents)
        if rewritten := [change.id for change, _ in annotated if change.stored]:
            clear_annotations(run, name, rewritten)
        with_cells = [change for change, _ in changes if alters_cells(change)]
        if edited := [change.id for change in with_cells if change.stored]:
            untype_documents(run, name, edited)
        run("ingest/save", collection=name, rows=[self._row(change, draft) for change, _ in changes])
        if with_cells:
            type_documents(
                run, name, [change.id for change in with_cells], self.field_types, groups=self.column_groups()
            )
        if draft:
            self._add_annotations(run, draft)
        for change, found in annotated if self.keep_graph else ():
            store_graph(run, name, change.id, change.record.text, found.tokens, found.graph, wordnet)

    def _passages(self, documents: list[Annotated]) -> Iterator[dict[str, Any]]:
        resources = self.annotator.resources
        if encodes_late(self.collection):
            for id, text, _ in documents:
                yield from passage_rows(id, text, cut_passages(text, resources.encoder)[0])
            return
        lacking = [each for each in documents if not each.annotation.passages]
        encoded = threaded_map(lambda each: each.annotation.passages_of(each.text, resources), lacking)
        for id, text, annotation in documents:
            passages = annotation.passages or next(encoded)
            yield from passage_rows(id, text, passages.spans, passages.vectors)

    def _add_annotations(self, run: Run, draft: Draft) -> None:
        name, rows = self.collection.name, draft.rows
        add_names(run, name, rows.names)
        run("ingest/add_mentions", collection=name, **rows.mentions)
        for chains in batched(rows.chains, _CHAINS_PER_QUERY):
            run("ingest/add_chains", collection=name, rows=[row | {"vector": row["vector"].tolist()} for row in chains])
        add_passages(run, name, draft.passages)
        add_block(run, name, rows.index_block, sum(len(each.annotation.starts) for each in draft.documents))
        self.space_vectors.refresh(run, name, [each.id for each in draft.documents])

    def _claim(self, run: Run) -> None:
        current = read_collections(run).get(self.collection.name)
        if current and differences(self.collection.settings | current.settings, self.collection.settings):
            raise SemgraphError(
                f"Another command gave the collection {current.name!r} other settings while this one ran. "
                "Run this one again, and it will inherit them."
            )
        if current != self.collection:
            save_collection(run, self.collection)

    def _row(self, change: Change, draft: Draft | None) -> dict[str, Any]:
        properties, vector = change.properties(), None
        if draft and change.id in draft.rows.properties:
            properties = draft.rows.properties[change.id] | properties
            properties["annotated_by"] = annotated_by(self.annotator.settings)
            vector = draft.rows.vectors[change.id]
        return {"id": change.id, "properties": properties, "vector": None if vector is None else vector.tolist()}
