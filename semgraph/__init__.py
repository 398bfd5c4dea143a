"""A semantic store on Neo4j: WordNet senses, lexical chains and concept search."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from semgraph import results
from semgraph.choices import (
    ChainMethod,
    Classifier,
    ClusterMethod,
    ContextMetric,
    EmbeddingKind,
    EngineName,
    ExportFormat,
    InputFormat,
    InputOptions,
    Method,
    PlotKind,
    RepresentationName,
    SenseMeasure,
    SimilarKind,
    WordMetric,
)
from semgraph.errors import SemgraphError, UsageError
from semgraph.records import Chain, Document, Member, Mention, Record, Skipped, StoredDocument, Synset
from semgraph.results import *  # noqa: F403

if TYPE_CHECKING:
    from semgraph.features.vectorizer import SenseVectorizer
    from semgraph.loaders.documents import Fields
    from semgraph.pipeline.annotation import Annotation
    from semgraph.pipeline.annotator import Annotator, Engine
    from semgraph.similarity import Similarity
    from semgraph.store import Store, open
    from semgraph.training.embeddings import Trained, train
    from semgraph.vectors.encoder import Encoder
    from semgraph.vectors.resources import Resources
    from semgraph.views.plots import Plot as Plot  # not in __all__, since it needs the extra `plot`
    from semgraph.wordnet import WordNet

__all__ = [
    "Annotation",
    "Annotator",
    "Chain",
    "ChainMethod",
    "Classifier",
    "ClusterMethod",
    "ContextMetric",
    "Document",
    "EmbeddingKind",
    "Encoder",
    "Engine",
    "EngineName",
    "ExportFormat",
    "Fields",
    "InputFormat",
    "InputOptions",
    "Member",
    "Mention",
    "Method",
    "PlotKind",
    "Record",
    "RepresentationName",
    "Resources",
    "SemgraphError",
    "SenseMeasure",
    "SenseVectorizer",
    "SimilarKind",
    "Similarity",
    "Skipped",
    "Store",
    "StoredDocument",
    "Synset",
    "Trained",
    "UsageError",
    "WordMetric",
    "WordNet",
    "open",
    "train",
]
__all__ += results.__all__

# ONNX Runtime reports to its maker unless this is set before it is imported. Its own switch comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# These bring in heavy libraries, so they load on first use.
_MODULE_OF = {
    "Annotation": "pipeline.annotation",
    "Annotator": "pipeline.annotator",
    "Encoder": "vectors.encoder",
    "Engine": "pipeline.annotator",
    "Fields": "loaders.documents",
    "Plot": "views.plots",
    "Resources": "vectors.resources",
    "SenseVectorizer": "features.vectorizer",
    "Similarity": "similarity",
    "Store": "store",
    "Trained": "training.embeddings",
    "WordNet": "wordnet",
    "open": "store",
    "train": "training.embeddings",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'semgraph' has no attribute {name!r}")
    return getattr(import_module(f"semgraph.{_MODULE_OF[name]}"), name)
