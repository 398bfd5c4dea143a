"""Conditions on a field, such as `region=North` or `date>=2026-01-01`, and the ranges of values that meet them."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from typing import Any, Literal

from semgraph.errors import UsageError
from semgraph.fields.cells import tidy
from semgraph.fields.column import Kind, Value
from semgraph.fields.dates import ORDERS, Moment, date_readings
from semgraph.fields.numbers import Number, number_readings

View = Literal["itself", "year", "midnight", "local", "utc", "clock"]

_CONDITION = re.compile(
    r'(?:"(?P<quoted>(?:[^"]|"")+)"|(?P<field>[^=<>]+?)) ?(?P<sign>!=|<=|>=|==?|<|>) ?(?![=<>])'
    r"(?P<quote>['\"]?)(?P<value>.*)(?P=quote)"
)
_CODE = re.compile(r"0\d+")
_EARLIEST, _LATEST = datetime(1, 1, 3), datetime(9999, 12, 29)  # a day can be added to these, or taken from them


@dataclass(frozen=True)
class Span:
    """The values of one type whose `view` lies from `low` to `high`, and is not the one `excluded`.

    The values themselves lie from `first` to `last`, which is the range that an index is asked for.
    """

    first: Any
    last: Any
    view: View
    low: Any
    high: Any
    excluded: Any

    def holds(self, value: Value) -> bool:
        """What the query fields/between does, for a value that is not stored."""
        if _type_of(value) != _type_of(self.first):
            return False
        seen = _view(value, self.view)
        return bool(self.low <= seen <= self.high and seen != self.excluded)


@dataclass(frozen=True)
class Condition:
    field: str
    sign: str
    value: str
    order: str | None = None  # for the value, and for columns whose dates leave it open

    @classmethod
    def parse(cls, text: str) -> "Condition":
        found = _CONDITION.fullmatch(tidy(text))
        if not found or (found["sign"][0] in "<>" and not found["value"]):
            raise UsageError(
                f"{text!r} is not a condition. Write a field, one of = != < <= > >=, and a value. "
                "A shell needs quotes around it, as in --where 'date>=2026-01-01'."
            )
        field, order = split_order(found["field"] or found["quoted"].replace('""', '"'))
        return cls(field, found["sign"].replace("==", "="), found["value"].strip(), order)

    @property
    def is_ordering(self) -> bool:
        return self.sign[0] in "<>"

    @property
    def noun(self) -> str:
        """What the value looks like."""
        if number_readings(self.value):
            return "number"
        moment = next(iter(date_readings(self.value).values()), None)
        return "text" if moment is None else "date" if moment.has_date else "time"

    def spans(self, kind: Kind, marks: Collection[str] = ()) -> list[Span]:
        """The values that meet the condition in a column of this kind, taking `!=` for `=`.

        Empty if the two do not compare. `marks` are the decimal marks that the field is written with.
        """
        if kind in ("text", "code") or (not self.is_ordering and _CODE.fullmatch(self.value)):
            return []
        if kind in ("number", "year") and self.noun == "number":
            number = self._number(marks)
            low, high, excluded = self._bounds(number, number, -math.inf, math.inf)
            return [Span(low, high, "itself", low, high, excluded)]
        if kind == "number" or not (moment := self._moment()):
            return []
        if not moment.has_date:
            return self._time_spans(kind, moment)
        return self._date_spans(kind, moment)

    def _bounds(self, start: Any, last: Any, lowest: Any, highest: Any) -> tuple[Any, Any, Any]:
        """Low, high and excluded, for a value that lasts from `start` to `last`."""
        return {
            "<": (lowest, start, start),
            "<=": (lowest, last, None),
            ">": (last, highest, last),
            ">=": (start, highest, None),
        }.get(self.sign, (start, last, None))

    def _time_spans(self, kind: Kind, moment: Moment) -> list[Span]:
        bounds = low, high, _ = self._bounds(moment.start.time(), moment.last.time(), time.min, time.max)
        if kind == "time":
            return [Span(low, high, "itself", *bounds)]
        local = Span(datetime.min, datetime.max, "clock", *bounds)
        return [local, _with_offsets(local)] if kind == "datetime" else []

    def _date_spans(self, kind: Kind, moment: Moment) -> list[Span]:
        """Times are compared as they are written, unless both have an offset."""
        start, last = moment.start, moment.last
        bounds = low, high, _ = self._bounds(_view(start, "local"), _view(last, "local"), datetime.min, datetime.max)
        if kind == "year":
            return [Span(low.year, high.year, "year", *bounds)]
        if kind == "date":
            return [Span(low.date(), high.date(), "midnight", *bounds)]
        zoned = Span(low, high, "local", *bounds)
        if start.tzinfo:
            utc = self._bounds(_view(start, "utc"), _view(last, "utc"), datetime.min, datetime.max)
            zoned = Span(low, high, "utc", *utc)
        return [Span(low, high, "itself", *bounds), _with_offsets(zoned)] if kind == "datetime" else []

    def _moment(self) -> Moment | None:
        readings = date_readings(self.value)
        if len(set(readings.values())) > 1 and not self.order:
            spellings = " or ".join(moment.start.date().isoformat() for moment in readings.values())
            raise UsageError(f"{self.value!r} is ambiguous: the day or the month may come first. Write {spellings}.")
        return readings.get(self.order or "") or next(iter(readings.values()), None)

    def _number(self, marks: Collection[str]) -> Number:
        readings = number_readings(self.value)
        meant = {readings[mark] for mark in marks or "." if mark in readings} or set(readings.values())
        if len(meant) > 1:
            raise UsageError(
                f"{self.value!r} is ambiguous, since the sources of {self.field!r} use both decimal marks. "
                f"Write {max(meant, key=abs)} or {min(meant, key=abs):.4f}."
            )
        return meant.pop()


def quoted_field(name: str) -> str:
    """A field's name as a condition takes it, whatever signs it has."""
    return '"' + name.replace('"', '""') + '"'


def split_order(field: str) -> tuple[str, str | None]:
    """`date:dmy` is the field `date`, with the day first."""
    name, _, order = field.rpartition(":")
    return (name, order.lower()) if name and order.lower() in ORDERS else (field, None)


def _with_offsets(span: Span) -> Span:
    """The same for times that have an offset. An index orders those by UTC, which is less than a day away."""
    first = min(max(span.first, _EARLIEST), _LATEST) - timedelta(days=1)
    last = min(max(span.last, _EARLIEST), _LATEST) + timedelta(days=1)
    return replace(span, first=first.replace(tzinfo=UTC), last=last.replace(tzinfo=UTC))


def _type_of(value: Value) -> tuple[type, bool]:
    return float if isinstance(value, int) else type(value), isinstance(value, datetime) and bool(value.tzinfo)


def _view(value: Any, view: View) -> Any:
    match view:
        case "year":
            return datetime(value, 1, 1)
        case "midnight":
            return datetime.combine(value, time.min)
        case "local":
            return value.replace(tzinfo=None)
        case "utc":
            return value.astimezone(UTC).replace(tzinfo=None)
        case "clock":
            return value.time()
    return value
