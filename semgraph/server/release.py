"""Which Neo4j to run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Release:
    """A version of Neo4j.

    Attributes:
        jar_list: A file with each jar's checksum and Maven coordinate, as `python tools/pin_jars.py` prints it.
        main_class: The Java class that starts the server.
        settings: The settings that only this release knows.
    """

    jar_list: Path
    main_class: str
    settings: Mapping[str, str] = field(default_factory=dict)

    def jars(self) -> dict[str, str]:
        """Each jar's SHA-256 by its Maven coordinate, in classpath order."""
        rows = (line.split() for line in self.jar_list.read_text().splitlines() if not line.startswith("#"))
        return {coordinate: sha256 for sha256, coordinate in rows}


LONG_TERM_RELEASE = Release(Path(__file__).with_name("jars.txt"), "org.neo4j.server.CommunityEntryPoint")
