from urllib.parse import parse_qs, urlsplit

import networkx
import pytest

from semgraph.errors import SemgraphError
from semgraph.graph.analysis import explaining
from semgraph.graph.migrations import margins

TEXT = "We moored the boat at the river bank. The central bank raised its interest rate. Of the. Fish swim."
GRAPH = "MATCH (:TaggedDocument {collection: $c})-[:HAS_CANDIDATE]->(n:SenseCandidate) "


def winners(explanation):
    return [(choice.start, choice.end, choice.synset) for choice in explanation if choice.synset]


def ask(store, rest):
    return store.query(GRAPH + rest, {"c": store.collection})


@pytest.mark.parametrize("method", ["fast", "mssa-d", "mssa"])
def test_the_winners_are_the_stored_senses_whole_and_sentence_by_sentence(store, method):
    store.ingest([{"id": "a", "text": TEXT.replace(" Of the.", "")}], method=method)
    stored = [(mention.start, mention.end, mention.synset) for mention in store.show("a").mentions]
    assert [won for number in (1, 2, 3) for won in winners(store.explain("a", sentence=number))] == stored

    whole = store.explain("a")
    assert (winners(whole), whole.sentences, whole.left_out) == (stored, 3, 0)
    for choice in whole:
        margins = [candidate.margin for candidate in choice.candidates]
        assert [candidate.chosen for candidate in choice.candidates].count(True) == 1
        assert margins == sorted(margins)
        assert margins[0] == 0
    marked = ask(store, "WHERE n:ChosenSense RETURN n.start AS start, COUNT { (n)-[:CHOSEN_NEXT]->() } AS next")
    assert sorted(row["start"] for row in marked) == [choice.start for choice in whole]
    assert sum(row["next"] for row in marked) == len(whole) - 1


def test_a_margin_is_what_dijkstra_finds_through_that_candidate(store):
    store.ingest([{"id": "a", "text": "boat bank money"}], method="mssa-d")
    _, bank, _ = store.explain("a")
    graph = networkx.DiGraph()
    for row in ask(store, "MATCH (n)-[e:NEXT]->(m) RETURN n.caption AS a, m.caption AS b, e.cost AS cost"):
        graph.add_edge(row["a"], row["b"], weight=row["cost"])
    graph.add_edges_from([("in", node) for node in graph if node.startswith("boat")], weight=0)
    graph.add_edges_from([(node, "out") for node in graph if node.startswith("money")], weight=0)

    def cost(*stops):
        return sum(networkx.dijkstra_path_length(graph, *stops[at : at + 2]) for at in range(len(stops) - 1))

    expected = [cost("in", f"bank {each.synset}", "out") - cost("in", "out") for each in bank.candidates]
    assert [each.margin for each in bank.candidates] == pytest.approx(expected, abs=1e-3)


def test_a_part_does_not_pass_for_the_whole_and_the_whole_is_kept(store):
    documents = [{"id": "a", "text": TEXT}]
    store.ingest(documents, method="mssa-d")
    part = store.explain("a", sentence=1)
    partial = len(ask(store, "RETURN n.number"))
    store.ingest(documents, keep_graph=True)
    whole = len(ask(store, "RETURN n.number"))
    assert whole > partial
    assert store.explain("a", sentence=1) == part
    assert len(ask(store, "RETURN n.number")) == whole


def test_a_long_document_is_cut_and_its_end_can_be_reached(store, cli):
    store.ingest([{"id": "a", "text": "Terriers bark. " * 200}], method="first")
    result = cli("explain", "a", "-c", store.collection)
    assert "Cut in sentence 150 of 200, with 100 words left out" in result.stderr
    assert result.stdout.count("* terrier.n.01") == explaining.MOST_WORDS // 2
    assert result.stdout.splitlines()[-1].startswith("http")
    assert [choice.sentence for choice in store.explain("a", sentence=200)] == [200, 200]


def test_what_cannot_be_explained_is_named(store):
    store.ingest([{"id": "a", "text": TEXT}, {"id": "empty", "text": "..."}], method="first")
    for id, sentence, message in [("a", 9, "from 1 to 4"), ("a", 3, "sentence 3"), ("empty", None, "No word")]:
        with pytest.raises(SemgraphError, match=message):
            store.explain(id, sentence=sentence)


def drawn_by(store, explanation):
    """What the explanation's link draws: each winner's start, with its rivals' captions."""
    (cypher,) = parse_qs(urlsplit(explanation.url).query)["arg"]
    return {row["won"]["start"]: [rival["caption"] for rival in row["rivals"]] for row in store.query(cypher)}


@pytest.mark.parametrize("keep_graph", [False, True])
@pytest.mark.parametrize("method", ["fast", "mssa-d"])
def test_the_browser_draws_the_rivals_that_the_terminal_prints(store, method, keep_graph):
    store.ingest([{"id": "a", "text": TEXT}], method=method, keep_graph=keep_graph)
    for sentence in (1, 2, None):
        explanation = store.explain("a", sentence=sentence)
        printed = {
            choice.start: [f"{rival.text} {rival.synset or '(no sense)'}" for rival in choice.candidates[1:3]]
            for choice in explanation
        }
        drawn = drawn_by(store, explanation)
        assert len(drawn) > 2
        assert drawn == {start: printed[start] for start in drawn}


@pytest.mark.parametrize("method", ["fast", "mssa-d"])
def test_a_link_draws_its_own_sentence_or_nothing(store, method):
    store.ingest([{"id": "a", "text": TEXT}], method=method)
    first, second = (store.explain("a", sentence=sentence) for sentence in (1, 2))
    assert drawn_by(store, second)
    assert drawn_by(store, first) == {}
    store.explain("a")
    assert set() < set(drawn_by(store, first)) <= {choice.start for choice in first}


def test_a_graph_of_format_1_is_given_the_same_margins(store):
    store.ingest([{"id": "a", "text": TEXT}], method="mssa-d", keep_graph=True)
    before = ask(store, "RETURN n.margin ORDER BY n.number")
    store.query(f"{GRAPH} REMOVE n.margin", {"c": store.collection}, write=True)
    store.location.ready().writing(lambda run: margins._set_margins(run, store.collection, ["a"]))
    assert ask(store, "RETURN n.margin ORDER BY n.number") == before
