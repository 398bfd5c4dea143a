"""Where a chart's bars, points and labels go. Widths are percentages, so one drawing fits a phone and a page."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from semgraph._util.wording import counted
from semgraph.app.phrasing import percent
from semgraph.fields.groups import Grouping, first_day
from semgraph.results import Counts, TermCount

COLOURS = ("#2f6fd0", "#dd6b20", "#1f9d74", "#9457c9", "#d0457f", "#a58a12", "#1a94ad", "#72798a")
MOST_GROUPS = 24

_BAR_STEP, _HEADING, _GAP = 24, 24, 14  # pixels
_INTERVAL_ROOM = 9  # pixels, below a bar
_LONGEST_BAR = 72  # percent; its figures follow it
_TOP, _PLOT_HEIGHT, _AXIS = 22, 260, 34
_LEFT, _RIGHT = 11, 97
_NARROWEST_COLUMN, _WIDEST_COLUMN = 1.1, 9
_LABEL_WIDTH = 20  # on a phone
_LESSER_LABEL_WIDTH = 7  # with no year, on a wider page


@dataclass(frozen=True)
class Shape:
    """A bar that ends at `x`, or a point. `interval` is the low end, the estimate and the high end, along its axis."""

    row: TermCount
    series: int
    x: float
    y: float
    interval: tuple[float, float, float] | None

    @property
    def colour(self) -> str:
        return COLOURS[self.series]


@dataclass(frozen=True)
class Chart:
    is_over_time: bool
    height: int
    series: list[list[Shape]]
    rows: list[tuple[str, float]]  # the labels down the side, each with its y
    columns: list[tuple[str, float]]  # those along the foot, each with its x
    left_out: int  # groups
    column_width: float = 0  # over time, if there is room for columns in place of lines
    lesser_columns: list[tuple[str, float]] = field(default_factory=list)  # the labels between `columns`
    undated: int = 0  # documents

    @property
    def has_lines(self) -> bool:
        return self.is_over_time and not self.column_width

    @property
    def shapes(self) -> list[Shape]:
        """In the order in which they are read."""
        shapes = [shape for series in self.series for shape in series]
        return shapes if self.is_over_time else sorted(shapes, key=lambda shape: shape.y)

    @property
    def caption(self) -> str:
        notes = [f"The {self.left_out:,} smallest groups are only in the table."] if self.left_out else []
        if self.undated:
            notes.append(f"The chart leaves out {counted(self.undated)} with no date.")
        if any(shape.interval for shape in self.shapes):
            drawn = "A pale band" if self.has_lines else "A line with a dot"
            notes.append(f"{drawn} is the estimate from random marks, with its 90% interval.")
        return " ".join(notes)


def lay_out(counts: Counts, as_share: bool) -> Chart:
    def value(row: TermCount, documents: int) -> float:
        return documents / max(row.total, 1) if as_share else documents

    if counts.by and Grouping.parse(counts.by[0]).period:
        return _over_time(counts, value, percent if as_share else "{:,.0f}".format, as_share)
    return _bars(counts, value)


def _bars(counts: Counts, value: Callable[[TermCount, int], float]) -> Chart:
    """If there are too many groups, the largest are drawn."""
    terms, totals = _terms(counts), {row.group: row.total for row in counts}
    largest = set(sorted(totals, key=lambda group: -totals[group])[:MOST_GROUPS])
    places = {group: at for at, group in enumerate(group for group in totals if group in largest)}
    rows = [row for row in counts if row.group in largest]
    most = max((value(row, max(row.documents, row.high or 0)) for row in rows), default=0) or 1
    estimated = {row.term for row in rows if row.estimate is not None}
    steps = [_BAR_STEP + (_INTERVAL_ROOM if term in estimated else 0) for term in terms]
    block = _HEADING + _GAP + (sum(steps) if counts.by else max(steps, default=0))
    series: list[list[Shape]] = [[] for _ in terms]
    headings = {}

    def x(row: TermCount, documents: int) -> float:
        return round(_LONGEST_BAR * value(row, documents) / most, 2)

    for row in rows:
        number = terms.index(row.term)
        top = block * (places[row.group] if counts.by else number)
        headings[top + 15.0] = (row.group or "No value") if counts.by else row.term.removeprefix("topic:")
        y = top + _HEADING + (sum(steps[:number]) if counts.by else 0)
        series[number].append(Shape(row, number, x(row, row.documents), y, _interval(row, x)))
    labels = [(heading, y) for y, heading in headings.items()]
    return Chart(False, block * len(headings), series, labels, [], len(totals) - len(largest))


def _over_time(
    counts: Counts, value: Callable[[TermCount, int], float], name: Callable[[float], str], as_share: bool
) -> Chart:
    terms, rows = _terms(counts), [row for row in counts if row.group]
    days = {period: first_day(period) for period in sorted({row.group for row in rows if row.group})}
    first, last = min(days.values(), default=date.min.toordinal()), max(days.values(), default=date.min.toordinal())
    most = max((value(row, max(row.documents, row.high or 0)) for row in rows), default=0)
    step = max(_round_step(most or 1), 0.001 if as_share else 1)
    steps = max(1, math.ceil(most / step - 1e-9))

    gap = min((later - earlier for earlier, later in pairwise(days.values())), default=1)
    slot = (_RIGHT - _LEFT) * gap / (last - first + gap)
    width = min(0.76 * slot / max(len(terms), 1), _WIDEST_COLUMN)
    width = round(width, 2) if width >= _NARROWEST_COLUMN else 0

    def x(period: str, series: float = (len(terms) - 1) / 2) -> float:
        return round(_LEFT + slot * ((days[period] - first) / gap + 0.5) + width * (series - (len(terms) - 1) / 2), 2)

    def height(amount: float) -> float:
        return round(_TOP + _PLOT_HEIGHT * (1 - amount / (step * steps)), 1)

    def y(row: TermCount, documents: int) -> float:
        return height(value(row, documents))

    series: list[list[Shape]] = [[] for _ in terms]
    for row in rows:
        number = terms.index(row.term)
        series[number].append(Shape(row, number, x(row.group or "", number), y(row, row.documents), _interval(row, y)))
    named: list[tuple[str, float]] = []
    for period in days:
        if not named or (x(period) - named[-1][1] >= _LABEL_WIDTH and x(period) <= 100 - _LABEL_WIDTH / 3):
            named.append((period, x(period)))
    grid = [(name(step * at), height(step * at)) for at in range(steps + 1)]
    lesser = [(period, x(period)) for period in days if period not in dict(named) and slot >= _LESSER_LABEL_WIDTH]
    undated = next((row.total for row in counts if not row.group), 0)
    return Chart(True, _TOP + _PLOT_HEIGHT + _AXIS, series, grid, named, 0, width, lesser, undated)


def _terms(counts: Counts) -> list[str]:
    return list(dict.fromkeys(row.term for row in counts))


def _interval(row: TermCount, place: Callable[[TermCount, int], float]) -> tuple[float, float, float] | None:
    if row.estimate is None or row.low is None or row.high is None:
        return None
    return place(row, row.low), place(row, row.estimate), place(row, row.high)


def _round_step(most: float) -> float:
    """1, 2 or 5 times a power of ten, of which five at most reach `most`."""
    power = 10 ** math.floor(math.log10(most / 5))
    return next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= most * (1 - 1e-9))
