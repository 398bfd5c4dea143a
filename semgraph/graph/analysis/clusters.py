"""Group stored documents by their vectors, and name each group by its key concepts."""

from typing import Any

import numpy as np

from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.choices import ClusterMethod
from semgraph.graph.analysis.concepts import name_groups
from semgraph.graph.analysis.neighbours import to_neighbour
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.search.word_index import DocumentKey
from semgraph.graph.spaces import find_space
from semgraph.learning.clustering import cluster_vectors
from semgraph.results import Cluster, Results
from semgraph.vectors.metrics import unit


def cluster(
    connection: Connection, scope: Scope, k: int, method: ClusterMethod, space_name: str | None
) -> Results[Cluster]:
    space, found, unknown = find_space(connection, space_name), [], 0
    documents: list[dict[str, Any]] = []
    for row in connection.stream("analysis/vectors", property=space.property_name, **scope.parameters):
        if row["vector"] is None:
            unknown += 1
        else:
            documents.append(dict(row) | {"vector": None})
            found.append(unit(np.array(row["vector"], np.float32)))
    if unknown:
        progress.note(f"Left out {counted(unknown)} with no known word{space.suffix}.")
    vectors = np.array(found)
    numbers = cluster_vectors(vectors, k, method)
    members = [np.flatnonzero(numbers == number) for number in range(numbers.max() + 1)]
    keys = [DocumentKey(document["collection"], document["id"]) for document in documents]
    names = name_groups(connection, scope, [[keys[row] for row in rows] for rows in members])
    clusters = Results[Cluster]()
    for number, (rows, concepts) in enumerate(zip(members, names, strict=True), 1):
        cosines = vectors[rows] @ unit(vectors[rows].mean(axis=0))
        nearest = [to_neighbour(documents[rows[at]], cosines[at]) for at in np.argsort(-cosines, kind="stable")]
        clusters.append(Cluster(number, len(rows), concepts, nearest))
    return clusters
