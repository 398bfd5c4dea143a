"""Two commands may change the schema at once, as when both migrate a store."""

from concurrent.futures import ThreadPoolExecutor

from semgraph.cypher import PropertyName


def test_commands_that_make_one_index_at_once_all_succeed(store):
    connection = store.location.ready()
    names = [f"raced_{number}" for number in range(4)]

    def add(name):
        connection.write_unlocked("fields/add_index", name=name, property=PropertyName(name))

    try:
        with ThreadPoolExecutor(6) as pool:
            for name in names:
                list(pool.map(add, [name] * 6))
        made = store.query("SHOW INDEXES YIELD name WHERE name STARTS WITH 'raced_' RETURN name ORDER BY name")
        assert [row["name"] for row in made] == names
    finally:
        for name in names:
            connection.write_unlocked("fields/drop_index", name=name)
