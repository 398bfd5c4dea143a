"""The per-user cache of downloads and derived arrays. Anything in it can be made again."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from semgraph._util.files import user_path

if TYPE_CHECKING:
    import numpy as np


def cache_folder() -> Path:
    """`SEMGRAPH_CACHE`, or the platform's cache folder."""
    if chosen := os.environ.get("SEMGRAPH_CACHE"):
        return user_path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("semgraph", appauthor=False)


def digest_of(parts: Iterable[str | bytes]) -> str:
    """A short checksum of several strings, in order."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update((part.encode() if isinstance(part, str) else part) + b"\0")
    return digest.hexdigest()[:12]


def derived_arrays(
    name: str, sources: Iterable[str], build: "Callable[[], Mapping[str, np.ndarray]]"
) -> "dict[str, np.ndarray]":
    """Map arrays from the cache, building them first if need be.

    `sources` are the digests of all that `build` reads. `name` ends in a version: raise it when `build` changes.
    """
    import numpy as np

    folder = cache_folder() / "derived" / f"{name}-{digest_of(sources)}"
    if not _is_whole(folder):
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _is_whole(folder):
                _write_whole(folder, build())
    return {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")}


def _is_whole(folder: Path) -> bool:
    """A cleaner of old files, or a power cut, can leave a part."""
    try:
        return json.loads((folder / "sizes.json").read_text()) == _sizes(folder)
    except (OSError, ValueError):
        return False


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.glob("*.npy")}


def _write_whole(folder: Path, arrays: "Mapping[str, np.ndarray]") -> None:
    import numpy as np

    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    for key, array in arrays.items():
        np.save(draft / f"{key}.npy", array)
    (draft / "sizes.json").write_text(json.dumps(_sizes(draft)))
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)
