"""A text's senses and chains as arrays, which become objects only when someone asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from semgraph.chains.summary import Chains
from semgraph.chains.topicality import topicality_of
from semgraph.pipeline.passages import Passages, encode_passages
from semgraph.records import Chain, Document, Member, Mention, Name, Record
from semgraph.senses.names.arrays import NO_SYNSET, Names
from semgraph.senses.sense_graph import SenseGraph
from semgraph.text.outline import Outline
from semgraph.text.tokens import Tokens
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet

_NONE = np.empty(0, np.int64)
_NO_TOKENS = Tokens.of([], _NONE, _NONE, _NONE, _NONE)
_NO_GRAPH = SenseGraph(_NONE, _NONE, _NONE, _NONE, _NONE)
_DECIMALS = 3
_SENSE_WEIGHTS = {"context": 0.3, "fast": 1.0}  # of the senses' mean in a text's vector, beside the model's summary


@dataclass(frozen=True, eq=False)
class Annotation:
    """A text's senses and chains as arrays. The first five have a row for each mention, in the text's order.

    Attributes:
        starts: Where each mention starts.
        ends: Where each ends.
        senses: Its sense, as a row of `wordnet.keys`.
        synsets: Its synset, as a row of `wordnet.names`.
        confidences: How sure the method is of each sense, from 0 to 1.
        chains: Each mention's chain, and each chain's representative and strength.
        names: The text's names, as arrays of their own.
        outline: Where its sentences start, and which of its words it denies.
        summary: A fitted model's unit vector for the text, in the built-in space.
        english: False if the text was left untagged because it is in another language.
        tokens: The text's tokens.
        graph: The lattice of candidate senses that the path was chosen from.
        method: The method that chose the senses.
        passages: The text's passages with their vectors, if the method read it with the encoder. Otherwise None.
        unknown_words: Its words that WordNet lacks, in lower case.
    """

    starts: np.ndarray
    ends: np.ndarray
    senses: np.ndarray
    synsets: np.ndarray
    confidences: np.ndarray
    chains: Chains
    names: Names
    outline: Outline
    summary: np.ndarray | None
    english: bool
    tokens: Tokens
    graph: SenseGraph
    method: str
    passages: Passages | None = None
    unknown_words: Sequence[str] = ()

    def vector(self, resources: Resources) -> np.ndarray | None:
        """The text's unit vector in the built-in space. A text with no mention has none."""
        if not len(self.synsets):
            return None
        synsets, uses = np.unique(self.synsets, return_inverse=True)
        weights = np.sqrt(np.bincount(uses, self.confidences)) * topicality_of(resources.wordnet).weights[synsets]
        mean = unit(np.einsum("i,ij->j", weights.astype(np.float32), resources.sense_vectors[synsets]))
        return mean if self.summary is None else unit(self.summary + _SENSE_WEIGHTS[self.method] * mean)

    def passages_of(self, text: str, resources: Resources) -> Passages:
        """The passages of the text that this annotates. They are encoded now if the method gave none."""
        return self.passages or encode_passages(text, resources.encoder)

    def without_graph(self) -> "Annotation":
        """The same without its tokens and sense graph, which are most of its size."""
        return self if self.graph is _NO_GRAPH else replace(self, tokens=_NO_TOKENS, graph=_NO_GRAPH)

    def to_document(self, record: Record, wordnet: WordNet) -> Document:
        found = self.without_graph()
        return Document.deferring(
            {
                "mentions": partial(found._mentions, record.text, wordnet),
                "chains": partial(found._chains, wordnet),
                "names": partial(found._names, record.text, wordnet),
            },
            **{name: getattr(record, name) for name in ("id", "text", "title", "label", "meta", "source")},
            english=self.english,
        )

    def _mentions(self, text: str, wordnet: WordNet) -> list[Mention]:
        starts, ends = self.starts.tolist(), self.ends.tolist()
        words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        names, keys = _pick(wordnet.names, self.synsets), _pick(wordnet.keys, self.senses)
        confidences, negated = self.confidences.round(_DECIMALS).tolist(), self.outline.negated(self.starts).tolist()
        return list(map(Mention, starts, ends, words, names, keys, confidences, negated))

    def _names(self, text: str, wordnet: WordNet) -> list[Name]:
        rows = zip(self.names.starts.tolist(), self.names.ends.tolist(), self.names.synsets.tolist(), strict=True)
        return [
            Name(start, end, text[start:end], None if synset == NO_SYNSET else wordnet.names[synset])
            for start, end, synset in rows
        ]

    def _chains(self, wordnet: WordNet) -> list[Chain]:
        representatives = _pick(wordnet.names, wordnet.sense_synset[self.chains.representatives])
        strengths = self.chains.strengths.round(_DECIMALS).tolist()
        members = map(Member, self.starts.tolist(), _pick(wordnet.names, self.synsets))
        chains: list[Chain] = []
        for label, member, end in zip(self.chains.labels.tolist(), members, self.ends.tolist(), strict=True):
            if label == len(chains):
                chains.append(Chain(representatives[label], [member], strengths[label], member.start, end))
            else:
                chains[label].members.append(member)
                chains[label].end = end
        return chains


def _pick(strings: Sequence[str], rows: np.ndarray) -> list[str]:
    return [strings[row] for row in rows.tolist()]
