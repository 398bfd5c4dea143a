"""Arrays that are kept for later, in flat memory."""

import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import cached_property, partial
from typing import IO

import numpy as np

_BYTES_IN_MEMORY = 12 << 20


class Spool:
    """The first arrays stay in memory. The others go to a temporary file with no name, which ends with the spool."""

    def __init__(self) -> None:
        self._room, self._lock = _BYTES_IN_MEMORY, threading.Lock()

    def keep(self, array: np.ndarray) -> Callable[[], np.ndarray]:
        """A function that gives the array back, to any thread. Do not change what it gives."""
        self._room -= array.nbytes
        if self._room >= 0:
            return lambda: array
        with self._lock:
            offset = self._file.seek(0, 2)
            self._file.write(array.tobytes())
        return partial(self._read, offset, array.nbytes, array.dtype, array.shape)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def _read(self, offset: int, size: int, dtype: np.dtype, shape: tuple[int, ...]) -> np.ndarray:
        with self._lock:
            self._file.seek(offset)
            return np.frombuffer(self._file.read(size), dtype).reshape(shape)
