"""Numbers for the strings that texts repeat, so that what is known of each is worked out once and read as arrays."""

import threading
from collections.abc import Callable

import numpy as np

from semgraph._util.jit import kernel

RowsOf = Callable[[str], bytes]  # a string's rows of int32

_UNKNOWN = -1
_LATEST = 2000  # strings, about as many as a batch of texts brings


class Vocabulary(dict[str, int]):
    """A string gets its number when it is first looked up. Safe to share between threads."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self.characters = 0
        self._tables: dict[RowsOf, _Table] = {}
        self._lock = threading.Lock()

    def __missing__(self, string: str) -> int:
        with self._lock:
            self.strings.append(string)
            self.characters += len(string)
            return self.setdefault(string, len(self.strings) - 1)

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self)} strings>"  # they are other texts' words too

    def numbers(self, strings: list[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, strings), np.int32, len(strings))

    def look_up(self, numbers: np.ndarray, rows_of: RowsOf, width: int) -> tuple[np.ndarray, np.ndarray]:
        """The strings' rows as `width` columns, and bounds: string `i` has those from `bounds[i]` to `bounds[i + 1]`.

        `rows_of` is called once for each string, so give the same function every time.
        """
        with self._lock:
            table = self._tables.get(rows_of) or self._tables.setdefault(rows_of, _Table(width))
            columns, bounds = _gather(table.places, table.rows, numbers)
            if not len(bounds):
                table.add(numbers, self.strings, rows_of)
                columns, bounds = _gather(table.places, table.rows, numbers)
            return columns, bounds


class _Table:
    def __init__(self, width: int) -> None:
        self.places = np.empty((0, 2), np.int32)  # per string, its first row and the one after its last
        self.rows = np.empty((0, width), np.int32)
        self._used = 0

    def add(self, numbers: np.ndarray, strings: list[str], rows_of: RowsOf) -> None:
        """Those of the numbers that it lacks, and the latest strings after them, which the next texts will ask for."""
        self.places = _with_room(self.places, len(strings))
        asked = numbers[self.places[numbers, 0] == _UNKNOWN].tolist()
        latest = np.arange(max(min(asked), len(strings) - _LATEST), len(strings))
        new = list({*asked, *latest[self.places[latest, 0] == _UNKNOWN].tolist()})
        packed = [rows_of(strings[number]) for number in new]
        rows = np.frombuffer(b"".join(packed), np.int32).reshape(-1, self.rows.shape[1])
        self.rows = _with_room(self.rows, self._used + len(rows))
        self.rows[self._used : self._used + len(rows)] = rows
        places, row_bytes = self.places.data, rows.shape[1] * rows.itemsize
        for number, own in zip(new, packed, strict=True):
            first, self._used = self._used, self._used + len(own) // row_bytes
            places[number, 0], places[number, 1] = first, self._used


def _with_room(array: np.ndarray, length: int) -> np.ndarray:
    if len(array) >= length:
        return array
    return np.concatenate([array, np.full((length, *array.shape[1:]), _UNKNOWN, array.dtype)])


@kernel()
def _gather(places: np.ndarray, rows: np.ndarray, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What `look_up` returns, or no bounds at all if a number is not in the table yet."""
    bounds = np.zeros(len(numbers) + 1, np.int64)
    for at, number in enumerate(numbers):
        if number >= len(places) or places[number, 0] == _UNKNOWN:
            return np.empty((0, 0), np.int32), bounds[:0]
        bounds[at + 1] = bounds[at] + places[number, 1] - places[number, 0]
    sources, columns = np.empty(bounds[-1], np.uint32), np.empty((rows.shape[1], bounds[-1]), np.int32)
    for at, number in enumerate(numbers):
        for row in range(bounds[at + 1] - bounds[at]):
            sources[bounds[at] + row] = places[number, 0] + row
    # With no branch in the loop, the processor fetches many rows at once.
    for column in range(rows.shape[1]):
        for at, source in enumerate(sources):
            columns[column, at] = rows[source, column]
    return columns, bounds
