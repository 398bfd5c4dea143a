"""The senses that competed for each span of a text, as mentions with their rivals."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from semgraph.pipeline.annotation import Annotation
from semgraph.records import RankedMention, Rival
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.rivals import margins_of
from semgraph.wordnet import WordNet

_DECIMALS = 3


class Contests:
    """An annotation's sense graph, read by spans of the text."""

    def __init__(self, text: str, annotation: Annotation, wordnet: WordNet) -> None:
        self._text, self._annotation, self._wordnet = text, annotation, wordnet
        graph, tokens = annotation.graph, annotation.tokens
        self._nodes = defaultdict[tuple[int, int], list[int]](list)  # by their start and end in the text
        spans = zip(tokens.starts[graph.firsts].tolist(), tokens.ends[graph.ends - 1].tolist(), strict=True)
        for node, span in enumerate(spans):
            self._nodes[span].append(node)

    @cached_property
    def mentions(self) -> list[RankedMention]:
        """Those of the Viterbi path."""
        found = self._annotation
        rows = zip(found.starts.tolist(), found.ends.tolist(), found.senses.tolist(), strict=True)
        return [self._mention(start, end, self._ranked(start, end, winner=sense)) for start, end, sense in rows]

    def of_span(self, start: int, end: int) -> RankedMention | None:
        """The best sense of just these words, given that they have one."""
        words, found = self._text[start:end], self._annotation
        start, end = start + len(words) - len(words.lstrip()), start + len(words.rstrip())
        chosen = [found.senses[at] for at in self._overlapping(start, end) if self._spans(at, start, end)]
        if not chosen and np.any((found.names.starts == start) & (found.names.ends == end)):
            return None  # the firm Apple is none of the fruits
        nodes = [node for node in self._ranked(start, end, *chosen[:1]) if found.graph.senses[node] != NO_SENSE]
        if not nodes:
            return None
        return self._mention(start, end, nodes, total=float(found.graph.confidences[nodes].sum()) or 1.0)

    def of_token(self, start: int, end: int) -> RankedMention | None:
        """The mention that holds a caller's token. Failing that, the token as one phrase, or its longest mention."""
        mentions = [self.mentions[at] for at in self._overlapping(start, end)]
        if start == end or not mentions:
            return None
        longest = max(reversed(mentions), key=lambda each: min(each.end, end) - max(each.start, start))
        return longest if longest.start <= start and end <= longest.end else self.of_span(start, end) or longest

    @cached_property
    def _margins(self) -> list[float]:
        return margins_of(self._annotation.graph, np.arange(len(self._annotation.graph)))

    def _overlapping(self, start: int, end: int) -> range:
        found = self._annotation
        return range(np.searchsorted(found.ends, start, "right"), np.searchsorted(found.starts, end))

    def _spans(self, mention: int, start: int, end: int) -> bool:
        return bool(self._annotation.starts[mention] == start and self._annotation.ends[mention] == end)

    def _ranked(self, start: int, end: int, winner: int | None = None) -> list[int]:
        senses = self._annotation.graph.senses
        return sorted(self._nodes[start, end], key=lambda node: (senses[node] != winner, self._margins[node]))

    def _mention(self, start: int, end: int, nodes: list[int], total: float = 1.0) -> RankedMention:
        graph, wordnet = self._annotation.graph, self._wordnet
        probabilities = (graph.confidences[nodes] / total).round(_DECIMALS).tolist()
        margins = [round(self._margins[node] - self._margins[nodes[0]], _DECIMALS) for node in nodes]
        won, *rivals = (
            Rival(None, None, *standing)
            if sense == NO_SENSE
            else Rival(wordnet.names[wordnet.sense_synset[sense]], wordnet.keys[sense], *standing)
            for sense, *standing in zip(graph.senses[nodes].tolist(), probabilities, margins, strict=True)
        )
        assert won.synset and won.key
        negated = bool(self._annotation.outline.negated(np.array([start]))[0])
        return RankedMention(start, end, self._text[start:end], won.synset, won.key, won.probability, negated, rivals)
