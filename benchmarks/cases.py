"""Check the default method on hard cases, and print those that fail.

python benchmarks/cases.py CASES.tsv...

A file of sentences has the columns `text` (with the target in brackets), `check` and `value`. A file of files has
`file` (in the folder `files` beside it), `part` and `what must hold`; its rows of the part `words` are checked.
"""

import argparse
import csv
import re
from pathlib import Path

from semgraph import Annotator
from semgraph.choices import METHODS
from semgraph.loaders.documents import read_documents
from semgraph.wordnet.database import UPWARD

CLAUSE = re.compile(
    r'word "(?P<word>.+)" is (?:untagged|(?P<denied>not )?tagged with a kind of (?P<kind>\S+))'
    r"|search (?P<absent>\S+) does not find it"
)


def is_kind(found, kinds, wordnet):
    above = [wordnet.closure(wordnet.find(each.synset), UPWARD) for each in found if each.synset]
    return any(wordnet.find(kind) in closure for closure in above for kind in kinds.split(","))


def covering(spans, at):
    return [span for span in spans if span.start <= at < span.end]


def check_sentence(row, annotator):
    """Whether it holds, and what was found."""
    start, end, wordnet = row["text"].index("["), row["text"].index("]") - 1, annotator.wordnet
    document = annotator.annotate(row["text"].replace("[", "").replace("]", ""))
    mentions, names, value = covering(document.mentions, start), covering(document.names, start), row["value"]
    denials = [getattr(mention, "negated", None) for mention in mentions]
    checks = {
        "kind of": lambda: is_kind(mentions + names, value, wordnet),
        "not kind of": lambda: not is_kind(mentions + names, value, wordnet),
        "name": lambda: is_kind(names, value, wordnet),
        "none": lambda: not mentions,
        "negated": lambda: denials == [True],
        "affirmed": lambda: denials == [False],
        "lemma": lambda: any(
            (mention.start, mention.end) == (start, end)
            and value.lower().replace(" ", "_") in wordnet.lemmas[wordnet.find(mention.synset)].lower().split()
            for mention in mentions
        ),
    }
    return checks[row["check"]](), [each.synset for each in mentions + names]


def check_file(path, clauses, annotator):
    documents, holds, seen = [annotator.annotate(record) for record in read_documents(path)], True, []
    for clause in map(CLAUSE.fullmatch, clauses.split(" ; ")):
        word, kind = clause["word"], clause["kind"] or clause["absent"]
        found = [
            mention
            for document in documents
            if word is None or word in document.text
            for mention in (covering(document.mentions, document.text.rindex(word)) if word else document.mentions)
        ]
        is_there = is_kind(found, kind, annotator.wordnet) if kind else bool(found)
        holds &= is_there == bool(clause["kind"] and not clause["denied"])
        seen += [mention.synset for mention in found]
    return holds, seen


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--method", choices=METHODS, default="context")
    arguments = parser.parse_args()

    annotator = Annotator(arguments.method)
    for path in arguments.cases:
        results = {}
        for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
            if "text" in row:
                results[row["text"], row["check"]] = check_sentence(row, annotator)
            elif row["part"] == "words":
                clauses = row["what must hold"]
                results[row["file"], clauses] = check_file(path.parent / "files" / row["file"], clauses, annotator)
        print(f"{path.name}: {sum(holds for holds, _ in results.values())} of {len(results)}")
        for (case, check), (holds, found) in results.items():
            if not holds:
                print(f"  {case} ({check}): {', '.join(map(str, found)) or 'nothing'}")


if __name__ == "__main__":
    main()
