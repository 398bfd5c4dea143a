"""The per-user cache of downloads, derived arrays and compiled kernels. Anything in it can be made again."""

import hashlib
import json
import mmap
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from semgraph._util.eviction import MANIFEST, evict, mark_used
from semgraph._util.files import atomic_write, scratch_folder, user_path
from semgraph.errors import SemgraphError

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
    folder = cache_folder() / "derived" / f"{name}-{digest_of(sources)}"
    is_time_to_tidy = mark_used(folder)
    arrays = _mapped(folder)
    if arrays is None:
        arrays, is_time_to_tidy = _built(folder, build), True
    if is_time_to_tidy:
        evict(cache_folder())
    return arrays


@contextmanager
def saving(description: str) -> Iterator[None]:
    """Around a write to the cache: an error names the setting that moves it."""
    try:
        yield
    except OSError as error:
        raise SemgraphError(
            f"Could not save {description} in {cache_folder()} ({error.strerror or error}). "
            "Make room there, or set SEMGRAPH_CACHE to a folder that you may write to."
        ) from error


def scratch_in_cache() -> AbstractContextManager[Path]:
    """A scratch folder for work that has no output to lie beside. If a kill leaves it, it goes as old entries do."""
    with saving("working files"):
        (parent := cache_folder() / "derived").mkdir(parents=True, exist_ok=True)
    return scratch_folder(parent)


def _mapped(folder: Path) -> "dict[str, np.ndarray] | None":
    """None unless the entry is whole. A cleaner of old files, or a power cut, can leave a part."""
    with suppress(OSError, ValueError):
        sizes = json.loads((folder / MANIFEST).read_text())
        if sizes == _sizes(folder):
            return {Path(file).stem: _map(folder / file) for file in sizes}
    return None


def _map(file: Path) -> "np.ndarray":
    """A command maps up to 200 files, for which `np.load` takes three times as long."""
    import numpy as np

    with file.open("rb") as opened:
        np.lib.format.read_magic(opened)
        shape, is_by_column, dtype = np.lib.format.read_array_header_1_0(opened)
        mapped = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
        return np.ndarray(shape, dtype, mapped, opened.tell(), order="F" if is_by_column else "C")


def _built(folder: Path, build: "Callable[[], Mapping[str, np.ndarray]]") -> "dict[str, np.ndarray]":
    """One process builds, and the others wait for it."""
    from filelock import FileLock

    with ExitStack() as held:
        with saving(folder.name):
            folder.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(f"{folder}.lock"))
        if (found := _mapped(folder)) is not None:
            return found
        arrays = build()
        with saving(folder.name):
            _write(folder, arrays)
        return _mapped(folder) or dict(arrays)


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.glob("*.npy")}


def _write(folder: Path, arrays: "Mapping[str, np.ndarray]") -> None:
    import numpy as np

    shutil.rmtree(folder, ignore_errors=True)
    with atomic_write(folder) as draft:
        draft.mkdir()
        for key, array in arrays.items():
            np.save(draft / f"{key}.npy", array)
        (draft / MANIFEST).write_text(json.dumps(_sizes(draft)))
