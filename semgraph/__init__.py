"""A semantic store on Neo4j: WordNet senses, lexical chains and concept search."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from semgraph.errors import SemgraphError
from semgraph.records import Chain, Document, Mention, Synset

if TYPE_CHECKING:
    from semgraph.features.vectorizer import SenseVectorizer
    from semgraph.pipeline.annotator import Annotator
    from semgraph.similarity import Similarity
    from semgraph.store import Store, open
    from semgraph.training.embeddings import train

__all__ = [
    "Annotator",
    "Chain",
    "Document",
    "Mention",
    "SemgraphError",
    "SenseVectorizer",
    "Similarity",
    "Store",
    "Synset",
    "open",
    "train",
]

# These bring in heavy libraries, so they load on first use.
_MODULE_OF = {
    "Annotator": "pipeline.annotator",
    "SenseVectorizer": "features.vectorizer",
    "Similarity": "similarity",
    "Store": "store",
    "open": "store",
    "train": "training.embeddings",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'semgraph' has no attribute {name!r}")
    return getattr(import_module(f"semgraph.{_MODULE_OF[name]}"), name)
