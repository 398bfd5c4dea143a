"""Texts with labelled spans, as JSON Lines: `text`, and `spans` that each have `start`, `end` and `label`."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from semgraph.errors import SemgraphError


class Span(NamedTuple):
    start: int
    end: int
    label: str


class SpannedText(NamedTuple):
    text: str
    spans: list[Span]


def read_spans(path: Path) -> Iterator[SpannedText]:
    """The file may be gzipped."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            for row in map(json.loads, filter(str.strip, file)):
                yield SpannedText(row["text"], sorted(Span(s["start"], s["end"], s["label"]) for s in row["spans"]))
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise SemgraphError(
            f"{path} cannot be read as labelled spans ({error!r}). Give JSON Lines in UTF-8, each with `text` and "
            "`spans`, and each span with `start`, `end` and `label`."
        ) from error
