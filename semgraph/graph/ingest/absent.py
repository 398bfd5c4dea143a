"""The stored documents that came from an input, and that it no longer has."""

import os
from collections.abc import Container
from pathlib import Path

from semgraph.graph.connection import Connection
from semgraph.graph.ingest.identity import is_gone
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE


def find_absent(
    connection: Connection,
    collection: str,
    given: list[Path],
    read: set[str],
    seen: Container[str],
    *,
    sync: bool,
    replace: bool,
) -> tuple[list[str], list[tuple[str, str]]]:
    """The ids not `seen` that came from a source that was `read`, or from a vanished file in a `given` folder.

    Those that another source holds too come apart, each with that source. With `replace`, the input succeeds such
    sources, and those that it has taken documents from.
    """
    # Dicts and pipes have no path that would tie one run's to another's, so only the options can say so.
    read = read - ({PYTHON_SOURCE} if not sync else set()) - ({STDIN_SOURCE} if not replace else set())
    folders = [f"{path.resolve()}{os.sep}" for path in given if path.is_dir()]
    absent, held_elsewhere, former = [], [], set()
    for id, source, former_source, shared_with in connection.stream(
        "ingest/sources", collection=collection, sources=list(read), folders=folders
    ):
        if id not in seen and (source in read or is_gone(source)):
            heirs = (other for other in shared_with if other not in read and not is_gone(other))
            if not replace and (heir := next(heirs, None)):
                held_elsewhere.append((id, heir))
            else:
                absent.append(id)
        if replace and former_source and source in read:
            former.add(former_source)
    rows = connection.read("ingest/sources", collection=collection, sources=list(former - read), folders=[])
    return list(dict.fromkeys(absent + [row["id"] for row in rows if row["id"] not in seen])), held_elsewhere
