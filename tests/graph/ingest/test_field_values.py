import pytest

from semgraph.cypher import PropertyName, query_text, spell_properties
from semgraph.errors import SemgraphError
from semgraph.graph import columns
from semgraph.graph.connection import Connection
from semgraph.graph.ingest.field_values import FieldValues
from semgraph.graph.ingest.stages import Ingest
from semgraph.graph.migrations import typed_fields
from semgraph.graph.migrations.step import Step

VALUES = "MATCH (d:TaggedDocument {collection: $collection}) RETURN d.id AS id, toString(d.value_date) AS value"


def write(path, **dates):
    path.write_text("id,date,text\n" + "".join(f"{id},{date},A sofa.\n" for id, date in dates.items()))
    return path


def values(store):
    return {row["id"]: row["value"] for row in store.query(VALUES, {"collection": store.collection})}


def in_march(store):
    return sorted(hit.id for hit in store.search("sofa.n.01", where="date=2026-03", limit=None))


def test_each_source_has_its_own_order(store, tmp_path):
    write(tmp_path / "us.csv", a="3/25/2026", b="01/03/2026")
    uk = write(tmp_path / "uk.csv", c="01/03/2026")
    report = store.ingest(tmp_path, method="first")
    assert (report.added, report.skipped) == (3, 0)
    [message] = report.ambiguous
    assert "uk.csv, '01/03/2026' is ambiguous" in message
    assert values(store) == {"a": "2026-03-25", "b": "2026-01-03", "c": None}
    with pytest.raises(SemgraphError, match=r"uk\.csv"):
        in_march(store)
    assert {hit.id for hit in store.search("sofa", where="date:dmy=2026-03")} == {"a", "c"}

    report = store.ingest(uk, field_types={"Date": "dmy"})
    assert (report.unchanged, report.ambiguous, in_march(store)) == (1, [], ["a", "c"])
    store.ingest(write(uk, c="01/03/2026", d="02/03/2026"))
    assert values(store) == {"a": "2026-03-25", "b": "2026-01-03", "c": "2026-03-01", "d": "2026-03-02"}
    assert store.ingest(uk, field_types={"date": "auto"}).ambiguous
    store.ingest(field_types={"date": "dmy"})
    assert in_march(store) == ["a", "c", "d"]


def test_a_rerun_can_settle_and_unsettle_a_column(store, tmp_path):
    path = tmp_path / "weekly.csv"
    for dates, expected in [
        ({}, None),
        ({"b": "25/03/2026"}, "2026-03-01"),
        ({"b": "25/03/2026", "c": "03/25/2026"}, None),
        ({"c": "03/25/2026"}, "2026-01-03"),
        ({"c": "25/03/2026 14.51"}, "2026-03-01T00:00:00"),
        ({"c": ""}, None),
    ]:
        report = store.ingest(write(path, a="01/03/2026", **dates), sync=True, method="first")
        assert (values(store)["a"], bool(report.ambiguous)) == (expected, expected is None)
    assert values(store) == {"a": None, "c": None}
    store.ingest(write(path, a="01/03/2026", c="25/03/2026"))
    store.remove("c")
    assert values(store) == {"a": None}
    store.remove("a")
    assert not store.query("MATCH (n:SemgraphColumns {collection: $c}) RETURN n", {"c": store.collection})


def test_a_moved_file_keeps_the_type_that_it_was_given(store, tmp_path):
    store.ingest(write(tmp_path / "old.csv", a="01/03/2026"), field_types={"date": "dmy"}, method="first")
    (tmp_path / "old.csv").unlink()
    store.ingest(write(tmp_path / "new.csv", a="01/03/2026", b="02/03/2026"))
    assert values(store) == {"a": "2026-03-01", "b": "2026-03-02"}


def test_a_named_sources_next_file_inherits_its_types(store, tmp_path):
    june, july = write(tmp_path / "june.csv", a="01/06/2026"), write(tmp_path / "july.csv", b="01/07/2026")
    store.ingest(june, source="crm", field_types={"date": "dmy"}, method="first")
    assert store.ingest(july, source="crm").ambiguous == []
    store.ingest(write(tmp_path / "other.csv", c="01/07/2026"), source="mail")
    assert values(store) == {"a": "2026-06-01", "b": "2026-07-01", "c": None}


@pytest.mark.parametrize("is_killed", [False, True])
def test_answers_are_right_after_an_interruption(store, tmp_path, monkeypatch, is_killed):
    path = write(tmp_path / "feed.csv", a="01/03/2026", b="03/25/2026")
    store.ingest(path, method="first")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Ingest, "settle_absent", interrupt)
        if is_killed:
            patch.setattr(FieldValues, "__exit__", interrupt)
        with pytest.raises(KeyboardInterrupt):
            store.ingest(write(path, a="01/03/2026", b="25/03/2026"))
    assert in_march(store) == ["a", "b"]
    assert [(row.group, row.total) for row in store.concepts(by="date:month")] == [("2026-03", 2)]
    if is_killed:
        store.ingest(path)
    assert values(store) == {"a": "2026-03-01", "b": "2026-03-25"}


def test_a_late_row_settles_the_batches_before_it(store):
    rows = [{"id": n, "text": "", "date": "01/03/2026"} for n in range(250)] + [{"text": "", "date": "13/03/2026"}]
    store.ingest(rows, method="first")
    assert set(values(store).values()) == {"2026-03-01", "2026-03-13"}


