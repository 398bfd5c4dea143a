"""Run the queries in `cypher/`, and turn the driver's faults into messages with a cure."""

import logging
import re
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from semgraph.cypher import query_text, spell_properties
from semgraph.errors import SemgraphError
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet

Result = TypeVar("Result")
Run = Callable[..., list[neo4j.Record]]  # a query's name and parameters, to its rows

_RETRY_SECONDS = 5
_CLUSTER_RETRY_SECONDS = 30  # the driver's own default, which outlasts the election of a new leader
_READ_ATTEMPTS = 40
_GONE = "Neo.ClientError.Statement.EntityNotFound"
_MADE_MEANWHILE = "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists"
_LOG_ERROR = "Neo.DatabaseError.Transaction.TransactionLogError"
_PANIC = re.compile("encountered a critical error|Could not apply the transaction")

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # or each retry would reach the terminal


class InconsistentRead(Exception):
    """A read saw part of a write: Neo4j's readers take no locks. Reading again mends it."""


class Connection:
    """One driver, safe to share between threads, and the WordNet and encoder that its store is made from.

    `lost` gives the error to raise when the server does not answer, and `jammed` does so when it can no longer write.
    `whereabouts` gives the host and port to dial each time, in place of the URI's, or none if the server is down.
    """

    def __init__(
        self,
        uri: str,
        auth: tuple[str, str] | None,
        database: str | None,
        resources: Resources,
        lost: Callable[[], SemgraphError],
        jammed: Callable[[], SemgraphError],
        whereabouts: Callable[[], Iterable[tuple[str, int]]] | None = None,
    ) -> None:
        self.uri, self._database, self._lost, self._jammed = uri, database, lost, jammed
        self.resources = resources
        self.properties: dict[str, Any] = {}  # of the SemgraphStore node, once it is ready
        self.has_own_vectors = False  # its sense vectors were found to be those of `resources`
        with self._explaining():
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=auth,
                connection_timeout=10,
                max_connection_pool_size=-1,  # a thread may hold one connection while it waits for another's read
                max_transaction_retry_time=_CLUSTER_RETRY_SECONDS if uri.startswith("neo4j") else _RETRY_SECONDS,
                resolver=whereabouts and (lambda _: map(neo4j.Address, whereabouts())),  # type: ignore[arg-type]
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self.agent = self._driver.get_server_info().agent
            except BaseException:
                self._driver.close()
                raise

    @property
    def wordnet(self) -> WordNet:
        wordnet = self.resources.wordnet
        if self.properties.get("wordnet", wordnet.digest) != wordnet.digest:
            raise SemgraphError(
                f"This store holds another wordnet ({self.properties['wordnet']}) than the one in use "
                f"({wordnet.digest}). Open it with the `resources` that it was made with, or use another store."
            )
        return wordnet

    def close(self) -> None:
        self._driver.close()

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.reading_quickly(lambda run: run(query, **parameters))

    def reading(self, work: Callable[[Run], Result]) -> Result:
        """Call `work` in a read transaction, and again if a writer got in its way."""
        with self._session() as session:
            for attempt in range(_READ_ATTEMPTS):
                try:
                    return session.execute_read(lambda transaction: work(_runner(transaction)))
                except (InconsistentRead, Neo4jError) as error:
                    if not _met_a_writer(error):
                        raise
                    time.sleep(0.005 * attempt)
        raise SemgraphError(
            "A document's text and its senses do not agree. If it is being rewritten, try again. If it was edited "
            "in Cypher, run `semgraph ingest --reannotate` on its collection."
        )

    def reading_quickly(self, work: Callable[[Run], Result]) -> Result:
        """The same, but at first each query commits itself, which saves the round trips to begin and to commit.

        A transaction would give readers no more isolation. It is needed only for the driver's retries.
        """
        with self._session(default_access_mode=neo4j.READ_ACCESS) as session:
            try:
                return work(_runner(session))
            except InconsistentRead:
                pass
            except (Neo4jError, DriverError) as error:
                if not (error.is_retryable() or _met_a_writer(error)):
                    raise
        return self.reading(work)

    def writing(self, work: Callable[[Run], Result]) -> Result:
        """Call `work` in a write transaction, one writer at a time. All of it lands or none, and it may be retried."""

        @neo4j.unit_of_work(metadata={"semgraph": "writing"})  # for `has_writer`
        def locked(transaction: neo4j.ManagedTransaction) -> Result:
            run = _runner(transaction)
            self._check_unchanged(run("setup/lock"))
            return work(run)

        with self._session() as session:
            return session.execute_write(locked)

    def writing_aside(self, work: Callable[[Run], Result]) -> Result:
        """The same without waiting for other writers, for small work that locks the nodes that it depends on.

        If another writer deletes what it is reading, it waits for its turn after all.
        """

        def checked(transaction: neo4j.ManagedTransaction) -> Result:
            run = _runner(transaction)
            self._check_unchanged(run("setup/properties"))
            return work(run)

        with self._session() as session:
            try:
                return session.execute_write(checked)
            except (InconsistentRead, Neo4jError) as error:
                if not _met_a_writer(error):
                    raise
        return self.writing(work)

    def has_writer(self) -> bool:
        """Whether `writing` would have to wait just now, as far as this user can see."""
        return bool(self.read("setup/writers")[0]["found"])

    def write_unlocked(self, query: str, /, **parameters: Any) -> None:
        """Run each statement of a query in a transaction of its own, as changes to the schema need."""
        with self._session() as session:
            for statement in filter(str.strip, spell_properties(query_text(query), parameters).split(";\n")):
                try:
                    session.execute_write(lambda writer, text: writer.run(text, parameters).consume(), statement)
                except Neo4jError as error:
                    if error.code != _MADE_MEANWHILE:  # IF NOT EXISTS misses what another command is just making
                        raise

    def stream(self, query: str, /, **parameters: Any) -> Generator[neo4j.Record, None, None]:
        """A query's rows, a few at a time."""
        return self.stream_cypher(query_text(query), parameters)

    def stream_cypher(
        self, cypher: str, parameters: dict[str, Any], write: bool = False
    ) -> Generator[neo4j.Record, None, None]:
        with self._session(default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            yield from session.run(cypher, parameters)

    def _check_unchanged(self, locked: list[neo4j.Record]) -> None:
        """Another command may have dropped the store, or migrated it to a newer format, since it was opened."""
        store = locked[0]["store"] if locked else {}
        if (opened := self.properties) and not (store.get("ready") and store["format"] == opened["format"]):
            self.properties = {}
            raise SemgraphError("The store was dropped or migrated while this command ran. Run the command again.")

    @contextmanager
    def _session(self, **options: Any) -> Iterator[neo4j.Session]:
        bookmarks = self._driver.execute_query_bookmark_manager  # so that a cluster's reads see our writes
        with (
            self._explaining(),
            self._driver.session(database=self._database, bookmark_manager=bookmarks, **options) as session,
        ):
            yield session

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise SemgraphError(
                f"Neo4j at {self.uri} refused the user name or password. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (ServiceUnavailable, SessionExpired) as error:
            raise self._lost() from error
        except Neo4jError as error:
            if error.code == _LOG_ERROR or (
                error.classification == "DatabaseError" and _PANIC.search(error.message or "")
            ):
                raise self._jammed() from error
            raise SemgraphError(_explain(error)) from error
        except DriverError as error:
            # Before 5.7, Neo4j's protocol lacks a setting that we give the driver.
            doubt = "that it is 5.26 or later" if isinstance(error, ConfigurationError) else "the address"
            raise SemgraphError(f"Cannot talk to Neo4j at {self.uri}: {error}. Check {doubt}.") from error


class _Unlogged(list[Any]):
    """The driver spells out every parameter for its log, even with logging off, and that takes longer than sending."""

    def __repr__(self: Sized) -> str:
        return f"<{len(self)} items>"


class _UnloggedMap(dict[str, Any]):
    __repr__ = _Unlogged.__repr__


_UNLOGGED: dict[type, Callable[[Any], Any]] = {list: _Unlogged, dict: _UnloggedMap}


def _runner(transaction: neo4j.ManagedTransaction | neo4j.Transaction | neo4j.Session) -> Run:
    def run(query: str, /, **parameters: Any) -> list[neo4j.Record]:
        unlogged = parameters | {
            name: wrap(value) for name, value in parameters.items() if (wrap := _UNLOGGED.get(type(value)))
        }
        return list(transaction.run(spell_properties(query_text(query), parameters), unlogged))

    return run


def _met_a_writer(error: Exception) -> bool:
    """Whether a read saw part of a write, or something that was deleted meanwhile."""
    if isinstance(error, Neo4jError):
        return error.code == _GONE or "not in use" in (error.message or "").lower()
    return isinstance(error, InconsistentRead)


def _explain(error: Neo4jError) -> str:
    kind = (error.code or "").rpartition(".")[2]
    if kind == "AccessMode":
        return "This query writes, and queries are read-only by default. Add --write to allow it."
    if "logical size limit" in (error.message or ""):
        return (
            f"Neo4j says: {error.message}\nThis database is too small for semgraph, as Aura Free is. Move to a larger "
            "tier and run the command again, or remove all that semgraph wrote with `semgraph drop-store`."
        )
    cures = {
        "DatabaseNotFound": "Check NEO4J_DATABASE.",
        "AuthenticationRateLimit": "Wait a few seconds, and check NEO4J_PASSWORD.",
        "MemoryPoolOutOfMemoryError": "Split the document, or give Neo4j more heap (locally, SEMGRAPH_SERVER_MB).",
        "ParameterMissing": "Give each one as --param NAME=VALUE.",
    }
    is_ours = error.classification == "ClientError"
    cure = cures.get(kind, "" if is_ours else "Check the server's disk and memory, then run the command again.")
    return f"Neo4j says: {(error.message or kind).strip()}\n{cure}".strip()
