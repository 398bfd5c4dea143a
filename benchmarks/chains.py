"""How many chains each method finds in a text, and what they cost beside its senses.

python benchmarks/chains.py bbc.jsonl.gz
"""

import argparse
import random
import time

import numpy as np
from timing import read_texts

from semgraph import Annotator
from semgraph.chains.builder import ChainBuilder
from semgraph.choices import DEFAULT_METHOD


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--method", default=DEFAULT_METHOD)
    parser.add_argument("--sample", type=int, default=200, help="documents")
    arguments = parser.parse_args()

    texts = read_texts(arguments.files)
    texts = random.Random(0).sample(texts, min(arguments.sample, len(texts)))
    annotator = Annotator(arguments.method)
    mentions = [
        (found.senses, np.cumsum(found.tokens.opens_sentence)[np.searchsorted(found.tokens.starts, found.starts)])
        for found in map(annotator.analyse, texts)
    ]
    print("method   long chains a text  texts with five  microseconds a mention")
    for method in ("threads", "fllc2", "flc"):
        build = ChainBuilder(method, None, annotator.resources, annotator.space)
        build(*mentions[0])
        start = time.thread_time()
        chains = [build(*text) for text in mentions]
        cost = (time.thread_time() - start) * 1e6 / sum(len(senses) for senses, _ in mentions)
        long = np.array([(np.bincount(found.labels) >= 3).sum() for found in chains])
        print(f"{method:9}{long.mean():18.1f}{(long >= 5).mean():17.0%}{cost:24.1f}")


if __name__ == "__main__":
    main()
