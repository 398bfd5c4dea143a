"""Values from rows, made fit to be ids, labels and Neo4j properties."""

import datetime
import json
import math
import sys
import unicodedata
from collections.abc import Mapping
from typing import Any

from .limits import MAX_JSON_DEPTH, MAX_NAME_CHARS, Unreadable
from .streams import SURROGATE

TOO_DEEP = f"The record is nested deeper than the limit of {MAX_JSON_DEPTH} levels. Flatten it."


def valid_unicode(text: str) -> str:
    """Join surrogates that are a pair, and replace the others with U+FFFD."""
    if text.isascii() or not SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def normalised(text: str) -> str:
    """One spelling for accents and line ends, and no space around."""
    return unicodedata.normalize("NFC", valid_unicode(text)).replace("\r\n", "\n").replace("\r", "\n").strip()


def as_name(value: Any) -> str | None:
    """An id, label or title. Whole numbers lose the point that spreadsheets and pandas give them."""
    value = _plain(value)
    if isinstance(value, list) and len(value) <= 1:
        value = value[0] if value else None
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return normalised(value if isinstance(value, str) else _json(value)) or None


def check_name(what: str, name: str | None) -> None:
    if name and len(name) > MAX_NAME_CHARS:
        raise Unreadable(f"The {what} {name[:30]!r}... is over the limit of {MAX_NAME_CHARS:,} characters. Shorten it.")


def as_property(value: Any) -> Any:
    """A value that Neo4j can hold, or None if there is nothing to keep."""
    value = _plain(value)
    if value is None or value == "":
        return None
    if _is_scalar(value):
        return value
    if isinstance(value, list) and all(map(_is_scalar, value)):
        types = set(map(type, value))
        if len(types) <= 1:
            return value
        if types == {int, float} and all(float(number) == number for number in value):
            return [float(number) for number in value]
    return _json(value)


def _is_scalar(value: Any) -> bool:
    if isinstance(value, int):
        return -(2**63) <= value < 2**63
    return isinstance(value, str) or (isinstance(value, float) and math.isfinite(value))


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _plain(value: Any, depth: int = 1) -> Any:
    """The value in JSON's types, with None for NaN and for pandas' missing values."""
    if depth > MAX_JSON_DEPTH:
        raise Unreadable(TOO_DEEP)
    if isinstance(value, str):
        return valid_unicode(str.__str__(value))
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Mapping):
        return {valid_unicode(str(key)): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((_plain(item, depth + 1) for item in value), key=_json)
    if (pandas := sys.modules.get("pandas")) and (value is pandas.NA or value is pandas.NaT):
        return None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if type(value).__name__ == "datetime64" and type(value.item()) is int:  # too fine for a datetime
        value = value.astype("datetime64[us]")
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        return _plain(value.tolist(), depth + 1)
    return valid_unicode(str(value))
