"""How fast text is annotated, each row beside its baseline in the same run.

python benchmarks/annotation.py bbc.jsonl.gz --long 20newsgroups.jsonl.gz --short reviews.jsonl.gz posts.jsonl.gz

It needs sentence-transformers, NLTK and an idle Linux or macOS machine. Each contestant is a process that uses every
core. They take turns, and each round gives them texts that they have not seen.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

from timing import WITHOUT_PYTHONPATH, count_words, medians, process, read_texts, report, report_heading

import semgraph

WITH_OBJECTS = "  with an object for every mention, chain and name"
LONGEST_TEXT = 4000  # words; longer ones are books, or encoded files


def serve(contestant):
    """For each list of texts on standard input, print its seconds, and those with its objects made too."""
    if contestant == "sentence-transformers":
        from sentence_transformers import SentenceTransformer

        work = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu").encode
    else:
        work = semgraph.Annotator().annotate_many
    for line in sys.stdin:
        texts, clock = json.loads(line)
        clock = getattr(time, clock)
        start = clock()
        results = list(work(texts))
        annotated = clock()
        read_objects(results)
        print(json.dumps([annotated - start, clock() - start]), flush=True)


def read_objects(documents):
    """A document's lists are arrays until they are read."""
    return sum(len(getattr(each, part, ())) for each in documents for part in ("mentions", "chains", "names"))


@contextmanager
def contestant(name, clock, python=sys.executable, env=None):
    """Gives a function from texts to the two times that `serve` prints."""
    command = [python, __file__, "--serve", name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env) as child:

        def time_texts(texts):
            print(json.dumps([texts, clock]), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline() or sys.exit(f"{name} failed under {python}."))

        yield time_texts


