"""Words of a collection that might belong in a topic.

A word ranks by how much the documents that have it are like the topic's, and by how close its sense is to the topic's
terms. Only words that would bring in new documents are offered.
"""

from functools import partial

import numpy as np

from semgraph.errors import SemgraphError
from semgraph.graph.connection import Connection
from semgraph.graph.search.matching import Corpus, find_matches
from semgraph.graph.search.terms import resolve_term
from semgraph.graph.search.widening import likeness_to
from semgraph.graph.search.word_index import NO_SYNSET, DocumentKey
from semgraph.graph.topics.evidence import TopicEvidence
from semgraph.graph.topics.refreshing import whole_collection
from semgraph.graph.topics.topic_terms import resolve_topic
from semgraph.graph.topics.tree import read_tree, topic_named_by
from semgraph.results import Results, Suggestion
from semgraph.vectors.metrics import unit

_UNKNOWN_COSINE = 0.2  # for a word with no sense, such as a brand
_TRIES = 4  # words resolved for each that is offered, at most
_TOPICS_READ = 20  # of those below a topic, for the senses of their terms


def suggest(connection: Connection, collection: str, name: str, limit: int) -> Results[Suggestion]:
    corpus = whole_collection(connection, collection)
    tree = connection.reading(partial(read_tree, collection=collection))
    topic, index = tree.find(name), corpus.index
    if not (hits := resolve_topic(corpus, topic.name).scores):
        raise SemgraphError(
            f"The topic {topic.name!r} matches no document, so there is nothing to compare words with. "
            "Give it a term with `semgraph topic add`."
        )
    evidence = TopicEvidence(corpus, tree)
    terms = [term for each in tree.with_included(topic.name)[:_TOPICS_READ] for term in evidence.terms_of(each)]
    excluded = [
        resolve_term(corpus, term, excluding=True)
        if (other := topic_named_by(term)) is None
        else resolve_topic(corpus, other)
        for term in topic.without
    ]
    settled = set(hits).union(*(term.scores for term in excluded))
    is_hit, is_open = np.array([[key in hits, key not in settled] for key in index.keys]).T
    directions = [term.direction for term in terms if term.direction is not None]
    direction = unit(np.sum(directions, axis=0) if directions else _direction_of(corpus, is_hit))
    likeness = likeness_to(index, is_hit, direction, np.ones(len(index), bool))
    refused = {part.word for term in terms for part in term.term.parts if not part.on}
    refused.update(term.term.given.lower() for term in terms)

    suggestions = Results[Suggestion]()
    words, documents = index.postings
    ranked = _ranked_words(corpus, direction, likeness / max(likeness[is_hit].mean(), 0.1), is_open)
    for word in ranked[: _TRIES * limit]:
        rows = documents[(words == word) & is_open[documents]]
        if index.words[word] in refused or index.words[word].isdecimal() or not len(rows):
            continue
        best_first = [index.keys[row] for row in rows[np.argsort(-likeness[rows], kind="stable")].tolist()]
        if suggestion := _suggestion(corpus, index.words[word], best_first, settled):
            suggestions.append(suggestion)
        if len(suggestions) == limit:
            break
    return suggestions


def _direction_of(corpus: Corpus, is_hit: np.ndarray) -> np.ndarray:
    """For a topic of texts or phrases: the senses that its documents have far more than the others."""
    index = corpus.index
    uses = index.uses
    inside = np.bincount(uses.entries[is_hit[uses.documents]], minlength=len(index.entry_words))
    weights = inside**3 / index.entry_counts.clip(1) ** 2 * (index.entry_synsets != NO_SYNSET)
    top = np.argsort(-weights, kind="stable")[:3]
    return weights[top].astype(np.float32) @ corpus.connection.resources.sense_vectors[index.entry_synsets[top]]


def _ranked_words(corpus: Corpus, direction: np.ndarray, likeness: np.ndarray, is_open: np.ndarray) -> list[int]:
    """The words of the documents that the topic could still gain, best first. Those documents are what is judged."""
    index = corpus.index
    cosines = (corpus.connection.resources.sense_vectors @ direction)[index.entry_synsets]
    cosines[index.entry_synsets == NO_SYNSET] = _UNKNOWN_COSINE
    uses = np.bincount(index.entry_words, index.entry_counts)
    closeness = np.bincount(index.entry_words, cosines * index.entry_counts) / uses.clip(1)
    words, documents = (column[is_open[index.postings[1]]] for column in index.postings)
    new = np.bincount(words, minlength=len(index.words))
    usage = np.bincount(words, likeness[documents], len(index.words)) / (new + 2)  # so that a rare word needs more
    return [word for word in np.argsort(-(closeness + usage), kind="stable").tolist() if new[word]]


def _suggestion(corpus: Corpus, word: str, holders: list[DocumentKey], settled: set[DocumentKey]) -> Suggestion | None:
    """The counts are those of the word as a term, so they are what adding it would give."""
    term = resolve_term(corpus, word)
    affirming_first = sorted((key for key in holders if key in term.scores), key=lambda key: key in term.denied)
    for document, matches in find_matches(corpus, [term], affirming_first[:1]):
        starts = {use.start for use in document.uses if use.word == word}
        if matches:
            example = document.excerpt(min(matches, key=lambda match: match.start not in starts))
            return Suggestion(word, len(term.scores), len(term.scores.keys() - settled), example, document.key.id)
    return None
