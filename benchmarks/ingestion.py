"""The speed of `ingest` and of set-up, and the size of a store, each beside its baseline in the same run.

python benchmarks/ingestion.py bbc.jsonl.gz 20newsgroups.jsonl.gz disasters.jsonl.gz --store empty.semgraph
python benchmarks/ingestion.py bbc.jsonl.gz --store empty.semgraph --only setup --other ../0.1.0/.venv/bin/python

The store is set up if need be. It must hold no documents, and each part works on a copy of it. `graphrag` needs
neo4j-graphrag and sentence-transformers. Run it on an idle Linux or macOS machine.
"""

import argparse
import asyncio
import json
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, count, cycle, islice, product
from operator import truediv
from pathlib import Path
from unittest.mock import patch

from timing import WITHOUT_PYTHONPATH, count_words, medians, process, read_texts, report, report_heading, seconds

import semgraph
from semgraph._util.cache import cache_folder

PARTS = ["commands", "append", "graphrag"]
SLOW_PARTS = ["fast", "book", "setup"]
MOST_MB = 220
CHUNK = 1000  # characters: about the most that MiniLM reads whole. The splitter's default, 4,000, would be cut off.
TOPICS = {"people": "person.n.01", "money": "money", "sport": "sport"}
# In place of neo4j-graphrag's own query, which merges them with a part of APOC that the local server lacks.
GRAPHRAG_EDGES = """
UNWIND $rows AS row
MATCH (start:__KGBuilder__ {__tmp_internal_id: row.start_node_id})
MATCH (end:__KGBuilder__ {__tmp_internal_id: row.end_node_id})
CREATE (start)-[:$(row.type)]->(end)
"""
FIRST_USE = """
import sys, time, semgraph
start, store = time.perf_counter(), semgraph.open(sys.argv[1])
if sys.argv[2] == "apart":
    store.location.ready(create=True)
print(time.perf_counter() - start)
store.ingest([{"text": "The heron fished from the bank of the Nile. It did not see the otter."}])
"""


def opening(file, words):
    """A file's first texts, with about this many words."""
    texts = read_texts([file])
    return texts[: 1 + sum(total < words for total in accumulate(len(text.split()) for text in texts))]


def documents(texts):
    return [{"id": str(number), "text": text} for number, text in enumerate(texts)]


def megabytes(folder):
    """As `du` counts them."""
    return sum(path.lstat().st_blocks for path in Path(folder).rglob("*")) * 512 / 2**20


