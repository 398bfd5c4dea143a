"""One line of JSON for a result."""

import re
from dataclasses import is_dataclass

import orjson

from semgraph.records import field_values

# JSON allows these raw, but terminals obey them and some readers end a line at them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_USUAL = bytes(range(0x7F))


def json_line(row: object) -> str:
    """A dataclass or dict as JSON, with no line end."""
    # A field may be made as it is read, and orjson crashes if Ctrl-C comes meanwhile.
    if is_dataclass(row) and not isinstance(row, type):
        row = field_values(row)
    encoded = orjson.dumps(row, default=str, option=orjson.OPT_SERIALIZE_NUMPY)
    line, unusual = encoded.decode(), encoded.translate(None, _USUAL).decode()
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) if _UNSAFE.search(unusual) else line
