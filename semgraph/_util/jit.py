"""numba kernels, whose machine code is kept in semgraph's cache.

numba's own cache lies beside the source, which may be read-only. It also looks at one file only, though a kernel has
the kernels and constants of other files compiled into it.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, FunctionCache

from semgraph._util.cache import cache_folder, digest_of
from semgraph._util.eviction import mark_used

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` with these options, and cached. Import by name each kernel and constant that it uses."""

    def decorate(function: Any) -> Any:
        compiled = numba.njit(**options)(function)  # noqa: TID251
        compiled.digest = function.digest = _digest(function)
        compiled._cache = _Cache(function)
        return compiled

    return decorate


def _digest(function: FunctionType) -> str:
    """Of numba's version, the function's file, and the kernels and constants that the file has in scope."""
    scope = [_fingerprint(value) for name, value in function.__globals__.items() if not name.startswith("__")]
    source = Path(function.__code__.co_filename).read_bytes()
    return digest_of([numba.__version__, function.__module__, source, *filter(None, scope)])


def _fingerprint(value: object) -> str:
    """Empty for what cannot be compiled into a kernel."""
    if isinstance(value, numba.core.dispatcher.Dispatcher):
        return getattr(value, "digest", "")
    if isinstance(value, int | float | str | np.generic):
        return repr(value)
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return digest_of([repr((value.dtype, value.shape)), value.tobytes()])
    if isinstance(value, tuple):
        return repr([_fingerprint(part) for part in value])
    if isinstance(value, type) and issubclass(value, tuple):  # a named tuple's fields are compiled to positions
        return repr(getattr(value, "_fields", ()))
    return ""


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
        return "0"


class _Files(CompileResultCacheImpl):
    _locator_classes = cast(Any, [_Locator])


class _Cache(FunctionCache):
    """Where the cache cannot be read or written, a kernel is compiled for this process alone."""

    _impl_class = _Files

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        mark_used(Path(self.cache_path))
        with suppress(OSError):
            return super().load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)
