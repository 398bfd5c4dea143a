import pytest
from chromium_fixtures import chromium, page  # noqa: F401

import semgraph


@pytest.fixture
def local_store(store_address, store):
    """The shared store by its folder, on a new collection."""
    if store_address.folder is None:
        pytest.skip("the tests run by URI, and only a local server has semgraph's Browser settings")
    with semgraph.open(store_address.folder, collection=store.collection) as opened:
        yield opened