def samples(files, count, words):
    """Random samples with no text in common, of this many words each if the files have enough."""
    texts = [text for text in read_texts(files) if 0 < count_words([text]) <= LONGEST_TEXT]
    random.Random(0).shuffle(texts)
    size = max(1, min(len(texts) // count, round(words * len(texts) / count_words(texts))))
    return [texts[number * size : (number + 1) * size] for number in range(count)]


def windows(texts):
    """The texts as the encoder reads them, so that sentence-transformers cuts nothing off."""
    from semgraph.pipeline.passages import cut_passages
    from semgraph.vectors.minilm import load_encoder

    for text in texts:
        spans, _ = cut_passages(text, load_encoder())
        yield from (text[start:end] for start, end in spans)


def report_speeds(work, rounds, ours, baseline, aim=""):
    """Medians of thousands of words a second, and of each round's ratio."""
    ratio = statistics.median(speeds[ours] / speeds[baseline] for speeds in rounds)
    report(
        work, *(statistics.median(each[key] for each in rounds) / 1000 for key in (ours, baseline)), ratio, aim, "k/s"
    )


def corpora(arguments, _):
    files = {"news": [arguments.news], **{Path(file).name.split(".")[0]: [file] for file in arguments.long}}
    files |= {"short texts": arguments.short} if arguments.short else {}
    parts = {name: samples(paths, arguments.rounds + 1, arguments.words) for name, paths in files.items()}
    with ExitStack() as stack:
        start = partial(contestant, clock=arguments.clock)
        timers = {name: stack.enter_context(start(name)) for name in ("ours", "sentence-transformers")}
        if arguments.other:
            cache = {"SEMGRAPH_CACHE": arguments.other_cache} if arguments.other_cache else {}
            timers["other"] = stack.enter_context(
                start("other", python=arguments.other, env=WITHOUT_PYTHONPATH | cache)
            )
        rounds = []
        for number in range(arguments.rounds + 1):
            rounds.append(speeds := {})
            for corpus in parts:
                texts = parts[corpus][number]
                for name, timer in timers.items():
                    given = texts if name != "sentence-transformers" else list(windows(texts if number else texts[:20]))
                    speeds[corpus, name], speeds[corpus, name, "objects"] = (
                        count_words(texts) / t for t in timer(given)
                    )
        del rounds[0]  # it warms up

        for corpus, (texts, *_) in parts.items():
            ours, embedding = (corpus, "ours"), (corpus, "sentence-transformers")
            print(f"{corpus}: {len(texts):,} texts and about {count_words(texts):,} words a round")
            report_speeds("  default / sentence-transformers", rounds, ours, embedding, "speed >= 5")
            report_speeds(f"  {WITH_OBJECTS}", rounds, (*ours, "objects"), embedding)
            if arguments.other:
                report_speeds("  default / the other checkout", rounds, ours, (corpus, "other"), "speed >= 1.5")
            if corpus == "short texts":
                report_speeds("  default / the same on news", rounds, ours, ("news", "ours"), "speed >= 0.85")

        articles = [*parts["news"][0], *parts["news"][1]]
        times = [[timers["ours"](texts)[0] for texts in (["\n\n".join(articles)], articles)] for _ in rounds]
        book, apart = map(statistics.median, zip(*times, strict=True))
        report(f"a book of {count_words(articles):,} words / as articles", book, apart, book / apart, "time <= 1.2")


def commands(arguments, folder):
    """`annotate` as a process, on the news and on a tenth of it."""
    texts = read_texts([arguments.news], arguments.documents)
    tenth, whole, few = (folder / f"{name}.jsonl" for name in ("tenth", "whole", "few"))
    for file, part in [(tenth, texts[::10]), (whole, texts), (few, texts[:5])]:
        file.write_text("\n".join(json.dumps({"text": text}) for text in part))

    def annotate(file, method="context"):
        usage = process("-m", "semgraph", "annotate", file, "--json", "--method", method)
        return usage.seconds if arguments.clock == "perf_counter" else usage.cpu_seconds, usage.megabytes

    for method in ("context", "fast"):
        annotate(few, method)  # kernels compile on first use
    (once, memory), (default, more_memory), (fast, _) = annotate(tenth), annotate(whole), annotate(whole, "fast")
    print(f"annotate --json, as a process: {len(texts):,} texts and {count_words(texts):,} words")
    report("  --method fast / the default", fast, default, default / fast, "speed >= 6")
    report("  the default / on a tenth of the texts", default, once, default / once, "time <= 11")
    report("    its peak memory", more_memory, memory, more_memory / memory, "memory <= 1.2", "MB")


def lesk(arguments, folder):
    from nltk.wsd import lesk

    from semgraph.evaluation.nltk_reader import nltk_wordnet
    from semgraph.text.tokens import tokenize

    def sentences(text):
        tokens = tokenize(text)
        return [text[start:end] for start, end in pairwise([*tokens.starts[tokens.opens_sentence], len(text)])]

    reader, annotator = nltk_wordnet(folder), semgraph.Annotator("mssa-d", "fllc2")
    [texts] = samples([arguments.news], 1, arguments.words)
    parts = [sentence for text in texts for sentence in sentences(text)]
    words = [(part.split(), m.text.lower()) for part in parts for m in annotator.annotate(part).mentions]
    ours, with_objects, theirs = medians(
        lambda: list(annotator.annotate_many(texts)),
        lambda: read_objects(annotator.annotate_many(texts)),
        lambda: [lesk(context, word, synsets=reader.synsets(word)) for context, word in words],
        rounds=arguments.rounds,
        clock=getattr(time, arguments.clock),
    )
    report("mssa-d + fllc2 / nltk.wsd.lesk", ours, theirs, theirs / ours, "speed >= 4")
    report(WITH_OBJECTS, with_objects, theirs, theirs / with_objects)


def main():
    # Commands go first, while this process is small: a child's peak memory is never reported below its parent's.
    parts = {part.__name__: part for part in (commands, corpora, lesk)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("news", help="a file of articles")
    parser.add_argument("--long", nargs="+", default=[], metavar="FILE", help="more corpora, each timed alone")
    parser.add_argument("--short", nargs="+", default=[], metavar="FILE", help="short texts, mixed as one corpus")
    parser.add_argument("--other", metavar="PYTHON", help="a Python that has another version of semgraph")
    parser.add_argument("--other-cache", metavar="FOLDER", help="its SEMGRAPH_CACHE")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--words", type=int, default=45_000, help="of each corpus, in a round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--documents", type=int, default=2225, help="for the commands")
    parser.add_argument(
        "--cpu-time", dest="clock", action="store_const", const="process_time", default="perf_counter", help="if busy"
    )
    arguments = parser.parse_args()

    report_heading()
    with tempfile.TemporaryDirectory() as folder:
        for name, part in parts.items():
            if name in arguments.only:
                part(arguments, Path(folder))


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1:2] == ["--serve"] else main()
