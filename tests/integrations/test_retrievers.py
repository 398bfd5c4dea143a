"""The retrievers and the embedder, inside the real neo4j-graphrag and LangChain."""

import asyncio

import neo4j
import pytest
from langchain_core.language_models import ParrotFakeChatModel
from langchain_core.prompts import ChatPromptTemplate
from neo4j_graphrag.generation import GraphRAG
from neo4j_graphrag.llm import LLMInterfaceV2, LLMResponse
from neo4j_graphrag.retrievers import VectorRetriever

from semgraph.errors import UsageError
from semgraph.integrations import graphrag, langchain

QUESTION = "What do otters eat?"


class Echo(LLMInterfaceV2):
    """Stands in for a language model, and answers with its prompt."""

    def invoke(self, input, **options):
        return LLMResponse(content=input[-1]["content"])

    async def ainvoke(self, input, **options):
        return self.invoke(input)


def test_graphrag_answers_from_the_passages(samples):
    passages = samples.retrieve(QUESTION, 3)
    rag = GraphRAG(graphrag.SemgraphRetriever(samples), Echo("echo"))
    result = rag.search(QUESTION, retriever_config={"top_k": 3}, return_context=True)
    assert passages[0].id == "otters"
    assert all(passage.text in result.answer for passage in passages)
    found = [(item.metadata["id"], item.metadata["why"]) for item in result.retriever_result.items]
    assert found == [(passage.id, passage.why) for passage in passages]


def test_a_search_adds_to_the_retrievers_filters(samples):
    retriever = graphrag.SemgraphRetriever(samples, where="region=North")
    north = {hit.id for hit in samples.search("animal.n.01", where="region=North", limit=None)}
    found = {item.metadata["id"] for item in retriever.search(QUESTION, top_k=50, must="animal.n.01").items}
    assert found == north != set()
    tool = retriever.convert_to_tool("passages", "Find passages.")
    assert len(tool.execute(query_text=QUESTION, top_k=2).items) == 2


def test_the_embedder_serves_graphrags_own_retriever(samples, store_address):
    passage = samples.retrieve(QUESTION, 1)[0]
    with neo4j.GraphDatabase.driver(store_address.uri, auth=(store_address.username, store_address.password)) as driver:
        embedder = graphrag.SemgraphEmbedder(samples)
        retriever = VectorRetriever(driver, "semgraph_passage_vector", embedder, return_properties=["text"])
        wide = {"top_k": 200}  # the index is approximate, and its shape depends on what other tests stored
        result = GraphRAG(retriever, Echo("echo")).search(passage.text, retriever_config=wide, return_context=True)
    assert passage.text[:30] in result.retriever_result.items[0].content


def test_a_langchain_chain_answers_from_the_passages(samples):
    retriever = langchain.SemgraphRetriever(samples, k=2, must="animal.n.01", tags=["ours"])
    passages = samples.retrieve(QUESTION, 2, must="animal.n.01")
    found = [(each.page_content, each.metadata["id"], each.metadata["start"]) for each in retriever.invoke(QUESTION)]
    assert found == [(passage.text, passage.id, passage.start) for passage in passages]
    assert len(retriever.invoke(QUESTION, k=3)) == len(asyncio.run(retriever.ainvoke(QUESTION, k=3))) == 3

    context = retriever | (lambda documents: documents[0].page_content)
    chain = {"context": context} | ChatPromptTemplate.from_template("Read: {context}") | ParrotFakeChatModel()
    assert chain.invoke(QUESTION).content == f"Read: {passages[0].text}"


def test_a_langchain_filter_is_applied_or_refused(samples):
    retriever = langchain.SemgraphRetriever(samples, k=50, where="region=North")
    expected = [passage.text for passage in samples.retrieve(QUESTION, 50, must="animal.n.01", where="region=North")]
    found = retriever.invoke(QUESTION, must="animal.n.01")
    assert [each.page_content for each in found] == expected != []
    assert asyncio.run(retriever.ainvoke(QUESTION, where="region=South")) == []
    with pytest.raises(UsageError, match="no option 'filter'"):
        langchain.SemgraphRetriever(samples, filter={"region": "North"})


def test_langchain_sends_no_traces_unless_told_to():
    from langsmith.utils import get_env_var, tracing_is_enabled

    if get_env_var("TRACING") or get_env_var("TRACING_V2"):
        pytest.skip("This environment asks for traces.")
    assert not tracing_is_enabled()
