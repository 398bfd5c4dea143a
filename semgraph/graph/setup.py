"""Make a database a store, or take the store out again. Both go in batches, and resume wherever they were cut short."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from semgraph._util import progress
from semgraph._util.parallel import threaded_map
from semgraph.browser.captions import caption
from semgraph.graph.broad_concepts import broad_concepts
from semgraph.graph.connection import Connection, Run
from semgraph.graph.store_format import FORMAT, MIGRATIONS, schema_names
from semgraph.records import Synset
from semgraph.vectors.resources import Resources
from semgraph.wordnet import RELATIONS, WORD_RELATIONS, WordNet
from semgraph.wordnet.inflections import Inflections
from semgraph.wordnet.packing import MINOR_WORD_RELATIONS

_SYNSETS_PER_BATCH = 2000
_VECTORS_PER_BATCH, _VECTORS_PER_PART, _VECTOR_WRITERS = 10_000, 1000, 2
_NODES_PER_DELETION = 2000
_EDGES_PER_DELETION = 50_000
_STEPS = ("synsets", "lemmas", "relations", "vectors")
_SYNSET_FIELDS = [field.name for field in fields(Synset)]


def set_up(
    connection: Connection, only: Sequence[int] | None = None, meanwhile: Callable[[], object] | None = None
) -> None:
    """Load what is missing. `only` makes a miniature WordNet of those synsets.

    `meanwhile` is work of the client's that needs the sense vectors. It is done while Neo4j loads those, and
    the relations, which are kept back so that the second core has work for as long.
    """
    wordnet = connection.wordnet
    rows = _Rows(connection.resources, range(len(wordnet)) if only is None else only)
    connection.write_unlocked("setup/schema")
    connection.write_unlocked("migrations/begin", format=FORMAT)  # or an older set-up would gain a second store
    digests = {"wordnet": wordnet.digest, "vectors": connection.resources.digest}
    new_store = {"migrations": MIGRATIONS, "schema": schema_names(), **digests}
    connection.write_unlocked("setup/claim", format=FORMAT, properties=new_store)
    connection.writing(lambda run: run("setup/guard"))

    _load_during(lambda: connection.resources.sense_vectors, connection, rows, _STEPS[: -2 if meanwhile else -1])
    if meanwhile:
        _load_during(meanwhile, connection, rows, _STEPS)
    with progress.task("Loading WordNet into Neo4j", sum(map(rows.count, _STEPS))) as advance:
        _load(connection, rows, _STEPS, advance, threading.Event())
    finished = {"ready": True, "broad_concepts": broad_concepts(wordnet)} | {f"loaded_{step}": None for step in _STEPS}
    connection.writing(lambda run: run("setup/record", properties=finished))


def tear_down(connection: Connection, store: dict[str, Any] | None) -> None:
    """Delete a store's nodes, with their relationships, and its indexes. `store` is its properties, if it has any."""
    connection.properties = {}
    if store:
        # Nothing may use or resume the store from here on, and older versions refuse it by its format.
        labels_of = store.get("dropping", store["format"])
        marks = {"format": FORMAT, "ready": False, "dropping": labels_of}
        connection.writing(lambda run: run("setup/record", properties=marks))
        batch = {"format": labels_of, "limit": _NODES_PER_DELETION, "edges": _EDGES_PER_DELETION}
        with progress.task("Deleting semgraph's nodes") as advance:
            while deleted := connection.writing(lambda run: run("setup/drop_nodes", **batch))[0]["deleted"]:
                advance(deleted)
    for index in connection.read("setup/own_indexes"):
        name, constraint = index["name"], index["constraint"]
        connection.write_unlocked(
            "setup/drop_constraint" if constraint else "setup/drop_index", name=constraint or name
        )
    connection.write_unlocked("setup/drop_store_node")


