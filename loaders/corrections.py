"""A corrections file: on each line a word or phrase, then its synset or `none`."""

import re
from pathlib import Path

from semgraph.errors import SemgraphError

from .text_lines import read_lines

_PADDING = ' \t\r\n,;"'
_ENTRY = re.compile(r'(.*?[^\s,;=:"])[\s,;=:"]*[\s,;=]"?([^\s,;="]+)')
_HEADINGS = ("sense", "synset")


def read_corrections(path: str | Path) -> dict[str, str | None]:
    """A tab, comma, semicolon, equals sign or space parts the two. `#` opens a comment, and a header is skipped."""
    entries: dict[str, str | None] = {}
    for number, line in read_lines(path, "corrections").items():
        if not (content := re.split(r"(?:^|\s)#", line)[0].strip(_PADDING)):
            continue
        if not (entry := _ENTRY.fullmatch(content)):
            raise SemgraphError(
                f"Line {number} of {path} is not a word and its sense. Write it like `mouse, mouse.n.04` or "
                "`apple, none`, or start it with #."
            )
        phrase, sense = entry[1], None if entry[2].lower() == "none" else entry[2]
        if (entries or entry[2].lower() not in _HEADINGS) and entries.setdefault(phrase, sense) != sense:
            raise SemgraphError(f"Line {number} of {path} gives {phrase!r} a second sense. Keep one.")
    return entries
