"""The Python client. Each command on a store is a method of the same name."""

from semgraph.choices import DEFAULT_COLLECTION
from semgraph.store.admin import Admin
from semgraph.store.analysis import Analysis
from semgraph.store.base import PathLike
from semgraph.store.counting import Counting
from semgraph.store.ingesting import Ingesting
from semgraph.store.location import Location
from semgraph.store.retrieving import Retrieving
from semgraph.store.searching import Searching
from semgraph.store.surveying import Surveying
from semgraph.store.topics import OwnTopics
from semgraph.store.viewing import Viewing
from semgraph.vectors.resources import Resources, default_resources


def open(
    store: PathLike | None = None,
    *,
    collection: str = DEFAULT_COLLECTION,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    resources: Resources | None = None,
) -> "Store":
    """Open a store. Nothing starts or connects until it is needed.

    Args:
        store: A folder, or the URI of your own Neo4j. By default SEMGRAPH_STORE, or a per-user folder.
        collection: The collection that methods work on unless they are told another.
        username: With a URI, who signs in. By default NEO4J_USERNAME, or `neo4j`.
        password: With a URI, the password. By default NEO4J_PASSWORD.
        database: With a URI, the database. By default NEO4J_DATABASE, or the server's own default.
        resources: The wordnet and the encoder, if not WordNet 3.0 and MiniLM.

    Returns:
        The store, which closes its connection at the end of a `with` block.

    Example:
        with semgraph.open(collection="demo") as store:
            print(store.search("dog").total)
    """
    return Store(Location(store, username, password, database, resources or default_resources()), collection)


class Store(Ingesting, Surveying, Searching, Retrieving, OwnTopics, Counting, Analysis, Viewing, Admin):
    """Documents, senses, chains and WordNet in one graph. One store may be used from several threads.

    Methods that read take `collection`, or `all=True` to read across collections. `where` narrows them to the
    documents that meet a condition, or a list of them, such as "region=North" or "date>=2026-01-01".
    """
