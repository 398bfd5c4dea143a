"""The annotations and chains that all vectorizers share, each under a digest of what it was made from."""

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from semgraph._util.parallel import threaded_map
from semgraph.chains.builder import ChainBuilder
from semgraph.pipeline.annotator import Annotator
from semgraph.pipeline.workers import Workers
from semgraph.vectors.encoder import DIMENSIONS

_BYTES = 512 << 20
_OVERHEAD = 200  # bytes of Python objects around an entry

Source = TypeVar("Source")


class TextSenses(NamedTuple):
    """As much of an annotation as features need."""

    vector: np.ndarray  # zeros for a text that has none
    senses: np.ndarray  # per mention
    sentences: np.ndarray  # per mention


class Memory:
    """Holds at most `capacity` bytes, and forgets first what was asked for longest ago."""

    def __init__(self, capacity: int = _BYTES) -> None:
        self.capacity, self.size = capacity, 0
        self._entries: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, texts: Sequence[str], annotator: Annotator) -> list[TextSenses]:
        settings = hashlib.sha256(json.dumps(annotator.settings, sort_keys=True).encode()).digest()
        keys = [hashlib.sha256(settings + text.encode(errors="surrogatepass")).digest() for text in texts]
        return list(map(_unpack, self._recall(keys, texts, partial(_annotate, annotator))))

    def representatives(self, annotated: Sequence[TextSenses], build: ChainBuilder) -> list[np.ndarray]:
        """Per text, the senses that represent its chains."""
        settings = repr([build.method, build.size, build.resources.digest, build.space.digest]).encode()
        keys = [
            hashlib.sha256(settings + each.senses.tobytes() + each.sentences.tobytes()).digest() for each in annotated
        ]
        entries = self._recall(keys, annotated, partial(threaded_map, lambda each: _chain(each, build)))
        return [np.frombuffer(entry, np.int32) for entry in entries]

    def _recall(
        self, keys: list[bytes], sources: Sequence[Source], make: Callable[[Iterable[Source]], Iterable[bytes]]
    ) -> list[bytes]:
        # One caller annotates on every core, so the others lose nothing by waiting for its results.
        with self._lock:
            found = {key: self._entries[key] for key in keys if key in self._entries}
            for key in found:
                self._entries.move_to_end(key)
            missing = {key: source for key, source in zip(keys, sources, strict=True) if key not in found}
            found |= self._learn(missing, make)
        return [found[key] for key in keys]

    def _learn(
        self, sources: dict[bytes, Source], make: Callable[[Iterable[Source]], Iterable[bytes]]
    ) -> dict[bytes, bytes]:
        learnt = {}
        for key, entry in zip(sources, make(sources.values()), strict=True):
            learnt[key] = self._entries[key] = entry
            self.size += len(entry) + _OVERHEAD
            while self.size > self.capacity:
                self.size -= len(self._entries.popitem(last=False)[1]) + _OVERHEAD
        return learnt


def _annotate(annotator: Annotator, texts: Iterable[str]) -> Iterator[bytes]:
    for _, found in Workers().analyse(annotator, texts, lambda text: text, graphs=True):
        vector = found.vector(annotator.resources)
        sentences = np.cumsum(found.tokens.opens_sentence)[np.searchsorted(found.tokens.starts, found.starts)]
        head = np.zeros(DIMENSIONS) if vector is None else vector
        yield head.astype(np.float32).tobytes() + np.array([found.senses, sentences], np.int32).tobytes()


def _chain(text: TextSenses, build: ChainBuilder) -> bytes:
    return build(text.senses, text.sentences).representatives.astype(np.int32).tobytes()


def _unpack(entry: bytes) -> TextSenses:
    senses, sentences = np.frombuffer(entry, np.int32)[DIMENSIONS:].reshape(2, -1)
    return TextSenses(np.frombuffer(entry, np.float32, DIMENSIONS), senses, sentences)


MEMORY = Memory()
