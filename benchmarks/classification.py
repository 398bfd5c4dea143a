"""SenseVectorizer against tf-idf under a linear SVM, with all the training data and with five documents a class.

python benchmarks/classification.py bbc.jsonl.gz 20newsgroups.jsonl.gz reuters10.jsonl.gz

The row `classify` is that command's vote among the exact nearest neighbours. It needs no store.
"""

import argparse

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, normalize
from sklearn.svm import LinearSVC

from semgraph import SenseVectorizer
from semgraph.choices import DEFAULT_METHOD, DEFAULT_NEIGHBOURS
from semgraph.evaluation.baselines import plain_embeddings
from semgraph.evaluation.labelled import LabelledSet, read_labelled
from semgraph.graph.analysis.predictions import vote

SHOTS, DRAWS = 5, 10


def accuracy(vectorizer, data, folds):
    """Over the test documents of all the folds."""
    right = []
    for train, test in folds:
        model = make_pipeline(vectorizer, LinearSVC(random_state=0)).fit(data.texts[train], data.labels[train])
        right += list(model.predict(data.texts[test]) == data.labels[test])
    return np.mean(right)


def vote_accuracy(vectors, labels, folds):
    """A document with no vector does not vote, and counts as wrong."""
    right, has_vector, vectors = 0, vectors.any(axis=1), normalize(vectors)
    for train, test in folds:
        train, test = train[has_vector[train]], test[has_vector[test]]
        for row, cosines in zip(test, vectors[test] @ vectors[train].T, strict=True):
            nearest = np.argsort(-cosines, kind="stable")[:DEFAULT_NEIGHBOURS]
            right += vote(labels[train[nearest]], cosines[nearest])[0] == labels[row]
    return right / sum(len(test) for _, test in folds)


def few_shot_folds(data, tests):
    """Draws from the first fold's training part, all tested on one sample of its test part."""
    (train, test), random = data.folds()[0], np.random.default_rng(0)
    test, classes = random.permutation(test)[:tests], [train[data.labels[train] == c] for c in np.unique(data.labels)]
    return [(np.concatenate([random.permutation(rows)[:SHOTS] for rows in classes]), test) for _ in range(DRAWS)]


def minilm(data, folds):
    """Plain MiniLM embeddings, made once for each text that the folds use."""
    texts = data.texts[np.unique(np.concatenate([rows for fold in folds for rows in fold]))]
    vector_of = dict(zip(texts, plain_embeddings(texts), strict=True))
    return FunctionTransformer(lambda texts: np.array([vector_of[text] for text in texts]))


def sampled(data, size):
    rows = np.random.default_rng(0).permutation(len(data.texts))[:size]
    return LabelledSet(
        data.name, data.texts[rows], data.labels[rows], None if data.is_test is None else data.is_test[rows]
    )


def report(data, setting, folds, vectorizers):
    for name, vectorizer in vectorizers.items():
        print_row(data, setting, name, accuracy(vectorizer, data, folds))


def print_row(data, setting, name, share):
    print(f"{data.name:16}{setting:12}{name:18}{share:.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", help="labelled sets; one with no split gets 10-fold cross-validation")
    parser.add_argument("--method", default=DEFAULT_METHOD)
    parser.add_argument("--sample", type=int, help="use only this many documents of each set")
    parser.add_argument("--few-shot", default="20newsgroups", metavar="NAME", help="the set to try with few labels")
    parser.add_argument("--few-shot-tests", type=int, default=2000, metavar="N", help="its test documents")
    arguments = parser.parse_args()

    vectorizers = {
        "tf-idf": TfidfVectorizer(sublinear_tf=True),
        "SenseVectorizer": SenseVectorizer(method=arguments.method),
    }
    for data in map(read_labelled, arguments.files):
        data = sampled(data, arguments.sample) if arguments.sample else data
        folds = data.folds()
        report(data, "all labels", folds, vectorizers)
        vectors = SenseVectorizer("embedding", method=arguments.method).fit_transform(data.texts)
        print_row(data, "all labels", "classify", vote_accuracy(vectors, data.labels, folds))
        if data.name == arguments.few_shot:
            folds = few_shot_folds(data, arguments.few_shot_tests)
            report(data, f"{SHOTS} a class", folds, vectorizers | {"MiniLM": minilm(data, folds)})


if __name__ == "__main__":
    main()
