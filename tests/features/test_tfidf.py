from collections import Counter
from math import log

from semgraph.features import document_frequencies, key_concepts, tf_idf

CORPUS = [["be", "dog", "be", "dog", "bone", "be"], ["be", "cat"], ["be", "dog"], ["be", "tax"]]


def test_tf_idf_worked_by_hand():
    frequencies = document_frequencies(CORPUS)
    assert frequencies == {"be": 4, "dog": 2, "bone": 1, "cat": 1, "tax": 1}
    assert tf_idf(Counter(CORPUS[0]), frequencies, 4) == {"be": 0, "dog": 2 * log(2), "bone": log(4)}


def test_key_concepts_break_a_tie_by_count():
    counts = {"be": 3, "bone": 1, "dog": 2}
    assert key_concepts(counts, document_frequencies(CORPUS), 4, 2) == [("dog", log(4)), ("bone", log(4))]


def test_there_are_five_key_concepts():
    assert [concept for concept, _ in key_concepts(Counter("abcdefgg"), Counter("abcdefg"), 2)] == list("gabcd")
