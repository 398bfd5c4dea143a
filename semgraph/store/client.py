"""The Python client. Each command on a store is a method of the same name."""

from typing import TYPE_CHECKING

from semgraph.choices import DEFAULT_COLLECTION
from semgraph.store.admin import Admin
from semgraph.store.analysis import Analysis
from semgraph.store.base import PathLike
from semgraph.store.counting import Counting
from semgraph.store.ingesting import Ingesting
from semgraph.store.location import Location
from semgraph.store.searching import Searching
from semgraph.store.viewing import Viewing
from semgraph.vectors.resources import Resources, default_resources

if TYPE_CHECKING:
    pass


def open(
    store: PathLike | None = None,
    *,
    collection: str = DEFAULT_COLLECTION,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    resources: Resources | None = None,
) -> "Store":
    """Open a store: a folder, or the URI of your own Neo4j. By default SEMGRAPH_STORE, or a per-user folder.

    `collection` is the one that methods work on unless they are told another. The last three go with a URI, and
    default to NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE. Nothing starts or connects until it is needed.
    """
    return Store(Location(store, username, password, database, resources or default_resources()), collection)


class Store(Ingesting, Searching, Counting, Analysis, Viewing, Admin):
    """Documents, senses, chains and WordNet in one graph. One store may be used from several threads.

    Methods that read take `collection`, or `all=True` to read across collections. `where` narrows them to the
    documents that meet a condition, or a list of them, such as "region=North" or "date>=2026-01-01".
    """
