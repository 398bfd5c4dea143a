"""Measure `classify` as a query, and the recall of the vector index, on labelled data sets:

python benchmarks/neighbours.py bbc.jsonl.gz 20newsgroups.jsonl.gz --store FOLDER

Each file goes into a collection of its name, or the one after `=` in FILE=COLLECTION, unless that has it already.
A set with no `split` field is cross-validated in ten folds, with the copies of a text in one fold.
"""

import argparse
import time
from dataclasses import replace

import numpy as np

import semgraph
from semgraph._util.parallel import batched
from semgraph.choices import DEFAULT_NEIGHBOURS
from semgraph.evaluation.labelled import read_labelled
from semgraph.graph.analysis.neighbours import DocumentFinder
from semgraph.graph.analysis.predictions import vote
from semgraph.graph.collections import find_scope
from semgraph.loaders.documents import read_documents
from semgraph.records import Record
from semgraph.vectors.metrics import unit

QUERIES = 200
TIMED_SCANS = 20
NEIGHBOURS = (5, 10, 15, 25, 35, 50)
SHARPNESSES = (0, 1, 2, 3)


def stored_rows(store, file, collection, method):
    """The stored documents in the order of the file's labelled records, which are ingested if need be."""
    ids = [record.id for record in read_documents(file) if isinstance(record, Record) and record.label is not None]
    connection = store.location.ready(create=True)
    if len(connection.read("documents/keys", collections=[collection], only=None)) < len(ids):
        store.ingest(file, collection=collection, method=method)
    rows = connection.stream("analysis/vectors", collections=[collection], only=None, property="vector")
    by_id = {row["id"]: dict(row) | {"vector": row["vector"] and np.array(row["vector"], np.float32)} for row in rows}
    return [by_id[id] for id in ids]


def with_vectors(rows):
    return [row for row in rows if row["vector"] is not None]


def neighbours_of(connection, scope, examples, queries, limit):
    """What `classify` finds for each query. A stored vector is the one that annotating the text again would give."""
    finder = DocumentFinder(connection, replace(scope, only=[row["element"] for row in with_vectors(examples)]))
    for batch in batched(with_vectors(queries), 20):
        yield from zip(batch, finder.nearest([row["vector"].tolist() for row in batch], limit), strict=True)


def is_right(row, nearest, *sharpness):
    return (
        vote([found["label"] for found in nearest], [found["score"] for found in nearest], *sharpness)[0]
        == row["label"]
    )


def accuracy(connection, scope, rows, folds):
    """A document with no vector counts as wrong."""
    right = 0
    for train, test in folds:
        found = neighbours_of(
            connection, scope, [rows[at] for at in train], [rows[at] for at in test], DEFAULT_NEIGHBOURS
        )
        right += sum(is_right(row, nearest) for row, nearest in found)
    return right / sum(len(test) for _, test in folds)


def print_grid(connection, scope, training):
    """Hold out the last quarter of each class of the training part. In a set by date, that is the newest."""
    classes = [[row for row in training if row["label"] == label] for label in sorted({r["label"] for r in training})]
    examples = [row for rows in classes for row in rows[: len(rows) * 3 // 4]]
    held_out = [row for rows in classes for row in rows[len(rows) * 3 // 4 :]]
    found = list(neighbours_of(connection, scope, examples, held_out, max(NEIGHBOURS)))
    for count in NEIGHBOURS:
        shares = [
            sum(is_right(row, near[:count], power) for row, near in found) / len(held_out) for power in SHARPNESSES
        ]
        print(f"  {count:>2} neighbours, sharpness {SHARPNESSES}: " + " ".join(f"{share:.4f}" for share in shares))


def print_recall(connection, scope, rows):
    """The ten nearest other documents, against NumPy's. One that ties with the tenth is as good as it."""
    rows, finder = with_vectors(rows), DocumentFinder(connection, scope)
    if not finder.candidates:
        print("  recall: not measured, since this collection is scanned and needs no index")
        return
    vectors, row_of = unit(np.array([row["vector"] for row in rows])), {r["element"]: at for at, r in enumerate(rows)}
    queries, hits = np.random.default_rng(0).choice(len(rows), QUERIES, replace=False), 0
    started = time.perf_counter()
    found = [finder.nearest([vectors[at].tolist()], 11)[0] for at in queries]
    by_index = (time.perf_counter() - started) / QUERIES
    for at, nearest in zip(queries, found, strict=True):
        cosines = vectors @ vectors[at]
        others = [row_of[row["element"]] for row in nearest if row_of[row["element"]] != at][:10]
        hits += (cosines[others] >= np.sort(np.delete(cosines, at))[-10] - 1e-6).sum()
    finder.candidates, started = 0, time.perf_counter()
    for at in queries[:TIMED_SCANS]:
        finder.nearest([vectors[at].tolist()], 11)
    by_scan = (time.perf_counter() - started) / TIMED_SCANS
    print(f"  recall of the ten nearest: {hits / (10 * QUERIES):.4f}, at {by_scan / by_index:.1f} times a scan's speed")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", metavar="FILE[=COLLECTION]")
    parser.add_argument("--store")
    parser.add_argument("--method", help="for a collection that is not there yet")
    parser.add_argument("--grid", action="store_true", help="compare votes within the training part, and test nothing")
    arguments = parser.parse_args()
    with semgraph.open(arguments.store) as store:
        for file, _, collection in (given.partition("=") for given in arguments.sets):
            labelled = read_labelled(file)
            collection, folds = collection or labelled.name, labelled.folds()
            rows, connection = stored_rows(store, file, collection, arguments.method), store.location.ready()
            scope = find_scope(connection, collection)
            print(f"{collection}: {len(rows):,} documents, method {scope.collections[collection].settings['method']}")
            if not arguments.grid:
                print(f"  accuracy in {len(folds)} fold(s): {accuracy(connection, scope, rows, folds):.4f}", flush=True)
                print_recall(connection, scope, rows)
            elif len(folds) == 1:
                print_grid(connection, scope, [rows[at] for at in folds[0][0]])
            else:
                print("  left out, since it has no training part")


if __name__ == "__main__":
    main()
