import re
from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgraph.fields.column import Column


def settled(cells, name="x", type=None):
    column = Column(name)
    for cell in cells:
        column.add(cell)
    return column.settle(type)


def values(cells, name="x", type=None):
    reading = settled(cells, name, type)
    return [value for cell in cells for value in reading.values(cell)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,200", "£1,000.50", "(2,000)", "1 000", "12%", "1e3", "n/a"], [1200, 1000.5, -2000, 1000, 12, 1000]),
        (["2,5", "1.200", "1,200", "3,75 €"], [2.5, 1200, 1.2, 3.75]),
        (["2,5", 1.234, 7], [2.5, 1.234, 7]),
        (["1.250", "0.5"], [1.25, 0.5]),
        (["-$5", "$(5.00)", "−1", "30-", "CHF 1'200", "1.0E+03"], [-5, -5, -1, -30, 1200, 1000]),
        (["01", "02", "12"], [1, 2, 12]),
        (["unknown", "unknown", "tbc", "40"], [40]),
        (["1e999", "(5", "3"], [3]),
        (["03/04/2026", "25/03/2026"], [date(2026, 4, 3), date(2026, 3, 25)]),
        (["20251231", "20260101", "n/a"], [date(2025, 12, 31), date(2026, 1, 1)]),
        (["20100101", "3000", "5"], [20100101, 3000, 5]),
        (["March 2026", "2025"], [date(2026, 3, 1), date(2025, 1, 1)]),
        (["17-02-2015 14.51", "01-03-2015"], [datetime(2015, 2, 17, 14, 51), datetime(2015, 3, 1)]),
        (["46106", "2026-03-26"], [date(2026, 3, 25), date(2026, 3, 26)]),
        (["46106", "１２.５"], [46106, 12.5]),
        (["9:30", "1 pm"], [time(9, 30), time(13)]),
        (["14.51", "9.30"], [14.51, 9.3]),
    ],
)
def test_native_values(cells, expected):
    assert values(cells) == expected


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *[(name, ["1.1", "1.10", 7]) for name in ["version", "Customer ID", "orderId", "ticket_no", "SKU", "Zip Code"]],
        ("agent", ["7", "007"]),
        ("floor", ["7", "07"]),
        ("part", ["1000", "1E3"]),
        ("app", ["1.1", "1.10", "1.2.3"]),
        ("card", ["12345678901234567890123", "5"]),
        ("note", ["5", *"abcdefg"]),
    ],
)
def test_ids_codes_and_prose_stay_text(name, cells):
    assert values(cells, name) == []
    assert values(cells, name, "number")


def test_a_name_helps_only_where_the_cells_leave_it_open():
    assert values(["46106", 46106.5], "Order Date") == [datetime(2026, 3, 25), datetime(2026, 3, 25, 12)]
    assert values(["46106"], "sales to date") == [46106]
    assert values(["2026-03-25"], "release") == [date(2026, 3, 25)]


@pytest.mark.parametrize("name", ["paid", "number", "no of items", "valid", "humid"])
def test_a_name_must_say_that_it_is_a_code(name):
    assert values(["5"], name) == [5]


@pytest.mark.parametrize(
    ("cells", "cause", "type", "first"),
    [
        (["1,200", "15,000", "2500", "12,50"], "'1,200' is ambiguous.*'12,50'", "decimal-point", 1200),
        (["1,200", "1.5", "2,5"], "'2,5' has a decimal comma where '1.5' has a point", "decimal-comma", 1.2),
        (["1.200", "950"], "'1.200' is ambiguous.*no other number", "decimal-comma", 1200),
        (["03/04/2026", "05/05/2026"], "'03/04/2026' is ambiguous.*no other date", "dmy", date(2026, 4, 3)),
        (["03/04/2026", "25/03/2026", "03/25/2026"], "both '25/03/2026' and '03/25/2026'", "mdy", date(2026, 3, 4)),
    ],
)
def test_an_ambiguous_column_has_a_cause_and_no_values_until_it_is_told(cells, cause, type, first):
    assert re.search(cause, settled(cells).doubt)
    assert values(cells) == []
    assert values(cells, type=type)[0] == first


@given(st.lists(st.text("0123456789-/.,: TZ+apm(£eE", max_size=22), max_size=6))
def test_any_cells_are_read_alike_in_any_order(cells):
    assert values(cells) == values(cells[::-1])[::-1]


CELLS = st.sampled_from(
    ["25/03/2026", "03/25/2026", "01/03/2026", "1,200", "12,50", "007", "7", ["7", "n/a"], *"abcdefg"]
)


@given(st.lists(CELLS, min_size=1, max_size=12), st.data())
def test_removing_a_cell_gives_what_counting_again_would_or_asks_for_that(cells, data):
    cells += [data.draw(st.sampled_from(["1.200", "01/03/2026", "a"]))] * 120
    column = Column("x")
    for cell in cells:
        column.add(cell)
    if column.remove(cells[0]):
        assert column.settle().kind == settled(cells[1:]).kind
        assert column.settle().convention == settled(cells[1:]).convention
