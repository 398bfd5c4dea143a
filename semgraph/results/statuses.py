"""What `status` and `spaces` return."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Status:
    """The state of a store. A stopped local server has no address, and its collections are not known.

    Attributes:
        store: Its folder or URI.
        running: Its server answers.
        ready: WordNet is loaded whole. None if that cannot be told without starting the server.
        uri: Its Bolt address.
        browser: The address of a local server's Neo4j Browser.
        pid: A local server's process id.
        collections: For each collection, its `name`, its number of `documents`, its `settings`, `annotated_by` (how
            many documents each version annotated), how many are `outdated`, and `advice` on those or None.
        format: The store's format, if its server is running.
    """

    store: str
    running: bool
    ready: bool | None = None
    uri: str | None = None
    browser: str | None = None
    pid: int | None = None
    collections: list[dict[str, Any]] = field(default_factory=list)
    format: int | None = None


@dataclass(frozen=True)
class SpaceStatus:
    """A named vector space.

    Attributes:
        name: What `space=` takes.
        dimensions: The length of its vectors.
        file: The file that it was loaded from.
        ready: It was loaded whole.
    """

    name: str
    dimensions: int
    file: str
    ready: bool
