"""The client's methods that look after a store and its server."""

import json
from collections.abc import Mapping
from typing import Any

from semgraph._util.consent import agrees
from semgraph.errors import SemgraphError
from semgraph.graph.annotation_versions import take_census
from semgraph.graph.connection import Connection
from semgraph.graph.store_format import FORMAT, inspect
from semgraph.results import Status
from semgraph.server.local import Address
from semgraph.store.base import PathLike, StoreBase


class Admin(StoreBase):
    def status(self) -> Status:
        """Describe the store. It starts no server and sets nothing up.

        Returns:
            Its address and its collections.

        Example:
            print(store.status().uri)
        """
        location = self.location
        address = location.server.running() if location.server else None
        if location.server and not address:
            return Status(location.name, running=False, ready=None if location.server.exists() else False)
        connection = location.connect()
        store = inspect(connection) or {}
        collections = [_collection_status(connection, row) for row in connection.read("collections/list")]
        browser, pid = (address.browser, address.pid) if address else (None, None)
        ready = bool(store.get("ready"))
        return Status(location.name, True, ready, connection.uri, browser, pid, collections, store.get("format"))

    def migrate(self) -> bool:
        """Bring a store that an older semgraph made to this version's format. Older versions then refuse it.

        A local store is migrated whenever it is used. A database given by URI waits for this call, or for a yes.

        Returns:
            Whether there was anything to do.

        Example:
            store.migrate()
        """
        return self.location.migrate()

    def drop_store(self, *, yes: bool = False) -> None:
        """Remove all that semgraph wrote to the database: every collection, WordNet, and its indexes.

        Other nodes stay, and lose only their relationships to these.

        Args:
            yes: Do not ask. Without a terminal to ask on, it is needed.

        Example:
            semgraph.open("news.semgraph").drop_store(yes=True)
        """
        from semgraph.graph.setup import tear_down

        connection, name = self.location.existing(), self.location.name
        store = inspect(connection)
        if not (yes or agrees(f"Remove every collection, and WordNet, from {name}?")):
            raise SemgraphError("Nothing was removed. To go ahead without being asked, add --yes.")
        tear_down(connection, store)

    def password(self) -> str:
        """Give the local server's password, starting the server if need be.

        Returns:
            The password with which to sign in to Neo4j Browser as `neo4j`.

        Example:
            password = store.password()
        """
        server = self.location.local_server("sign in to")
        self.location.existing()
        return server.start().password

    def start(self) -> Address:
        """Start the local server for other programs. A store in its folder is migrated, and a new folder stays empty.

        Returns:
            Where it listens, and how to sign in.

        Example:
            print(semgraph.open("news.semgraph").start().uri)
        """
        server = self.location.local_server("start")
        server.start()
        if inspect(self.location.connect()) is not None:
            self.location.ready()
        return server.start()

    def stop(self) -> bool:
        """Stop the local server. The next use starts it again.

        Returns:
            Whether it was running.

        Example:
            semgraph.open("news.semgraph").stop()
        """
        self.close()
        return self.location.local_server("stop").stop()

    def backup(self, file: PathLike) -> None:
        """Write a local store to one file. Its server stops meanwhile.

        Args:
            file: The file to write.

        Example:
            semgraph.open("news.semgraph").backup("news.backup")
        """
        self.close()
        self.location.local_server("back up").backup(file)

    def restore(self, file: PathLike, *, overwrite: bool = False) -> None:
        """Make a local store from a backup. Nothing is replaced until the backup has been opened.

        Args:
            file: A file that `backup` wrote.
            overwrite: Replace the store if it exists.

        Example:
            semgraph.open("copy.semgraph").restore("news.backup")
        """
        self.close()
        self.location.local_server("restore").restore(file, overwrite, newest_format=FORMAT)


def _collection_status(connection: Connection, row: Mapping[str, Any]) -> dict[str, Any]:
    settings = json.loads(row["settings"])
    census = take_census(connection, row["name"], settings)
    versions = {"annotated_by": census.documents, "outdated": census.outdated, "advice": census.advice}
    return {"name": row["name"], "documents": row["documents"], "settings": settings} | versions