class Benchmark:
    def __init__(self, arguments, folder):
        self.arguments, self.folder = arguments, folder
        self.collections = (f"run{number}" for number in count())

    @contextmanager
    def empty_store(self):
        """A store with WordNet alone, whose server has just started."""
        copy = shutil.copytree(self.arguments.store, self.folder / "copy.semgraph")
        with semgraph.open(copy) as store:
            try:
                store.location.ready()
                yield store
            finally:
                store.stop()
                shutil.rmtree(copy)

    def write(self, name, texts):
        (file := self.folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, documents(texts))))
        return file

    def ingest(self, store, file, *options):
        place = "--store", store.location.name, "--collection", next(self.collections)
        return process("-m", "semgraph", "ingest", file, *place, *options)

    def commands(self):
        """`ingest` and `annotate` as processes."""
        annotate = partial(process, "-m", "semgraph", "annotate", "--json")
        for number, file in enumerate(self.arguments.files):
            texts = opening(file, self.arguments.other_words if number else self.arguments.words)
            whole, tenth = self.write("whole", texts), self.write("tenth", texts[::10])
            print(f"{Path(file).name}: {len(texts):,} documents, {count_words(texts):,} words")
            if not number:
                for method in ("context", "fast"):  # kernels compile on first use
                    annotate(tenth, "--method", method)
            alone = annotate(whole).seconds
            with self.empty_store() as store:
                cold, warm = self.ingest(store, whole), self.ingest(store, whole)
                for name, ingest in [("on a server that has just started", cold), ("again, to a new collection", warm)]:
                    report(f"  ingest {name} / annotate", ingest.seconds, alone, ingest.seconds / alone, "time <= 1.3")
                stored = 2 * count_words(texts)
                if not number:
                    once, stored = self.ingest(store, tenth), stored + count_words(texts[::10])
                    times, memory = (warm.seconds, once.seconds), (warm.megabytes, once.megabytes)
                    report("  ingest / a tenth of it", *times, truediv(*times), "time <= 11")
                    report("    the client's peak memory", *memory, truediv(*memory), "memory <= 1.2", "MB")
                store.stop()  # which writes what is in its page cache
                size = (megabytes(store.location.name) - megabytes(self.arguments.store)) * 1e6 / stored
                report("  the store, for a million words / the aim", size, MOST_MB, size / MOST_MB, "size <= 1", "MB")

    def fast(self):
        """On a server that a first ingest has warmed."""
        file = self.write("some", opening(self.arguments.files[0], self.arguments.words // 4))
        with self.empty_store() as store:
            _, fast, default = (self.ingest(store, file, "--method", m).seconds for m in ("fast", "fast", "context"))
        report("ingest --method fast / the default", fast, default, default / fast)

    def append(self):
        """Ten more short documents, in a large collection and in a small one."""
        texts = read_texts(self.arguments.files[-1:], self.arguments.collection_size)
        feed = ({"id": f"new {number}", "text": text} for number, text in enumerate(cycle(texts)))
        with self.empty_store() as store:

            def add_ten(collection):
                store.ingest(islice(feed, 10), collection=collection, source="feed")

            for name, stored in [("large", texts), ("small", texts[:100])]:
                store.ingest(documents(stored), collection=name, source="feed")
            for topics in ({}, TOPICS):
                for name, topic in product(("large", "small"), topics):
                    store.topics.add(topic, topics[topic], collection=name, allow_empty=True)
                large, small = medians(partial(add_ten, "large"), partial(add_ten, "small"), rounds=5)
                work = f"ten added to {len(texts):,} documents / to 100, {len(topics)} topics"
                report(work, large, small, large / small, "time about 1")

    def graphrag(self):
        """Both in this process, with their models loaded, and on one server that both have warmed."""
        texts = opening(self.arguments.files[0], self.arguments.other_words)
        with self.empty_store() as store, graphrag_writer(store) as write:
            ways = [lambda part: store.ingest(documents(part), collection=next(self.collections)), write]
            for way in ways:
                way(texts[::10])
            ours, theirs = (seconds(partial(way, texts)) for way in ways)
        report("ingest / neo4j-graphrag with no language model", ours, theirs, theirs / ours, "speed >= 3")

    def book(self):
        """One long document, against a tenth of it."""
        words = " ".join(opening(self.arguments.files[0], self.arguments.book_words)).split(" ")
        with self.empty_store() as store:
            for engine in ("neo4j", "local"):
                ingest = partial(store.ingest, method="mssa-d", chains="fllc2", engine=engine)
                tenth, whole = (
                    seconds(partial(ingest, documents([" ".join(part)]), collection=next(self.collections)))
                    for part in (words[: len(words) // 10], words)
                )
                report(f"a book / a tenth of it, mssa-d, engine {engine}", whole, tenth, whole / tenth, "time about 10")

    def setup(self):
        """From a cache that has only the downloads."""
        theirs, theirs_in_all = self.first_use(self.arguments.other, WITHOUT_PYTHONPATH, "apart")
        ours, _ = self.first_use(sys.executable, os.environ, "apart")
        report("set-up / the other version", ours, theirs, ours / theirs, "time <= 0.5")
        _, ours = self.first_use(sys.executable, os.environ, "together")
        report("  and the first document, which compiles the kernels", ours, theirs_in_all, ours / theirs_in_all)

    def first_use(self, python, environment, manner):
        """The seconds of the set-up, if it is done apart, and of the whole."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name, tempfile.TemporaryFile() as output:
            cache, store = Path(name, "cache"), Path(name, "first.semgraph")
            shutil.copytree(cache_folder() / "downloads", cache / "downloads")
            run = partial(process, python=python, env={**environment, "SEMGRAPH_CACHE": str(cache)})
            try:
                whole = run("-c", FIRST_USE, store, manner, stdout=output).seconds
            finally:
                run("-m", "semgraph", "stop", "--store", store)
            output.seek(0)
            return float(output.read()), whole


@contextmanager
def graphrag_writer(store):
    """Splits, embeds and writes texts with neo4j-graphrag, in one call of its writer, under a vector index."""
    import neo4j
    from neo4j_graphrag.components.embedder import TextChunkEmbedder
    from neo4j_graphrag.components.kg_writer import Neo4jWriter
    from neo4j_graphrag.components.lexical_graph import LexicalGraphBuilder
    from neo4j_graphrag.components.text_splitters.fixed_size_splitter import FixedSizeSplitter
    from neo4j_graphrag.components.types import DocumentInfo, Neo4jGraph
    from neo4j_graphrag.embeddings import SentenceTransformerEmbeddings
    from neo4j_graphrag.indexes import create_vector_index

    splitter, builder = FixedSizeSplitter(chunk_size=CHUNK, chunk_overlap=0), LexicalGraphBuilder()
    embedder = TextChunkEmbedder(SentenceTransformerEmbeddings("sentence-transformers/all-MiniLM-L6-v2"))

    async def write(writer, texts):
        whole = Neo4jGraph()
        for number, text in enumerate(texts):
            chunks = await embedder.run(await splitter.run(text))
            graph = (await builder.run(chunks, DocumentInfo(path=str(number)))).graph
            whole.nodes += graph.nodes
            whole.relationships += graph.relationships
        with patch("neo4j_graphrag.components.kg_writer.upsert_relationship_query", lambda **_: GRAPHRAG_EDGES):
            assert (await writer.run(whole)).status == "SUCCESS"

    address = store.location.server.start()
    login = address.username, address.password
    with neo4j.GraphDatabase.driver(
        address.uri, auth=login, telemetry_disabled=True, notifications_min_severity="OFF"
    ) as driver:
        create_vector_index(driver, "chunks", "Chunk", "embedding", 384, "cosine")
        yield lambda texts: asyncio.run(write(Neo4jWriter(driver), texts))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", help="the first has long texts, and the last short ones")
    parser.add_argument("--store", required=True, help="the folder of a local store with no documents")
    parser.add_argument("--only", nargs="+", choices=PARTS + SLOW_PARTS, default=PARTS)
    parser.add_argument("--other", help="for `setup`: the Python of another version")
    parser.add_argument("--words", type=int, default=860_000, help="the most to take of the first file")
    parser.add_argument("--other-words", type=int, default=80_000, help="of each other file, and for `graphrag`")
    parser.add_argument("--collection-size", type=int, default=5000, help="for `append`")
    parser.add_argument("--book-words", type=int, default=200_000)
    arguments = parser.parse_args()

    if "setup" in arguments.only and not arguments.other:
        parser.error("`setup` needs --other")
    if arguments.only != ["setup"]:
        with semgraph.open(arguments.store) as original:
            original.location.ready(create=True)
            has_documents = bool(original.status().collections)
            original.stop()
        if has_documents:
            sys.exit(f"{arguments.store} holds documents. Name a new folder as --store.")

    report_heading()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments, Path(folder))
        # Commands go first, while this process is small: a child's peak memory is never reported below its parent's.
        for part in sorted(arguments.only, key=(PARTS + SLOW_PARTS).index):
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