def word_pointers(
    wordnet: WordNet, edges: np.ndarray, relations: Sequence[str]
) -> Iterator[tuple[int, str, int, dict[str, str]]]:
    """Each edge between senses as the graph has it: a synset, the relation, a synset, and the two senses' keys."""
    for source, relation, target in edges.tolist():
        keys = {"source_key": wordnet.keys[source], "target_key": wordnet.keys[target]}
        yield int(wordnet.sense_synset[source]), relations[relation], int(wordnet.sense_synset[target]), keys


def _load_during(work: Callable[[], object], connection: Connection, rows: "_Rows", steps: Sequence[str]) -> None:
    """Load for as long as `work` takes. That stays on this thread, where Ctrl-C reaches it."""
    has_ended = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        try:
            loading = pool.submit(_load, connection, rows, steps, lambda _: None, has_ended)
            work()
        finally:
            has_ended.set()
    loading.result()


def _load(
    connection: Connection, rows: "_Rows", steps: Sequence[str], advance: Callable[[int], None], stop: threading.Event
) -> None:
    for step in steps:
        done = 0
        while done < rows.count(step) and not stop.is_set():
            before, done = done, connection.writing(partial(_load_batch, connection, rows, step))
            advance(done - before)


def _load_batch(connection: Connection, rows: "_Rows", step: str, run: Run) -> int:
    """Load a step's next batch, whoever loaded the last. Returns how many of its rows are in."""
    store = run("setup/lock")[0]["store"]
    start = rows.count(step) if store["ready"] else store.get(f"loaded_{step}", 0)
    end = min(start + (_VECTORS_PER_BATCH if step == "vectors" else _SYNSETS_PER_BATCH), rows.count(step))
    if start < end:
        if step == "vectors":
            _write_vectors(connection, rows, start, end)
        else:
            run(f"setup/{step}", rows=getattr(rows, step)(slice(start, end)))
        run("setup/record", properties={f"loaded_{step}": end})
    return end


def _write_vectors(connection: Connection, rows: "_Rows", start: int, end: int) -> None:
    """Parts go side by side, in transactions of their own. After an interruption, some are just written again."""

    def write(first: int) -> None:
        vectors = rows.vectors(slice(first, min(first + _VECTORS_PER_PART, end)))
        connection.writing_aside(lambda run: run("setup/vectors", rows=vectors))

    list(threaded_map(write, range(start, end, _VECTORS_PER_PART), _VECTOR_WRITERS))


class _Rows:
    """The parameters of each step's query, for a slice of the synsets or words."""

    def __init__(self, resources: Resources, synsets: Sequence[int]) -> None:
        wordnet = self._wordnet = resources.wordnet
        self._resources, self._synsets = resources, list(synsets)
        self._inflections = Inflections(wordnet)
        self._is_kept = np.isin(np.arange(len(wordnet)), synsets)
        self._forms = np.flatnonzero(np.add.reduceat(self._is_kept[wordnet.sense_synset], wordnet.form_starts[:-1]))
        self._word_edges: dict[int, list[tuple[str, int, dict[str, str]]]] = {}
        for source, relation, target, keys in chain(
            word_pointers(wordnet, wordnet.word_edges, WORD_RELATIONS),
            word_pointers(wordnet, wordnet.minor_word_edges, MINOR_WORD_RELATIONS),
        ):
            self._word_edges.setdefault(source, []).append((relation, target, keys))

    def count(self, step: str) -> int:
        return len(self._forms if step == "lemmas" else self._synsets)

    def synsets(self, part: slice) -> list[Any]:
        synsets = map(self._wordnet.synset, self._synsets[part])
        return [
            {name: getattr(synset, name) for name in _SYNSET_FIELDS} | {"drawn_as": caption(synset.name)}
            for synset in synsets
        ]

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
                self._inflections.of(form),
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
        wordnet = self._wordnet
        own = wordnet.edges[slice(*wordnet.edge_starts[synset : synset + 2])].tolist()
        edges: list[tuple[str, int, dict[str, str]]] = [
            (RELATIONS[relation], target, {}) for _, relation, target in own
        ]
        edges += self._word_edges.get(synset, ())
        return [
            [relation, wordnet.ids[target], properties]
            for relation, target, properties in edges
            if self._is_kept[target]
        ]
