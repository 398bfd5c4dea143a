"""Speed and memory, each beside its baseline in the same run.

python benchmarks/speed.py bbc.jsonl.gz 20newsgroups.jsonl.gz --store bench.semgraph

The first file gives the documents to time. Run it on an idle Linux or macOS machine.
"""

import argparse
import json
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from timing import process, read_texts, report, report_heading, seconds

import semgraph

SCRATCH = "benchmark-scratch"


class Benchmark:
    def __init__(self, arguments, folder):
        self.arguments, self.folder, self.store = arguments, folder, semgraph.open(arguments.store)
        self.texts = read_texts(arguments.files[:1], arguments.documents)
        self.sample = self.texts[::10]

    def commands(self):
        """`annotate` and `ingest` as processes, on the documents and on a tenth of them."""
        tenth, whole = self.write("tenth", self.sample), self.write("whole", self.texts)
        annotate = partial(process, "-m", "semgraph", "annotate", "--json")
        annotate(tenth)  # kernels compile on first use
        runs = {"annotate": [annotate(tenth), annotate(whole)], "ingest": [self.ingest(tenth), self.ingest(whole)]}
        default, ingest = runs["annotate"][1][0], runs["ingest"][1][0]
        report("ingest / annotate", ingest, default, ingest / default, "time <= 1.5")
        for name, ((once, _, memory), (tenfold, _, more_memory)) in runs.items():
            report(f"{name}, ten times the corpus / once", tenfold, once, tenfold / once, "time <= 11")
            report("  the client's peak memory", more_memory, memory, more_memory / memory, "memory <= 1.2", "MB")
        print(f"  {sum(len(text.split()) for text in self.texts):,} words in the whole, {len(self.texts):,} documents")

    def write(self, name, texts):
        (file := self.folder / f"{name}.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
        return file

    def ingest(self, file):
        self.store.location.ready(create=True)
        measured = process("-m", "semgraph", "ingest", file, "--store", self.arguments.store, "--collection", SCRATCH)
        self.store.remove(everything=True, collection=SCRATCH)
        return measured

    def book(self):
        """One document of a million words, against a tenth of it."""
        words = " ".join(read_texts(self.arguments.files, 5000)).split(" ")
        for engine in ("neo4j", "local"):
            times = []
            for size in (self.arguments.book_words // 10, self.arguments.book_words):
                book = [{"id": "book", "text": " ".join(islice(cycle(words), size))}]
                settings = {"method": "mssa-d", "chains": "fllc2", "engine": engine}
                times.append(seconds(partial(self.store.ingest, book, collection=SCRATCH, **settings)))
                self.store.remove(everything=True, collection=SCRATCH)
            report(
                f"a book / a tenth of it, mssa-d, engine {engine}", *times[::-1], times[1] / times[0], "time about 10"
            )


def main():
    # Commands go first, while this process is small: a child's peak memory is never reported below its parent's.
    parts = ["commands", "book"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--store", required=True, help="a local store's folder, made if need be")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--documents", type=int, default=2225, help="to time; some parts take a tenth of them")
    parser.add_argument("--book-words", type=int, default=1_000_000)
    arguments = parser.parse_args()

    report_heading()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments, Path(folder))
        with benchmark.store:
            for part in sorted(arguments.only, key=parts.index):
                getattr(benchmark, part)()


if __name__ == "__main__":
    main()
