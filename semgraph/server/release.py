"""Which Neo4j to run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Release:
    jar_list: Path  # as printed by `python tools/pin_jars.py`
    main_class: str
    settings: Mapping[str, str] = field(default_factory=dict)  # those that only this release knows

    def jars(self) -> dict[str, str]:
        """Each jar's SHA-256 by its Maven coordinate, in classpath order."""
        rows = (line.split() for line in self.jar_list.read_text().splitlines() if not line.startswith("#"))
        return {coordinate: sha256 for sha256, coordinate in rows}


LONG_TERM_RELEASE = Release(Path(__file__).with_name("jars.txt"), "org.neo4j.server.CommunityEntryPoint")
