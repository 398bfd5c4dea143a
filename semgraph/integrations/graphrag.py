"""A retriever and an embedder for neo4j-graphrag."""

from collections.abc import Iterable

import neo4j

from semgraph._util.extras import needs
from semgraph.graph.filters import Where
from semgraph.records import field_values
from semgraph.store import Store
from semgraph.store.base import strings

with needs("neo4j-graphrag", "A retriever or an embedder for GraphRAG"):
    from neo4j_graphrag.embeddings.base import Embedder
    from neo4j_graphrag.retrievers.base import Retriever
    from neo4j_graphrag.types import RawSearchResult, RetrieverResultItem


class SemgraphRetriever(Retriever):
    """`Store.retrieve` as a neo4j-graphrag retriever. An item's metadata has the other fields of its `Passage`.

    `search` takes `query_text` and `top_k`, and a `must` and a `where` that apply on top of those given here.

    Args:
        store: The store, opened on the collection to read.
        must: Only passages that hold a match of this term, or of all of these.
        where: Only documents that meet this condition, or all of these, such as "region=North".

    Example:
        from semgraph.integrations.graphrag import SemgraphRetriever

        for item in SemgraphRetriever(store).search(query_text="What do otters eat?", top_k=2).items:
            print(item.metadata["id"], item.content)
    """

    def __init__(self, store: Store, *, must: str | Iterable[str] = (), where: Where = None) -> None:
        # The base class would only keep and check a driver, and a store has its own.
        self._store, self._must, self._where = store, strings([must]), strings([where or ()])

    def get_search_results(
        self, query_text: str, top_k: int = 5, must: str | Iterable[str] | None = None, where: Where = None
    ) -> RawSearchResult:
        """The passages that best answer a question."""
        terms, conditions = strings([self._must, must or ()]), strings([self._where, where or ()])
        passages = self._store.retrieve(query_text, top_k, must=terms, where=conditions)
        return RawSearchResult(records=[neo4j.Record(field_values(passage).items()) for passage in passages])

    def default_record_formatter(self, record: neo4j.Record) -> RetrieverResultItem:
        metadata = dict(record)
        return RetrieverResultItem(content=metadata.pop("text"), metadata=metadata)


class SemgraphEmbedder(Embedder):
    """`Store.embed` as a neo4j-graphrag embedder: 384 numbers, in the space of the index `semgraph_passage_vector`.

    Args:
        store: The store whose encoder to use. Its server is not started.

    Example:
        from semgraph.integrations.graphrag import SemgraphEmbedder

        print(len(SemgraphEmbedder(store).embed_query("What do otters eat?")))
    """

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store

    def embed_query(self, text: str) -> list[float]:
        return self._store.embed(text)
