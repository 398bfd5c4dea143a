"""Whether a narrow question slows as its collection grows, and the queries that have a plainer form against that form.

python benchmarks/scale.py 20newsgroups.jsonl.gz reuters10.jsonl.gz --small small.semgraph --large large.semgraph

Each store gets a collection of the files' short sentences, which stays there for the next run. Run it on an idle Linux
or macOS machine.
"""

import argparse
import re
import subprocess
import sys
from functools import partial
from itertools import islice, product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from timing import medians, process, read_texts, report, report_heading

import semgraph
from semgraph.graph import algorithms
from semgraph.graph.connection import query_text

COLLECTION = "sentences"
NARROW = [
    ("search", "terrier.n.01"),
    ("search", "motorcycle.n.01"),
    ("search", "luggage"),
    ("search", "helmet"),
    ("count", "motorcycle.n.01"),
    ("count", "helmet"),
    ("retrieve", "Which helmet fits a motorcycle passenger?"),
]


def short_sentences(files):
    """Each different one of 5 to 25 words, in an order that mixes the files' subjects."""
    found = (sentence.split() for text in read_texts(files) for sentence in re.split(r"(?<=[.!?])\s+|\n\n", text))
    sentences = sorted({" ".join(words) for words in found if 5 <= len(words) <= 25})
    return [sentences[at] for at in np.random.default_rng(0).permutation(len(sentences))]


def filled(folder, files, documents):
    """The store, with at least this many sentences."""
    store = semgraph.open(folder, collection=COLLECTION)
    store.location.ready(create=True)
    held = sum(each["documents"] for each in store.status().collections if each["name"] == COLLECTION)
    if held < documents:
        rows = ({"id": str(number), "text": text} for number, text in enumerate(short_sentences(files)))
        store.ingest(islice(rows, held, documents), method="fast")
    return store


def peak_megabytes(arguments):
    """Measured from a small process, since a child's peak is never reported below its parent's."""
    code = "import sys, timing; print(timing.process(*sys.argv[1:]).megabytes)"
    return float(subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=Path(__file__).parent))


def as_processes(small, large):
    for name, term in NARROW:
        commands = [
            ["-m", "semgraph", name, term, "--store", store.location.name, "--collection", COLLECTION]
            for store in (small, large)
        ]
        few, many = medians(*(partial(process, *command) for command in commands), rounds=3)
        report(f"semgraph {name} {term[:18]}: large / small", many, few, many / few, "time <= 10")
        few, many = map(peak_megabytes, commands)
        report("  its peak memory", many, few, many / few, "flat", "MB")


def as_methods(small, large):
    for _ in range(20):  # or the server that has done less would have less of its code compiled
        for store, (name, term) in product((small, large), NARROW):
            getattr(store, name)(term)
    for name, term in NARROW:
        few, many = medians(*(partial(getattr(store, name), term) for store in (small, large)), rounds=15)
        report(f"store.{name} {term[:20]}: large / small", many, few, many / few, "time <= 10")


def broad_concepts(store):
    def by_traversal(concept):
        with patch.dict(store.location.ready().properties, broad_concepts=[]):
            return store.search(concept)

    for concept, aim in [("person.n.01", "speed >= 5"), ("terrier.n.01", "speed about 1")]:
        assert store.search(concept) == by_traversal(concept)
        ours, plain = medians(partial(store.search, concept), partial(by_traversal, concept), rounds=15)
        report(f"search {concept} / the hyponym traversal", ours, plain, plain / ours, aim)


def mssa_d(store, texts):
    connection, annotator = store.location.ready(), semgraph.Annotator("mssa-d")
    graphs = [annotator.analyse(text).graph for text in texts]
    plain = (Path(__file__).parent / "baselines" / "mssa_d.cypher").read_text(encoding="utf-8")
    answers = {}

    def solve(text):
        with patch("semgraph.graph.connection.query_text", lambda _: text):
            answers[text] = np.concatenate([algorithms.find_path(connection, graph) for graph in graphs]).tolist()

    ours, theirs = medians(partial(solve, query_text("algorithms/mssa_d")), partial(solve, plain), rounds=2)
    assert answers.pop(plain) == next(iter(answers.values()))
    report("the MSSA-D query / its plain form", ours, theirs, theirs / ours, "speed >= 1.5")
    print(f"  {sum(len(graph.bounds) - 1 for graph in graphs) / ours:,.0f} content words a second, on one thread")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--small", required=True, help="a local store's folder, made if need be")
    parser.add_argument("--large", required=True, help="another")
    parser.add_argument("--documents", type=int, default=200_000, help="in the large store; the small has a hundredth")
    parts = ["processes", "methods", "broad", "mssa-d"]
    parser.add_argument("--only", nargs="*", choices=parts, default=parts)
    arguments = parser.parse_args()

    sizes = {arguments.small: arguments.documents // 100, arguments.large: arguments.documents}
    small, large = (filled(folder, arguments.files, size) for folder, size in sizes.items())
    works = {
        "processes": lambda: as_processes(small, large),
        "methods": lambda: as_methods(small, large),
        "broad": lambda: broad_concepts(large),
        "mssa-d": lambda: mssa_d(small, read_texts(arguments.files[:1], 40)),
    }
    report_heading()
    with small, large:
        for part in filter(arguments.only.__contains__, parts):
            works[part]()


if __name__ == "__main__":
    main()
