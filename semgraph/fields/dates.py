"""Dates and times as people write them: `2026-03-04T09:30Z`, `4 Mar 2026`, `March 4th, 2026 9:30 pm`, `04/03/26`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from semgraph.errors import SemgraphError

ORDERS = ("dmy", "mdy")
YEAR, MONTH, DAY, HOUR, MINUTE, SECOND = range(1, 7)

_MONTHS = "january february march april may june july august september october november december"
_MONTH_OF = {name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_TIME = re.compile(
    r"(?:^|(?<=\d)t|,? (?:at )?)(?P<hour>\d\d?)(?=[:.]\d\d| ?[ap]\.?m)(?:(?::|\.(?=\d\d ?[ap]))(?P<minute>\d\d))?"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|[a-z]{2,3}[tc])? ?"
    r"(?:(?P<offset>[-+]\d\d):?(?P<offset_minutes>\d\d)?)?(?: \(.*\))?$",
    re.ASCII,
)
_PADDING = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th)\b(?: of)?")
_EITHER_ORDER = re.compile(r"(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)", re.ASCII)
_LAYOUTS = [
    re.compile(layout, re.ASCII)
    for layout in (
        r"(?P<year>\d{4})[-/. ](?P<month>\d\d?|[a-z]+)[-/. ](?P<day>\d\d?)",
        r"(?P<day>\d\d?)[-/. ]*(?P<month>[a-z]+)[-/., ]*(?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]+)[-/. ]+(?P<day>\d\d?)[-/., ]+(?P<year>\d{4}|\d\d)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<year>\d{4})[-/ ](?P<month>\d\d?|[a-z]+)",
        r"(?P<month>[a-z]+|\d\d?(?=[-/]))[-/., ]+(?P<year>\d{4})",
        r"(?P<year>[12]\d{3})",
    )
]
_LAST_SHORT_YEAR = 68  # POSIX: 69 is 1969, and 68 is 2068


@dataclass(frozen=True)
class Moment:
    """A year, month, day or time. A time of day with no date is in the year 1."""

    start: datetime
    precision: int  # YEAR to SECOND

    @property
    def has_date(self) -> bool:
        return self.start.year > 1

    def parts(self, other: "Moment") -> tuple[int, ...]:
        """Year, month and so on, as far as `other` goes. Time zones count only if both have one."""
        start = self.start.astimezone(other.start.tzinfo) if self.has_zone and other.has_zone else self.start
        return start.timetuple()[: other.precision] if other.has_date else start.timetuple()[DAY : other.precision]

    @property
    def has_zone(self) -> bool:
        return self.has_date and self.start.tzinfo is not None


def date_readings(text: str) -> dict[str, Moment]:
    """What the text means under each of the ORDERS that fits it. `03/04/2026` fits both, and a word fits neither."""
    text = text.lower()
    time = _TIME.search(text)
    day = _PADDING.sub("", text[: time.start()] if time else text)
    if found := _EITHER_ORDER.fullmatch(day):
        first, second, year = found.groups()
        readings = {"dmy": _moment(time, year, second, first), "mdy": _moment(time, year, first, second)}
    elif found := next(filter(None, (layout.fullmatch(day) for layout in _LAYOUTS)), None):
        readings = dict.fromkeys(ORDERS, _moment(time, **found.groupdict()))
    else:
        readings = dict.fromkeys(ORDERS, _moment(time, "0001", "1", "1") if time and not day else None)
    return {order: moment for order, moment in readings.items() if moment}


def read_dates(field: str, texts: Iterable[str], order: str | None = None) -> dict[str, Moment]:
    """The texts that are dates. Unless `order` is given, one such as `25/03/2026` must settle it for the column."""
    readings = {text: found for text in texts if (found := date_readings(text))}
    proofs = {order: text for text, found in readings.items() if len(found) == 1 for order in found}
    unclear = next((text for text, found in readings.items() if len(set(found.values())) > 1), None)
    if unclear and not order and len(proofs) != 1:
        cause = f"it has both {proofs['dmy']!r} and {proofs['mdy']!r}" if proofs else "no other date settles it"
        raise SemgraphError(
            f"In the field {field!r}, {unclear!r} is ambiguous: the day or the month may come first, and {cause}. "
            f"Write {field}:dmy or {field}:mdy in place of {field}, or save the dates as YYYY-MM-DD and ingest the "
            "file again with --sync."
        )
    order = order or next(iter(proofs), ORDERS[0])
    return {text: found.get(order) or next(iter(found.values())) for text, found in readings.items()}


def _moment(time: re.Match[str] | None, year: str, month: str = "", day: str = "") -> Moment | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        start = datetime(century + int(year), int(_MONTH_OF.get(month, month or 1)), int(day or 1))
        if time is None:
            return Moment(start, DAY if day else MONTH if month else YEAR)
        hour = int(time["hour"]) % 12 + 12 * (time["half"] == "p") if time["half"] else int(time["hour"])
        start = start.replace(hour=hour, minute=int(time["minute"] or 0), second=int(time["second"] or 0))
        return Moment(start.replace(tzinfo=_zone(time)), SECOND if time["second"] else MINUTE) if day else None
    except ValueError:
        return None


def _zone(time: re.Match[str]) -> timezone | None:
    """Names such as EST differ from country to country, so such a time is taken as it is written."""
    if not time["offset"] and time["zone"] not in ("z", "utc", "gmt"):
        return None
    offset = time["offset"] or "+00"
    return timezone(timedelta(hours=int(offset), minutes=int(offset[0] + (time["offset_minutes"] or "0"))))
