"""Run a command against a throwaway Neo4j 2026.08, which it finds at SEMGRAPH_TEST_URI:

python tools/current_neo4j.py -- pytest --ignore tests/server
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from semgraph.server import LocalServer
from semgraph.server.release import Release

CURRENT_RELEASE = Release(
    jar_list=Path(__file__).with_name("current_neo4j_jars.txt"),
    main_class="org.neo4j.server.Neo4jCommunity",
    settings={"dbms.fleet_manager.enabled": "false", "server.fleet_discovery.enabled": "false"},
)


def run(command):
    with tempfile.TemporaryDirectory() as folder:
        server = LocalServer(folder, release=CURRENT_RELEASE)
        try:
            address = server.start()
            environment = {
                "SEMGRAPH_TEST_URI": address.uri,
                "NEO4J_USERNAME": address.username,
                "NEO4J_PASSWORD": address.password,
                "NEO4J_DATABASE": "neo4j",
                "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            }
            return subprocess.run(command, env=os.environ | environment, check=False).returncode
        finally:
            server.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="+")
    sys.exit(run(parser.parse_args().command))
