"""Names beside a BERT tagger, the lexicographer files of nouns and names, and guesses at hidden words.

python benchmarks/names.py --names wnut17-dev.jsonl.gz crossner-dev.jsonl.gz --supersenses dimsum.jsonl.gz \
    --prose bbc.jsonl.gz

The rival needs `pip install ".[fit]"`. Speeds are by processor time, on the same sentences. Names are scored
on the second, fourth, sixth... sentences, since the decoder's weights were chosen on the others.
"""

import argparse
import time
from pathlib import Path

from semgraph import Annotator
from semgraph.choices import FITTED_METHODS
from semgraph.evaluation.entities import classed_spans, name_f1, supersense_accuracy
from semgraph.evaluation.hidden_words import score_guesses
from semgraph.loaders.documents import read_documents
from semgraph.loaders.spans import read_spans
from semgraph.senses.names.classes import NameClass
from semgraph.senses.neural.model import load_model

RIVAL = "dslim/bert-base-NER"
CLASSES = {"PER": NameClass.PERSON, "ORG": NameClass.ORGANISATION, "LOC": NameClass.PLACE, "MISC": NameClass.OTHER}


def ours(method):
    annotator = Annotator(method)
    return lambda texts: [classed_spans(annotator.analyse(text)) for text in texts]


def rival():
    """As its model card runs it, but in batches of like length, and with whole words, which scores higher."""
    import torch
    from transformers import pipeline

    torch.set_num_threads(1)
    tagger = pipeline("ner", RIVAL, aggregation_strategy="first", device="cpu", batch_size=16)

    def tag(texts):
        ordered = sorted(set(texts), key=len)
        found = dict(zip(ordered, tagger(ordered), strict=True))
        return [[(each["start"], each["end"], CLASSES[each["entity_group"]]) for each in found[text]] for text in texts]

    return tag


def compare(taggers, files):
    print(
        "| Set | Tagger | F1 | Precision | Recall | F1 in lower case | Words a second |\n|---|---|---|---|---|---|---|"
    )
    for file in files:
        rows = list(read_spans(file))[1::2]
        texts = [row.text for row in rows]
        for name, tag in taggers.items():
            # A fifth of the sentences is enough for lower case, and warms the caches.
            lower = name_f1(rows[::5], tag(["".join(letter.lower()[0] for letter in text) for text in texts[::5]]))
            start = time.process_time()
            answers = tag(texts)
            speed = sum(len(text.split()) for text in texts) / (time.process_time() - start)
            cells = file.name.split(".")[0], f"`{name}`", *name_f1(rows, answers), lower.f1, f"{round(speed, -1):,.0f}"
            print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--names", type=Path, nargs="+", default=[], help="sets with the labels of WNUT-17 or CrossNER")
    parser.add_argument("--supersenses", type=Path, help="a set with DiMSUM's labels")
    parser.add_argument("--prose", type=Path, nargs="+", default=[], help="documents that were not trained on")
    parser.add_argument("--no-rival", action="store_true")
    arguments = parser.parse_args()

    if arguments.names:
        taggers = {method: ours(method) for method in FITTED_METHODS}
        compare(taggers if arguments.no_rival else taggers | {RIVAL: rival()}, arguments.names)
    for method in FITTED_METHODS:
        annotator = Annotator(method)
        if arguments.supersenses:
            rows = list(read_spans(arguments.supersenses))
            documents = (annotator.annotate(row.text) for row in rows)
            print(f"{method}: {supersense_accuracy(rows, documents, annotator.wordnet)}% of lexicographer files right")
        for file in arguments.prose:
            paragraphs = (part for record in read_documents(file) for part in record.text.split("\n\n"))
            words, guessed, right = score_guesses(paragraphs, load_model(method, annotator.resources))
            print(f"{method}: {guessed} guesses for {words} hidden words in {file.name}, and {right} are right")


if __name__ == "__main__":
    main()
