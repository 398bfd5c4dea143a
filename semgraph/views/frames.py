"""Results as pandas frames and as tables for Jupyter."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, is_dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from semgraph._util.extras import needs
from semgraph._util.progress import printable
from semgraph.records import field_values

if TYPE_CHECKING:
    import pandas

MOST_ROWS = 50
_LONGEST_CELL = 200


def to_frame(rows: Sequence[Any], row_type: Any = None) -> "pandas.DataFrame":
    """A row for each dataclass or dict. `row_type` gives an empty frame its columns."""
    with needs("pandas", "A frame"):
        import pandas

    if not rows and is_dataclass(row_type):
        return pandas.DataFrame(columns=[field.name for field in fields(row_type)])
    return pandas.DataFrame([row if isinstance(row, Mapping) else asdict(row) for row in rows])


def cell_text(value: Any) -> str:
    """A value as a table shows it. A record in a list stands for itself by one field."""
    if type(value) in (list, tuple):
        return ", ".join(map(cell_text, value))
    if is_dataclass(value):
        order = ("synset", "text") if hasattr(value, "chosen") else ("text", "id", "synset", "word", "name")
        return str(next((getattr(value, name) for name in order if getattr(value, name, None)), value))
    return "" if value is None else str(value)


def html_text(text: str) -> str:
    return escape(printable(text))


def table_html(rows: Sequence[Any], total: int | None = None) -> str:
    """The first MOST_ROWS rows. `total` is how many there are in all, if these are only the best."""
    if not rows:
        return "<p>No results.</p>"
    shown = [row if isinstance(row, Mapping) else field_values(row) for row in rows[:MOST_ROWS]]
    columns = list(dict.fromkeys(name for row in shown for name in row))
    head = "".join(f'<th style="text-align:left">{html_text(str(name))}</th>' for name in columns)
    body = "".join(f"<tr>{''.join(_cell(row.get(name)) for name in columns)}</tr>" for row in shown)
    total = total or len(rows)
    cut = f"<p>The first {len(shown)} of {total:,}.</p>" if total > len(shown) else ""
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}{cut}</div>'


def _cell(value: Any) -> str:
    text = cell_text(value)
    text = text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
    return f'<td style="text-align:{"right" if isinstance(value, int | float) else "left"}">{html_text(text)}</td>'
