"""A field as each of its sources has it, and what to tell the user where it cannot be compared."""

import re
import shlex
from dataclasses import dataclass, replace
from typing import Self

from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.cells import DOTTED_DIGITS, Clue
from semgraph.fields.column import Column, ColumnReading
from semgraph.fields.conditions import Condition
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE

_EXAMPLES = {"number": "1200.50", "date": "2026-01-31", "time": "14:30"}


@dataclass(frozen=True)
class Part:
    """A field in one source. With no source it is one that no ingest settles, such as the title, in a collection."""

    collection: str
    source: str | None
    stored_as: str  # the property that has its cells
    column: Column
    reading: ColumnReading
    has_values: bool = False  # they are stored under this reading, one for each document

    @property
    def is_mostly_text(self) -> bool:
        return 2 * self.column.count_readable(self.reading.noun) < self.column.counts[Clue.ANY]

    @property
    def has_days(self) -> bool:
        """Whether its stored values are whole dates. A native date cannot show that a cell gave only a month."""
        counts = self.column.counts
        return self.has_values and self.reading.noun == "date" and not counts[Clue.NO_DAY] + counts[Clue.YEAR]

    @property
    def decimal_mark(self) -> str:
        """Empty unless the column was settled on one, or its cells show just one."""
        if self.reading.noun != "number":
            return ""
        shown = [mark for mark, clue in ((".", Clue.POINT), (",", Clue.COMMA)) if self.column.counts[clue]]
        return self.reading.convention or (shown[0] if len(shown) == 1 else "")

    def in_order(self, order: str | None) -> Self:
        """An order that a command names is for the dates that leave it open."""
        if order and self.reading.doubt and self.reading.noun == "date":
            return replace(self, reading=self.column.as_dates(order), has_values=False)
        return self


def explain_doubt(name: str, source: str | None, reading: ColumnReading) -> str:
    """Why a column is ambiguous, and how to settle it."""
    choices = ("dmy", "mdy") if reading.noun == "date" else ("decimal-point", "decimal-comma")
    options = " or ".join(f"--field-type {shlex.quote(f'{name}={choice}')}" for choice in choices)
    cures = [f"ingest it again with {options}"] if source else []
    if reading.noun == "date":
        cures.append(f"write {name}:dmy or {name}:mdy in --where and --by")
    place = f" of {source}" if source else ""
    if source and source.startswith((PYTHON_SOURCE, STDIN_SOURCE)):
        place = " of an input with no name"
        cures[0] += f" (in Python, field_types={ {name: choices[0]} })"
    cure = ", or ".join(cures) or "ingest it as an ordinary column"
    return f"In the field {name!r}{place}, {reading.doubt}. To compare or group by it, {cure}."


def orderable(condition: Condition, parts: list[Part], has_typed: bool) -> list[Part]:
    """Those of the parts that may be ordered as text. That would give a wrong answer for dates and numbers."""
    noun, kept = condition.noun, []
    for part in parts:
        column, held = part.column, part.reading.noun
        if held in _EXAMPLES and not part.is_mostly_text:
            if not has_typed:
                raise UsageError(
                    f"The field {column.name!r} holds {held}s, such as {column.example(Clue(held))}, and "
                    f"{condition.value!r} cannot be compared with them. Write a {held}, such as {_EXAMPLES[held]}."
                )
        elif noun == "text" or (held == "code" and (not part.source or re.fullmatch(DOTTED_DIGITS, condition.value))):
            kept.append(part)
        elif noun != "time" and column.count_readable(noun):
            raise SemgraphError(
                f"The field {column.name!r} is read as text, though it has {noun}s such as "
                f"{column.example(Clue(noun), Clue.NUMBER)}. To compare those, ingest it again with "
                f"--field-type {shlex.quote(f'{column.name}={noun}')}."
            )
        elif not has_typed and column.counts[Clue.ANY]:
            raise SemgraphError(
                f"No value of the field {column.name!r} reads as a {noun}: one is {column.example()}. Check the field, "
                f"or save its values in the form {_EXAMPLES[noun]} and ingest the file again with --sync."
            )
    return kept


def check_percentage(condition: Condition, parts: list[Part]) -> None:
    """`12%` means 12, but a workbook saves the cell that it shows as 12% as 0.12."""
    if "%" not in condition.value:
        return
    for column in (part.column for part in parts if part.reading.kind == "number"):
        if 2 * column.counts[Clue.FRACTION] > column.counts[Clue.NUMBER]:
            raise UsageError(
                f"{condition.value!r} is ambiguous, since the field {column.name!r} holds fractions such as "
                f"{column.example(Clue.FRACTION)}. Leave out the percent sign: if 1 is the whole, write 0.12 for 12%."
            )


def note_unread(parts: list[Part], noun: str) -> None:
    """Tell the user of the cells that are neither greater nor less than anything."""
    counts = [part.column.counts[Clue.ANY] - part.column.count_readable(noun) for part in parts]
    if column := next((part.column for part, count in zip(parts, counts, strict=True) if count), None):
        example = column.example(Clue.TEXT, Clue.NUMBER if noun != "number" else Clue.DATE)
        progress.note(f"In {counted(sum(counts))}, {column.name} is not a {noun}, such as {example}.")
