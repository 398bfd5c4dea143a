"""The local Neo4j: fetched, verified, configured and started for a store folder."""

from semgraph.server.local import Address, LocalServer

__all__ = ["Address", "LocalServer"]
