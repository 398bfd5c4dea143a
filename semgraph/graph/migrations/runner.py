"""Run the migrations that a store has not had."""

from importlib import import_module

from semgraph.graph.connection import Connection
from semgraph.graph.migrations.step import Step
from semgraph.graph.store_format import FORMAT, pending_migrations, schema_names


def migrate(connection: Connection) -> None:
    """Migrate a store that is set up. Its format rises first, so that older versions refuse it from then on."""
    store = connection.writing(lambda run: run("migrations/begin", format=FORMAT))[0]["store"]
    connection.write_unlocked("setup/schema")
    connection.writing(lambda run: run("setup/guard"))
    connection.read("migrations/await_indexes", names=schema_names())
    connection.writing(lambda run: run("setup/record", properties={"schema": schema_names()}))
    connection.properties = store
    try:
        for name in pending_migrations(store):
            step = Step(connection, name)
            import_module(f"{__package__}.{name}").migrate(step)
            connection.properties = connection.writing(step.finish)
    finally:
        connection.properties = {}
