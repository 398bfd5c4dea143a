"""Documents in groups by their fields, or by the day, week, month, quarter or year of a date."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time
from itertools import product

from semgraph.fields.cells import Cell, folded, read_cell, tidy
from semgraph.fields.column import ColumnReading, Value
from semgraph.fields.conditions import split_order
from semgraph.fields.dates import DAY, MONTH, YEAR

Group = tuple[str | None, ...]  # a name for each field, or None where the documents have no value
Members = dict[str, list[str]]  # by one field: the documents of each group, with the groups in order

PERIODS: dict[str, tuple[int, Callable[[date], str]]] = {  # how precise a date must be, and its group's name
    "day": (DAY, lambda day: f"{day.year:04d}-{day.month:02d}-{day.day:02d}"),
    "week": (DAY, lambda day: "{:04d}-W{:02d}".format(*day.isocalendar())),
    "month": (MONTH, lambda day: f"{day.year:04d}-{day.month:02d}"),
    "quarter": (MONTH, lambda day: f"{day.year:04d}-Q{(day.month + 2) // 3}"),
    "year": (YEAR, lambda day: f"{day.year:04d}"),
}


@dataclass(frozen=True)
class Grouping:
    field: str
    order: str | None
    period: str | None

    @classmethod
    def parse(cls, by: str) -> "Grouping":
        """`date:dmy:month` is the field `date`, with the day first, by month."""
        field, _, period = tidy(by).rpartition(":")
        if field and period.lower() in PERIODS:
            return cls(*split_order(field), period.lower())
        return cls(*split_order(tidy(by)), None)


def period_names(cell: Cell, reading: ColumnReading, period: str) -> set[str]:
    """The periods of a cell's dates. One that gives only a month is in no day or week."""
    precision, name = PERIODS[period]
    moments = filter(None, map(reading.moment, read_cell(cell)))
    return {name(moment.start) for moment in moments if moment.has_date and moment.precision >= precision}


def first_day(period: str) -> int:
    """The ordinal of the day on which 2026, 2026-Q2, 2026-W07, 2026-03 or 2026-03-25 starts."""
    year, _, rest = period.partition("-")
    if rest.startswith("W"):
        return date.fromisocalendar(int(year), int(rest[1:]), 1).toordinal()
    month, _, day = rest.partition("-")
    return date(
        int(year), 3 * int(month[1]) - 2 if month.startswith("Q") else int(month or 1), int(day or 1)
    ).toordinal()


def group_by_value(cells: Iterable[tuple[Cell, ColumnReading, list[str]]]) -> Members:
    """Group the documents that hold each cell. Equal values are one group, named by their commonest spelling."""
    members: dict[Value | str, list[str]] = {}
    spellings: dict[Value | str, Counter[str]] = {}
    for cell, reading, documents in cells:
        for item in read_cell(cell):
            value = reading.value(item)
            key = folded(item.text) if value is None else value
            members.setdefault(key, []).extend(documents)
            spellings.setdefault(key, Counter())[item.text] += len(documents)
    names = {key: max(seen, key=lambda text: (seen[text], text.swapcase())) for key, seen in spellings.items()}
    if len(set(names.values())) < len(names):  # two sources mean different things by one spelling
        names |= {key: str(key) for key in names if not isinstance(key, str)}
    groups: Members = {}
    for key in sorted(members, key=_rank):
        groups.setdefault(names[key], []).extend(members[key])
    return groups


def cross(fields: Sequence[Members], documents: Iterable[str]) -> dict[Group, list[str]]:
    """The combinations of groups that have documents, ordered by the first field, then the next. None comes last."""
    names: list[list[str | None]] = [[*members, None] for members in fields]
    places: list[dict[str, set[int]]] = [{} for _ in fields]
    for members, places_of in zip(fields, places, strict=True):
        for place, group in enumerate(members.values()):
            for document in group:
                places_of.setdefault(document, set()).add(place)
    found: dict[tuple[int, ...], list[str]] = {}
    for document in documents:
        own = (places_of.get(document) or [len(members)] for members, places_of in zip(fields, places, strict=True))
        for combination in product(*own):
            found.setdefault(combination, []).append(document)
    return {
        tuple(each[place] for each, place in zip(names, combination, strict=True)): found[combination]
        for combination in sorted(found)
    }


def group_name(group: Group) -> str | None:
    """A group as one text, such as `North / 2026-01`. None if it has no value at all."""
    return " / ".join(name or "(none)" for name in group) if any(group) else None


def _rank(key: Value | str) -> tuple[int, float, str]:
    """Numbers, then dates, times and text. Codes made of digits go by their size."""
    if isinstance(key, int | float):
        return 0, key, ""
    if isinstance(key, date | time):
        return 1 if isinstance(key, date) else 2, 0, key.isoformat()
    return (0, float(key), key) if key.isascii() and key.isdigit() else (3, 0, key)
