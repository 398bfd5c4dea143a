"""Every method's F1 in each setting, and its speed, as a Markdown table.

python benchmarks/senses.py FOLDER_OF_ALL_WORDS_SETS bbc.jsonl.gz
"""

import argparse
import time
from itertools import islice

from semgraph import Annotator
from semgraph.choices import EVALUATION_SETTINGS, METHODS
from semgraph.evaluation.disambiguation import evaluate_senses
from semgraph.loaders.documents import read_documents


def words_a_second(annotator, texts):
    """On the second half of the texts, after the first has warmed the caches."""
    list(annotator.annotate_many(texts[::2]))
    start = time.perf_counter()
    words = sum(len(document.text.split()) for document in annotator.annotate_many(texts[1::2]))
    return words / (time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets")
    parser.add_argument("corpus", help="the documents to time")
    parser.add_argument("--documents", type=int, default=300)
    arguments = parser.parse_args()

    texts = [record.text for record in islice(read_documents(arguments.corpus), arguments.documents)]
    print("| Method | given | raw | text | Concept F1 | ECE | Words a second |\n|---|---|---|---|---|---|---|")
    for method in METHODS:
        annotator = Annotator(method)
        given, raw, text = (evaluate_senses([arguments.sets], annotator, name)[-1] for name in EVALUATION_SETTINGS)
        cells = [f"`{method}`", given.f1, raw.f1, text.f1, text.concept_f1, raw.calibration_error]
        print("|", " | ".join(map(str, cells)), f"| {round(words_a_second(annotator, texts), -2):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
