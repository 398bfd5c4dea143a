"""The last release of format 1, installed from git, and a store and a backup that it made.

To check a migration, take the fixture `migrated` and read its collections, which `released_store.py` fills.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

import semgraph
from semgraph._util.cache import cache_folder
from semgraph.server import LocalServer
from semgraph.vectors.resources import default_resources

COMMIT = "5dd42f8"
TESTS = Path(__file__).parent
EVERYTHING = """
    MATCH (node) RETURN 'node ' + split(elementId(node), ':')[-1] AS key, labels(node) AS kind, properties(node) AS has
    UNION ALL
    MATCH ()-[edge]->() RETURN 'edge ' + split(elementId(edge), ':')[-1] AS key, [type(edge)] AS kind,
      properties(edge) AS has
"""

_GLOSSES_PER_PART = 15_000
_SEED_CACHE = """
import pathlib, sys, numpy
from semgraph.cache import derived_arrays
for file in pathlib.Path(sys.argv[1]).glob("*.npy"):
    derived_arrays(file.stem, lambda: {"vectors": numpy.load(file)})
    file.unlink()
"""


@dataclass(frozen=True)
class Released:
    folder: Path

    def python(self, *arguments, env=None, check=True):
        """Run this interpreter with the release as its `semgraph`."""
        own = {"PYTHONPATH": str(self.folder / "site"), "SEMGRAPH_CACHE": str(self.folder / "cache")}
        result = subprocess.run(
            [sys.executable, "-P", *map(str, arguments)],
            env=os.environ | own | {"ORT_DISABLE_TELEMETRY": "1"} | (env or {}),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert not (check and result.returncode), result.stderr
        return result


@dataclass(frozen=True)
class OldStore:
    folder: Path
    inputs: Path  # the folder of the files that it ingested
    backup: Path
    status: semgraph.Status  # as this version saw it, before any migration
    answers: dict  # what the release said: `pid`, `password`, `hits` for animal.n.01 and `similar` to r1
    graph: dict  # as `whole_graph` gives it


def whole_graph(store):
    """Every node and relationship, as its labels or type and its properties. Reading them migrates nothing."""
    rows = store.location.connect().stream_cypher(EVERYTHING, {})
    return {key: (set(kind), has) for key, kind, has in rows}


@pytest.fixture(scope="session")
def released(request):
    """It stays in pytest's cache, with the kernels that it has compiled."""
    release = Released(request.config.cache.mkdir(f"released-{COMMIT}-{sys.implementation.cache_tag}"))
    with FileLock(release.folder / "lock"):  # both workers need it
        if not (release.folder / "whole").exists():
            _install(release.folder)
            _lend_cache(release)
            (release.folder / "whole").touch()
    return release


@pytest.fixture(scope="session")
def old_store(released, tmp_path_factory, request):
    """A local store of format 1, whose server the release started. Using it migrates it."""
    place = tmp_path_factory.mktemp("released")
    folder = place / "store"
    request.addfinalizer(LocalServer(folder).stop)
    answers = json.loads(released.python(TESTS / "released_store.py", place).stdout)
    with semgraph.open(folder) as store:
        return OldStore(folder, place / "inputs", place / "store.backup", store.status(), answers, whole_graph(store))


@pytest.fixture(scope="session")
def migrated(old_store):
    """That store after its migration, on the collection `reports`. Write only to collections of your own."""
    with semgraph.open(old_store.folder, collection="reports") as store:
        store.location.ready()
        yield store


def _install(folder):
    source = folder / "source.tar.gz"
    archive = ["git", "archive", "--prefix=semgraph/", f"--output={source}", COMMIT]
    if subprocess.run(archive, cwd=TESTS.parent, check=False).returncode:
        pytest.skip(f"The tests of upgrades need the commit {COMMIT}. In a shallow clone, run `git fetch --unshallow`.")
    install = ["install", "--quiet", "--no-deps", "--no-compile", "--upgrade", "--target", folder / "site", source]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)


def _lend_cache(release):
    """Share the downloads, and spare the release the minutes of encoding what this version has encoded."""
    resources, cache = default_resources(), release.folder / "cache"
    rows = range(len(resources.wordnet))
    arrays = {"senses-2": resources.sense_vectors, "pieces-1": resources.piece_vectors}
    for start in rows[::_GLOSSES_PER_PART]:
        arrays[f"glosses-1-{start}"] = resources._gloss_part(rows[start : start + _GLOSSES_PER_PART], "Encoding")
    cache.mkdir(exist_ok=True)
    if not (cache / "downloads").exists():
        (cache / "downloads").symlink_to(cache_folder() / "downloads")
    for name, array in arrays.items():
        np.save(release.folder / f"{name}.npy", array)
    release.python("-c", _SEED_CACHE, release.folder)
