"""A kernel's machine code, which is kept in semgraph's cache.

numba's own cache lies beside the source, which may be read-only. It also looks at one file only, though a kernel has
the kernels and constants of other files compiled into it.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.runtime import rtsys

from semgraph._util.cache import cache_folder
from semgraph._util.eviction import mark_used


def compiled(function: Any, options: dict[str, Any]) -> Any:
    """`numba.njit` of a function that has a `digest`."""
    dispatcher = numba.njit(**options)(function)  # noqa: TID251
    dispatcher._cache = _Cache(function)
    return dispatcher


class _Locator:
    """numba's protocol for where a function's code is kept. The folder's name has the digest, so it is never stale."""

    def __init__(self, function: Any) -> None:
        self._folder = cache_folder() / "kernels" / f"{function.__name__}-{function.digest}"

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return numba.__version__


class _Files(CompileResultCacheImpl):
    _locator_classes = cast(Any, [_Locator])


class _Cache(FunctionCache):
    """Where the cache cannot be read or written, a kernel is compiled for this process alone."""

    _impl_class = _Files

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        mark_used(Path(self.cache_path))
        rtsys.initialize(target_context)  # numba would prepare the whole compiler here, which loading does not need
        with suppress(OSError):
            return self._load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)
