"""Word pairs with people's ratings of their similarity."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from semgraph._util.files import user_path
from semgraph.errors import SemgraphError

from .text_lines import read_lines

_SUFFIXES = (".tsv", ".csv", ".txt")
_SCWS_COLUMNS = 18
_TARGET_MARK = re.compile(r"</?b>")


@dataclass(frozen=True, slots=True)
class WordPair:
    one: str
    other: str
    rating: float
    contexts: tuple[str, str] | None = None


def find_pair_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files given, and the .tsv, .csv and .txt files of the folders given."""
    found = []
    for path in (user_path(path) for path in paths):
        files = sorted(file for file in path.glob("[!.]*") if file.suffix in _SUFFIXES) if path.is_dir() else [path]
        if not files:
            raise SemgraphError(f"{path} has no {', '.join(_SUFFIXES)} file. Give a file of rated word pairs.")
        found += files
    return found


def read_word_pairs(path: Path) -> list[WordPair]:
    """Rows of two words and a rating, with or without a header, or rows in the format of SCWS."""
    lines = {number: line.rstrip(",;") for number, line in read_lines(path, "word pairs").items()}  # empty cells
    rows = [(number, _pair(line)) for number, line in lines.items() if line and not line.startswith("#")]
    for number, pair in rows[1:]:
        if pair is None:
            raise SemgraphError(
                f"Line {number} of {path} is not two words and a rating. Write it like `car, automobile, 3.92`."
            )
    pairs = [pair for _, pair in rows if pair]
    if not pairs:
        raise SemgraphError(f"{path} has no word pair. Write each on a line, like `car, automobile, 3.92`.")
    return pairs


def _pair(line: str) -> WordPair | None:
    separator = next((mark for mark in "\t;," if mark in line), None)
    cells, contexts = [cell.strip() for cell in line.split(separator)], None
    if len(cells) == _SCWS_COLUMNS:
        contexts = _TARGET_MARK.sub("", cells[5]), _TARGET_MARK.sub("", cells[6])
        cells = [cells[1], cells[3], cells[7]]
    try:
        one, other, rating = (cell.strip('"') for cell in cells)
        pair = WordPair(one, other, float(rating.replace(",", ".")), contexts)
    except ValueError:
        return None
    return pair if one and other and math.isfinite(pair.rating) else None
