"""Every query is a file here, in the folder of the part that runs it. `saved/` has those that users run by name."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path


class PropertyName(str):
    """A parameter to write into the query, since Neo4j uses no index for `document[$property]`."""

    @property
    def can_be_spelled(self) -> bool:
        """Between backticks, only these characters mean anything. A name that has one stays a parameter."""
        return self.isprintable() and not re.search(r"[`\\]", self)


def spell_properties(cypher: str, parameters: Mapping[str, object]) -> str:
    """The query, with `[$name]` spelled out for each parameter that is a PropertyName."""
    for name, value in parameters.items():
        if isinstance(value, PropertyName) and value.can_be_spelled:
            cypher = cypher.replace(f"[${name}]", f".`{value}`")
    return cypher


@cache
def query_text(name: str) -> str:
    """The Cypher of a query such as `search/rank`."""
    return (Path(__file__).parent / f"{name}.cypher").read_text(encoding="utf-8")
