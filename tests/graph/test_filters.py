import pytest
from conftest import own_collections

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.collections import find_scope

ODD_NAME = "a`}) \\u0060 DETACH DELETE document //"
COLUMNS = {
    "id": ["7", "007", "10", "x"],
    "label": ["Billing", "billing", "Billing", "Parcel  post"],
    "title": ["2.5", "2.25", "10"],
    "day": ["31/12/2025", "01/02/2026", "28/02/2026", "n/a"],
    "sent": ["2026-01-01 12:05 am", "01-01-2026 13.00", "2026-01-01T00:30+01:00", "2025-12-31T23:30-01:00"],
    "vague": ["03/04/2026", "04/03/2026"],
    "year": ["2025", "2026", 2027],
    "time": ["9:30", "10:00", "1 pm"],
    "n": ["1,200", "95", "£1,000.50", "unknown"],
    "big": ["9007199254740993", "9007199254740992"],
    "odd": ["1,200", "15,000", "2500", "12,50"],
    "zip": ["01234", "1234", 1234.0],
    "version": ["1.10", "1.1", "1.9"],
    "sku": ["1000", "1E3"],
    "region": ["North\u00a0 East ", "Straße", " ", "a.c=(b)"],
    "team": ["Sales", "Sales", "Post", "01/02/2026"],
    "tags": [["a", "b"], ["c"], []],
    "sizes": [[1, 20], ["3", "4.5"]],
    "paid": [True, "TRUE", False],
    "note": [["a", "b", "c", "d", "e", "f"], "5"],
    "Source": ["web", "shop"],
    "Collection": ["Spring"],
    ODD_NAME: ["5", "6"],
}


@pytest.fixture(scope="module")
def table(store_address):
    rows = [{name: cells[row] for name, cells in COLUMNS.items() if row < len(cells)} for row in range(4)]
    for store in own_collections(store_address):
        store.ingest([row | {"text": "A sofa."} for row in rows], method="first")
        store.ingest({"id": "other", "text": "A sofa."}, collection=f"{store.collection}-b", method="first")
        yield store


def rows(store, where=None, label=None):
    connection = store.location.ready()
    scope = find_scope(connection, store.collection, label=label, where=where)
    return sorted(COLUMNS["id"].index(row["id"]) for row in connection.read("documents/keys", **scope.parameters))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("day=2026-02", [1, 2]),
        ("DAY>2025", [1, 2]),
        ("day<2026-02-01 00:01", [0, 1]),
        ("day!=2026-02-01", [0, 2, 3]),
        ("day=N/A", [3]),
        ("sent=2026-01-01", [0, 1, 2]),
        ("sent<2026-01-01T00:00Z", [2]),
        ("sent=2025-12-31T23:30Z", [2]),
        ("sent>12:30", [1, 3]),
        ("vague:dmy>=2026-04-01", [0]),
        ("vague:mdy>=04/01/2026", [1]),
        ("vague=", [2, 3]),
        (["vague>2026-01-01", "id=x"], []),
        ("year>2025", [1, 2]),
        ("year>=2026-06-01", [2]),
        ("time>9:45", [1, 2]),
        ("n>1,000", [0, 2]),
        ("n<1200", [1, 2]),
        ("n=95.0", [1]),
        ("n=095", []),
        ("big=9007199254740993", [0]),
        ("id=7", [0]),
        ("id>8", [2]),
        ("zip=01234", [0]),
        ("zip=1234", [1, 2]),
        ("zip>=1000", [0, 1, 2]),
        ("version=1.10", [0]),
        ("version>1.9", [0]),
        ("sku=1000", [0]),
        ("title>2.3", [0, 2]),
        ("region = 'north east'", [0]),
        ("region=STRASSE", [1]),
        ("region=a.c=(b)", [3]),
        ("region=a.c=.b.", []),
        ("region<o", [0, 3]),
        ("region=", [2]),
        ("region!=", [0, 1, 3]),
        ("tags=B", [0]),
        ("tags=", [2, 3]),
        ("sizes>4", [0, 1]),
        ("paid=true", [0, 1]),
        (["label=BILLING", "paid!=true"], [2]),
        (f"{ODD_NAME}>5", [1]),
    ],
)
def test_conditions(table, where, expected):
    assert rows(table, where) == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("odd>1000", "'1,200' is ambiguous.*'12,50'.*--field-type odd=decimal-point"),
        ("vague!=2026-01-01", "'03/04/2026' is ambiguous.*--field-type vague=dmy.*vague:dmy"),
        ("day>=yesterday", "holds dates"),
        ("day>=2026-02-30", "holds dates"),
        ("n>many", "holds numbers"),
        ("region>=2026-01-01", "No value .* reads as a date"),
        ("note>2", "--field-type note=number"),
        ("area=North", "no field 'area'.*'region'.*'doc.source'"),
    ],
)
def test_what_cannot_be_compared_is_refused(table, where, message):
    with pytest.raises(SemgraphError, match=message):
        rows(table, where)


