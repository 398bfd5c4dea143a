"""A document's summary: the sentences that carry its strongest chains, after Barzilay and Elhadad (1997)."""

from bisect import bisect_right
from collections import Counter

import numpy as np

from semgraph.pipeline.passages import spans_from
from semgraph.records import Document
from semgraph.results import Results, SummarySentence
from semgraph.text.tokens import tokenize


def summarise(document: Document, most: int) -> Results[SummarySentence]:
    """Each chain, strongest first, picks the first sentence with the most of its members, until there are `most`.

    A document with no chain is summed up by its first sentence.
    """
    text = document.text
    if not len(tokens := tokenize(text)):
        return Results()
    spans = spans_from(text, tokens, np.flatnonzero(tokens.opens_sentence).tolist())
    starts = [start for start, _ in spans]
    chains_of: dict[int, list[str]] = {}
    for chain in sorted(document.chains, key=lambda chain: (-chain.strength, chain.start)):
        if len(chains_of) == most:
            break
        [(sentence, _)] = Counter(bisect_right(starts, member.start) - 1 for member in chain.members).most_common(1)
        chains_of.setdefault(sentence, []).append(chain.representative)
    return Results(
        SummarySentence(*spans[sentence], text[slice(*spans[sentence])], list(dict.fromkeys(chains)))
        for sentence, chains in sorted(chains_of.items()) or [(0, [])]
    )
