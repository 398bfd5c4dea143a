"""JSON Lines and JSON arrays, one object at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .limits import EMPTY, MAX_RECORD_CHARS, Unreadable, check_record_size
from .roles import Fields, field_name
from .rows import Row
from .streams import check_decoded, peek, split_lines
from .values import TOO_DEEP

_DECODER = json.JSONDecoder(strict=False)  # tabs typed into a string are only text
_FILLER = " \t\n\ufeff\x1e\0"  # `cat` leaves byte-order marks between the files that it joins
_NOT_FILLER = re.compile(f"[^{_FILLER}]")
# A first line that is a whole object with more to come, or a broken one before a line that starts another.
_OBJECT_PER_LINE = re.compile(r"\{.*(\}[ \t]*\n\s*[^\s,}\]]|[^\s,:\[]\n+\{)")
_SPREAD_OVER_LINES = re.compile(r"\s*(\[|\{\s*\n\s*\")")


def json_rows(blocks: Iterator[str], format: str, fields: Fields) -> Iterator[Row]:
    """People use `.json` and `.jsonl` for either layout, so the name decides only when the content does not."""
    start, blocks = peek(blocks, "")
    start = start.lstrip()
    if not start:
        raise Unreadable(EMPTY)
    if _OBJECT_PER_LINE.match(start) or (format == "jsonl" and not _SPREAD_OVER_LINES.match(start)):
        return _line_rows(blocks)
    return _value_rows(_Scanner(blocks), fields)


def _line_rows(blocks: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(split_lines(blocks), 1):
        if content := line.strip(_FILLER):
            try:
                check_record_size(line)
                row = _DECODER.decode(check_decoded(content))
            except Unreadable as error:
                row = error
            except (ValueError, RecursionError) as error:
                row = Unreadable(_fault(error))
            yield f"line {number}", row


def _fault(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, json.JSONDecodeError):
        near = error.doc[max(error.pos - 15, 0) : error.pos + 15]
        return f"It is not valid JSON: {error.msg.removesuffix(' at')} near {near!r}. Mend or remove it."
    return "It has a number with too many digits. Put the number in quotes."


def _value_rows(scanner: "_Scanner", fields: Fields) -> Iterator[Row]:
    """The items of each array and each object on its own. Nothing after a fault in the syntax can be trusted."""
    try:
        while start := scanner.next_character():
            if start == "[":
                yield from _array_rows(scanner)
            else:
                place, value = scanner.value()
                if (name := _wrapped_list(value, fields)) is None:
                    yield place, value
                else:
                    yield from ((f"item {number} of {name!r}", item) for number, item in enumerate(value[name], 1))
    except Unreadable as error:
        yield f"line {scanner.line}", Unreadable(f"{error} Nothing after it was read.")


def _array_rows(scanner: "_Scanner") -> Iterator[Row]:
    scanner.skip("[")
    count = 0
    while not scanner.skip("]"):
        count += 1
        place, value = scanner.value()
        yield f"{place}, item {count}", value
        if not scanner.skip(",") and scanner.next_character() != "]":
            raise Unreadable("It is not valid JSON: a comma or the closing bracket is missing. Mend it.")


def _wrapped_list(value: Any, fields: Fields) -> str | None:
    """The key of the records in an answer such as {"count": 2, "data": [...]}."""

    def has_text(item: Any) -> bool:
        wanted = fields.wanted("text").casefold()
        return isinstance(item, dict) and any(field_name(name).casefold() == wanted for name in item)

    if not isinstance(value, dict) or has_text(value):
        return None
    lists = [name for name, items in value.items() if isinstance(items, list) and items and isinstance(items[0], dict)]
    lists = [name for name in lists if any(map(has_text, value[name]))] or lists
    return lists[0] if len(lists) == 1 else None


class _Scanner:
    """Feeds the JSON decoder one value at a time from a window on the text."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.blocks = blocks
        self.text = ""
        self.position = 0
        self.line = 1

    def next_character(self) -> str:
        """Move to the next character that counts, or give "" at the end."""
        while not (found := _NOT_FILLER.search(self.text, self.position)):
            self._move_to(len(self.text))
            if not self._read_more():
                return ""
        self._move_to(found.start())
        return found.group()

    def skip(self, character: str) -> bool:
        found = self.next_character() == character
        self.position += found
        return found

    def value(self) -> Row:
        self.next_character()
        place = f"line {self.line}"
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.position)
                break
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self.text) - 16
                if cut_short:
                    check_record_size(self.text[self.position :])
                if not (cut_short and self._read_more()):
                    self._move_to(error.pos)
                    raise Unreadable(_fault(error)) from error
            except (ValueError, RecursionError) as error:
                raise Unreadable(_fault(error)) from error
        try:
            check_decoded(self.text[self.position : end])
        except Unreadable as error:
            value = error
        self._move_to(end)
        return place, value

    def _move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def _read_more(self) -> bool:
        """Double what is left of the window, so that a long value is parsed only a few times."""
        left = len(self.text) - self.position
        more = ""
        for block in self.blocks:
            more += block
            if len(more) > min(left, MAX_RECORD_CHARS - left):
                break
        if more:
            self.text, self.position = self.text[self.position :] + more, 0
        return bool(more)
