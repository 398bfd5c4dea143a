"""The queries, the kernels and networkx give one answer."""

import itertools
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgraph.chains.flexible import fllc2
from semgraph.graph import algorithms
from semgraph.samples import SAMPLES
from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.viterbi import viterbi_path
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import default_resources
from semgraph.vectors.sense_space import SenseSpace

# Few senses, so that words repeat and paths tie.
LAYERS = st.lists(st.lists(st.integers(0, 30), min_size=1, max_size=5, unique=True), min_size=1, max_size=25)
STORED_PATH = """
    MATCH (:TaggedDocument {collection: $collection, id: $id})-[:HAS_CANDIDATE]->(node {chosen: true})-[:OF]->(synset)
    RETURN node.start AS start, node.end AS end, synset.name AS synset ORDER BY start
"""


@pytest.fixture(scope="module")
def connection(samples):
    return samples.location.ready()


def graph_of(layers, space):
    senses = np.concatenate(layers) * 6007
    firsts = np.repeat(np.arange(len(layers)), list(map(len, layers)))
    return SenseGraph(firsts, firsts + 1, senses, np.zeros(len(senses), int), np.ones(len(senses)), space)


def builtin_space():
    return default_resources().space


def file_like_space():
    rows = np.arange(len(builtin_space().rows)) % 12 - 1  # one sense in twelve has no vector
    vectors = unit(np.random.default_rng(0).normal(size=(11, 5))).astype(np.float32)
    return SenseSpace(vectors, np.ones(11), rows, digest="file")


def as_networkx(graph):
    def cost(source, target):
        rows = graph.vector_rows[[source, target]]
        return 2.0 if -1 in rows else max(0.0, 1 - float(np.dot(*graph.space.vectors[rows].astype(float))))

    layers = [["start"], *np.split(np.arange(len(graph)), graph.bounds[1:-1]), ["end"]]
    network = nx.DiGraph()
    for before, after in itertools.pairwise(layers):
        for source in before:
            for target in after:
                network.add_edge(
                    source, target, weight=0 if source == "start" or target == "end" else cost(source, target)
                )
    return network


@pytest.mark.parametrize("make_space", [builtin_space, file_like_space])
@given(layers=LAYERS)
def test_query_kernel_and_dijkstra_find_one_path(connection, make_space, layers):
    graph = graph_of(layers, make_space())
    path, network = viterbi_path(graph).tolist(), as_networkx(graph)
    assert algorithms.find_path(connection, graph).tolist() == path
    cost = nx.path_weight(network, ["start", *path, "end"], "weight")
    assert cost == pytest.approx(nx.dijkstra_path_length(network, "start", "end"), abs=1e-6 * len(layers))


def test_a_long_text_with_no_unambiguous_word(connection):
    random = np.random.default_rng(1)
    graph = graph_of([random.choice(30, 3, replace=False) for _ in range(700)], builtin_space())
    assert algorithms.find_path(connection, graph).tolist() == viterbi_path(graph).tolist()


def test_a_tie_goes_to_the_earlier_candidate(connection):
    graph = graph_of([[3, 5], [3, 5]], builtin_space())
    for solve in (viterbi_path, partial(algorithms.find_path, connection)):
        assert solve(graph).tolist() == [0, 2]


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(1, 3), st.integers(0, 9)), max_size=20))
def test_paths_that_skip_layers_are_as_cheap_as_dijkstras(phrases):
    nodes = sorted([(at, at + 1, 4) for at in range(12)] + [(at, min(at + n, 12), cost) for at, n, cost in phrases])
    firsts, ends, costs = np.array(nodes).T.copy()
    graph = replace(graph_of([[0] * len(nodes)], None), firsts=firsts, ends=ends, costs=costs)
    network = nx.MultiDiGraph([(first, end, {"weight": cost}) for first, end, cost in nodes])
    path = viterbi_path(graph)
    assert [0, *ends[path]] == [*firsts[path], 12]
    assert costs[path].sum() == nx.dijkstra_path_length(network, 0, 12)


def test_the_query_reproduces_the_dissertations_chains(connection, wordnet):
    names = "beet.n.02 carrot.n.03 potato.n.01 grandma.n.01 grandfather.n.01 favorite.n.01 dish.n.02 lunch.n.01"
    synsets = np.array([wordnet.find(name) for name in names.split()], np.int32)
    assert algorithms.link(connection, synsets, wordnet).tolist() == [0, 0, 0, 1, 1, 2, 3, 3]


@given(st.lists(st.integers(0, 40), max_size=40))
def test_fllc2_query_and_kernel_agree(connection, wordnet, steps):
    synsets = np.array([wordnet.find("dog.n.01") + 5 * step for step in steps], np.int32)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(algorithms, "_MENTIONS_PER_QUERY", 7)  # so that chains cross from one query to the next
        assert algorithms.link(connection, synsets, wordnet).tolist() == fllc2(synsets, wordnet).tolist()


def test_both_engines_store_the_same(store):
    for engine in ("neo4j", "local"):
        store.ingest(SAMPLES, collection=store.collection + engine, method="mssa-d", chains="fllc2", engine=engine)
    for row in store.query(
        "MATCH (d:TaggedDocument {collection: $c}) RETURN d.id AS id", {"c": store.collection + "local"}
    ):
        by_query, by_kernel = (
            store.show(row["id"], collection=store.collection + engine) for engine in ("neo4j", "local")
        )
        assert by_query.mentions
        assert (by_query.mentions, by_query.chains) == (by_kernel.mentions, by_kernel.chains)


@pytest.mark.parametrize("method", ["context", "mssa", "mssa-d"])
def test_the_path_through_a_stored_graph_is_the_documents_senses(store, method):
    record = {
        "id": "a",
        "text": "In fact the central bank raised interest rates. It took place on the bank of a river.",
    }
    store.ingest([record], method=method)
    assert store.ingest([record], keep_graph=True).updated == 1
    assert store.ingest([record], keep_graph=True).unchanged == 1
    key = {"collection": store.collection, "id": "a"}
    chosen = [tuple(row.values()) for row in store.query(STORED_PATH, key)]
    assert chosen == [(mention.start, mention.end, mention.synset) for mention in store.show("a").mentions]

    store.ingest([record | {"text": "A dog."}], replace=True)
    assert store.query(STORED_PATH, key) == []
