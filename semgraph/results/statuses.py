"""What `status` and `spaces` return."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Status:
    """A stopped local server has no address, and its collections are not known."""

    store: str
    running: bool
    ready: bool | None = None  # WordNet is loaded whole
    uri: str | None = None
    browser: str | None = None
    pid: int | None = None
    collections: list[dict[str, Any]] = field(default_factory=list)  # name, documents, settings


@dataclass(frozen=True)
class SpaceStatus:
    name: str
    dimensions: int
    file: str  # that it was loaded from
    ready: bool
