"""WordNet as compact arrays, with morphology and taxonomy measures."""

from semgraph.wordnet.database import PARTS_OF_SPEECH, RELATIONS, WORD_RELATIONS, WordNet, load_wordnet

__all__ = ["PARTS_OF_SPEECH", "RELATIONS", "WORD_RELATIONS", "WordNet", "load_wordnet"]
