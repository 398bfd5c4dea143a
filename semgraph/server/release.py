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
        apoc: The SHA-256 of each of APOC core's jars, by its Maven coordinate.
    """

    jar_list: Path
    main_class: str
    settings: Mapping[str, str] = field(default_factory=dict)
    apoc: Mapping[str, str] = field(default_factory=dict)

    def jars(self) -> dict[str, str]:
        """Each jar's SHA-256 by its Maven coordinate, in classpath order."""
        rows = (line.split() for line in self.jar_list.read_text().splitlines() if not line.startswith("#"))
        return {coordinate: sha256 for sha256, coordinate in rows} | dict(self.apoc)


LONG_TERM_RELEASE = Release(
    Path(__file__).with_name("jars.txt"),
    "org.neo4j.server.CommunityEntryPoint",
    settings={"internal.cypher.use_parameter_size": "false"},  # or a query is planned anew for each size of batch
    apoc={  # without their dependencies, which only the procedures that are left out need
        "org.neo4j.procedure:apoc-core:5.26.19": "63b942deda37996932bbada7a4ed1c163c9f82bca35696c569ef33d3eaa3bde4",
        "org.neo4j.procedure:apoc-common:5.26.19": "b1ea58a4cf9509181fdb0130151f9b84be4169250b6fd91b998f9d0534e64096",
    },
)
