import pytest

from semgraph.fields.column import Column
from semgraph.fields.groups import group_documents


def groups(values, period=None):
    return list(group_documents([Column("x", None, dict(enumerate(values)))], period, range(len(values))).items())


@pytest.mark.parametrize(
    ("period", "names"),
    [
        ("day", ["2025-12-31", "2026-04-01"]),
        ("week", ["2026-W01", "2026-W14"]),
        ("month", ["2025-12", "2026-04"]),
        ("quarter", ["2025-Q4", "2026-Q2"]),
        ("year", ["2025", "2026"]),
    ],
)
def test_periods_are_in_the_order_of_time(period, names):
    assert groups(["01/04/2026", "soon", "31/12/2025"], period) == [(names[0], [2]), (names[1], [0]), (None, [1])]


def test_numbers_come_in_order_and_a_list_joins_several_groups():
    assert groups(["10", 9, ["a", "B"], "A", "A"]) == [("9", [1]), ("10", [0]), ("A", [2, 3, 4]), ("B", [2])]


def test_dates_come_in_the_order_of_time():
    assert [name for name, _ in groups(["01/04/2026", "n/a", "31/12/2025"])] == ["31/12/2025", "01/04/2026", "n/a"]
