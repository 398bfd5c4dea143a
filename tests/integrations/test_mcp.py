"""`semgraph mcp`, through the official client."""

import asyncio
import json
import os
import sys

from hypothesis import given
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters

from semgraph.integrations.mcp import MOST_CHARACTERS, bounded, make_server


def ask(server, *calls):
    """The server's tools, and then its reply to each call."""

    async def session():
        async with Client(server) as client:
            return [(await client.list_tools()).tools, *[await client.call_tool(*call) for call in calls]]

    return asyncio.run(session())


def read(reply):
    (content,) = reply.content
    assert not reply.is_error, content.text
    assert len(content.text) <= MOST_CHARACTERS
    return json.loads(content.text)


def test_the_command_serves_every_tool_on_standard_input_and_output(samples, store_environment):
    arguments = ["-m", "semgraph", "mcp", "--collection", samples.collection]
    tools, *replies = ask(
        StdioServerParameters(command=sys.executable, args=arguments, env=os.environ | store_environment),
        ("search", {"terms": ["animal"], "without": ["dog.n.01"], "limit": 3}),
        ("count", {"terms": ["animal.n.01"], "by": "region"}),
        ("retrieve", {"question": "What do otters eat?", "where": ["region!=Nowhere"]}),
        ("show", {"id": "otters"}),
        ("senses", {"word": "bank"}),
    )
    assert [tool.name for tool in tools] == ["search", "count", "retrieve", "show", "senses"]
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    search, count, retrieve, show, senses = map(read, replies)
    hits = samples.search("animal", without="dog.n.01", limit=3)
    assert (search["total"], [hit["id"] for hit in search["hits"]]) == (hits.total, [hit.id for hit in hits])
    assert search["hits"][0]["matches"][0]["why"] == hits[0].matches[0].why
    assert sum(row["documents"] for row in count["counts"]) == samples.search("animal.n.01").total
    assert (len(retrieve["passages"]), retrieve["passages"][0]["id"]) == (5, "otters")
    assert (show["text"], show["next_start"]) == (samples.show("otters").text, None)
    assert senses["senses"][0]["synset"] == "bank.n.01"


def test_mistakes_are_explained_and_other_collections_are_closed(samples):
    _, *replies = ask(
        make_server(samples),
        ("show", {"id": "missing"}),
        ("show", {"id": "otters", "start": 10**6}),
        ("search", {"terms": ["dog"], "limit": 10**6}),
        ("search", {"terms": ["dog"], "collection": "private"}),
        ("show", {"id": "x" * 100_000}),
    )
    for reply, cause in zip(replies, ["missing", "ends at", "50", "reads only", "xxx"], strict=True):
        assert reply.is_error
        assert cause in reply.content[0].text
        assert len(reply.content[0].text) < MOST_CHARACTERS


def test_a_long_document_comes_in_pages(store):
    text = 'The "dog" barked.\x01 ' * 250
    store.ingest({"id": "long", "text": text, "title": "t" * 30_000, "note": "n" * 30_000}, method="first")
    start, pages = 0, []
    while start is not None:
        call = "show", {"id": "long", "start": start, "collection": store.collection}
        page = read(ask(make_server(store, all=True), call)[1])
        pages.append(page["text"])
        start = page["next_start"]
    assert len(pages) > 1
    assert "".join(pages) == text


@given(st.text(min_size=1, max_size=5), st.integers(0, 5000), st.integers(0, 40))
def test_an_answer_is_bounded_and_counts_what_it_leaves_out(unit, repeats, rows):
    text = unit * repeats
    line = bounded({"title": text}, first=[{"text": text}] * rows, second=[text] * rows)
    answer = json.loads(line)
    assert len(line) <= MOST_CHARACTERS
    for name in ("first", "second"):
        assert len(answer[name]) + answer.get("left_out", {}).get(name, 0) == rows
    assert answer["first"] or not rows
