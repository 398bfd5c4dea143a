"""A text's senses and chains as arrays, which become objects only when someone asks."""

from dataclasses import dataclass, replace

import numpy as np

from semgraph.chains.summary import Chains
from semgraph.chains.topics import topics_of
from semgraph.records import Chain, Document, Member, Mention, Record
from semgraph.senses.graph import SenseGraph
from semgraph.senses.tokens import Tokens
from semgraph.vectors.builtin import sense_vectors
from semgraph.vectors.encoder import unit
from semgraph.wordnet import WordNet, load_wordnet

_NONE = np.empty(0, np.int64)
_NO_TOKENS = Tokens.of([], _NONE, _NONE, _NONE, _NONE)
_DECIMALS = 3
_SENSE_WEIGHTS = {"context": 0.3, "fast": 1.0}  # of the senses' mean in a text's vector, beside the model's summary


@dataclass(frozen=True, eq=False)
class Annotation:
    """The first five arrays have a row for each mention, in the text's order."""

    starts: np.ndarray
    ends: np.ndarray
    senses: np.ndarray
    synsets: np.ndarray
    confidences: np.ndarray
    chains: Chains
    summary: np.ndarray | None  # a fitted model's unit vector for the text, in the built-in space
    english: bool
    tokens: Tokens
    graph: SenseGraph
    method: str

    def vector(self) -> np.ndarray | None:
        """The text's unit vector in the built-in space. A text with no mention has none."""
        if not len(self.synsets):
            return None
        synsets, uses = np.unique(self.synsets, return_inverse=True)
        weights = np.sqrt(np.bincount(uses, self.confidences)) * topics_of(load_wordnet()).weights[synsets]
        mean = unit(np.einsum("i,ij->j", weights.astype(np.float32), sense_vectors()[synsets]))
        return mean if self.summary is None else unit(self.summary + _SENSE_WEIGHTS[self.method] * mean)

    def without_graph(self) -> "Annotation":
        """The same without its tokens and sense graph, which are most of its size."""
        return replace(self, tokens=_NO_TOKENS, graph=self.graph[_NONE])

    def to_document(self, record: Record, wordnet: WordNet) -> Document:
        text, names, keys = record.text, wordnet.names, wordnet.keys
        columns = self.starts, self.ends, self.synsets, self.senses, self.confidences.round(_DECIMALS)
        mentions = [
            Mention(start, end, text[start:end], names[synset], keys[sense], confidence)
            for start, end, synset, sense, confidence in zip(*(column.tolist() for column in columns), strict=True)
        ]
        representatives = wordnet.sense_synset[self.chains.representatives].tolist()
        strengths = self.chains.strengths.round(_DECIMALS).tolist()
        chains = [
            Chain(
                names[representative],
                [Member(mentions[member].start, mentions[member].synset) for member in members],
                strength,
                mentions[members[0]].start,
                mentions[members[-1]].end,
            )
            for representative, members, strength in zip(representatives, self.chains.members(), strengths, strict=True)
        ]
        return Document(
            record.id,
            text,
            mentions,
            chains,
            record.title,
            record.label,
            record.meta,
            record.source,
            None,
            self.english,
        )
