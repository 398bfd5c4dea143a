"""Texts with labelled spans, as JSON Lines: `text`, and `spans` that each have `start`, `end` and `label`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from semgraph.errors import SemgraphError

from .text_lines import read_lines


class Span(NamedTuple):
    start: int
    end: int
    label: str


class SpannedText(NamedTuple):
    text: str
    spans: list[Span]


def read_spans(path: Path) -> Iterator[SpannedText]:
    try:
        for row in map(json.loads, read_lines(path, "labelled spans").values()):
            yield SpannedText(row["text"], sorted(Span(s["start"], s["end"], s["label"]) for s in row["spans"]))
    except (ValueError, KeyError, TypeError) as error:
        raise SemgraphError(
            f"{path} cannot be read as labelled spans ({error!r}). Give JSON Lines, each with `text` and "
            "`spans`, and each span with `start`, `end` and `label`."
        ) from error
