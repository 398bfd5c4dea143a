import pytest

from semgraph.fields.column import ColumnReading
from semgraph.fields.groups import Grouping, cross, group_by_value, group_name, period_names

DAY_FIRST = ColumnReading("date", "dmy")


def groups(cells, reading):
    return list(group_by_value((cell, reading, [row]) for row, cell in enumerate(cells)).items())


@pytest.mark.parametrize(
    ("period", "name"),
    [("day", "2025-12-31"), ("week", "2026-W01"), ("month", "2025-12"), ("quarter", "2025-Q4"), ("year", "2025")],
)
def test_periods(period, name):
    assert period_names(["31/12/2025", "soon"], DAY_FIRST, period) == {name}
    assert period_names("December 2025", DAY_FIRST, period) == (set() if period in ("day", "week") else {name})


def test_a_grouping_may_name_an_order_and_a_period():
    assert Grouping.parse("time: sent:DMY:Month") == Grouping("time: sent", "dmy", "month")


def test_numbers_come_in_order_and_a_list_joins_several_groups():
    found = groups(["10", 9, ["a", "B"], "A", "A", "9.0", "9"], ColumnReading("number"))
    assert found == [("9", [1, 5, 6]), ("10", [0]), ("A", [2, 3, 4]), ("B", [2])]


def test_dates_come_in_the_order_of_time():
    names = [name for name, _ in groups(["01/04/2026", "n/a", "31/12/2025"], DAY_FIRST)]
    assert names == ["31/12/2025", "01/04/2026", "n/a"]


def test_one_spelling_of_two_days_makes_two_groups():
    found = group_by_value([("01/03/2026", DAY_FIRST, ["uk"]), ("01/03/2026", ColumnReading("date", "mdy"), ["us"])])
    assert found == {"2026-01-03": ["us"], "2026-03-01": ["uk"]}


def test_several_fields_give_the_combinations_that_have_documents():
    found = cross([{"North": ["a", "b"], "South": ["b"]}, {"2026": ["b", "c"]}], "abcd")
    assert [(group_name(group), members) for group, members in found.items()] == [
        ("North / 2026", ["b"]),
        ("North / (none)", ["a"]),
        ("South / 2026", ["b"]),
        ("(none) / 2026", ["c"]),
        (None, ["d"]),
    ]
