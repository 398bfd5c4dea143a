"""Every method's F1 in each setting, and its speed, as a Markdown table.

python benchmarks/senses.py FOLDER_OF_ALL_WORDS_SETS bbc.jsonl.gz --modern homonyms.data.xml.gz pmb_dev.data.xml.gz
"""

import argparse
import time
from itertools import islice
from pathlib import Path

from semgraph import Annotator
from semgraph.choices import EVALUATION_SETTINGS, FITTED_METHODS, METHODS
from semgraph.evaluation.disambiguation import answer_text, calibration_error, evaluate_senses, score
from semgraph.loaders.all_words import read_all_words
from semgraph.loaders.documents import read_documents


def words_a_second(annotator, texts):
    """On the second half of the texts, after the first has warmed the caches."""
    list(annotator.annotate_many(texts[::2]))
    start = time.perf_counter()
    words = sum(len(document.text.split()) for document in annotator.annotate_many(texts[1::2]))
    return words / (time.perf_counter() - start)


def print_modern(files):
    """On the second, fourth, sixth... texts, since the models were tuned on the others."""
    print("\n| Set | Method | given | raw | text | ECE |\n|---|---|---|---|---|---|")
    for file in files:
        texts = list(read_all_words(file))[1::2]
        for method in (*FITTED_METHODS, "first"):
            annotator = Annotator(method)
            given, raw, text = (
                [answer for each in texts for answer in answer_text(each, annotator, setting)]
                for setting in EVALUATION_SETTINGS
            )
            scores = [score(method, answers).f1 for answers in (given, raw, text)]
            cells = [file.name.split(".")[0], f"`{method}`", *scores, calibration_error(raw)]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets")
    parser.add_argument("corpus", help="the documents to time")
    parser.add_argument("--documents", type=int, default=300)
    parser.add_argument("--modern", type=Path, nargs="+", default=[], help="the sets that were given to --tune")
    arguments = parser.parse_args()

    texts = [record.text for record in islice(read_documents(arguments.corpus), arguments.documents)]
    print("| Method | given | raw | text | Concept F1 | ECE | Words a second |\n|---|---|---|---|---|---|---|")
    for method in METHODS:
        annotator = Annotator(method)
        given, raw, text = (evaluate_senses([arguments.sets], annotator, name)[-1] for name in EVALUATION_SETTINGS)
        cells = [f"`{method}`", given.f1, raw.f1, text.f1, text.concept_f1, raw.calibration_error]
        print("|", " | ".join(map(str, cells)), f"| {round(words_a_second(annotator, texts), -2):,.0f} |", flush=True)
    if arguments.modern:
        print_modern(arguments.modern)


if __name__ == "__main__":
    main()
