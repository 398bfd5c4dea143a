"""Make a database a store: the schema, then WordNet. Each batch records itself, so set-up resumes anywhere."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from semgraph._util import progress
from semgraph.graph.broad_concepts import broad_concepts
from semgraph.graph.connection import Connection, Run
from semgraph.graph.store_format import FORMAT, MIGRATIONS, schema_names
from semgraph.vectors.resources import Resources
from semgraph.wordnet import RELATIONS, WORD_RELATIONS

_SYNSETS_PER_BATCH = 2000
_STEPS = ("synsets", "lemmas", "relations", "vectors")


def set_up(connection: Connection, only: Sequence[int] | None = None) -> None:
    """Load what is missing. `only` makes a miniature WordNet of those synsets."""
    wordnet = connection.wordnet
    rows = _Rows(connection.resources, range(len(wordnet)) if only is None else only)
    connection.write_unlocked("setup/schema")
    connection.write_unlocked("migrations/begin", format=FORMAT)  # or an older set-up would gain a second store
    connection.write_unlocked(
        "setup/claim", format=FORMAT, properties={"migrations": MIGRATIONS, "schema": schema_names()}
    )

    # Neo4j loads the words and relations while the encoder works on the vectors.
    interrupted = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        try:
            early = pool.submit(_load, connection, rows, _STEPS[:-1], lambda _: None, interrupted)
            _ = connection.resources.sense_vectors
        finally:
            interrupted.set()
    early.result()
    with progress.task("Loading WordNet into Neo4j", sum(map(rows.count, _STEPS))) as advance:
        _load(connection, rows, _STEPS, advance, threading.Event())
    finished = {"ready": True, "broad_concepts": broad_concepts(wordnet)} | {f"loaded_{step}": None for step in _STEPS}
    connection.writing(lambda run: run("setup/record", properties=finished))


def _load(
    connection: Connection, rows: "_Rows", steps: Sequence[str], advance: Callable[[int], None], stop: threading.Event
) -> None:
    for step in steps:
        done = 0
        while done < rows.count(step) and not stop.is_set():
            before, done = done, connection.writing(partial(_load_batch, rows, step))
            advance(done - before)


def _load_batch(rows: "_Rows", step: str, run: Run) -> int:
    """Load a step's next batch, whoever loaded the last. Returns how many of its rows are in."""
    store = run("setup/lock")[0]["store"]
    start = rows.count(step) if store["ready"] else store.get(f"loaded_{step}", 0)
    end = min(start + _SYNSETS_PER_BATCH, rows.count(step))
    if start < end:
        run(f"setup/{step}", rows=getattr(rows, step)(slice(start, end)))
        run("setup/record", properties={f"loaded_{step}": end})
    return end


class _Rows:
    """The parameters of each step's query, for a slice of the synsets or words."""

    def __init__(self, resources: Resources, synsets: Sequence[int]) -> None:
        wordnet = self._wordnet = resources.wordnet
        self._resources, self._synsets = resources, list(synsets)
        self._is_kept = np.isin(np.arange(len(wordnet)), synsets)
        self._forms = np.flatnonzero(np.add.reduceat(self._is_kept[wordnet.sense_synset], wordnet.form_starts[:-1]))
        self._word_edges: dict[int, list[list[int]]] = {}
        for edge in wordnet.word_edges.tolist():
            self._word_edges.setdefault(int(wordnet.sense_synset[edge[0]]), []).append(edge)

    def count(self, step: str) -> int:
        return len(self._forms if step == "lemmas" else self._synsets)

    def synsets(self, part: slice) -> list[Any]:
        return [asdict(self._wordnet.synset(synset)) for synset in self._synsets[part]]

    def lemmas(self, part: slice) -> list[Any]:
        wordnet = self._wordnet
        return [
            [
                wordnet.forms[form],
                [
                    [
                        wordnet.ids[synset],
                        wordnet.keys[sense],
                        int(wordnet.sense_rank[sense]),
                        int(wordnet.sense_count[sense]),
                    ]
                    for sense in range(*wordnet.form_starts[form : form + 2])
                    if self._is_kept[synset := wordnet.sense_synset[sense]]
                ],
            ]
            for form in self._forms[part]
        ]

    def relations(self, part: slice) -> list[Any]:
        return [[self._wordnet.ids[synset], self._edges_from(synset)] for synset in self._synsets[part]]

    def vectors(self, part: slice) -> list[Any]:
        synsets = self._synsets[part]
        vectors = self._resources.sense_vectors[synsets].tolist()
        return [[self._wordnet.ids[synset], vector] for synset, vector in zip(synsets, vectors, strict=True)]

    def _edges_from(self, synset: int) -> list[Any]:
        wordnet, keys = self._wordnet, self._wordnet.keys
        own = wordnet.edges[slice(*wordnet.edge_starts[synset : synset + 2])].tolist()
        edges: list[tuple[str, int, dict[str, str]]] = [(RELATIONS[kind], target, {}) for _, kind, target in own]
        edges += [
            (
                WORD_RELATIONS[kind],
                wordnet.sense_synset[target],
                {"source_key": keys[source], "target_key": keys[target]},
            )
            for source, kind, target in self._word_edges.get(synset, ())
        ]
        return [[kind, wordnet.ids[target], properties] for kind, target, properties in edges if self._is_kept[target]]
