"""Documents in groups by a field, or by the day, week, month, quarter or year of a date."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from semgraph.errors import SemgraphError
from semgraph.fields.column import Column
from semgraph.fields.dates import DAY, MONTH, YEAR, read_dates
from semgraph.fields.numbers import number_readings

PERIODS: dict[str, tuple[int, Callable[[datetime], str]]] = {  # how precise a date must be, and its group's name
    "day": (DAY, lambda date: date.date().isoformat()),
    "week": (DAY, lambda date: "{}-W{:02d}".format(*date.isocalendar())),
    "month": (MONTH, lambda date: f"{date.year}-{date.month:02d}"),
    "quarter": (MONTH, lambda date: f"{date.year}-Q{(date.month + 2) // 3}"),
    "year": (YEAR, lambda date: str(date.year)),
}


def split_period(by: str) -> tuple[str, str | None]:
    """`date:month` is the field `date`, by month."""
    field, _, period = by.rpartition(":")
    return (field, period.lower()) if field and period.lower() in PERIODS else (by, None)


def group_documents(columns: list[Column], period: str | None, documents: Iterable[str]) -> dict[str | None, list[str]]:
    """The groups in order, with None last for documents that have no value. A list puts a document in several."""
    if period is None:
        names = [_spellings(columns)] * len(columns)
    else:
        names = [_periods(column, period) for column in columns]
        if not any(names):
            example = next((repr(text[:40]) for column in columns for text in column.texts), "empty")
            raise SemgraphError(
                f"The field {columns[0].name!r} has no date that gives a {period}: its first value is {example}. "
                "Name another field, or save the dates as YYYY-MM-DD and ingest the file again with --sync."
            )
    groups_of = {
        document: {name_of[text] for text in texts if text in name_of}
        for column, name_of in zip(columns, names, strict=True)
        for document, texts in column.cells.items()
    }
    groups: dict[str | None, list[str]] = {}
    for document in documents:
        for name in groups_of.get(document) or [None]:
            groups.setdefault(name, []).append(document)
    days = {} if period else _days(columns)
    return {name: groups[name] for name in sorted(groups, key=lambda name: _rank(name, days))}


def _spellings(columns: list[Column]) -> dict[str, str]:
    """Values that differ only in letter case are one group, under the commonest spelling."""
    counts = Counter(text for column in columns for texts in column.cells.values() for text in texts)
    commonest = {text.casefold(): text for text in sorted(counts, key=lambda text: (counts[text], text.swapcase()))}
    return {text: commonest[text.casefold()] for text in counts}


def _periods(column: Column, period: str) -> dict[str, str]:
    precision, name = PERIODS[period]
    dates = read_dates(column.name, column.texts, column.order)
    names = {text: name(date.start) for text, date in dates.items() if date.has_date and date.precision >= precision}
    if names:
        column.note_unread(names, "date")
    return names


def _days(columns: list[Column]) -> dict[str, int]:
    """The day of each value that is a date. Where day and month could be either way round, none."""
    try:
        dates = [read_dates(column.name, column.texts, column.order) for column in columns]
    except SemgraphError:
        return {}
    return {text: date.start.toordinal() for found in dates for text, date in found.items()}


def _rank(name: str | None, days: dict[str, int]) -> tuple[int, float, str]:
    """Numbers, dates, other text, and no value."""
    if name is None:
        return 3, 0, ""
    if numbers := number_readings(name):
        return 0, float(next(iter(numbers.values()))), name
    return (1, days[name], name) if name in days else (2, 0, name.casefold())
