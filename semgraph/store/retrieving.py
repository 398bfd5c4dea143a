"""The client's methods that give pieces of text: the passages for a question, and a summary."""

from collections.abc import Iterable

from semgraph._util.parallel import in_background
from semgraph.choices import SUMMARY_SENTENCES, at_least
from semgraph.errors import UsageError
from semgraph.graph.collections import find_scope
from semgraph.graph.documents import read_document
from semgraph.graph.filters import Where
from semgraph.graph.retrieval.late_vectors import encode_waiting
from semgraph.graph.search.matching import Corpus
from semgraph.results import Results, RetrievedPassages, SummarySentence
from semgraph.store.base import StoreBase, strings
from semgraph.store.searching import RESOLVERS

_MOST_PASSAGES = 10_000


class Retrieving(StoreBase):
    def retrieve(
        self,
        question: str,
        limit: int | None = 10,
        *,
        must: str | Iterable[str] = (),
        label: str | None = None,
        where: Where = None,
        collection: str | None = None,
        all: bool = False,
    ) -> RetrievedPassages:
        """Find the passages that best answer a question, by its words, its vector and its senses together.

        The filters apply before the limit, so the list is short only if no more passages pass them.

        Args:
            question: Any text, of up to 20,000 characters. Nothing in it is an operator.
            limit: The most passages, up to 10,000. None gives that many.
            must: Only passages that hold a match of this term, or of all of these. They are the terms of `search`.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The passages, best first, each with its document, its offsets and why it is there.

        Example:
            for passage in store.retrieve("What do otters eat?", limit=3, must="animal.n.01"):
                print(passage.id, passage.text, passage.why)
        """
        from semgraph.graph.retrieval import answering, questions  # their kernels would slow every command's start

        text = questions.checked_question(question)
        limit = _MOST_PASSAGES if limit is None else at_least(1, limit, "The limit")
        if limit > _MOST_PASSAGES:
            raise UsageError(f"The limit must be at most {_MOST_PASSAGES:,}, not {limit:,}. `export` gives every text.")
        connection, name = self.location.ready(), self._name(collection)
        finding = in_background(lambda: find_scope(connection, name, all, label, where))
        vector, scope = questions.embed(text, connection.resources.encoder), finding.result()
        encode_waiting(connection, scope.collections.values())
        asked = questions.read_question(connection, scope.leading(name), text, vector)
        return answering.retrieve(Corpus(connection, scope, RESOLVERS), asked, strings([must]), limit)

    def embed(self, text: str) -> list[float]:
        """Give a text its vector in the space of `TextPassage.vector`. It needs no server.

        Args:
            text: A question, or any text. The encoder reads about its first 190 words.

        Returns:
            384 numbers, of unit length.

        Example:
            cypher = "CALL db.index.vector.queryNodes('semgraph_passage_vector', 3, $v) YIELD node RETURN node.text"
            print(store.query(cypher, {"v": store.embed("What do otters eat?")}))
        """
        from semgraph.graph.retrieval.questions import embed

        if not isinstance(text, str):
            raise UsageError(f"A text must be a str, not {type(text).__name__}. Embed several one by one.")
        return embed(text, self.location.resources.encoder).tolist()

    def summary(
        self, id: str, sentences: int = SUMMARY_SENTENCES, *, collection: str | None = None, all: bool = False
    ) -> Results[SummarySentence]:
        """Pick the sentences that carry a document's strongest chains.

        Args:
            id: The document's id.
            sentences: The most sentences.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The sentences, in the text's order. A text with no chain gives its first.

        Example:
            print(*(sentence.text for sentence in store.summary("otters", 2)))
        """
        from semgraph.pipeline.extracts import summarise

        at_least(1, sentences, "The number of sentences")
        return summarise(read_document(*self._reading(collection, all), str(id)), sentences)
