"""The annotator of a collection: its remembered settings, with those that a command gives on top."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from semgraph.choices import ANNOTATOR_ARGUMENTS, BUILTIN_VECTORS, DEFAULT_MIN_CONFIDENCE, FITTED_METHODS
from semgraph.errors import SemgraphError
from semgraph.graph.algorithms import find_path, link
from semgraph.graph.collections import Collection
from semgraph.graph.connection import Connection
from semgraph.pipeline.annotator import Annotator, Engine

_NAMES = {"vectors_digest": "vector file", "model": "model version", "chain_size": "chain size"}


def query_engine(connection: Connection) -> Engine:
    return Engine(partial(find_path, connection), partial(link, connection))


def annotator_for(
    connection: Connection,
    collection: Collection | None,
    given: Mapping[str, Any] | None = None,
    engine: Engine | None = None,
) -> Annotator:
    """A setting that is given as None is inherited."""
    chosen = {name: value for name, value in (given or {}).items() if value is not None}
    inherited = {name: collection.settings[name] for name in ANNOTATOR_ARGUMENTS} if collection else {}
    if chosen.get("chains", inherited.get("chains")) != inherited.get("chains"):
        inherited.pop("chain_size", None)
    if chosen.get("vectors") == BUILTIN_VECTORS:
        chosen["vectors"] = None
    return Annotator(**inherited | chosen, engine=engine, resources=connection.resources)


def settle(name: str, stored: Collection | None, annotator: Annotator, reannotate: bool) -> Collection:
    """The collection as this annotator would leave it. Other settings than it has need `reannotate`."""
    settings = annotator.settings
    if stored is None or reannotate:
        return Collection(name, settings, DEFAULT_MIN_CONFIDENCE if settings["method"] in FITTED_METHODS else 0.0)
    differences = [
        f"{_NAMES.get(key, key)} {_brief(stored.settings.get(key))}, not {_brief(value)}"
        for key, value in settings.items()
        if key != "vectors" and stored.settings.get(key) != value
    ]
    if differences:
        raise SemgraphError(
            f"The collection {name!r} was annotated with other settings: {'; '.join(differences)}. "
            "Add --reannotate to redo it from its stored text, or use another --collection."
        )
    return Collection(name, settings, stored.min_confidence)


def _brief(value: Any) -> str:
    text = json.dumps(value).strip('"') if value else "none"
    return text if len(text) <= 40 else f"{text[:37]}..."
