"""Captions that fit a node. Neo4j Browser wraps one only at spaces, and ends it at a word that is too wide."""

import re
from math import ceil

_LINE = 13  # characters, at the sizes in style.grass
_START, _END = 12, 26  # what is kept of a long text: ids mostly differ at their ends
_BEFORE_PUNCTUATION = re.compile(r"(?=\.[nvasr]\.\d+$)|(?=[/\\:#@-])|(?=\.\w\w)(?<!\.[nvasr])")


def caption(text: str) -> str:
    """An id or a synset's name with places to wrap: `cellular telephone .n.01`."""
    if len(text) > _START + _END + 1:
        text = f"{text[:_START]}… {text[-_END:]}"
    return " ".join(line for word in text.replace("_", " ").split() for line in _lines(word))


def _lines(word: str) -> list[str]:
    lines: list[str] = []
    for piece in filter(None, _BEFORE_PUNCTUATION.split(word)):
        if lines and len(lines[-1] + piece) <= _LINE:
            lines[-1] += piece
        else:
            width = ceil(len(piece) / ceil(len(piece) / _LINE))
            lines += [piece[start : start + width] for start in range(0, len(piece), width)]
    return lines
