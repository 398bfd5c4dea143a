"""The annotator of a collection: its remembered settings, with those that a command gives on top."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from semgraph._util.cache import cache_folder
from semgraph.choices import ANNOTATOR_ARGUMENTS, BUILTIN_VECTORS, DEFAULT_MIN_CONFIDENCE, FITTED_METHODS
from semgraph.errors import SemgraphError
from semgraph.graph.algorithms import find_path, link
from semgraph.graph.annotation_versions import advise_once, annotated_by
from semgraph.graph.collections import Collection
from semgraph.graph.connection import Connection
from semgraph.pipeline.annotator import Annotator, Engine

_NAMES = {"vectors_digest": "vector file", "chain_size": "chain size"}
_CHOSEN = [
    name for name in (*ANNOTATOR_ARGUMENTS, "vectors_digest") if name != "vectors"
]  # where a file lies may change
_VECTORS_SAMPLED = 16
_LEAST_COSINE = 0.98  # the encoder rounds differently on other processors


def query_engine(connection: Connection) -> Engine:
    return Engine(partial(find_path, connection), partial(link, connection))


def annotator_for(
    connection: Connection,
    collection: Collection | None,
    given: Mapping[str, Any] | None = None,
    engine: Engine | None = None,
) -> Annotator:
    """A setting that is given as None is inherited. With nothing `given`, the vector file must be unchanged too."""
    check_sense_vectors(connection)
    chosen = {name: value for name, value in (given or {}).items() if value is not None}
    remembered = collection.settings if collection else {}
    inherited = {name: remembered[name] for name in ANNOTATOR_ARGUMENTS if name in remembered}
    if chosen.get("chains", inherited.get("chains")) != inherited.get("chains"):
        inherited.pop("chain_size", None)
    if chosen.get("vectors") == BUILTIN_VECTORS:
        chosen["vectors"] = None
    annotator = Annotator(**inherited | chosen, engine=engine, resources=connection.resources)
    if collection and given is None and annotator.settings["vectors_digest"] != collection.settings["vectors_digest"]:
        raise SemgraphError(
            f"The vector file {collection.settings['vectors']} has changed since the collection {collection.name!r} "
            "was annotated with it. Put the old file back, or run `semgraph ingest --reannotate` on the collection."
        )
    if collection and given is None and not (collection.advised or "").endswith(annotated_by(annotator.settings)):
        advise_once(connection, collection)
    return annotator


def check_sense_vectors(connection: Connection) -> None:
    """Refuse a store whose sense vectors are not the cache's, since their cosines would mean nothing.

    Whatever compares a vector that it computed with stored ones calls this first, as `annotator_for` does.
    """
    if connection.has_own_vectors or not connection.properties:
        return
    wordnet, resources = connection.wordnet, connection.resources
    if (stored := connection.properties.get("vectors", resources.digest)) != resources.digest:
        raise SemgraphError(
            f"This store's sense vectors come from another encoder ({stored}) than the one in use "
            f"({resources.digest}). Open it with the `resources` that it was made with, or export its documents "
            "and ingest them into a new store."
        )
    sample = wordnet.ids[:: max(1, len(wordnet) // _VECTORS_SAMPLED)]
    for id, vector in connection.read("setup/sample_vectors", ids=list(sample)):
        cached = resources.sense_vectors[wordnet.find(id)]
        if len(vector or ()) != len(cached) or np.dot(vector, cached) < _LEAST_COSINE:
            raise SemgraphError(
                f"This store's sense vectors are not those in the cache. Delete {cache_folder() / 'derived'}, which "
                "is made again. If that does not help, export the store's documents and ingest them into a new store."
            )
    connection.has_own_vectors = True


def settle(
    name: str, stored: Collection | None, annotator: Annotator, given: Mapping[str, Any], reannotate: bool
) -> Collection:
    """The collection as this annotator would leave it. To be `given` other settings than it has needs `reannotate`."""
    settings = annotator.settings
    if stored is None or reannotate:
        return Collection(name, settings, DEFAULT_MIN_CONFIDENCE if settings["method"] in FITTED_METHODS else 0.0)
    asked = {key: settings[key] for key in settings if given.get(key) is not None or key == "vectors_digest"}
    if differing := differences(stored.settings, asked):
        raise SemgraphError(
            f"The collection {name!r} was annotated with other settings: {'; '.join(differing)}. "
            "Add --reannotate to redo it from its stored text, or use another --collection."
        )
    return replace(stored, settings=stored.settings | settings)


def differences(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[str]:
    """Those in the settings that users choose. The versions that come with a release may differ freely."""
    return [
        f"{_NAMES.get(key, key)} {_brief(stored.get(key))}, not {_brief(wanted[key])}"
        for key in _CHOSEN
        if key in wanted and stored.get(key) != wanted[key]
    ]


def _brief(value: Any) -> str:
    text = json.dumps(value).strip('"') if value else "none"
    return text if len(text) <= 40 else f"{text[:37]}..."
