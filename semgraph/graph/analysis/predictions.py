"""Label texts by the stored documents that are nearest to them. Nothing is written."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph._util.wording import counted
from semgraph.choices import CLASSIFIERS, Classifier, at_least, one_of
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.cells import Spellings
from semgraph.graph.analysis.neighbours import DocumentFinder, to_neighbour
from semgraph.graph.annotators import annotator_for
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.spaces import Space, SpaceVectors, find_space
from semgraph.loaders.documents import Fields, read_documents
from semgraph.loaders.documents.data_frames import frame_rows, is_frame
from semgraph.loaders.documents.inputs import Input
from semgraph.loaders.documents.roles import listing
from semgraph.loaders.documents.values import valid_unicode
from semgraph.pipeline.workers import Workers
from semgraph.records import PYTHON_SOURCE, Record
from semgraph.results import Prediction, Predictions, opening
from semgraph.vectors.metrics import unit

_TEXTS_PER_QUERY = 20
_SHARPNESS = 2


@dataclass(frozen=True)
class Classify:
    """The arguments of `Store.classify`."""

    inputs: Input | Iterable[Input] | None
    text: str | None
    fields: Fields
    model: Classifier | None
    neighbours: int
    space: str | None
    collection: str

    def __post_init__(self) -> None:
        if (self.inputs is None) == (self.text is None):
            raise UsageError("Give either files and folders, or --text.")
        if self.model is not None:
            one_of(CLASSIFIERS, self.model, "classifier")
        at_least(1, self.neighbours, "The number of neighbours")


def vote(labels: Sequence[str], cosines: Sequence[float], sharpness: float = _SHARPNESS) -> tuple[str, float]:
    """The label with most weight among neighbours, nearest first, and its share. A tie goes to the nearer.

    Weights fall from 1 for the nearest to 0 for the farthest, so they suit any space, however close its cosines lie.
    """
    weights: dict[str, float] = {}
    span = cosines[0] - cosines[-1]
    for label, cosine in zip(labels, cosines, strict=True):
        weights[label] = weights.get(label, 0) + (((cosine - cosines[-1]) / span) ** sharpness if span > 0 else 1)
    best = max(weights, key=weights.__getitem__)
    return best, weights[best] / sum(weights.values())


def classify(connection: Connection, scope: Scope, request: Classify) -> Predictions:
    space = find_space(connection, request.space)
    scope, classes = labelled_scope(connection, scope, space)
    finder, predictions = DocumentFinder(connection, scope, space), Predictions()
    predict = _fit(connection, scope, space, request.model, classes) if request.model else None
    for batch in batched(_with_vectors(connection, scope, space, request, predictions), _TEXTS_PER_QUERY):
        vectors = [vector for _, vector in batch]
        found = finder.nearest(vectors, request.neighbours)
        if not all(found):
            raise SemgraphError("The labelled documents were removed while this command ran. Ingest them again.")
        votes = (vote([classes.usual(row["label"]) for row in rows], [row["score"] for row in rows]) for rows in found)
        for (record, _), rows, (label, share) in zip(batch, found, predict(vectors) if predict else votes, strict=True):
            neighbours = [to_neighbour(row, row["score"]) for row in rows]
            confidence = round(float(share), 4)
            given = record.label and classes.usual(record.label)
            predictions.append(Prediction(record.id, label, confidence, given, opening(record.text), neighbours))
    if unknown := predictions.unknown:
        texts = "The text" if request.text is not None else f"{counted(len(unknown), 'text')} ({listing(unknown, 10)})"
        progress.note(f"{texts} {'has' if len(unknown) == 1 else 'have'} no known word{space.suffix}, and so no label.")
    return predictions


def labelled_scope(connection: Connection, scope: Scope, space: Space) -> tuple[Scope, Spellings]:
    """The documents that can serve as examples, and their classes. There must be two."""
    rows = connection.read("analysis/similar/labelled", property=space.property_name, **scope.parameters)
    classes = Spellings(str(row["label"]) for row in rows)
    examples = {row["element"]: classes.usual(row["label"]) for row in rows if row["has_vector"]}
    place = listing(scope.collections) + ("" if scope.only is None else " that passes the filters")
    if not rows:
        raise SemgraphError(
            f"No document of {place} has a label, so there is nothing to classify by. Ingest examples with a label "
            "column, --label-field or --label-from-folder."
        )
    if not examples:
        raise SemgraphError(f"No labelled document of {place} has a known word{space.suffix}. Add some.")
    if len(sizes := Counter(examples.values())) == 1:
        raise SemgraphError(
            f"Every labelled document of {place} is {next(iter(sizes))!r}, and a classifier needs two labels or more. "
            "Ingest examples of the others."
        )
    if lone := sorted(str(label) for label, size in sizes.items() if size == 1):
        progress.note(
            f"{len(lone):,} class(es) have only one example: {listing(lone, 10)}. Add more to be surer of them."
        )
    return replace(scope, only=list(examples)), classes


def _with_vectors(
    connection: Connection, scope: Scope, space: Space, request: Classify, predictions: Predictions
) -> Iterator[tuple[Record, list[float]]]:
    """The texts that have a vector. The others are listed in `predictions`."""
    annotator, vectors = annotator_for(connection, scope.leading(request.collection)), SpaceVectors()
    records: Iterable[Record] = [Record("text", valid_unicode(request.text or ""), PYTHON_SOURCE)]
    if request.inputs is not None:
        inputs = request.inputs
        if is_frame(inputs):  # nothing is stored, so row numbers may serve to join the answers to the frame
            inputs = frame_rows(inputs, request.fields, numbers_are_ids=True)
        records = predictions.left_out.records(read_documents(inputs, request.fields))
    with progress.task("Classifying") as advance:
        analysed = Workers().analyse(annotator, records, lambda record: record.text)
        for place, (record, annotation) in enumerate(analysed):
            of_text = partial(vectors.of_text, space=space, annotation=annotation, resources=connection.resources)
            if vector := connection.reading(of_text):
                yield record, vector
            else:
                predictions.add_unknown(place, record)
            advance(1)


def _fit(
    connection: Connection, scope: Scope, space: Space, model: Classifier, classes: Spellings
) -> Callable[[list[list[float]]], Iterable[tuple[str, float]]]:
    """A function from vectors to their labels and confidences."""
    from semgraph.learning.classifiers import fit_classifier, predict_labels

    rows = connection.stream("analysis/vectors", property=space.property_name, **scope.parameters)
    examples = [(np.array(row["vector"], np.float32), classes.usual(row["label"])) for row in rows if row["vector"]]
    known, labels = zip(*examples, strict=True)
    classifier = fit_classifier(model, unit(np.array(known)), labels)
    return lambda vectors: zip(*predict_labels(classifier, unit(np.array(vectors, np.float32))), strict=True)
