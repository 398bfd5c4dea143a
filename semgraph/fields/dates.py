"""Dates and times as people write them: `2026-03-04T09:30Z`, `4 Mar 2026`, `March 4th, 2026 9:30 pm`, `04/03/26`."""

import calendar
import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

ORDERS = ("dmy", "mdy")
YEAR, MONTH, DAY, HOUR, MINUTE, SECOND = range(1, 7)

_MONTHS = "january february march april may june july august september october november december"
_MONTH_OF = {name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_TIME = re.compile(
    r"(?:^|(?<=\d)t|,? (?:at |- )?)(?P<hour>\d\d?)(?=[:.]\d\d| ?[ap]\.?m)(?:(?::|\.(?=\d\d ?[ap]))(?P<minute>\d\d))?"
    r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)? ?(?:(?P<half>[ap])\.?m\.?)? ?"
    r"(?P<zone>z|[a-z]{2,3}[tc])? ?"
    r"(?:(?P<offset>[-+]\d\d|(?<=gmt|utc)[-+]\d):?(?P<offset_minutes>\d\d)?)?(?: \(.*\))?$",
    re.ASCII,
)
_RESPELLINGS = [  # other ways to write a time, and the same in the way that _TIME reads
    (re.compile(written, re.ASCII), usual)
    for written, usual in (
        (r"^(.{5,}\d,?[ t](?:at )?\d\d?)\.(\d\d)\.(\d\d)(?!\d)", r"\1:\2:\3"),  # 17-02-2015 14.51.30
        (r"^(.{5,}\d,?[ t](?:at )?\d\d?)[.h](\d\d)(?!\d)", r"\1:\2"),  # 17-02-2015 14.51, or 14h51
        (r"^(\d{8}t\d\d)(\d\d)(\d\d)", r"\1:\2:\3"),  # 20150217T145130Z
        (r"^([a-z]{3} [a-z]{3} \d\d?) (\d\d:.*) (\d{4})$", r"\1 \3 \2"),  # Tue Feb 17 14:51:30 +0000 2015
    )
]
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
_LARGEST_OFFSET = 14  # hours


@dataclass(frozen=True)
class Moment:
    """A year, month, day or time. A time of day with no date is in the year 1."""

    start: datetime
    precision: int  # YEAR to SECOND

    @property
    def has_date(self) -> bool:
        return self.start.year > 1

    @property
    def last(self) -> datetime:
        """The last microsecond of the year, month, day, minute or second."""
        year, month = self.start.year, self.start.month if self.precision >= MONTH else 12
        highest = (year, month, calendar.monthrange(year, month)[1], 23, 59, 59, 999_999)
        year, month, day, hour, minute, second, micro = (
            *self.start.timetuple()[: self.precision],
            *highest[self.precision :],
        )
        return datetime(year, month, day, hour, minute, second, micro, self.start.tzinfo)


def date_readings(text: str) -> dict[str, Moment]:
    """What the text means under each of the ORDERS that fits it. `03/04/2026` fits both, and a word fits neither."""
    text = text.lower()
    for written, usual in _RESPELLINGS:
        text = written.sub(usual, text)
    time = _TIME.search(text)
    day = _PADDING.sub("", text[: time.start()] if time else text)
    if found := _EITHER_ORDER.fullmatch(day):
        first, second, year = found.groups()
        readings = {"dmy": _moment(time, year, second, first), "mdy": _moment(time, year, first, second)}
    elif found := next(filter(None, (layout.fullmatch(day) for layout in _LAYOUTS)), None):
        readings = dict.fromkeys(ORDERS, _moment(time, **found.groupdict()))
    else:
        readings = dict.fromkeys(ORDERS, _moment(time, "0001", "1", "1") if time and not day else None)
    return {order: moment for order, moment in readings.items() if moment and moment.has_date == bool(day)}


def _moment(time: re.Match[str] | None, year: str, month: str = "", day: str = "") -> Moment | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        start = datetime(century + int(year), int(_MONTH_OF.get(month, month or 1)), int(day or 1))
        if time is None:
            return Moment(start, DAY if day else MONTH if month else YEAR)
        hour = int(time["hour"])
        if time["half"]:
            hour = hour % 12 + (12 if time["half"] == "p" else 0)
        start = start.replace(
            hour=hour,
            minute=int(time["minute"] or 0),
            second=int(time["second"] or 0),
            microsecond=int((time["fraction"] or "")[:6].ljust(6, "0")),
            tzinfo=_zone(time) if 1 < start.year < datetime.max.year else None,  # an offset would overflow there
        )
        return Moment(start, SECOND if time["second"] else MINUTE) if day else None
    except ValueError:
        return None


def _zone(time: re.Match[str]) -> timezone | None:
    """Names such as EST differ from country to country, so such a time is taken as it is written."""
    if not time["offset"] and time["zone"] not in ("z", "utc", "gmt"):
        return None
    offset = time["offset"] or "+00"
    if abs(int(offset)) > _LARGEST_OFFSET:
        return None
    return timezone(timedelta(hours=int(offset), minutes=int(offset[0] + (time["offset_minutes"] or "0"))))
