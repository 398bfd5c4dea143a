import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgraph.errors import SemgraphError
from semgraph.fields.column import Column, split_order
from semgraph.fields.conditions import Condition


def passing(text, values):
    condition = Condition.parse(text)
    column = Column(*split_order(condition.field), dict(enumerate(values)))
    return [values[row] for row in sorted(condition.select([column]))]


@pytest.mark.parametrize(
    "written",
    [
        *["2026-03-25", "2026/3/25", "2026-03-25T23:59:59.123+01:00", "2026-03-25 09:30", "20260325"],
        *["25/03/2026", "3/25/26", "25.03.2026", "25.03.26 14:00", "3/25/2026 9:30:00 PM", "25-Mar-26"],
        *["25 March 2026", "March 25th, 2026", "Mar. 25, 2026 at 9am", "Wednesday, 25th of March 2026"],
        *["Wed, 25 Mar 2026 10:00:00 GMT", "25MAR2026", " 25 Mar 2026 9.30pm EST"],
    ],
)
def test_a_day_however_it_is_written(written):
    values = ["2026-03-24", written, "2026-03-26"]
    assert passing("date=2026-03-25", values) == [written]
    assert passing("date<=25 March 2026", values) == values[:2]
    assert passing("date>2026-03-25", values) == values[2:]


@pytest.mark.parametrize(
    ("condition", "values", "expected"),
    [
        ("date>=2026-04-01", ["03/04/2026", "25/03/2026"], ["03/04/2026"]),
        ("date>=2026-04-01", ["03/04/2026", "04/25/2026"], ["04/25/2026"]),
        ("date:dmy>=2026-04-01", ["03/04/2026", "04/03/2026"], ["03/04/2026"]),
        ("date:mdy>=04/01/2026", ["03/04/2026", "04/03/2026"], ["04/03/2026"]),
        ("date=2026-02", ["2026-01-31", "2026-02-28 23:00", "n/a"], ["2026-02-28 23:00"]),
        ("date>2025", ["31 Dec 2025", "1 Jan 2026"], ["1 Jan 2026"]),
        ("date>=2026", ["20251231", "20260101", "n/a"], ["20260101"]),
        ("n>2500", ["20100101", "3000", "5"], ["20100101", "3000"]),
        ("date<2026-01-01 12:30", ["2026-01-01 12:05 am", "2026-01-01 1:00 pm"], ["2026-01-01 12:05 am"]),
        ("date<2026-01-01T00:00Z", ["2026-01-01T00:30+01:00", "2025-12-31T23:30-01:00"], ["2026-01-01T00:30+01:00"]),
        ("time>9:45", ["9:30", "10:00", "1 pm"], ["10:00", "1 pm"]),
        ("n>900", ["1,200", "95", "£1,000.50", "(2,000)", "1 000", "unknown", None], ["1,200", "£1,000.50", "1 000"]),
        ("n>2000", ["1999", "2,500", "10000", 2000.5], ["2,500", "10000", 2000.5]),
        ("n>1,000", ["999", "1001"], ["1001"]),
        ("n>2.6", ["2,5", "1.200", "1,200", "3,75 €"], ["1.200", "3,75 €"]),
        ("n<2", ["2,5", 1.234], [1.234]),
        ("n<0", ["-$5", "$-5", "−1", "+1", "1e-3"], ["-$5", "$-5", "−1"]),
        ("n=5", ["5.0", 5, "05", "50"], ["5.0", 5, "05"]),
        ("zip=01234", ["01234", "1234"], ["01234"]),
        ("n=9007199254740993", ["9007199254740993", "9007199254740992"], ["9007199254740993"]),
        ("version=1.2.10", ["1.2.10", "2.1.10"], ["1.2.10"]),
        ("region = 'north east'", ["North  East ", "North", None], ["North  East "]),
        ("region!=North", ["North", "South", None], ["South", None]),
        ("region=", ["North", " ", None], [" ", None]),
        ("region<n", ["East", "South"], ["East"]),
        ("tags=b", [["a", "b"], ["c"]], [["a", "b"]]),
        ("paid=true", [True, "TRUE", False], [True, "TRUE"]),
        ("note=a=b", ["a=b", "a"], ["a=b"]),
    ],
)
def test_conditions(condition, values, expected):
    assert passing(condition, values) == expected


@pytest.mark.parametrize(
    ("condition", "values", "message"),
    [
        ("date>=2026-01-01", ["03/04/2026", "05/05/2026"], "'03/04/2026' is ambiguous.*date:dmy"),
        ("date>=2026-01-01", ["03/04/2026", "25/03/2026", "03/25/2026"], "both '25/03/2026' and '03/25/2026'"),
        ("date>=03/04/2026", ["2026-01-01"], "Write 2026-04-03 or 2026-03-04"),
        ("date>=yesterday", ["2026-01-01"], "holds dates"),
        ("date>=2026-02-30", ["2026-01-01"], "holds dates"),
        ("date>=2026-01-01", ["last week"], "No value .* reads as a date"),
        ("n>many", ["1", "2"], "holds numbers"),
        ("n>1", ["1.5", "2,5", "1,200"], "one decimal mark"),
        ("date", [], "needs quotes"),
        ("n=>1", [], "not a condition"),
        ("n>", [], "not a condition"),
    ],
)
def test_what_cannot_be_compared_is_refused(condition, values, message):
    with pytest.raises(SemgraphError, match=message):
        passing(condition, values)


@given(
    st.lists(st.text("0123456789-/.,: TZ+apm(£e", max_size=22), max_size=5), st.sampled_from(["2026", "1,5", "9:30"])
)
def test_equal_and_unequal_share_out_any_column(values, value):
    try:
        assert sorted(passing(f"x={value}", values) + passing(f"x!={value}", values)) == sorted(values)
    except SemgraphError as error:
        assert "ingest the file again" in str(error)
