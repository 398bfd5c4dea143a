"""What marks are worth: F1 after 50 of them, the interval from 100 random ones, and the wait for `topic next`.

python benchmarks/marks.py restaurants.jsonl.gz disasters.jsonl.gz newswire.jsonl.gz --wait COLLECTION WORD

Each set is ingested into the store as the collection `marks-NAME`, which is kept for the next run. The labels play
the user. For each set in turn, the model's settings are chosen on the others. The interval is compared with Wilson's,
corrected for a finite population, from a simple random sample of the same size.
"""

import argparse
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import product
from statistics import fmean, median

import numpy as np

import semgraph
from semgraph.evaluation.topic_scores import read_topic_set
from semgraph.graph.search.terms import resolve_term
from semgraph.graph.topics.judgements import Documents
from semgraph.graph.topics.refreshing import whole_collection
from semgraph.learning import prevalence
from semgraph.learning.relevance import UNMARKED, Features, RelevanceSettings, most_doubtful, relevance
from semgraph.loaders.documents import Fields

SHIPPED = RelevanceSettings()
GRID = [
    RelevanceSettings(likeness=likeness, typical=typical, words=words, length=length, vector_variance=variance)
    for likeness, typical, words, length, variance in product((1, 1.5), (-1.5, -0.5), (0.3, 0.7), (0, 0.3), (7, 14))
]
MARKS, ROUND, RANDOM_MARKS, DRAWS, GROUP_DRAWS, TIMINGS = 50, 10, 100, 200, 20, 5
Z = 1.645


@dataclass
class Task:
    """One typed word in one set."""

    features: Features
    scores: np.ndarray
    direction: np.ndarray
    labels: np.ndarray

    def play(self, count, settings=SHIPPED):
        marks = np.full(len(self.labels), UNMARKED)
        while True:
            judged = relevance(self.features, self.scores, self.direction, marks, settings)
            if (marks != UNMARKED).sum() >= min(count, len(marks)):
                return judged, marks
            rows = most_doubtful(judged.log_odds, marks, ROUND)
            marks[rows] = self.labels[rows]

    def f1(self, count, settings=SHIPPED):
        is_match = self.play(count, settings)[0].is_match
        return 2 * (is_match & self.labels).sum() / (is_match.sum() + self.labels.sum())

    def intervals(self, count):
        """After `count` marks for doubt: the coverage, the relative width, and the coverage in groups.

        The groups are the thirds of the documents by length, which differ in their topics and in the model's errors.
        """
        (judged, chosen), size = self.play(count), len(self.labels)
        groups = np.array_split(np.argsort(self.features.sizes, kind="stable"), 3)
        covered, widths, covered_in_groups = [], [], []
        for seed in range(DRAWS):
            frame = prevalence.extend_frame(prevalence.empty_frame(size), judged, chosen, seed)
            frame, marks = prevalence.draw(frame, chosen, RANDOM_MARKS), chosen.copy()
            rows = prevalence.awaiting(frame, marks)
            marks[rows] = self.labels[rows]
            sample = prevalence.Sample(frame, marks, judged)
            _, low, high = sample.estimate(np.arange(size))
            covered.append(low <= self.labels.sum() <= high)
            widths.append(high - low)
            for group in groups if seed < GROUP_DRAWS else ():
                _, low, high = sample.estimate(group)
                covered_in_groups.append(low <= self.labels[group].sum() <= high)
        return fmean(covered), fmean(widths) / self.simple_width(), fmean(covered_in_groups)

    def simple_width(self):
        size, yes = len(self.labels), self.labels.sum()
        shares = np.random.default_rng(0).hypergeometric(yes, size - yes, RANDOM_MARKS, DRAWS) / RANDOM_MARKS
        n = RANDOM_MARKS * (size - 1) / (size - RANDOM_MARKS)
        return size * fmean(2 * Z * np.sqrt(shares * (1 - shares) / n + (Z / n / 2) ** 2) / (1 + Z**2 / n))


def tasks_of(store, data):
    collection = f"marks-{data.name}"
    store.ingest(({"id": f"{row:09}", "text": text} for row, text in enumerate(data.texts)), collection=collection)
    corpus = whole_collection(store.location.ready(), collection)
    documents = Documents(corpus.index)
    for word, labels in data.labels.items():
        term = resolve_term(corpus, word)
        scores = documents.spread({key.id: score for key, score in term.scores.items()}, 0.0)
        direction = np.zeros_like(documents.features.vectors[0]) if term.direction is None else term.direction
        yield Task(documents.features, scores, direction, labels)


def print_table(headings, rows):
    print(f"| Set | {' | '.join(headings)} |\n|{'---|' * (len(headings) + 1)}")
    for name, row in (rows | {"mean": np.mean(list(rows.values()), axis=0)}).items():
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in row)} |", flush=True)


def learning(sets):
    f1 = {name: {each: fmean(task.f1(MARKS, each) for task in tasks) for each in GRID} for name, tasks in sets.items()}
    rows = {}
    for name, tasks in sets.items():
        best = max(GRID, key=lambda settings: sum(f1[other][settings] for other in sets if other != name))
        rows[name] = [*(fmean(task.f1(count) for task in tasks) for count in (0, 10, 20, MARKS)), f1[name][best]]
    print_table(["no marks", "10", "20", "50", "50, settings chosen on the others"], rows)


def intervals(sets):
    for count in (0, MARKS):
        print(f"After {count} marks for doubt:")
        figures = {name: np.array([task.intervals(count) for task in tasks]) for name, tasks in sets.items()}
        rows = {name: [*each.mean(axis=0), each[:, 0].min()] for name, each in figures.items()}
        print_table(["coverage", "width", "coverage in groups", "coverage of the worst topic"], rows)


def wait(store, collection, word):
    """Each round marks ten documents, and then times `next` and a search's process."""
    topic = store.topics.add("benchmark of marks", word, collection=collection)
    command = [sys.executable, "-m", "semgraph", "search", word, "--collection", collection]
    seconds = {"search as a process": [], "mark": [], "next": []}

    def timed(name, call, *arguments, **options):
        start, result = time.perf_counter(), call(*arguments, **options)
        seconds[name].append(time.perf_counter() - start)
        return result

    documents = topic.next(ROUND)
    try:
        for _ in range(TIMINGS):
            timed("mark", topic.mark, {document.id: at % 2 == 0 for at, document in enumerate(documents)})
            documents = timed("next", topic.next, ROUND)
            timed("search as a process", subprocess.run, command, capture_output=True, check=True)
    finally:
        store.topics.remove(topic.name, yes=True, collection=collection)
    for name, times in seconds.items():
        print(f"{name}: {median(times):.3f} s, {median(times) / median(seconds['search as a process']):.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", help="documents with `topics`")
    parser.add_argument("--wait", nargs=2, metavar=("COLLECTION", "WORD"), help="time `next` in a stored collection")
    arguments = parser.parse_args()
    with semgraph.open() as store:
        read = (read_topic_set(path, Fields()) for path in arguments.sets)
        if sets := {data.name: list(tasks_of(store, data)) for data in read}:
            learning(sets)
            intervals(sets)
        if arguments.wait:
            wait(store, *arguments.wait)


if __name__ == "__main__":
    main()
