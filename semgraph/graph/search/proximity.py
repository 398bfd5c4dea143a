"""Which matches of several terms lie in one sentence, or within some words of each other."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from semgraph.choices import Within
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.results import Match
from semgraph.text.outline import positions, word_starts


def close_together(document: TaggedText, by_term: Sequence[list[Match]], within: Within) -> list[list[Match]]:
    """Of each term's matches, those that are close to a match of every other term.

    A match reaches over its sentences, or from its first word to `within` words past its last. Matches are close if
    they all reach one place.
    """
    if not all(by_term):
        return []
    spans = [np.array([(match.start, match.end - 1) for match in matches]) for matches in by_term]
    if within == "sentence":
        reaches = [document.outline.sentences(each) for each in spans]
    else:
        words = word_starts(document.text)
        reaches = [positions(words, each) + np.array([0, min(within, len(words))]) for each in spans]
    size = max(each.max() for each in reaches) + 2
    is_shared = np.ones(size, bool)
    for firsts, lasts in (each.T for each in reaches):
        is_shared &= np.cumsum(np.bincount(firsts, minlength=size) - np.bincount(lasts + 1, minlength=size)) > 0
    shared_before = np.append(0, np.cumsum(is_shared))
    return [
        list(compress(matches, shared_before[each[:, 1] + 1] > shared_before[each[:, 0]]))
        for matches, each in zip(by_term, reaches, strict=True)
    ]
