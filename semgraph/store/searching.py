"""The client's methods that find documents and senses."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from semgraph.choices import at_least
from semgraph.errors import UsageError
from semgraph.graph.analysis.user_queries import run_query
from semgraph.graph.collections import Scope, read_collections
from semgraph.graph.filters import Where
from semgraph.graph.search import ranking, terms
from semgraph.results import Hits, Results, UntaggedWord, WordSense
from semgraph.store.base import StoreBase, strings

if TYPE_CHECKING:
    pass


class Searching(StoreBase):
    def search(
        self,
        *concepts: str | Iterable[str],
        any: bool = False,
        without: str | Iterable[str] = (),
        related: bool = False,
        min_confidence: float | None = None,
        label: str | None = None,
        where: Where = None,
        limit: int = 10,
        collection: str | None = None,
        all: bool = False,
    ) -> Hits:
        """The documents that mention every concept (or `any`), or a kind of it, and none of `without`; best first.

        A concept is a synset, or a word, which means its sense that the collection mentions most. `related` adds
        derived forms. Mentions below `min_confidence` do not count, except to exclude a document.
        """
        if not (given := strings(concepts)):
            raise UsageError("There is nothing to search for. Give a word or a synset, such as dog or dog.n.01.")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise UsageError(f"The least confidence must be from 0 to 1, not {min_confidence}.")
        at_least(1, limit, "The limit")
        connection, scope = self._reading(collection, all, label, where)
        wordnet = connection.wordnet
        wanted, unwanted = (
            [terms.read_term(connection, scope, concept, wordnet) for concept in group]
            for group in (given, strings([without]))
        )
        request = ranking.Search(scope, wanted, unwanted, any, related, min_confidence, limit)
        return ranking.search(connection, request, wordnet, connection.properties["broad_concepts"])

    def senses(
        self, word: str, *, where: Where = None, collection: str | None = None, all: bool = False
    ) -> Results[WordSense]:
        """A word's senses, and how often the collection mentions each."""
        connection = self.location.ready(create=self.location.server is not None)
        scope = self._reading(collection, all, where=where)[1] if connection.reading(read_collections) else Scope({})
        return terms.known_senses(connection, scope, word, connection.wordnet)

    def untagged(
        self, *, where: Where = None, limit: int = 20, collection: str | None = None, all: bool = False
    ) -> Results[UntaggedWord]:
        """The commonest words that WordNet lacks: candidates for a corrections file."""
        return terms.untagged_words(*self._reading(collection, all, where=where), at_least(1, limit, "The limit"))

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        collection: str | None = None,
    ) -> Results[dict[str, Any]]:
        """Run a saved query, or Cypher, read-only unless `write`. Each row is a dict, and a node is its properties."""
        return run_query(self.location.for_queries(), cypher, parameters or {}, self._name(collection), write)
