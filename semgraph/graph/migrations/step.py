"""What a migration works with: the connection, and passes that resume where a kill left them.

Each batch of a pass is one transaction, which also moves the pass's bookmark on the SemgraphStore node.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from semgraph._util import progress
from semgraph.graph.connection import Connection, Run

_CHARACTERS_PER_BATCH = 1_000_000


@dataclass(frozen=True)
class _Bookmark:
    """How many items a pass has done and, if they are documents, the last one."""

    done: int = 0
    collection: str = ""
    id: str = ""


class Step:
    """One migration of one store. A migration makes the same passes in the same order each time it runs."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.connection, self._name = connection, name
        self._prefix, self._passes = f"migrating:{name}:", 0

    def each_document(self, description: str, work: Callable[[Run, str, list[str]], object], size: int = 500) -> None:
        """Call `work(run, collection, ids)` for all documents, at most `size` of one collection at a time.

        `work` reads and writes through `run`. It is called again if its transaction is retried.
        """

        def next_batch(run: Run, last: _Bookmark) -> _Bookmark | None:
            collection = last.collection
            rows = run("migrations/next_documents", collection=collection, after=last.id, limit=size)
            if not rows and (following := run("migrations/next_collection", after=collection)):
                collection = following[0]["collection"]
                rows = run("migrations/next_documents", collection=collection, after=None, limit=size)
            ids: list[str] = []
            characters = 0
            for row in rows:
                characters += row["characters"]
                if ids and characters > _CHARACTERS_PER_BATCH:
                    break
                ids.append(row["id"])
            if not ids:
                return None
            work(run, collection, ids)
            return _Bookmark(last.done + len(ids), collection, ids[-1])

        self._make_pass(description, self.connection.read("migrations/count_documents")[0]["count"], next_batch)

    def each_slice(self, description: str, total: int, work: Callable[[Run, slice], object], size: int = 2000) -> None:
        """Call `work(run, part)` for the slices of `total` items, which have the same order on every run."""

        def next_batch(run: Run, last: _Bookmark) -> _Bookmark | None:
            if last.done >= total:
                return None
            end = min(last.done + size, total)
            work(run, slice(last.done, end))
            return _Bookmark(end)

        self._make_pass(description, total, next_batch)

    def finish(self, run: Run) -> dict[str, Any]:
        """Record the migration as done, and drop its bookmarks. Returns the store's properties."""
        store = run("setup/lock")[0]["store"]
        bookmarks = dict.fromkeys(key for key in store if key.startswith(self._prefix))
        done = list(dict.fromkeys([*store.get("migrations", ()), self._name]))
        run("setup/record", properties=bookmarks | {"migrations": done})
        return run("setup/lock")[0]["store"]

    def _make_pass(
        self, description: str, total: int, next_batch: Callable[[Run, _Bookmark], _Bookmark | None]
    ) -> None:
        self._passes += 1
        if not total:
            return
        move_on = partial(self._move_on, f"{self._prefix}{self._passes}", next_batch)
        with progress.task(description, total) as advance:
            shown = 0
            while bookmark := self.connection.writing(move_on):
                advance(bookmark.done - shown)
                shown = bookmark.done

    def _move_on(
        self, key: str, next_batch: Callable[[Run, _Bookmark], _Bookmark | None], run: Run
    ) -> _Bookmark | None:
        """Do the next batch, whichever command did the last."""
        store = run("setup/lock")[0]["store"]
        if self._name in store.get("migrations", ()):
            return None
        bookmark = next_batch(run, _Bookmark(**json.loads(store.get(key, "{}"))))
        if bookmark:
            run("setup/record", properties={key: json.dumps(asdict(bookmark))})
        return bookmark
