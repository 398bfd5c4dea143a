"""How joblib's worker processes pass annotations to each other and to their parent.

An entry is enciphered with a digest of its own text, so only a process that has the text can find or read it.
The folder goes when the parent ends. It only saves time, so a failure to read or write is passed over.
"""

import atexit
import hashlib
import multiprocessing
import os
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from semgraph._util.cache import cache_folder


class Exchange:
    """Only a worker writes, and it stops after `capacity` bytes."""

    def __init__(self, capacity: int) -> None:
        parent = multiprocessing.parent_process()
        self.is_worker = multiprocessing.current_process().name.startswith("LokyProcess")
        self._folder = _folder(parent.pid if parent and self.is_worker else os.getpid())
        self._room = capacity if self.is_worker else 0
        if self.is_worker:
            _remove_abandoned_folders()

    def get(self, secret: bytes) -> bytes | None:
        try:
            return _cipher(self._file(secret).read_bytes(), secret)
        except OSError:
            return None

    def put(self, secret: bytes, content: bytes) -> None:
        self._room -= len(content)
        if self._room < 0:
            return
        draft = self._file(secret).with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            draft.write_bytes(_cipher(content, secret))
            draft.replace(self._file(secret))

    def _file(self, secret: bytes) -> Path:
        return self._folder / hashlib.sha256(secret).hexdigest()


def _cipher(content: bytes, secret: bytes) -> bytes:
    stream = hashlib.shake_256(secret).digest(len(content))
    return (np.frombuffer(content, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()


def _folder(owner: int | None) -> Path:
    return cache_folder() / "exchange" / str(owner)


def _remove_abandoned_folders() -> None:
    for folder in (cache_folder() / "exchange").glob("*"):
        if folder.name.isdigit() and not psutil.pid_exists(int(folder.name)):
            shutil.rmtree(folder, ignore_errors=True)


atexit.register(lambda: shutil.rmtree(_folder(os.getpid()), ignore_errors=True))
