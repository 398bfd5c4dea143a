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
from semgraph.records import (
    Chain,
    Document,
    Member,
    Mention,
    Name,
    RankedMention,
    Record,
    Rival,
    Skipped,
    StoredDocument,
    Synset,
)
from semgraph.results import *  # noqa: F403

if TYPE_CHECKING:
    from semgraph.evaluation.classify import ClassifyScore as ClassifyScore
    from semgraph.evaluation.cluster import ClusterScore as ClusterScore
    from semgraph.evaluation.labelled import LabelledSet as LabelledSet
    from semgraph.features.vectorizer import SenseVectorizer as SenseVectorizer
    from semgraph.loaders.documents import Fields as Fields
    from semgraph.loaders.word_vectors import WordVectors as WordVectors
    from semgraph.pipeline.annotation import Annotation as Annotation
    from semgraph.pipeline.annotator import Annotator as Annotator
    from semgraph.pipeline.annotator import Engine as Engine
    from semgraph.server.local import Address as Address
    from semgraph.server.release import Release as Release
    from semgraph.similarity import Similarity as Similarity
    from semgraph.store import Store as Store
    from semgraph.store import open as open
    from semgraph.store.topics import Topic as Topic
    from semgraph.store.topics import Topics as Topics
    from semgraph.training.embeddings import Trained as Trained
    from semgraph.training.embeddings import train as train
    from semgraph.vectors.encoder import Encoder as Encoder
    from semgraph.vectors.resources import Resources as Resources
    from semgraph.views.plots import Plot as Plot
    from semgraph.wordnet import WordNet as WordNet

__all__ = [
    "Chain",
    "ChainMethod",
    "Classifier",
    "ClusterMethod",
    "ContextMetric",
    "Document",
    "EmbeddingKind",
    "EngineName",
    "ExportFormat",
    "InputFormat",
    "InputOptions",
    "Member",
    "Mention",
    "Method",
    "Name",
    "PlotKind",
    "RankedMention",
    "Record",
    "RepresentationName",
    "Rival",
    "SemgraphError",
    "SenseMeasure",
    "SimilarKind",
    "Skipped",
    "StoredDocument",
    "Synset",
    "UsageError",
    "WordMetric",
]
__all__ += results.__all__

# ONNX Runtime reports to its maker unless this is set before it is imported. Its own switch comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
if os.environ.get("SEMGRAPH_THREADS"):
    import_module("semgraph._util.parallel").cap_libraries()

# These bring in heavy libraries, so they load on first use.
_MODULE_OF = {
    "Address": "server.local",
    "Annotation": "pipeline.annotation",
    "Annotator": "pipeline.annotator",
    "ClassifyScore": "evaluation.classify",
    "ClusterScore": "evaluation.cluster",
    "Encoder": "vectors.encoder",
    "Engine": "pipeline.annotator",
    "Fields": "loaders.documents",
    "LabelledSet": "evaluation.labelled",
    "Plot": "views.plots",
    "Release": "server.release",
    "Resources": "vectors.resources",
    "SenseVectorizer": "features.vectorizer",
    "Similarity": "similarity",
    "Store": "store",
    "Topic": "store.topics",
    "Topics": "store.topics",
    "Trained": "training.embeddings",
    "WordNet": "wordnet",
    "WordVectors": "loaders.word_vectors",
    "open": "store",
    "train": "training.embeddings",
}
__all__ += [name for name in _MODULE_OF if name != "Plot"]  # `import *` must not need the extra `plot`


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'semgraph' has no attribute {name!r}")
    return getattr(import_module(f"semgraph.{_MODULE_OF[name]}"), name)
