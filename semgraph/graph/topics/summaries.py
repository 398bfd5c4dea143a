"""Describe topics: each with its count, or one with all that its terms took in."""

from dataclasses import replace
from functools import partial

from semgraph.graph.connection import Connection
from semgraph.graph.search.terms import resolve_term
from semgraph.graph.topics.refreshing import unsaved_matches, whole_collection
from semgraph.graph.topics.topic_terms import resolve_topic
from semgraph.graph.topics.tree import read_tree
from semgraph.results import Results, Term, TopicDetails, TopicSummary


def summarise(connection: Connection, collection: str, top: str | None = None) -> Results[TopicSummary]:
    """All topics, or one and those below it, as an outline."""
    tree = connection.reading(partial(read_tree, collection=collection))
    top = None if top is None else tree.find(top).name
    unsaved = {name: len(found) for name, found in unsaved_matches(connection, collection).items()}
    counts = {row["name"]: row["documents"] for row in connection.read("topics/counts", collection=collection)}
    counts |= unsaved
    return Results(
        TopicSummary(
            **vars(topic), documents=counts.get(topic.name, 0), children=tree.children[topic.name], depth=depth
        )
        for topic, depth in tree.outline(top)
    )


def describe(connection: Connection, collection: str, name: str) -> TopicDetails:
    topic, *lower = summarise(connection, collection, name)
    children = set(topic.children)
    below = sorted((each for each in lower if each.name in children), key=lambda each: -each.documents)
    corpus = replace(whole_collection(connection, collection), resolvers={"topic": resolve_topic})
    if not corpus.scope.collections:
        return TopicDetails(**vars(topic), below=below)

    def read(terms: list[str], excluding: bool) -> list[Term]:
        return [resolve_term(corpus, term, excluding).term for term in terms]

    (state,) = connection.read("topics/state", collection=collection)
    return TopicDetails(
        **vars(topic),
        total=state["documents"],
        readings=read(topic.terms, excluding=False),
        exclusions=read(topic.without, excluding=True),
        below=below,
    )
