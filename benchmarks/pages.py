"""Time each page of the app against the `Store` calls that it makes.

    python benchmarks/pages.py COLLECTION [--store STORE] [--word food] [--repeats 9]

Both times come from the same request: the whole of it over HTTP, and the part that was spent in the client's public
methods. `cold` is a page's first request in this process, and `warm` the median of the rest, taken in turns. A topic is
added for the pages that need one, and removed afterwards.
"""

import argparse
import functools
import http.client
import inspect
import queue
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlencode, urlsplit

import semgraph
from semgraph.app.serving import serve

TOPIC = "pages benchmark"


class Stopwatch:
    """Adds up the time in the public methods of some classes. Calls within calls count once."""

    def __init__(self, *classes: type) -> None:
        self.seconds, self._inside = 0.0, threading.local()
        for each in classes:
            for name, method in inspect.getmembers(each, inspect.isfunction):
                if not name.startswith("_"):
                    setattr(each, name, self._timed(method))

    def _timed(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def timed(*arguments: Any, **options: Any) -> Any:
            if getattr(self._inside, "call", False):
                return method(*arguments, **options)
            self._inside.call, start = True, time.perf_counter()
            try:
                return method(*arguments, **options)
            finally:
                self._inside.call = False
                self.seconds += time.perf_counter() - start

        return timed


def pages(store: semgraph.Store, word: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each page's name, path and parameters."""
    id, topic = store.documents(limit=1)[0].id, {"name": TOPIC}
    fields = [field for field in store.fields() if field.kind == "date" or field.distinct < 50]
    groupings = [f"{field.name}:month" if field.kind == "date" else field.name for field in fields[:2]] or ["-"]
    chart = {"term": f"topic:{TOPIC}", "words": word, "by": groupings[0]}
    group = store.count(f"topic:{TOPIC}", by=groupings[0] if fields else None)[0].group or ""
    yield "collections", "/", {}
    yield "overview", "/overview", {}
    yield "documents", "/search", {}
    yield "documents, page 50", "/search", {"page": "50"}
    yield "word", "/search", {"q": word}
    yield "word, page 20", "/search", {"q": word, "page": "20"}
    yield "question", "/search", {"q": f"What do people say about the {word}?"}
    yield "document", "/document", {"id": id}
    yield "topics", "/topics", {}
    yield "topic", "/topic", topic
    yield "suggestions", "/topic/suggestions", topic
    yield "count", "/topic/tally", topic
    yield "marking", "/topic/mark", topic
    yield "marks", "/topic/marks", topic
    for by in groupings:
        yield f"chart by {by}", "/chart", chart | {"by": by}
    yield "behind a bar", "/chart/documents", chart | {"of": word, "group": group}
    for name in ("table.csv", "rows.csv", "picture.svg"):
        yield name, f"/chart/{name}", chart
    yield "Neo4j Browser", "/graph", {"of": id}


def measure(store: semgraph.Store, word: str, repeats: int) -> None:
    wanted = list(pages(store, word))
    watch, links = Stopwatch(semgraph.Store, semgraph.Topics, semgraph.Topic, semgraph.Counts), queue.Queue[str]()
    threading.Thread(target=serve, args=[semgraph.open(store.location.name), 0, False, links.put], daemon=True).start()
    link = urlsplit(links.get())
    browser = http.client.HTTPConnection(link.netloc)
    browser.request("GET", f"/?{link.query}")
    (welcome := browser.getresponse()).read()
    cookie = {"Cookie": welcome.headers["Set-Cookie"].partition(";")[0]}
    root = welcome.headers["Location"].removesuffix("/")
    time.sleep(2)  # as long as a browser takes to open

    times: dict[str, list[tuple[float, float]]] = {name: [] for name, _, _ in wanted}
    for _ in range(1 + repeats):
        for name, path, parameters in wanted:
            watch.seconds, start = 0, time.perf_counter()
            browser.request("GET", f"{root}{path}?{urlencode({'c': store.collection} | parameters)}", headers=cookie)
            (response := browser.getresponse()).read()
            times[name].append((time.perf_counter() - start, watch.seconds))
            if response.status != 200:
                raise SystemExit(f"The page {name!r} answered with the status {response.status}.")

    print(f"{'page':24}{'cold ms':>9}{'ratio':>7}{'warm ms':>9}{'ratio':>7}")
    for name, ((cold, cold_calls), *warm) in times.items():
        whole, ratio = (
            statistics.median(page for page, _ in warm),
            statistics.median(page / calls for page, calls in warm),
        )
        print(f"{name:24}{1000 * cold:9.0f}{cold / cold_calls:7.2f}{1000 * whole:9.0f}{ratio:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collection")
    parser.add_argument("--store")
    parser.add_argument("--word", default="food")
    parser.add_argument("--repeats", type=int, default=9)
    given = parser.parse_args()
    with semgraph.open(given.store, collection=given.collection) as store:
        if TOPIC in store.topics:
            raise SystemExit(f"The collection has a topic {TOPIC!r} already. Remove it first.")
        topic = store.topics.add(TOPIC, given.word)
        try:
            topic.mark({document.id: given.word in document.text for document in topic.next(30, random=True, seed=0)})
            measure(store, given.word, given.repeats)
        finally:
            store.topics.remove(TOPIC, yes=True)


if __name__ == "__main__":
    main()
