"""Time a question from a warm client, beside neo4j-graphrag's HybridRetriever, and each vector index beside a scan:

python benchmarks/retrieval.py QUESTIONS --documents FILE --store FOLDER

QUESTIONS is a file of documents whose texts are the questions. FILE is ingested unless the collection has it already.
It should be the store's only large collection, since HybridRetriever reads the whole of each index. The first
comparison needs neo4j-graphrag and sentence-transformers, and a store that is a folder.
"""

import argparse
import time
from itertools import islice
from statistics import fmean, median

import semgraph
from semgraph.graph.analysis.neighbours import nearest_chains
from semgraph.graph.collections import find_scope
from semgraph.graph.retrieval.questions import search_words
from semgraph.graph.spaces import BUILTIN
from semgraph.loaders.documents import read_documents
from semgraph.records import Record

SCANS = 10


def interleaved(ways, items):
    """For each way, its median milliseconds and its answers. The ways take turns, so that they share any noise."""
    seconds, answers = {name: [] for name in ways}, {name: [] for name in ways}
    for item in items:
        for name, way in ways.items():
            started = time.perf_counter()
            answers[name].append(way(item))
            seconds[name].append(time.perf_counter() - started)
    return {name: 1000 * median(times) for name, times in seconds.items()}, answers


def compare_retrievers(store, questions):
    import neo4j
    from neo4j_graphrag.embeddings import SentenceTransformerEmbeddings
    from neo4j_graphrag.retrievers import HybridRetriever

    address = store.location.server.start()
    with neo4j.GraphDatabase.driver(
        address.uri,
        auth=(address.username, address.password),
        telemetry_disabled=True,
        notifications_min_severity="OFF",
    ) as driver:
        embedder = SentenceTransformerEmbeddings("sentence-transformers/all-MiniLM-L6-v2")
        hybrid = HybridRetriever(
            driver, "semgraph_passage_vector", "semgraph_passage_text", embedder, return_properties=["text"]
        )
        ways = {
            "retrieve": store.retrieve,
            # It hands its text to Lucene as it is, and a question's punctuation would make it fail.
            "HybridRetriever": lambda text: hybrid.search(query_text=" ".join(search_words(text)), top_k=10),
        }
        half = len(questions) // 2
        interleaved(ways, questions[:half])  # warms both, on other questions than those that are timed
        times, _ = interleaved(ways, questions[half:])
    for name, milliseconds in times.items():
        print(f"{name}: {milliseconds:.1f} ms a question")
    print(f"retrieve has {times['HybridRetriever'] / times['retrieve']:.2f} times its speed", flush=True)


def compare_indexes(store, questions):
    connection = store.location.ready()
    scope = find_scope(connection, store.collection)

    def passages(query, **more):
        def scores(vector):
            [row] = connection.read(f"retrieval/{query}", vector=vector, depth=100, **more, **scope.parameters)
            return [row["found"][at][1] for at in range(10)]

        return scores

    def chains(limit):  # a long list is always scanned
        return lambda vector: [row["score"] for row in nearest_chains(connection, scope, BUILTIN, vector, limit, None)]

    def synsets_by_scan(name):
        vector = connection.resources.sense_vectors[connection.wordnet.find(name)].tolist()
        rows = connection.read(
            "analysis/similar/synsets", vector=vector, property="vector", besides=name, among=None, limit=10
        )
        return [row["name"] for row in rows]

    vectors = [store.embed(question) for question in questions[:SCANS]]
    chains(10)(vectors[0])  # begins the index
    store.query("CALL db.awaitIndexes(86400)")
    synsets = connection.wordnet.names[:: len(connection.wordnet) // SCANS][:SCANS]
    for name, quick, scan, items in [
        ("passages", passages("passages_by_index", candidates=100), passages("passages_by_scan"), vectors),
        ("chains", chains(10), chains(51), vectors),
        (
            "synsets",
            lambda name: [row.id for row in store.similar(synset=name, of="synsets")],
            synsets_by_scan,
            synsets,
        ),
    ]:
        times, answers = interleaved({"quick": quick, "scan": scan}, items)
        pairs = zip(answers["quick"], answers["scan"], strict=True)
        recall = fmean(sum(each in exact[:10] for each in found) / 10 for found, exact in pairs)
        print(
            f"{name}: {times['quick']:.1f} ms, {times['scan'] / times['quick']:.1f} times the speed of a scan in "
            f"Cypher, with {recall:.3f} of its ten nearest",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", metavar="QUESTIONS")
    parser.add_argument("--documents", metavar="FILE")
    parser.add_argument("--store")
    parser.add_argument("--collection", default="retrieval")
    parser.add_argument("--count", type=int, default=400, help="of questions; the first half only warms up")
    parser.add_argument("--only", choices=["retrievers", "indexes"])
    arguments = parser.parse_args()
    records = (record for record in read_documents(arguments.questions) if isinstance(record, Record))
    questions = [record.text for record in islice(records, arguments.count)]
    with semgraph.open(arguments.store, collection=arguments.collection) as store:
        if arguments.documents:
            store.ingest(arguments.documents)
        if arguments.only != "indexes":
            compare_retrievers(store, questions)
        if arguments.only != "retrievers":
            compare_indexes(store, questions)


if __name__ == "__main__":
    main()
