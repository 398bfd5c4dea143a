"""How well a typed word finds its topic, with no server.

python benchmarks/topics.py restaurants.jsonl.gz disasters.jsonl.gz newswire.jsonl.gz --homonyms homonyms.data.xml.gz

For each set in turn, the settings are chosen on the others and scored on it. `--homonyms` makes a collection for each
pair of a word's meanings, with 25 sentences of the first and four of the second, and counts which the word finds.
"""

import argparse
import random
from collections import defaultdict
from functools import partial
from itertools import permutations, product
from pathlib import Path
from statistics import fmean

import numpy as np

from semgraph import Annotator
from semgraph.evaluation.topic_scores import keyword_finder, read_topic_set, score_topics
from semgraph.graph.search.widening import WideningSettings, widen
from semgraph.graph.search.word_index import Use, WordIndex, pack_block, uses_in
from semgraph.loaders.all_words import read_all_words
from semgraph.loaders.documents import Fields
from semgraph.records import lemma_of

SHIPPED = WideningSettings()
GRID = [
    WideningSettings(threshold=threshold, length=length, kind=kind)
    for threshold, length, kind in product((1.25, 1.45, 1.65), (0.0, 0.2, 0.4), (0.0, 0.4))
]
LEAST_CONFIDENCE = 250  # the default of a collection, in thousandths
MAIN_SENTENCES, OTHER_SENTENCES, DRAWS = 25, 4, 3


def tag(annotator, text):
    """A text's uses of words and its vector, as the word index takes them."""
    found, keys = annotator.analyse(text), annotator.wordnet.keys
    columns = found.starts, found.ends, found.senses, found.synsets, found.confidences
    mentions = [
        Use(start, end, lemma_of(keys[sense]), synset, confidence)
        for start, end, sense, synset, confidence in zip(*(column.tolist() for column in columns), strict=True)
    ]
    return list(uses_in(text, mentions)), found.vector(annotator.resources)


def finder(annotator, tagged):
    """From a word to a mask of the tagged texts that it finds."""
    index = WordIndex([("", pack_block((f"{row:09}", *each) for row, each in enumerate(tagged)))])
    least, wordnet = np.full(len(index), LEAST_CONFIDENCE), annotator.wordnet

    def find(word, settings=SHIPPED):
        widening = widen(index, word, wordnet.senses_of_word(word), least, annotator.resources, settings=settings)
        return index.mask_of(widening.counted.documents)

    return find


def mean_f1(data, find):
    return score_topics(data, {"method": find})[-1].f1


def held_out(annotator, paths):
    scores, keywords = {}, {}
    for data in (read_topic_set(path, Fields()) for path in paths):
        find = finder(annotator, [tag(annotator, text) for text in data.texts])
        keywords[data.name] = mean_f1(data, keyword_finder(data.texts))
        scores[data.name] = {
            settings: mean_f1(data, partial(find, settings=settings)) for settings in dict.fromkeys([SHIPPED, *GRID])
        }
    print(
        "| Set | keyword | shipped settings | chosen on the others | threshold, length, kind |\n|---|---|---|---|---|"
    )
    rows = []
    for name, own in scores.items():
        best = max(GRID, key=lambda settings: sum(scores[other][settings] for other in scores if other != name))
        rows.append((keywords[name], own[SHIPPED], own[best]))
        print(f"| {name} | {cells(rows[-1])} | {best.threshold}, {best.length}, {best.kind} |")
    print(f"| mean | {cells(map(fmean, zip(*rows, strict=True)))} | |")


def cells(figures):
    return " | ".join(f"{figure:.3f}" for figure in figures)


def other_meanings(annotator, path):
    meanings = defaultdict(lambda: defaultdict(list))
    for sentence in (sentence for text in read_all_words(path) for sentence in text):
        for word in (word for word in sentence if word.keys):
            meanings[word.lemma][word.keys].append(tag(annotator, " ".join(each.text for each in sentence)))
    draws, shares = random.Random(0), []
    for word, sentences in meanings.items():
        for (main, other), _ in product(permutations(sentences.values(), 2), range(DRAWS)):
            is_found = finder(annotator, main[:MAIN_SENTENCES] + draws.sample(other, OTHER_SENTENCES))(word)
            shares.append((is_found[:-OTHER_SENTENCES].mean(), is_found[-OTHER_SENTENCES:].mean()))
    main, other = map(fmean, zip(*shares, strict=True))
    print(f"In {len(shares)} collections, the word finds {main:.1%} of its main meaning and {other:.1%} of the other.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", help="documents with `topics`, each a word of WordNet")
    parser.add_argument("--homonyms", type=Path, help="sentences in the all-words format, with one tagged word each")
    arguments, annotator = parser.parse_args(), Annotator()
    if arguments.sets:
        held_out(annotator, arguments.sets)
    if arguments.homonyms:
        other_meanings(annotator, arguments.homonyms)


if __name__ == "__main__":
    main()
