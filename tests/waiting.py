import time
from contextlib import contextmanager, suppress

from neo4j.exceptions import DriverError, Neo4jError


def wait_until(condition, process=None):
    """The condition's first true value. It is a failure if the process that should bring it about ends first."""
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.stderr and process.stderr.read()
        time.sleep(0.02)
    return result


@contextmanager
def ingests_held_at(store, collection, id):
    """An ingest waits in the batch that has this id, since an open transaction has taken it. So it cannot end early."""
    taking = "CREATE (:TaggedDocument {collection: $collection, id: $id})"
    with store.location.ready()._session() as session:
        transaction = session.begin_transaction()
        transaction.run(taking, collection=collection, id=str(id)).consume()
        yield
        with suppress(DriverError, Neo4jError):  # the test may have ended the server
            transaction.rollback()
