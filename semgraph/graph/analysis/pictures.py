"""Fetch what a plot or a networkx graph shows."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from semgraph._util import progress
from semgraph.choices import PlotKind
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.cells import Spellings
from semgraph.graph.analysis.concepts import concepts
from semgraph.graph.analysis.user_queries import has_document
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.documents import read_document
from semgraph.graph.search.matching import Corpus
from semgraph.graph.search.ranking import search
from semgraph.views.elements import concept_elements, document_elements, to_networkx
from semgraph.wordnet.database import names_a_synset

if TYPE_CHECKING:
    import networkx

    from semgraph.views.plots import Plot

MOST_DOCUMENTS = 2000

_CONCEPTS_DRAWN = 15
_FOLDS = 5


def neighbourhood(connection: Connection, scope: Scope, target: str, limit: int) -> "networkx.MultiDiGraph":
    wordnet = connection.wordnet
    if not names_a_synset(target) or any(has_document(connection, name, target) for name in scope.collections):
        return to_networkx(document_elements([read_document(connection, scope, target)], wordnet))
    hits = search(Corpus(connection, scope), [target], limit=limit)
    if hits.total > len(hits):
        progress.note(f"The graph has the best {len(hits):,} of {hits.total:,} documents. Raise `limit` for more.")
    return to_networkx(concept_elements(hits, wordnet), documents=len(hits), total=hits.total)


def plot(connection: Connection, scope: Scope, kind: PlotKind, id: str | None) -> "Plot":
    from semgraph.views import plots

    if kind == "concepts":
        return plots.key_concepts(concepts(connection, scope, id, None, None, _CONCEPTS_DRAWN))
    if (kind == "dispersion") != (id is not None):
        raise UsageError(f"The {kind} plot takes {'a' if id is None else 'no'} document's id.")
    if id is not None:
        return plots.dispersion(read_document(connection, scope, id))
    rows = connection.read(
        "analysis/sample_vectors", labelled=kind == "confusion", limit=MOST_DOCUMENTS, **scope.parameters
    )
    classes = Spellings(str(row["label"]) for row in rows if row["label"])
    vectors = np.array([row["vector"] for row in rows])
    labels = [row["label"] and classes.usual(row["label"]) for row in rows]
    cut = f" ({len(rows):,} of {rows[0]['total']:,} documents)" if rows and rows[0]["total"] > len(rows) else ""
    if kind == "map":
        return plots.document_map(vectors, labels, f"Documents by meaning{cut}")
    return plots.confusion_matrix(labels, _held_out_labels(vectors, labels), f"Linear SVM, {_FOLDS} folds{cut}")


def _held_out_labels(vectors: np.ndarray, labels: list[str]) -> list[str]:
    """Each document's label as a classifier that has not seen it gives it. Each label is dealt over the folds."""
    from semgraph.learning.classifiers import fit_classifier

    if sum(count > 1 for count in Counter(labels).values()) < 2:
        raise SemgraphError("A confusion matrix needs two labels with two documents each. Add labelled documents.")
    true, predicted = np.array(labels, object), np.empty(len(labels), object)
    folds = np.argsort(np.argsort(true, kind="stable")) % _FOLDS
    for held in (folds == fold for fold in np.unique(folds)):
        predicted[held] = fit_classifier("svm", vectors[~held], true[~held].tolist()).predict(vectors[held])
    return predicted.tolist()
