"""The Neo4j that tests share. Tests wipe it."""

import os
import secrets
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

import neo4j
import pytest

from semgraph.server import LocalServer

IMAGE = "neo4j:5.26-community"


@dataclass(frozen=True)
class ServerAddress:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str = "neo4j"
    folder: str | None = None  # of a local server

    def driver(self):
        return neo4j.GraphDatabase.driver(self.uri, auth=(self.username, self.password))


@pytest.fixture(scope="session")
def neo4j_address(tmp_path_factory):
    """The server at SEMGRAPH_TEST_URI, else a container if a Docker engine answers, else a local server."""
    if uri := os.environ.get("SEMGRAPH_TEST_URI"):
        server = borrowed(
            ServerAddress(
                uri,
                os.environ.get("NEO4J_USERNAME", "neo4j"),
                os.environ.get("NEO4J_PASSWORD", ""),
                os.environ.get("NEO4J_DATABASE", "neo4j"),
            )
        )
    elif _docker_answers():
        server = _container()
    else:
        server = _local(tmp_path_factory.mktemp("neo4j"))
    with server as address:
        yield address


@contextmanager
def borrowed(address):
    """Take someone's database only if it is empty, and leave it empty. All that it holds meanwhile is the tests'."""
    with address.driver() as driver, driver.session(database=address.database) as session:
        if session.run("MATCH (n) RETURN 1 LIMIT 1").data() or _schema(session):
            pytest.exit(
                f"The database {address.database!r} at SEMGRAPH_TEST_URI holds nodes or indexes, and the tests would "
                "wipe it. Give them an empty database.",
                returncode=pytest.ExitCode.USAGE_ERROR,
            )
    try:
        yield address
    finally:
        wipe(address)


def wipe(address):
    with address.driver() as driver, driver.session(database=address.database) as session:
        session.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 1000 ROWS").consume()
        for kind, name in _schema(session):
            session.run(f"DROP {kind} $name IF EXISTS", name=name).consume()


def _schema(session):
    constraints = session.run("SHOW CONSTRAINTS YIELD name").value()
    indexes = session.run("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name").value()
    return [("CONSTRAINT", name) for name in constraints] + [("INDEX", name) for name in indexes]


def _docker_answers():
    import docker
    import requests

    try:
        with closing(docker.from_env(timeout=5)) as engine:
            return engine.ping()
    except (docker.errors.DockerException, requests.RequestException):
        return False


@contextmanager
def _container():
    from testcontainers.community.neo4j import Neo4jContainer

    container = Neo4jContainer(IMAGE, username="neo4j", password=secrets.token_hex(16))
    container.with_env("NEO4J_dbms_usage__report_enabled", "false")
    container.with_env("NEO4J_client_allow__telemetry", "false")
    container.with_env("NEO4J_dbms_security_allow__csv__import__from__file__urls", "false")
    with container:
        yield ServerAddress(container.get_connection_url(), container.username, container.password)


@contextmanager
def _local(folder):
    server = LocalServer(folder)
    try:
        address = server.start()
        shared = ServerAddress(address.uri, address.username, address.password, folder=str(folder))
        with shared.driver() as driver:
            driver.verify_connectivity()  # an open connection keeps the server from stopping as idle
            yield shared
    finally:
        server.stop()
