"""Every query is a file here, in the folder of the part that runs it. `saved/` has those that users run by name."""

from functools import cache
from pathlib import Path


@cache
def query_text(name: str) -> str:
    """The Cypher of a query such as `search/rank`."""
    return (Path(__file__).parent / f"{name}.cypher").read_text(encoding="utf-8")
