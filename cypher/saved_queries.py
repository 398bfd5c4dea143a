"""The queries in `cypher/saved/`. Each file opens with its question, its parameters and what it returns."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from semgraph.errors import UsageError

_FOLDER = Path(__file__).parent / "saved"
_DECLARATION = re.compile(r'\$(\w+) = ("[^"]*"|\d+): (.*)')
_PARAMETER = re.compile(r"\$(\w+)")
# The Browser cuts a link's query at & and #, and splits statements at ;. Neo4j reads \uXXXX before it finds a
# string's end, so quotes must not be written that way, and a backslash must never stand before a u.
_NEEDS_CODE = re.compile(r"[^\w '\\.,:/()@!?-]|(?<=\\)[uU]")


@dataclass(frozen=True)
class SavedQuery:
    name: str
    question: str
    defaults: dict[str, str | int]  # they suit the demo's collection
    meanings: dict[str, str]  # of the parameters
    returns: str
    draws: bool  # it returns nodes, for the Browser to draw
    cypher: str

    def checked(self, given: Mapping[str, Any]) -> dict[str, str | int]:
        """The given parameters, each as the type of its default."""
        if unknown := [name for name in given if name not in self.defaults]:
            takes = ", ".join(self.defaults) or "none"
            raise UsageError(f"The query {self.name} has no parameter {unknown[0]!r}. It takes: {takes}.")
        values: dict[str, str | int] = {name: str(value) for name, value in given.items()}
        for name in (name for name in given if isinstance(self.defaults[name], int)):
            if not re.fullmatch("[0-9]{1,9}", str(given[name])):
                raise UsageError(f"The parameter {name} must be a whole number, not {given[name]!r}.")
            values[name] = int(given[name])
        return values

    def filled(self, values: Mapping[str, str | int] | None = None) -> str:
        """The query with values in the place of its parameters, as the Browser's editor needs it."""
        chosen = {**self.defaults, **(values or {})}
        return _PARAMETER.sub(lambda found: literal(chosen[found[1]]), self.cypher)


def literal(value: str | int) -> str:
    """Cypher for a value. Whatever a string holds, it stays that string, in a Browser link too."""
    if isinstance(value, int):
        return str(value)
    quoted = value.replace("\\", "\\\\").replace("'", "\\'")
    return f"'{_NEEDS_CODE.sub(_as_code, quoted)}'"


def _as_code(found: re.Match[str]) -> str:
    if found[0] == '"':
        return '\\"'
    return "".join(f"\\u{unit}" for unit in found[0].encode("utf-16-be", "replace").hex(" ", 2).split())


@cache
def saved_queries() -> dict[str, SavedQuery]:
    return {file.stem: _read(file) for file in sorted(_FOLDER.glob("*.cypher"), key=lambda file: file.stem)}


def _read(file: Path) -> SavedQuery:
    lines = file.read_text(encoding="utf-8").splitlines()
    question, *comments = (line.removeprefix("// ") for line in lines if line.startswith("// "))
    declared = [found for found in map(_DECLARATION.fullmatch, comments) if found]
    returns = " ".join(comments[len(declared) :])
    return SavedQuery(
        name=file.stem,
        question=question,
        defaults={found[1]: json.loads(found[2]) for found in declared},
        meanings={found[1]: found[3] for found in declared},
        returns=returns,
        draws=returns.startswith("Draws"),
        cypher="\n".join(line for line in lines if not line.startswith("// ")),
    )
