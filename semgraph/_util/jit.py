"""Kernels: functions over arrays that numba compiles when they are first called.

Importing numba and loading the machine code take longer than plain Python needs for a sentence. So a command that
reads one short text runs them `interpreted`, and a kernel must give the same results both ways, but for rounding.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, update_wrapper
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from semgraph._util.cache import digest_of

Function = TypeVar("Function", bound=Callable[..., Any])

_is_interpreting = ContextVar("is_interpreting", default=False)


def kernel(
    in_python: Callable[..., Any] | None = None, always_compiled: bool = False, **options: Any
) -> Callable[[Function], Function]:
    """`numba.njit` with these options, and cached. Import by name each kernel and constant that it uses.

    `in_python` takes its place where it is interpreted. One that does much work for any text is `always_compiled`.
    """

    def decorate(function: Any) -> Any:
        return Kernel(function, None if always_compiled else in_python or function, options)

    return decorate


@contextmanager
def interpreted(is_wanted: bool = True) -> Iterator[None]:
    """Run kernels as plain Python, on this thread and on those that it gives work to."""
    token = _is_interpreting.set(is_wanted)
    try:
        yield
    finally:
        _is_interpreting.reset(token)


class Kernel:
    def __init__(self, function: Any, in_python: Callable[..., Any] | None, options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self._function, self._in_python, self._options = function, in_python, options
        self.digest = function.digest = _digest(function)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if _is_interpreting.get() and self._in_python:
            return self._in_python(*arguments, **named)
        return self._compiled(*arguments, **named)

    def __getattr__(self, name: str) -> Any:
        """What numba asks of a kernel that another one calls."""
        if name not in ("_numba_type_", "py_func", "targetoptions", "stats"):
            raise AttributeError(name)
        return getattr(self._compiled, name)

    @cached_property
    def _compiled(self) -> Any:
        from semgraph._util.machine_code import compiled

        return compiled(self._function, self._options)


def _digest(function: Any) -> str:
    """Of the function's file, and of the kernels and constants that the file has in scope."""
    scope = [_fingerprint(value) for name, value in function.__globals__.items() if not name.startswith("__")]
    source = Path(function.__code__.co_filename).read_bytes()
    return digest_of([function.__module__, source, *filter(None, scope)])


def _fingerprint(value: object) -> str:
    """Empty for what cannot be compiled into a kernel."""
    if isinstance(value, Kernel):
        return value.digest
    if isinstance(value, int | float | str | np.generic):
        return repr(value)
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return digest_of([repr((value.dtype, value.shape)), value.tobytes()])
    if isinstance(value, tuple):
        return repr([_fingerprint(part) for part in value])
    if isinstance(value, type) and issubclass(value, tuple):  # a named tuple's fields are compiled to positions
        return repr(getattr(value, "_fields", ()))
    return ""
