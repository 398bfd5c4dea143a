"""Verified fetches into the cache."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from semgraph import progress
from semgraph.cache import cache_folder
from semgraph.errors import SemgraphError

_ATTEMPTS = 3
_THREADS = 8
_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Download:
    """A file that is known by its checksum."""

    name: str  # its path below the cache's `downloads` folder
    sha256: str
    url: Callable[[], str]  # a function, since finding the address imports a library
    mirror_setting: str  # the environment variable that names another host

    @property
    def path(self) -> Path:
        return cache_folder() / "downloads" / self.name


def maven_jar(coordinate: str, sha256: str) -> Download:
    """The jar at `group:artifact:version` or `group:artifact:version:classifier`."""
    group, artifact, version, *classifier = coordinate.split(":")
    name = f"{group.replace('.', '/')}/{artifact}/{version}/{'-'.join([artifact, version, *classifier])}.jar"

    def url() -> str:
        from jgo.constants import MAVEN_CENTRAL_URL

        return f"{(os.environ.get('SEMGRAPH_MAVEN_MIRROR') or MAVEN_CENTRAL_URL).rstrip('/')}/{name}"

    return Download(f"maven/{name}", sha256, url, "SEMGRAPH_MAVEN_MIRROR")


def model_file(repository: str, filename: str, sha256: str) -> Download:
    """A file of a model on huggingface.co."""

    def url() -> str:
        from huggingface_hub import hf_hub_url

        return hf_hub_url(repository, filename)

    return Download(f"models/{repository}/{filename}", sha256, url, "HF_ENDPOINT")


def fetch(downloads: Sequence[Download], description: str) -> list[Path]:
    """Return each file's path in the cache, after fetching those that are missing or damaged."""
    missing = [download for download in downloads if not _is_intact(download.path, download.sha256)]
    if missing:
        with progress.task(f"Downloading {description}", len(missing)) as advance, ThreadPoolExecutor(_THREADS) as pool:
            for _ in pool.map(_fetch_one, missing):
                advance(1)
    return [download.path for download in downloads]


def _is_intact(path: Path, sha256: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


def _fetch_one(download: Download) -> None:
    import requests
    from filelock import FileLock

    download.path.parent.mkdir(parents=True, exist_ok=True)
    draft = download.path.with_name(f"{download.path.name}.part")
    with FileLock(f"{download.path}.lock"):
        if _is_intact(download.path, download.sha256):
            return
        for _ in range(_ATTEMPTS):
            try:
                _save(download.url(), draft)
            except requests.RequestException as error:
                # The exception's own text repeats the address, which may hold a mirror's password.
                cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
                continue
            if _is_intact(draft, download.sha256):
                draft.replace(download.path)
                return
            cause = "the file arrived with the wrong checksum"
        draft.unlink(missing_ok=True)
    raise SemgraphError(
        f"Could not download {download.path.name} ({cause}). Check the network and run the command again; "
        f"behind a firewall, set {download.mirror_setting} to a mirror."
    )


def _save(url: str, path: Path) -> None:
    import requests

    with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
        response.raise_for_status()
        for block in response.iter_content(1 << 20):
            file.write(block)
