"""Rows from tables, JSON and Python, made into records."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from semgraph.records import Record, Skipped

from .limits import MAX_BAD_START, Unreadable, check_text_size
from .roles import ROLES, Fields, distinct_names, field_name
from .values import as_name, as_property, check_name, normalised, valid_unicode

Row = tuple[str, Any]  # a place such as "line 3", and the fields found there or an Unreadable


class RowReader:
    """Makes the records of one source. It counts exact repeats, to give each an id of its own."""

    def __init__(self, source: str, fields: Fields, default_label: str | None = None) -> None:
        self.source = source
        self.fields = fields
        self.default_label = default_label
        self.repeats: dict[bytes, int] = {}
        self.records = 0
        self.unseen = {role for role in ("label", "title") if getattr(fields, role)}
        self.names: list[str] = []

    def read_all(self, rows: Iterable[Row], where: str) -> Iterator[Record | Skipped]:
        for count, (place, row) in enumerate(rows, 1):
            yield self.read(row, f"{where}, {place}" if place else where)
            if count >= MAX_BAD_START and not self.records:
                raise Unreadable(f"None of its first {count:,} records could be read, so the rest were not tried.")
        yield from self.unseen_fields(where)

    def read(self, row: Any, where: str) -> Record | Skipped:
        if isinstance(row, Unreadable):
            return Skipped(where, str(row), row.read_error)
        try:
            return self._record(row)
        except Unreadable as error:
            return Skipped(where, str(error))

    def unseen_fields(self, where: str) -> Iterator[Skipped]:
        """Report a label or title field that was asked for and never turned up, which is likely a typing error."""
        if self.records:
            for role in sorted(self.unseen):
                yield Skipped(where, self.fields.missing(role, self.names), read_error=False)

    def _record(self, row: Any) -> Record:
        if not isinstance(row, Mapping):
            example = json.dumps({self.fields.wanted("text"): "..."})
            raise Unreadable(f"A record must be an object with named fields, such as {example}.")
        row, namesakes = _unpacked_export(row) if "chains" in row else (row, {})
        names = [field_name(name) for name in row]
        found = self.fields.find(names)
        for role in ("text", "id") if self.fields.names("id") else ("text",):
            if role not in found:
                raise Unreadable(self.fields.missing(role, names))
        values = dict(zip(distinct_names(names), row.values(), strict=True))
        text = _text(values[found["text"]], found["text"])
        id, label, title = (
            as_name(values[found[role]]) if role in found else None for role in ("id", "label", "title")
        )
        others = {name: as_property(value) for name, value in values.items() if name not in found.values()}
        meta = {name: value for name, value in (others | namesakes).items() if value is not None}
        check_name("id", id)
        check_name("label", label)
        check_name("field name", max(meta, key=len, default=None))
        self.records += 1
        self.unseen -= found.keys()
        self.names = names
        label = label or self.default_label
        id = id or self._content_id(text, label, title, meta)
        return Record(id, text, self.source, title, label, meta)

    def _content_id(self, text: str, label: str | None, title: str | None, meta: dict[str, Any]) -> str:
        others = sorted(
            (name.casefold(), normalised(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)))
            for name, value in meta.items()
        )
        content = json.dumps([normalised(text), label, title, others])
        digest = hashlib.sha256(content.encode()).digest()[:8]
        count = self.repeats[digest] = self.repeats.get(digest, 0) + 1
        return digest.hex() if count == 1 else f"{digest.hex()}-{count}"


def _unpacked_export(row: Mapping[str, Any]) -> tuple[Mapping[str, Any], dict[str, Any]]:
    """A document that semgraph wrote, as the row that it came from, and apart from it any fields named like a role."""
    if not (isinstance(row.get("meta"), dict) and "text" in row and isinstance(row.get("mentions"), list)):
        return row, {}
    cells = row["meta"] | (row["values"] if isinstance(row.get("values"), dict) else {})
    namesakes = {name: as_property(value) for name, value in cells.items() if name.casefold() in ROLES}
    others = {name: value for name, value in cells.items() if name not in namesakes}
    return others | {role: row.get(role) for role in ROLES}, namesakes


def _text(value: Any, name: str) -> str:
    if isinstance(value, str):
        check_text_size(len(value))
        return valid_unicode(str.__str__(value))
    if isinstance(value, Mapping | list | tuple | set | bytes | bool):
        raise Unreadable(f"The field {name!r} holds a {type(value).__name__}. It must be a string.")
    if (text := as_name(value)) is None:
        raise Unreadable(f"The field {name!r} is null. Give the record a text, even an empty one.")
    return text
