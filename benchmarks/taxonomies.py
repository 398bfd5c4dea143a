"""How well imported taxonomies find mentions, and how long an import takes beside an ingest.

    python benchmarks/taxonomies.py mentions SPANS.jsonl TAXONOMY... [--synset disease.n.01] [--word disease]
    python benchmarks/taxonomies.py speed DOCUMENTS TAXONOMY... [--method fast]

Each row of SPANS has `text` and `spans`, with `start`, `end` and `label`. A mention is found if a match overlaps it,
and a match is right if it overlaps a mention. The figures for equal bounds, and for even and odd rows, are given too.
Both work in a collection of their own, in the store that SEMGRAPH_STORE names, and remove it afterwards.
"""

import argparse
import time
import uuid
from collections.abc import Callable
from pathlib import Path

import semgraph
from semgraph.loaders.spans import read_spans

Spans = dict[str, set[tuple[int, int]]]  # by document


def share(spans: Spans, others: Spans, exact: bool) -> float:
    """Of `spans`, the share that meet one of `others`."""
    met = [
        (start, end) in others.get(id, ()) if exact else any(a < end and start < b for a, b in others.get(id, ()))
        for id, of_document in spans.items()
        for start, end in of_document
    ]
    return sum(met) / max(len(met), 1)


def mentions(store: semgraph.Store, arguments: argparse.Namespace) -> None:
    rows = {str(number): row for number, row in enumerate(read_spans(Path(arguments.documents)))}
    gold = {id: {(span.start, span.end) for span in row.spans} for id, row in rows.items()}
    store.ingest([{"id": id, "text": row.text} for id, row in rows.items()], method=arguments.method)
    for taxonomy in arguments.taxonomies:
        store.topics.import_(taxonomy, parent="taxonomies")
    store.topics.add("both", arguments.synset, "topic:taxonomies")
    store.topics.add("with word", arguments.word, "topic:taxonomies")
    parts = [(rows, False), (rows, True), (list(rows)[::2], False), (list(rows)[1::2], False)]
    print(f"{'recall, precision':20}{'by overlap':18}{'equal bounds':18}{'even rows':18}odd rows")
    for term in (arguments.synset, "topic:taxonomies", "topic:both", arguments.word, "topic:with word"):
        found = {hit.id: {(match.start, match.end) for match in hit.matches} for hit in store.search(term, limit=None)}
        figures = [
            share({id: spans.get(id, set()) for id in ids}, others, exact)
            for ids, exact in parts
            for spans, others in ((gold, found), (found, gold))
        ]
        print(f"{term:20}" + "".join(f"{figure:<9.3f}" for figure in figures))


def speed(store: semgraph.Store, arguments: argparse.Namespace) -> None:
    def timed(work: Callable[[], object]) -> tuple[float, float]:
        wall, processor = time.perf_counter(), time.process_time()
        print(work())
        return time.perf_counter() - wall, time.process_time() - processor

    store.location.ready(create=True)
    wall, processor = timed(lambda: store.ingest(arguments.documents, method=arguments.method).added)
    print(f"ingest: {wall:.1f} s, and {processor:.1f} s of this process's CPU")
    for taxonomy in arguments.taxonomies:
        times = timed(lambda: store.topics.import_(taxonomy))  # noqa: B023
        print(f"{taxonomy}: {times[0] / wall:.3f} of the ingest's time, and {times[1] / processor:.3f} of its CPU")
        store.topics.remove(everything=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["mentions", "speed"])
    parser.add_argument("documents")
    parser.add_argument("taxonomies", nargs="+")
    parser.add_argument("--synset", default="disease.n.01")
    parser.add_argument("--word", default="disease")
    parser.add_argument("--method")
    arguments = parser.parse_args()
    with semgraph.open(collection=f"benchmark-{uuid.uuid4().hex[:8]}") as store:
        try:
            (mentions if arguments.measure == "mentions" else speed)(store, arguments)
        finally:
            store.topics.remove(everything=True)
            store.remove(everything=True)


if __name__ == "__main__":
    main()
