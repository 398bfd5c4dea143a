"""Conditions on a field, such as `region=North` or `date>=2026-01-01`."""

import operator
import re
from dataclasses import dataclass
from typing import Any

from semgraph._util import progress
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.column import Column, tidy
from semgraph.fields.dates import DAY, date_readings, read_dates
from semgraph.fields.numbers import number_readings, read_numbers

_CONDITION = re.compile(r"(?P<field>[^=<>]+?) ?(?P<sign>!=|<=|>=|==?|<|>) ?(?![=<>])(?P<quote>['\"]?)(?P<value>.*)\3")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CODE = re.compile(r"0\d+")
_VALUES_SHOWN = 8
_KINDS = (("number", number_readings, "1200.50"), ("date", date_readings, "2026-01-31"))

Pairs = dict[str, tuple[Any, Any]]  # per text of a column, what it is compared as, and what with


@dataclass(frozen=True)
class Condition:
    field: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        found = _CONDITION.fullmatch(tidy(text))
        if not found or (found["sign"] in _ORDERINGS and not found["value"]):
            raise UsageError(
                f"{text!r} is not a condition. Write a field, one of = != < <= > >=, and a value. "
                "A shell needs quotes around it, as in --where 'date>=2026-01-01'."
            )
        return cls(found["field"], found["sign"], found["value"].strip())

    def select(self, columns: list[Column]) -> set[str]:
        """The documents that meet the condition. `!=` gives exactly those that `=` does not."""
        found = {document for column in columns for document in self._matching(column)}
        if not found and (texts := list(dict.fromkeys(text for column in columns for text in column.texts))):
            shown = ", ".join(repr(text[:40]) for text in texts[:_VALUES_SHOWN])
            progress.note(f"No document has {self.field}{self.sign.lstrip('!')}{self.value}. Values include {shown}.")
        return {document for column in columns for document in column.cells} - found if self.sign == "!=" else found

    def _matching(self, column: Column) -> list[str]:
        if not self.value:
            return [document for document, texts in column.cells.items() if not texts]
        compare = _ORDERINGS.get(self.sign, operator.eq)
        passing = {text for text, pair in self._pairs(column).items() if compare(*pair)}
        return [document for document, texts in column.cells.items() if not passing.isdisjoint(texts)]

    def _pairs(self, column: Column) -> Pairs:
        is_ordering = self.sign in _ORDERINGS
        is_number = bool(number_readings(self.value)) and (is_ordering or not _CODE.fullmatch(self.value))
        if date_readings(self.value) and (pairs := self._as_dates(column, is_number)):
            return pairs
        if is_number and (pairs := self._as_numbers(column)):
            return pairs
        if is_ordering and column.texts:
            self._check_both_are_text(column)
        return {text: (text.casefold(), self.value.casefold()) for text in column.texts}

    def _as_dates(self, column: Column, is_number: bool) -> Pairs:
        """A value such as 2026 is a year if some date is no number, or every number is a day such as 20260325."""
        dates = read_dates(column.name, column.texts, column.order)
        are_days = all(text in dates and dates[text].precision == DAY for text in column.texts if number_readings(text))
        if not dates or (is_number and all(map(number_readings, dates)) and not are_days):
            return {}
        readings = date_readings(self.value)
        if len(set(readings.values())) > 1 and not column.order:
            spellings = " or ".join(moment.start.date().isoformat() for moment in readings.values())
            raise UsageError(f"{self.value!r} is ambiguous: the day or the month may come first. Write {spellings}.")
        wanted = readings.get(column.order or "") or next(iter(readings.values()))
        dates = {text: moment for text, moment in dates.items() if moment.has_date or not wanted.has_date}
        if dates:
            column.note_unread(dates, "date")
        return {text: (moment.parts(wanted), wanted.parts(wanted)) for text, moment in dates.items()}

    def _as_numbers(self, column: Column) -> Pairs:
        if not (numbers := read_numbers(column.name, column.texts)):
            return {}
        readings = list(number_readings(self.value).values())
        wanted = readings[0] if len(readings) == 1 else read_numbers(column.name, [*numbers, self.value])[self.value]
        if self.sign in _ORDERINGS:
            column.note_unread(numbers, "number")
        return {text: (number, wanted) for text, number in numbers.items()}

    def _check_both_are_text(self, column: Column) -> None:
        """Alphabetical order would give a wrong answer for dates and numbers."""
        for kind, readings, example in _KINDS:
            if 2 * len(found := [text for text in column.texts if readings(text)]) >= len(column.texts):
                raise UsageError(
                    f"The field {column.name!r} holds {kind}s, such as {found[0]!r}, and {self.value!r} cannot be "
                    f"compared with them. Write a {kind}, such as {example}."
                )
        for kind, readings, example in _KINDS:
            if readings(self.value):
                raise SemgraphError(
                    f"No value of the field {column.name!r} reads as a {kind}: the first is {column.texts[0][:40]!r}. "
                    f"Check the field, or save its values in the form {example} and ingest the file again with --sync."
                )
