"""Print the jars that some Maven artifacts need, with their checksums. For maintainers:

python tools/pin_jars.py org.neo4j:neo4j:5.26.30 org.neo4j.client:neo4j-browser:5.24.0
"""

import hashlib
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jgo.maven import Dependency, MavenContext


def pinned_jars(coordinates: list[str]) -> list[str]:
    """A `SHA256 COORDINATE` line for each artifact and each of its runtime dependencies, in classpath order."""
    with tempfile.TemporaryDirectory() as empty_repository, ThreadPoolExecutor(8) as pool:
        maven = MavenContext(repo_cache=Path(empty_repository))
        named, needed = maven.resolver.resolve([maven.create_dependency(coordinate) for coordinate in coordinates])
        return list(pool.map(_line, [jar for jar in [*named, *needed] if jar.type == "jar"]))


def _line(jar: Dependency) -> str:
    coordinate = ":".join(filter(None, [jar.groupId, jar.artifactId, jar.version, jar.classifier]))
    return f"{hashlib.sha256(jar.artifact.resolve().read_bytes()).hexdigest()} {coordinate}"


if __name__ == "__main__":
    print("# python tools/pin_jars.py", *sys.argv[1:])
    print(*pinned_jars(sys.argv[1:]), sep="\n")