def test_a_large_source_is_counted_again_only_when_a_row_matters(store, monkeypatch):
    rows = [{"id": n, "text": "", "date": "01/03/2026", "region": "North"} for n in range(400)]
    store.ingest([*rows, {"id": "proof", "text": "", "date": "13/03/2026"}], source="crm", method="first")
    with monkeypatch.context() as patch:
        patch.setattr(columns, "_settle", lambda *_: pytest.fail("counted again"))
        store.ingest([{"id": 0, "text": "", "date": "02/03/2026"}, {"id": 1, "text": ""}], source="crm")
        store.remove("2")
    found = values(store)
    assert (found["0"], found["1"], found["3"]) == ("2026-03-02", None, "2026-03-01")
    store.remove("proof")
    assert set(values(store).values()) == {None}


def test_a_user_who_may_not_make_indexes_can_ingest(store, monkeypatch, caplog):
    def refuse(*_, **__):
        raise SemgraphError("Neo4j says: Schema operations are not allowed.")

    monkeypatch.setattr(Connection, "write_unlocked", refuse)
    store.ingest({"id": "a", "text": "", "date": "2026-03-01", "A day off": "2026-03-02"}, method="first")
    assert values(store) == {"a": "2026-03-01"}
    assert "could not be indexed" in caplog.text


def test_a_condition_seeks_in_an_index(store):
    store.ingest({"text": "A sofa.", "date": "2026-03-01"}, method="first")
    store.query("CALL db.awaitIndexes()")
    query = spell_properties(query_text("fields/between"), {"property": PropertyName("value_date")})
    with store.location.ready()._session() as session:
        plan = session.run(f"EXPLAIN {query}").consume().plan
    assert "TaggedDocument(collection, value_date)" in str(plan)


def test_the_command_reports_a_column_and_takes_its_type(store, cli, tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text('amount,text\n"1,200",A sofa.\n"15,000",A sofa.\n2500,A sofa.\n"12,50",A sofa.\n')
    result = cli("ingest", path, "-c", store.collection, "--method", "first", "--field-type", "amuont=text")
    assert result.returncode == 0
    assert "'12,50' has a decimal comma" in result.stderr
    assert "'amuont', and this input has no such field" in result.stderr
    assert cli("ingest", "-c", store.collection, "--field-type", "amount=decimal-point").returncode == 0
    assert store.search("sofa", where="amount>1000").total == 3


def test_the_migration_types_old_fields(store, tmp_path):
    write(tmp_path / "us.csv", a="3/25/2026", b="01/03/2026")
    write(tmp_path / "uk.csv", c="01/03/2026", d="25/03/2026")
    store.ingest(tmp_path, method="first")
    typed, connection = values(store), store.location.ready()
    for undo in (
        "MATCH (d:TaggedDocument {collection: $c}) REMOVE d.value_date, d.typed_with",
        "MATCH (n:SemgraphColumns {collection: $c}) DELETE n",
    ):
        store.query(undo, {"c": store.collection}, write=True)
    step = Step(connection, "again")
    typed_fields.migrate(step)
    connection.writing(lambda run: run("setup/record", properties={"migrating:again:1": None}))
    assert values(store) == typed == {"a": "2026-03-25", "b": "2026-01-03", "c": "2026-03-01", "d": "2026-03-25"}


def dicts(**dates):
    return [{"id": id, "date": date, "text": "A sofa."} for id, date in dates.items()]


def test_one_unnamed_call_never_settles_another(store):
    store.ingest(dicts(a="3/25/2026", b="01/03/2026"), method="first")
    report = store.ingest(dicts(a="01/04/2026", c="01/03/2026"))
    assert (report.skipped, len(report.ambiguous)) == (1, 1)
    store.ingest(dicts(d="25/03/2026", e="02/03/2026"))
    assert values(store) == {"a": "2026-03-25", "b": "2026-01-03", "c": None, "d": "2026-03-25", "e": "2026-03-02"}
    with pytest.raises(SemgraphError, match="ambiguous"):
        in_march(store)

    store.ingest(field_types={"date": "dmy"})
    assert in_march(store) == ["a", "c", "d", "e"]
    assert store.ingest(dicts(f="03/01/2026")).ambiguous


def test_a_growing_unnamed_frame_keeps_its_order_and_its_type(store):
    assert store.ingest(dicts(a="01/03/2026"), method="first").ambiguous
    assert not store.ingest(dicts(a="01/03/2026", b="25/03/2026")).ambiguous
    assert not store.ingest(dicts(a="01/03/2026")).ambiguous
    store.ingest(dicts(c="03/01/2026"), field_types={"date": "mdy"})
    assert not store.ingest(dicts(d="03/02/2026", c="03/01/2026")).ambiguous
    assert in_march(store) == ["a", "b", "c", "d"]


def test_unnamed_calls_with_the_same_habits_share_their_columns(store):
    for day in (25, 26, 27):
        store.ingest(dicts(**{f"d{day}": f"{day}/03/2026"}), method="first")
    assert len(store.query("MATCH (c:SemgraphColumns {collection: $name}) RETURN c", {"name": store.collection})) == 1


def test_a_percentage_is_not_compared_with_fractions(store):
    cells = {"a": (0.12, "12%"), "b": (0.05, "0.5%")}
    rows = [{"id": id, "saved": saved, "shown": shown, "text": "A sofa."} for id, (saved, shown) in cells.items()]
    store.ingest(rows, method="first")
    for condition in ("shown>10%", "saved>0.1"):
        assert [hit.id for hit in store.search("sofa.n.01", where=condition)] == ["a"]
    with pytest.raises(SemgraphError, match=r"fractions such as '0\.12'"):
        store.search("sofa.n.01", where="saved>10%")
