"""The client: a thin face over the graph and its server."""

from semgraph.store.client import Store, open

__all__ = ["Store", "open"]
