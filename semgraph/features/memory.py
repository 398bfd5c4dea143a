"""Annotations that every vectorizer of a process shares. They stay in memory, under a digest of their text."""

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semgraph.annotator import Annotator
from semgraph.parallel import threaded_map

_BYTES = 512 << 20
_OVERHEAD = 800  # bytes of Python objects around a reading's arrays


class Reading(NamedTuple):
    """As much of an annotation as features need. The first three arrays have a row for each mention."""

    senses: np.ndarray
    sentences: np.ndarray
    confidences: np.ndarray
    vector: np.ndarray | None

    @property
    def bytes(self) -> int:
        return _OVERHEAD + sum(array.nbytes for array in self if array is not None)


class Memory:
    """Holds at most `capacity` bytes, and forgets first what was asked for longest ago."""

    def __init__(self, capacity: int = _BYTES) -> None:
        self.capacity, self.size = capacity, 0
        self.annotated = 0  # texts, so far
        self._readings: OrderedDict[bytes, Reading] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, texts: Sequence[str], annotator: Annotator) -> list[Reading]:
        settings = hashlib.sha256(json.dumps(annotator.settings, sort_keys=True).encode()).digest()
        keys = [hashlib.sha256(settings + text.encode(errors="surrogatepass")).digest() for text in texts]
        # One caller annotates on every core, so the others lose nothing by waiting for its results.
        with self._lock:
            found = {key: self._readings[key] for key in keys if key in self._readings}
            for key in found:
                self._readings.move_to_end(key)
            missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
            readings = threaded_map(lambda text: _read(text, annotator), missing.values())
            for key, reading in zip(missing, readings, strict=True):
                found[key] = reading
                self._keep(key, reading)
        return [found[key] for key in keys]

    def _keep(self, key: bytes, reading: Reading) -> None:
        self._readings[key] = reading
        self.annotated += 1
        self.size += reading.bytes
        while self.size > self.capacity:
            self.size -= self._readings.popitem(last=False)[1].bytes


def _read(text: str, annotator: Annotator) -> Reading:
    found = annotator.analyse(text)
    sentences = np.cumsum(found.tokens.opens_sentence)[np.searchsorted(found.tokens.starts, found.starts)]
    return Reading(
        found.senses.astype(np.int32), sentences.astype(np.int32), found.confidences.astype(np.float32), found.vector()
    )


MEMORY = Memory()