def test_cells_that_are_not_compared_are_counted(table, caplog):
    rows(table, "n>0")
    assert "In 1 document, n is not a number, such as 'unknown'." in caplog.text


def test_a_column_and_the_field_of_its_name_can_both_be_reached(table):
    assert rows(table, "source=web") == rows(table, "meta_Source=web") == rows(table, "Collection=spring") == [0]
    assert rows(table, "doc.source=web") == rows(table, f"Collection={table.collection}") == []
    for name in ("doc.collection", "collection"):
        assert rows(table, f"{name}={table.collection}") == [0, 1, 2, 3]
    assert [hit.id for hit in table.search("sofa", where=f"collection={table.collection}-b", all=True)] == ["other"]


def test_labels_that_differ_in_case_are_one_label(table):
    assert rows(table, label="billing") == rows(table, "label=billing") == [0, 1, 2]
    assert [(row.group, row.total) for row in table.concepts(by="label")] == [("Billing", 3), ("Parcel post", 1)]
    [prediction] = table.classify([{"text": "A sofa.", "label": "BILLING"}])
    assert (prediction.label, prediction.given_label) == ("Billing", "Billing")
    with pytest.raises(SemgraphError, match="needs two labels"):
        table.classify(text="A sofa.", where="id!=x")


def test_several_fields_group_together(table, cli):
    counts = table.concepts(by=["label", "day:month"])
    assert [(row.group, row.groups, row.total) for row in counts] == [
        ("Billing / 2025-12", ["Billing", "2025-12"], 1),
        ("Billing / 2026-02", ["Billing", "2026-02"], 2),
        ("Parcel post / (none)", ["Parcel post", None], 1),
    ]
    lines = cli("concepts", "-c", table.collection, "--by", "label", "--by", "sent:day", "--csv").stdout.splitlines()
    assert lines[0].startswith("concept,label,sent:day,documents")
    assert lines[1].startswith("sofa.n.01,Billing,2026-01-01,3")


def test_an_ambiguous_column_is_not_grouped(table):
    with pytest.raises(SemgraphError, match="'03/04/2026' is ambiguous"):
        table.concepts(by="vague:month")
    assert [row.group for row in table.concepts(by="vague:dmy:month")] == ["2026-03", "2026-04", None]
    assert [row.group for row in table.concepts(by="team")] == ["01/02/2026", "Post", "Sales"]
    assert [row.group for row in table.concepts(by="year:year")] == ["2025", "2026", "2027", None]


@pytest.mark.parametrize("where", [{"label": "Billing"}, [("label", "Billing")], 7])
def test_a_condition_that_is_no_string_is_shown_how_to_be_one(table, where):
    with pytest.raises(UsageError, match=r"`where` takes a string or a list of strings.*region=North"):
        table.search("sofa.n.01", where=where)
