import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgraph.errors import SemgraphError
from semgraph.fields.column import Column
from semgraph.fields.conditions import Condition, quoted_field


def passing(text, cells):
    condition, column = Condition.parse(text), Column("x")
    for cell in cells:
        column.add(cell)
    reading = column.settle(condition.order)
    spans = condition.spans(reading.kind)
    return [cell for cell in cells if any(span.holds(value) for value in reading.values(cell) for span in spans)]


@pytest.mark.parametrize(
    "written",
    [
        *["2026-03-25", "2026/3/25", "2026-03-25T23:59:59.123+01:00", "2026-03-25 09:30", "20260325"],
        *["25/03/2026", "3/25/26", "25.03.2026", "25.03.26 14:00", "3/25/2026 9:30:00 PM", "25-Mar-26"],
        *["25 March 2026", "March 25th, 2026", "Mar. 25, 2026 at 9am", "Wednesday, 25th of March 2026"],
        *["Wed, 25 Mar 2026 10:00:00 GMT", "25MAR2026", " 25 Mar 2026 9.30pm EST", "'2026-03-25"],
        *["25-03-2026 14.51", "25.03.2026 9.05.30", "25/03/2026 14h51", "20260325T145130Z", "2026-03-25T14.51.30"],
        *["Wed Mar 25 14:51:30 +0000 2026", "Wed Mar 25 14:51:30 2026", "25 Mar 2026 - 14:51"],
        *["2026/03/25 2:30:11 PM GMT+1", "2026/03/25 9:01:00 am UTC+5:30"],
    ],
)
def test_a_day_however_it_is_written(written):
    cells = ["2026-03-24", written, "2026-03-26"]
    assert passing("date=2026-03-25", cells) == [written]
    assert passing("date<=25 March 2026", cells) == cells[:2]
    assert passing("date>2026-03-25", cells) == cells[2:]


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("date>=03/04/2026", "Write 2026-04-03 or 2026-03-04"),
        ("date", "needs quotes"),
        ("n=>1", "not a condition"),
        ("n>", "not a condition"),
    ],
)
def test_an_unclear_condition_is_refused(condition, message):
    with pytest.raises(SemgraphError, match=message):
        passing(condition, ["2026-01-01"])


def test_a_number_is_read_with_the_fields_own_decimal_mark():
    assert Condition.parse("n=1.200").spans("number", {","})[0].low == 1200
    assert Condition.parse("n=1,200").spans("number")[0].low == 1200
    with pytest.raises(SemgraphError, match=r"Write 1200 or 1\.2000"):
        Condition.parse("n=1,200").spans("number", {".", ","})


@given(
    st.lists(st.datetimes().map(lambda moment: moment.isoformat() + "+05:30"), min_size=1, max_size=5, unique=True),
    st.sampled_from(["2026", "2000-02", "9999-12-31", "0002-01-01T00:00+14:00", "2000-01-01T00:00Z", "9:30"]),
)
def test_each_date_is_before_at_or_after_a_value(cells, value):
    cells = [cell for cell in cells if not cell.startswith("0001")]
    assert sorted(cell for sign in "<=>" for cell in passing(f"x{sign}{value}", cells)) == sorted(cells)


@pytest.mark.parametrize("name", ["Rating (1=poor)", '<5" screen>', "Urgent!", "plain"])
def test_a_field_in_quotes_may_have_signs_in_its_name(name):
    assert Condition.parse(f'{quoted_field(name)}="a=b"') == Condition(name, "=", "a=b")
