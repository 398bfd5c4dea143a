"""The words that the speller changes in some documents, to be read for false corrections.

python benchmarks/spelling.py bbc.jsonl.gz --every 4
"""

import argparse
from collections import Counter
from itertools import islice

from semgraph.loaders.documents import read_documents
from semgraph.text.language import english_part
from semgraph.text.normalising import normaliser_of
from semgraph.text.tokens import tokenize
from semgraph.vectors.resources import default_resources


def corrections(text, normaliser):
    """Each word that became what the speller offers for it."""
    if not (typed := english_part(text, tokenize(text), normaliser.wordnet)):
        return
    meant = normaliser.normalise(text, typed)
    form_at = dict(zip(meant.starts.tolist(), meant.forms, strict=True))
    for start, form in zip(typed.starts.tolist(), typed.forms, strict=True):
        if form.isalpha() and form.isascii() and form_at.get(start, form) != form:
            words = normaliser.speller.correct(form)
            if words[:1] == (form_at[start],):
                yield form, " ".join(words)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--every", type=int, default=1, help="take the last document of each so many")
    arguments = parser.parse_args()

    normaliser = normaliser_of(default_resources())
    for file in arguments.files:
        texts = [record.text for record in islice(read_documents(file), arguments.every - 1, None, arguments.every)]
        changed = Counter(pair for text in texts for pair in corrections(text, normaliser))
        print(f"{file}: {changed.total():,} of {sum(len(text.split()) for text in texts):,} words")
        print(", ".join(f"{typed} > {meant} ({count})" for (typed, meant), count in changed.most_common()))


if __name__ == "__main__":
    main()
