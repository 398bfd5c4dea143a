"""A text or a document as the `$words` of the queries `mssa-d` and `fllc2`, preprocessed as the annotator does it."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from semgraph._util import progress
from semgraph.pipeline.annotator import Annotator
from semgraph.records import Document
from semgraph.vectors.resources import Resources
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.database import names_a_synset


def query_words(text: str, resources: Resources, first_senses: bool) -> str:
    """Each content word's lemmas, or the name of its first sense. A synset, or a lemma such as `sea_bass`, stays."""
    wordnet = resources.wordnet

    def as_given(word: str) -> str | None:
        word = word.strip(",").lower()
        if names_a_synset(word):
            return wordnet.names[wordnet.find(word)]
        return word if "_" in word and wordnet.senses(word) else None

    words: list[str] = []
    for given, run in groupby(text.split(), as_given):
        typed = list(run)
        words += [given] * len(typed) if given else _preprocessed(" ".join(typed), resources, first_senses)
    return " ".join(words)


def document_words(document: Document, resources: Resources, stored_senses: bool, limit: int) -> str:
    """The names of a document's own senses, or else its content words' lemmas: the first `limit`."""
    if stored_senses:
        words = [mention.synset for mention in document.mentions]
    else:
        words = list(_preprocessed(document.text, resources, first_senses=False))
    if len(words) > limit:
        progress.note(f"Using the first {limit:,} of the document's {len(words):,} words. --param limit=N takes more.")
    return " ".join(words[:limit])


def _preprocessed(text: str, resources: Resources, first_senses: bool) -> Iterator[str]:
    graph, wordnet = _annotator(resources).analyse(text).graph, resources.wordnet
    for start, end in pairwise(graph.bounds.tolist()):
        senses = graph.senses[start:end].tolist()
        yield wordnet.names[wordnet.sense_synset[senses[0]]] if first_senses else _lemmas(senses, wordnet)


@cache
def _annotator(resources: Resources) -> Annotator:
    return Annotator("first", "fxlc2", resources=resources)


def _lemmas(senses: list[int], wordnet: WordNet) -> str:
    """The lemma that has just these senses, or else each lemma with its part of speech: `saw/n,saw/v,see/v`."""
    lemmas = [wordnet.keys[sense].partition("%")[0] for sense in senses]
    if set(wordnet.senses(lemmas[0])) == set(senses):
        return lemmas[0]
    parts_of_speech = [PARTS_OF_SPEECH[wordnet.pos[wordnet.sense_synset[sense]]] for sense in senses]
    return ",".join(dict.fromkeys(f"{lemma}/{pos}" for lemma, pos in zip(lemmas, parts_of_speech, strict=True)))
