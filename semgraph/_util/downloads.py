"""Verified fetches into the cache.

pooch would replace only `_save`. It has no lock, no threads and no way to break off, and it repeats addresses, with a
mirror's password, in its log and its errors.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from threading import Event

from semgraph._util import progress
from semgraph._util.cache import cache_folder, saving
from semgraph._util.files import atomic_write, unwinding_on_signals
from semgraph.errors import SemgraphError

_SECONDS_BEFORE_ATTEMPTS = 0, 0.5, 2
_THREADS = 8
_TIMEOUT_SECONDS = 10, 60  # to connect, and between bytes


class _WrongChecksum(Exception):
    pass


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


def model_file(repository: str, revision: str, filename: str, sha256: str) -> Download:
    """A file of a model on huggingface.co, as of the commit `revision`."""

    def url() -> str:
        from huggingface_hub import hf_hub_url

        return hf_hub_url(repository, filename, revision=revision)

    return Download(f"models/{repository}/{filename}", sha256, url, "HF_ENDPOINT")


def fetch(downloads: Sequence[Download], description: str) -> list[Path]:
    """Return each file's path in the cache, after fetching those that are missing or damaged."""
    missing = [download for download in downloads if not _is_intact(download.path, download.sha256)]
    if missing:
        with saving(description), unwinding_on_signals():
            _fetch_all(missing, description)
    return [download.path for download in downloads]


def _fetch_all(downloads: Sequence[Download], description: str) -> None:
    abandoned = Event()
    with progress.task(f"Downloading {description}", len(downloads)) as advance, ThreadPoolExecutor(_THREADS) as pool:
        try:
            for done in as_completed([pool.submit(_fetch_one, download, abandoned) for download in downloads]):
                done.result()
                advance(1)
        finally:  # after a failure or Ctrl-C, do not wait for the rest
            abandoned.set()
            pool.shutdown(cancel_futures=True)


def _is_intact(path: Path, sha256: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


def _fetch_one(download: Download, abandoned: Event) -> None:
    import requests
    from filelock import FileLock

    download.path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{download.path}.lock"):
        if _is_intact(download.path, download.sha256):
            return
        cause = "interrupted"
        for seconds in _SECONDS_BEFORE_ATTEMPTS:
            if abandoned.wait(seconds):
                break
            try:
                return _save(download, abandoned)
            except requests.RequestException as error:
                # The exception's own text repeats the address, which may hold a mirror's password.
                cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
            except _WrongChecksum:
                cause = "the file arrived with the wrong checksum"
    raise SemgraphError(
        f"Could not download {download.path.name} ({cause}). Check the network and run the command again; "
        f"behind a firewall, set {download.mirror_setting} to a mirror."
    )


def _save(download: Download, abandoned: Event) -> None:
    import requests

    with (
        requests.get(download.url(), stream=True, timeout=_TIMEOUT_SECONDS) as reply,
        atomic_write(download.path) as draft,
    ):
        reply.raise_for_status()
        with draft.open("wb") as file:
            file.writelines(takewhile(lambda _: not abandoned.is_set(), reply.iter_content(1 << 16)))
        if not _is_intact(draft, download.sha256):
            raise _WrongChecksum
