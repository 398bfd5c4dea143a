"""Load a model into a store as a named vector space, and drop one. Running either again finishes it."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from semgraph._util import progress
from semgraph._util.files import user_path
from semgraph._util.parallel import batched
from semgraph.errors import SemgraphError
from semgraph.graph.collections import read_collections
from semgraph.graph.connection import Connection, Run
from semgraph.graph.spaces import (
    DOCUMENTS,
    DROPPING,
    READY,
    SYNSETS,
    Space,
    SpaceVectors,
    check_space_name,
    no_such_space,
    read_spaces,
)
from semgraph.results import Results, SpaceStatus
from semgraph.text.function_words import STOP_WORDS
from semgraph.vectors.sense_space import NO_VECTOR, SenseSpace, file_space
from semgraph.wordnet import WordNet

_MAX_DIMENSIONS = 4096  # Neo4j's
_NODES_PER_BATCH = 1000
_DOCUMENTS_PER_BATCH = 100


def list_spaces(connection: Connection) -> Results[SpaceStatus]:
    spaces = connection.reading(read_spaces).values()
    return Results(SpaceStatus(space.name, space.dimensions, space.file, space.stage == READY) for space in spaces)


def load_space(connect: Callable[[], Connection], wordnet: WordNet, file: str | Path, name: str) -> SpaceStatus:
    check_space_name(name)
    model = file_space(file, wordnet, STOP_WORDS)
    space = Space(name, model.vectors.shape[1], str(model.digest), str(user_path(file).resolve()), SYNSETS)
    if space.dimensions > _MAX_DIMENSIONS:
        raise SemgraphError(
            f"{file} has {space.dimensions:,} dimensions, and Neo4j takes {_MAX_DIMENSIONS:,}. Give a smaller model."
        )
    connection = connect()
    if (stored := connection.reading(read_spaces).get(name)) and stored.stage == DROPPING:
        drop_space(connection, name)
    space = connection.writing(partial(_claim, space))
    if space.stage == SYNSETS:
        _load_synsets(connection, space, model)
        _write(connection, space, partial(_advance, space, SYNSETS, DOCUMENTS))
    if space.stage != READY:
        _load_documents(connection, space)
        _write(connection, space, partial(_advance, space, DOCUMENTS, READY))
    return SpaceStatus(name, space.dimensions, space.file, True)


def drop_space(connection: Connection, name: str) -> None:
    def begin(run: Run) -> Space:
        if name not in (spaces := read_spaces(run)):
            raise no_such_space(name, spaces)
        run("spaces/save", name=name, properties={"stage": DROPPING})
        return spaces[name]

    def step(query: str, parameters: dict[str, Any], run: Run) -> None:
        if (current := read_spaces(run).get(name)) and current.stage == DROPPING:  # or another command finished it
            run(query, **parameters)

    property = connection.writing(begin).property_name
    holders = [row["element"] for row in connection.read("spaces/holders", property=property)]
    with progress.task(f"Removing the vectors of {name}", len(holders)) as advance:
        for elements in batched(holders, _NODES_PER_BATCH):
            connection.writing(partial(step, "spaces/clear", {"property": property, "elements": elements}))
            advance(len(elements))
    connection.writing(partial(step, "spaces/forget", {"name": name}))


def _claim(space: Space, run: Run) -> Space:
    """The space as it is stored, which must be this model's."""
    if stored := read_spaces(run).get(space.name):
        if stored.digest != space.digest:
            raise SemgraphError(
                f"The vector space {space.name!r} holds {_describe(stored)}, and this is {_describe(space)}. Nothing "
                f"was written. Choose another name, or first run `semgraph drop-vectors {space.name}`."
            )
        return stored
    if run("spaces/holders", property=space.property_name):
        raise SemgraphError(
            f"Some nodes already have a property {space.property_name} that semgraph did not write. "
            "Nothing was written. Choose another name."
        )
    run("spaces/save", name=space.name, properties=asdict(space))
    return space


def _describe(space: Space) -> str:
    return f"{space.file} ({space.dimensions} dimensions, SHA-256 {space.digest[:12]})"


def _write(connection: Connection, space: Space, work: Callable[[Run], object]) -> None:
    def checked(run: Run) -> None:
        if (current := read_spaces(run).get(space.name)) != space or (current and current.stage == DROPPING):
            raise SemgraphError(f"Another command dropped the space {space.name!r} meanwhile. Run this one again.")
        work(run)

    connection.writing(checked)


def _advance(space: Space, done: str, following: str, run: Run) -> None:
    if read_spaces(run)[space.name].stage == done:
        run("spaces/save", name=space.name, properties={"stage": following})


def _load_synsets(connection: Connection, space: Space, model: SenseSpace) -> None:
    def save(rows: list[Any], run: Run) -> None:
        run("spaces/set_synsets", property=space.property_name, rows=rows)

    wordnet = connection.wordnet
    total = len(np.unique(wordnet.sense_synset[model.rows != NO_VECTOR]))
    with progress.task("Loading the vectors of synsets", total) as advance:
        for rows in batched(_synset_rows(model, wordnet), _NODES_PER_BATCH):
            _write(connection, space, partial(save, rows))
            advance(len(rows))


def _synset_rows(model: SenseSpace, wordnet: WordNet) -> Iterator[list[Any]]:
    """A synset has the mean of its senses' vectors. A model that was trained on senses gives each its own too."""
    known = np.flatnonzero(model.rows != NO_VECTOR)
    known = known[np.argsort(wordnet.sense_synset[known], kind="stable")]
    for synset, group in groupby(known.tolist(), wordnet.sense_synset.__getitem__):
        senses = list(group)
        vectors = model.vectors[model.rows[senses]] * model.lengths[model.rows[senses], None]
        if np.linalg.norm(mean := vectors.mean(axis=0)) > 0:
            own = zip([wordnet.keys[sense] for sense in senses], vectors, strict=True) if model.is_sense_model else ()
            yield [wordnet.ids[synset], mean.tolist(), [[key, vector.tolist()] for key, vector in own]]


def _load_documents(connection: Connection, space: Space) -> None:
    """Documents that are written after this list is read get their vectors from their writer."""
    vectors = SpaceVectors()
    keys = connection.read("documents/keys", collections=list(connection.reading(read_collections)), only=None)
    with progress.task("Giving vectors to documents and chains", len(keys)) as advance:
        for collection, rows in groupby(keys, lambda row: row["collection"]):
            for ids in batched((row["id"] for row in rows), _DOCUMENTS_PER_BATCH):
                _write(connection, space, partial(vectors.write, space=space, collection=collection, ids=ids))
                advance(len(ids))
