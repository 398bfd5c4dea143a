"""The client's methods that look after a store and its server."""

import json
from typing import TYPE_CHECKING

from semgraph.graph.store_format import inspect
from semgraph.results import Status
from semgraph.store.base import PathLike, StoreBase

if TYPE_CHECKING:
    pass


class Admin(StoreBase):
    def status(self) -> Status:
        """The store's address and collections. It starts no server and sets nothing up."""
        location = self.location
        address = location.server.running() if location.server else None
        if location.server and not address:
            return Status(location.name, running=False, ready=None if location.server.exists() else False)
        connection = location.connect()
        store = inspect(connection) or {}
        collections = [
            {"name": row["name"], "documents": row["documents"], "settings": json.loads(row["settings"])}
            for row in connection.read("collections/list")
        ]
        browser, pid = (address.browser, address.pid) if address else (None, None)
        return Status(location.name, True, bool(store.get("ready")), connection.uri, browser, pid, collections)

    def password(self) -> str:
        """The local server's password, for signing in to Neo4j Browser as `neo4j`."""
        server = self.location.local_server("sign in to")
        self.location.ready()
        return server.start().password

    def stop(self) -> bool:
        """Stop the local server, and return whether it was running. The next use starts it again."""
        self.close()
        return self.location.local_server("stop").stop()

    def backup(self, file: PathLike) -> None:
        """Write a local store to one file. Its server stops meanwhile."""
        self.close()
        self.location.local_server("back up").backup(file)

    def restore(self, file: PathLike, *, overwrite: bool = False) -> None:
        """Make a local store from a backup. A store that is there already is replaced only if `overwrite`."""
        self.close()
        self.location.local_server("restore").restore(file, overwrite)
