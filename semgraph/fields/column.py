"""One field in one source. The clues in its cells are counted, and the counts settle how all of them are read."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Literal

from semgraph.choices import FieldType
from semgraph.fields.cells import Cell, Clue, Meanings, read_cell
from semgraph.fields.dates import ORDERS, Moment
from semgraph.fields.numbers import Number

Kind = Literal["text", "code", "number", "year", "date", "datetime", "time"]
Value = Number | date | datetime | time

_MARKS = {"decimal-point": ".", "decimal-comma": ","}
_PLACEHOLDERS = 5  # so many different texts, such as n/a, may fill most of a column of dates or numbers
_EXAMPLE_LENGTH = 40
_MOST_REMOVED = 0.01  # of a column's items, before it is counted again
_CODE_NAME = re.compile(
    r"^id .*|(.* )?(ids?|[gu]uid|sku|code|zip|zipcode|postcode|barcode|isbn|ean|upc|ref|reference|version|release"
    r"|phone|telephone|tel|fax|serial)|.* (number|no|nr)"
)
_DATE_NAME = re.compile(r"(.* )?(?<!to )date(time)?|date of .*")  # but not "sales to date"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@dataclass(frozen=True)
class ColumnReading:
    """How a column is read. With a `doubt`, which gives the cause, it has no values."""

    kind: Kind
    convention: str = ""  # one of the ORDERS, or the decimal mark
    doubt: str = ""

    @property
    def noun(self) -> str:
        return {"year": "number", "datetime": "date"}.get(self.kind, self.kind)

    def values(self, cell: Cell) -> list[Value]:
        """The native value of each item that has one."""
        return [value for item in read_cell(cell) if (value := self.value(item)) is not None]

    def value(self, item: Meanings) -> Value | None:
        if self.noun == "number" and not self.doubt:
            return item.numbers.get(self.convention, next(iter(item.numbers.values()), None))
        if self.noun not in ("date", "time") or not (moment := self.moment(item)):
            return None
        if self.kind == "time":
            return moment.start.time()
        return moment.start.date() if self.kind == "date" else moment.start

    def moment(self, item: Meanings) -> Moment | None:
        """A date that fits only the other order is read in that one."""
        if self.doubt or self.kind not in ("year", "date", "datetime", "time"):
            return None
        moment = item.dates.get(self.convention) or next(iter(item.dates.values()), None)
        return moment if moment and moment.has_date == (self.kind != "time") else None


@dataclass
class Column:
    """Cells can be added in any order and at any time: the reading depends only on which there are."""

    name: str
    counts: Counter[str] = field(default_factory=Counter)  # by Clue
    examples: dict[str, str] = field(default_factory=dict)  # by Clue
    texts: list[str] = field(default_factory=list)  # the first few different ones with Clue.TEXT
    removed: int = 0  # cells, since all were counted

    def add(self, cell: Cell, times: int = 1) -> None:
        if isinstance(cell, list):
            self.counts[Clue.LIST] += times
        for item in read_cell(cell):
            example = item.text[:_EXAMPLE_LENGTH]
            for clue in item.clues:
                self.counts[clue] += times
                self.examples.setdefault(clue, example)
            if len(self.texts) <= _PLACEHOLDERS and Clue.TEXT in item.clues and example not in self.texts:
                self.texts.append(example)

    def remove(self, cell: Cell) -> bool:
        """Take a cell out of the counts. False if the column should now be counted again from all of its cells.

        Nothing here knows what would take the cell's place among the `texts`, which bear on a column with values. And
        counting again now and then renews the examples, and takes in edits that were made in Cypher.
        """
        items = read_cell(cell)
        self.counts.subtract([Clue.LIST] if isinstance(cell, list) else [])
        self.counts.subtract(clue for item in items for clue in item.clues)
        self.removed += 1
        has_values = self.counts[Clue.ANY] > self.counts[Clue.TEXT]
        if has_values and any(item.text[:_EXAMPLE_LENGTH] in self.texts for item in items):
            return False
        return self.removed <= _MOST_REMOVED * self.counts[Clue.ANY] and min(self.counts.values()) >= 0

    def settle(self, given: FieldType | None = None) -> ColumnReading:
        """How to read the column. What the user has `given` wins over what the cells show."""
        counts = self.counts
        if given in ("date", *ORDERS):
            return self.as_dates(given if given in ORDERS else None)
        if given in ("number", *_MARKS):
            return self.as_numbers(_MARKS.get(given or ""))
        if given == "text" or self._holds_codes():
            return ColumnReading("code")
        readable = counts[Clue.ANY] - counts[Clue.TEXT]
        if not readable or (readable < counts[Clue.TEXT] and len(self.texts) > _PLACEHOLDERS):
            return ColumnReading("text")
        dates = counts[Clue.DATE] + counts[Clue.PACKED_DAY] + (counts[Clue.YEAR] if counts[Clue.DATE] else 0)
        has_serials = counts[Clue.SERIAL] <= counts[Clue.DATE] or bool(_DATE_NAME.fullmatch(self._words))
        dates += counts[Clue.SERIAL] if has_serials else 0
        numbers = counts[Clue.NUMBER] + counts[Clue.DATE] - dates
        if counts[Clue.TIME] > max(dates, numbers):
            return ColumnReading("time")
        if dates >= numbers and (counts[Clue.DATE] or not numbers):
            return self.as_dates(None)
        return self.as_numbers(None)

    def count_readable(self, noun: str) -> int:
        """How many items are a date, a time or a number."""
        clues = {
            "date": (Clue.DATE, Clue.YEAR, Clue.PACKED_DAY, Clue.SERIAL),
            "time": (Clue.TIME,),
            "number": (Clue.NUMBER,),
        }
        return sum(self.counts[clue] for clue in clues.get(noun, ()))

    def example(self, *clues: Clue) -> str:
        """An item with the first of these clues that any has, in quotes."""
        return next((repr(self.examples[clue]) for clue in (*clues, Clue.ANY) if clue in self.examples), "empty")

    @property
    def _words(self) -> str:
        """`order id` for `OrderID` or `order_id`."""
        return " ".join(_WORD.findall(self.name)).lower()

    def _holds_codes(self) -> bool:
        counts = self.counts
        if _CODE_NAME.fullmatch(self._words):
            return bool(counts[Clue.DOTTED]) or counts[Clue.DATE] <= counts[Clue.ANY] / 2
        if counts[Clue.DOTTED] == counts[Clue.ANY] and counts[Clue.TEXT] and not counts[Clue.DATE]:
            return True  # versions, since one has several dots
        spelling_matters = counts[Clue.CODE] or (counts[Clue.PADDED_DIGIT] and counts[Clue.ONE_DIGIT])
        is_mostly_dates = counts[Clue.DATE] + counts[Clue.PACKED_DAY] > counts[Clue.ANY] / 2
        return bool(spelling_matters) and counts[Clue.DIGITS] == counts[Clue.NUMBER] and not is_mostly_dates

    def as_dates(self, order: str | None) -> ColumnReading:
        kind: Kind = "datetime" if self.counts[Clue.WITH_TIME] else "date"
        if not self.counts[Clue.UNCLEAR_DATE]:
            return ColumnReading(kind)
        shown = [order] if order else [each for each in ORDERS if self.counts[each]]
        if len(shown) == 1:
            return ColumnReading(kind, shown[0])
        cause = f"it has both {self.example(Clue.DMY)} and {self.example(Clue.MDY)}"
        return ColumnReading(
            kind,
            doubt=f"{self.example(Clue.UNCLEAR_DATE)} is ambiguous: the day or the month may come first, and "
            + (cause if shown else "no other date settles it"),
        )

    def as_numbers(self, mark: str | None) -> ColumnReading:
        """`1,200` is twelve hundred unless more cells show a decimal comma than are written like it."""
        counts = self.counts
        if counts[Clue.YEAR] == counts[Clue.NUMBER] > 0:
            return ColumnReading("year")
        if not counts[Clue.UNCLEAR_POINT] + counts[Clue.UNCLEAR_COMMA]:
            return ColumnReading("number")
        if mark:
            return ColumnReading("number", mark)
        if not counts[Clue.COMMA] and (counts[Clue.POINT] or not counts[Clue.UNCLEAR_POINT]):
            return ColumnReading("number", ".")
        if not counts[Clue.POINT] and counts[Clue.COMMA] > counts[Clue.UNCLEAR_COMMA]:
            return ColumnReading("number", ",")
        if not counts[Clue.COMMA]:
            unclear, cause = self.example(Clue.UNCLEAR_POINT), "no other number settles it"
        else:
            unclear = self.example(Clue.UNCLEAR_COMMA, Clue.UNCLEAR_POINT)
            cause = f"{self.example(Clue.COMMA)} has a decimal comma"
            if counts[Clue.POINT]:
                cause += f" where {self.example(Clue.POINT)} has a point"
        return ColumnReading(
            "number", doubt=f"{unclear} is ambiguous: its mark may part thousands or decimals, and {cause}"
        )
