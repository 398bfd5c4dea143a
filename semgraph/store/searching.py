"""The client's methods that find documents and senses."""

from collections.abc import Iterable, Mapping
from typing import Any

from semgraph.choices import Within, at_least, distance, polarity_of, row_limit
from semgraph.errors import UsageError
from semgraph.graph.analysis.user_queries import run_query
from semgraph.graph.annotation_versions import advise_readers
from semgraph.graph.collections import Scope, read_collections
from semgraph.graph.filters import Where
from semgraph.graph.retrieval.late_vectors import encode_before_query
from semgraph.graph.search import ranking, terms
from semgraph.graph.search.matching import Corpus, Resolver
from semgraph.graph.topics.refreshing import refresh_before_query
from semgraph.graph.topics.topic_terms import resolve_topic
from semgraph.results import Hits, Results, UntaggedWord, WordSense
from semgraph.store.base import StoreBase, strings

RESOLVERS: dict[str, Resolver] = {"topic": resolve_topic}  # the prefixes that belong to parts above `graph/search/`


class Searching(StoreBase):
    def search(
        self,
        *concepts: str | Iterable[str],
        any: bool = False,
        without: str | Iterable[str] = (),
        within: Within | None = None,
        affirmed: bool = False,
        negated: bool = False,
        related: bool = False,
        min_confidence: float | None = None,
        label: str | None = None,
        where: Where = None,
        limit: int | None = 10,
        offset: int = 0,
        collection: str | None = None,
        all: bool = False,
    ) -> Hits:
        """Find the documents that match every term.

        A word means its topic in the collection: its senses in use, their forms and kinds, the phrases that hold it,
        and the words used like it. "food -wine" takes one of those out. A synset means exactly itself and its kinds.
        "text:Apple" and "text:delay*" match text, as whole words or a prefix. "topic:bags" is one of `topics`.
        "name:Arsenal" is a name in any of its forms.

        Args:
            *concepts: The terms, one by one or in lists.
            any: One of the terms is enough.
            without: Leave out the documents that match this term, or any of these.
            within: The terms must be in one "sentence", or at most this many words apart. Neighbours are 1 apart.
            affirmed: Count only the matches that the text does not deny.
            negated: Count only those that it denies, as in "no injuries".
            related: Add each synset's derived forms, so that `refund.n.01` finds *refunded*.
            min_confidence: Mentions below this threshold do not count, except to exclude a document.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most hits, or None for all.
            offset: How many of the best to pass over first.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The hits, best first, each with the words that matched and why. Its `terms` say what each term took in.

        Example:
            for hit in store.search("animal", without="dog.n.01", limit=3):
                print(hit.id, [match.why for match in hit.matches])
        """
        if not (given := strings(concepts)):
            raise UsageError("There is nothing to search for. Give a word or a synset, such as dog or dog.n.01.")
        limit, offset = row_limit(limit), at_least(0, offset, "The offset")
        polarity, within = polarity_of(affirmed, negated), distance(within, any)
        within = within if len(given) > 1 else None
        connection, scope = self._reading(collection, all, label, where)
        corpus = Corpus(connection, scope, RESOLVERS, related, min_confidence, polarity, within)
        advise_readers(corpus.connection, corpus.scope)
        return ranking.search(corpus, given, strings([without]), any, limit, offset)

    def senses(
        self, word: str, *, where: Where = None, collection: str | None = None, all: bool = False
    ) -> Results[WordSense]:
        """List a word's senses, and how often the collection mentions each.

        Args:
            word: A word or phrase, in any inflection.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The senses, in WordNet's order.

        Example:
            for sense in store.senses("bank"):
                print(sense.synset, sense.uses, sense.definition)
        """
        connection = self.location.ready()
        scope = self._reading(collection, all, where=where)[1] if connection.reading(read_collections) else Scope({})
        return terms.known_senses(connection, scope, word, connection.wordnet)

    def untagged(
        self, *, where: Where = None, limit: int | None = 20, collection: str | None = None, all: bool = False
    ) -> Results[UntaggedWord]:
        """List the commonest words that WordNet lacks: candidates for a corrections file.

        Args:
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most words, or None for all.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The words, commonest first.

        Example:
            print([row.word for row in store.untagged(limit=5)])
        """
        return terms.untagged_words(*self._reading(collection, all, where=where), row_limit(limit))

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        collection: str | None = None,
    ) -> Results[dict[str, Any]]:
        """Run Cypher, or a saved query.

        Args:
            cypher: The query's text, or a saved query's name.
            parameters: The values of its parameters.
            write: Let the query change the graph.
            collection: The value of `$collection`, if not the store's own.

        Returns:
            A dict for each row. A node is a dict of its properties.

        Example:
            store.query("word-senses", {"word": "bank"})
            store.query("MATCH (d:TaggedDocument {collection: $collection}) RETURN count(d) AS documents")
        """
        connection = self.location.for_queries(write)
        refresh_before_query(connection, cypher)
        encode_before_query(connection, cypher)
        return run_query(connection, cypher, parameters or {}, self._name(collection), write)
