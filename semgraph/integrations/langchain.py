"""A retriever for LangChain."""

from collections.abc import Iterable

from semgraph._util.extras import needs
from semgraph.errors import UsageError
from semgraph.graph.filters import Where
from semgraph.records import field_values
from semgraph.store import Store
from semgraph.store.base import strings

with needs("langchain-core", "A retriever for LangChain"):
    from langchain_core.callbacks import AsyncCallbackManagerForRetrieverRun, CallbackManagerForRetrieverRun
    from langchain_core.documents import Document
    from langchain_core.retrievers import BaseRetriever
    from langchain_core.runnables import run_in_executor


class SemgraphRetriever(BaseRetriever):
    """`Store.retrieve` as a LangChain retriever. A document's metadata has the other fields of its `Passage`.

    `invoke` and `ainvoke` also take `k`, and a `must` and a `where` that apply on top of those given here.

    Args:
        store: The store, opened on the collection to read.
        k: The most passages.
        must: Only passages that hold a match of this term, or of all of these.
        where: Only documents that meet this condition, or all of these, such as "region=North".
        **options: Those of every LangChain retriever, such as `tags`.

    Example:
        from semgraph.integrations.langchain import SemgraphRetriever

        for document in SemgraphRetriever(store, k=2).invoke("What do otters eat?"):
            print(document.metadata["id"], document.page_content)
    """

    store: Store
    k: int
    must: list[str]
    where: list[str]

    def __init__(
        self, store: Store, *, k: int = 4, must: str | Iterable[str] = (), where: Where = None, **options: object
    ) -> None:
        if unknown := options.keys() - type(self).model_fields.keys():  # LangChain would drop them in silence
            raise UsageError(f"The retriever has no option {min(unknown)!r}. Use `k`, `must` or `where`.")
        super().__init__(store=store, k=k, must=strings([must]), where=strings([where or ()]), **options)

    def _get_relevant_documents(
        self,
        query: str,
        *,
        run_manager: CallbackManagerForRetrieverRun,
        k: int | None = None,
        must: str | Iterable[str] | None = None,
        where: Where = None,
    ) -> list[Document]:
        terms, conditions = strings([self.must, must or ()]), strings([self.where, where or ()])
        passages = self.store.retrieve(query, self.k if k is None else k, must=terms, where=conditions)
        return [Document(page_content=row.pop("text"), metadata=row) for row in map(field_values, passages)]

    async def _aget_relevant_documents(
        self,
        query: str,
        *,
        run_manager: AsyncCallbackManagerForRetrieverRun,
        k: int | None = None,
        must: str | Iterable[str] | None = None,
        where: Where = None,
    ) -> list[Document]:
        return await run_in_executor(
            None, self._get_relevant_documents, query, run_manager=run_manager.get_sync(), k=k, must=must, where=where
        )
