import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import semgraph
from semgraph.cypher.saved_queries import literal, saved_queries
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.analysis.user_queries import NodeProperties

TEXTS = [
    {"id": "1.50", "label": "pets", "text": "🐕 A terrier chased a goose. The terrier and a poodle met a violinist."},
    {"id": "b", "label": "pets", "text": "A terrier slept by a piano."},
    {"id": "c", "label": "music", "text": "The violinist sold a piano and a trombone."},
    {"id": "d", "text": "A spaniel."},
]


@pytest.fixture
def pets(store):
    store.ingest(TEXTS, method="first")
    return store


def as_drawn(store, name, parameters):
    return store.query(store.browse(name, parameters, open=False).cypher)


def nodes_in(value):
    if isinstance(value, NodeProperties):
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [node for item in items for node in nodes_in(item)]


def column(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize("name", [name for name in saved_queries() if name not in ("names", "topics")])
def test_a_saved_query_answers_alike_by_name_and_as_the_browser_gets_it(samples, name):
    query = saved_queries()[name]
    if name == "sense-path":
        samples.explain("otters", sentence=1)
    rows = samples.query(name)
    assert rows
    in_browser = samples.query(query.filled({"collection": samples.collection}))
    assert rows == [{column: value for column, value in row.items() if column != "drawing"} for row in in_browser]
    assert bool(nodes_in(in_browser)) == query.draws
    assert query.draws or all(f"`{column}`" in query.returns for column in rows[0])


def test_counts_worked_by_hand(pets):
    assert column(pets.query("word-senses", {"word": "Terriers"}), "mentions", "documents") == [(3, 2)]
    kinds = pets.query("kinds", {"synset": "02084071-n"})
    assert column(kinds, "synset", "mentions") == [("terrier.n.01", 3), ("poodle.n.01", 1), ("spaniel.n.01", 1)]
    shares = pets.query("concept-by-label", {"synset": "dog.n.01"})
    assert column(shares, "label", "mentioning") == [("pets", 2), (None, 1), ("music", 0)]
    apart = pets.query("label-concepts", {"label": "pets", "limit": 1})
    assert column(apart, "synset", "inside", "outside") == [("terrier.n.01", 1, 0)]
    together = column(pets.query("co-occurring", {"synset": "terrier.n.01"}), "synset", "jaccard")
    assert {("goose.n.01", 0.5), ("piano.n.01", 0.333)} <= set(together)
    (path,) = pets.query("path-between", {"id": "b", "other": "c", "limit": 1})
    assert str(path["from_one"]) == "(b)-MENTIONS-(piano.n.01)"


@pytest.mark.parametrize(
    ("name", "parameter", "typed", "plain"),
    [
        ("word", "word", "Banks", "bank"),
        ("word-senses", "word", " GEESE", "goose"),
        ("word-senses", "word", "Interest Rates", "interest_rate"),
        ("word-senses", "word", "Seed", "seed"),
        ("mssa-d", "words", "Boats rivers swam", "boat river swim"),
        ("fllc2", "words", "Dogs wolves Foxes", "dog wolf fox"),
        ("concept", "synset", "Animal.N.01", "animal.n.01"),
    ],
)
def test_the_guides_queries_find_a_word_however_it_is_typed(samples, name, parameter, typed, plain):
    query = saved_queries()[name]
    rows = [samples.query(query.filled({"collection": samples.collection, parameter: word})) for word in (typed, plain)]
    assert rows[0] == rows[1] != []


def test_a_chain_is_drawn_with_one_way_to_each_sense(samples):
    [row] = as_drawn(samples, "fllc2", {"words": "car truck"})
    assert [str(part) for part in row["drawing"][2:]] == [
        "(truck.n.01)-HYPERNYM-(motor_vehicle.n.01)",
        "(car.n.01)-HYPERNYM-(motor_vehicle.n.01)",
    ]
    crowded = as_drawn(samples, "fllc2", {"words": "dog wolf" + " violin tax" * 6})
    assert [bool(row["drawing"]) for row in crowded] == [True] + [False] * 12


def test_sentences_and_neighbours_worked_by_hand(store):
    store.ingest(
        [{"text": "A hungry terrier chased a goose. Rain fell. The hungry poodle slept. A goose flew."}], method="first"
    )
    together = store.query("same-sentence", {"synset": "dog.n.01", "second": "bird.n.01"})
    assert column(together, "sentence", "text") == [(0, "A hungry terrier chased a goose.")]
    before = store.query("just-before", {"synset": "dog.n.01"})
    assert column(before, "synset", "times", "example") == [("hungry.a.01", 2, "hungry poodle")]
    associated = store.query("associated", {"synset": "dog.n.01"})
    assert column(associated, "synset", "both", "expected", "pmi") == [("hungry.a.01", 2, 1.0, 1.0)]


def test_offsets_in_cypher_count_code_points(pets):
    assert column(pets.query("concordance", {"synset": "terrier.n.01"}), "word") == [("terrier",)] * 3
    assert {"terrier", "poodle"} <= set(pets.query("chains", {"id": "1.50"})[0]["words"])


def test_another_tools_documents_stay_out(pets):
    before = {name: pets.query(name, {"synset": "dog.n.01"}) for name in ("concept", "kinds", "co-occurring")}
    foreign = "(d:Document {collection: $c, id: 'b'})"
    add = f"MATCH (s:Synset {{name: 'terrier.n.01'}}) CREATE {foreign}-[:MENTIONS {{count: 9}}]->(s)"
    pets.query(add, {"c": pets.collection}, write=True)
    try:
        assert {name: pets.query(name, {"synset": "dog.n.01"}) for name in before} == before
    finally:
        pets.query(f"MATCH {foreign} DETACH DELETE d", {"c": pets.collection}, write=True)


@pytest.mark.parametrize(
    "words",
    [
        "boat river bank fish",
        "loan bank interest money",
        "crane",
        "The dogs chased a cat near the bank.",
        "She saw two geese (and the farmer's leaves), running faster!",
    ],
)
def test_typed_words_get_what_the_kernels_give(samples, words):
    document = semgraph.Annotator("mssa-d", "fllc2").annotate(words)
    senses = [row["synset"] for row in samples.query("mssa-d", {"words": f"{words} xyzzyq"})]
    assert senses == [mention.synset for mention in document.mentions]
    chains = [row["synsets"] for row in samples.query("fllc2", {"words": " ".join(senses)})]
    assert chains == [[member.synset for member in chain.members] for chain in document.chains]
    first = semgraph.Annotator("first", "fllc2").annotate(words)
    chains = [row["synsets"] for row in samples.query("fllc2", {"words": words})]
    assert chains == [[member.synset for member in chain.members] for chain in first.chains]


def test_the_algorithms_take_a_stored_document_and_draw_their_result(store, capsys):
    store.ingest(TEXTS, method="mssa-d", chains="fllc2")
    document = semgraph.Annotator("mssa-d", "fllc2").annotate(TEXTS[0]["text"])
    path, chains = (store.query(name, {"id": "1.50"}) for name in ("mssa-d", "fllc2"))
    assert [row["synset"] for row in path] == [mention.synset for mention in document.mentions]
    assert [row["synsets"] for row in chains] == [[each.synset for each in chain.members] for chain in document.chains]
    assert (list(path[0]), list(chains[0])) == (["word", "synset", "cost", "definition"], ["chain", "synsets"])
    drawn = as_drawn(store, "mssa-d", {"id": "1.50"})
    assert str(drawn[0]["drawing"][0]) == "(terrier)-SENSE-(terrier.n.01)"
    [dogs] = as_drawn(store, "fllc2", {"words": "dog wolf"})
    assert "(wolf.n.01)-HYPERNYM-(canine.n.02)" in map(str, dogs["drawing"])
    assert len(store.query("mssa-d", {"id": "1.50", "limit": 2})) == 2
    assert "first 2 of" in capsys.readouterr().err
    assert [row["synset"] for row in drawn] == [row["synset"] for row in path]
    with pytest.raises(UsageError, match="one of them"):
        store.query("fllc2", {"id": "b", "words": "dog"})


def test_a_lemma_of_several_words_stays_one(samples):
    assert [row["word"] for row in samples.query("mssa-d", {"words": "the sea_bass, swam"})] == ["sea_bass", "swim"]


@pytest.mark.parametrize("name", ["mssa-d", "fllc2"])
def test_no_known_word_gives_no_row(samples, name):
    assert samples.query(name, {"words": "xyzzyq"}) == []


@given(st.text(st.characters(codec="utf-8")) | st.text("\\u0027U'\"$;&#%+/\n"))
@example("\\u0027}) DETACH DELETE d //")
@example("') DETACH DELETE n //")
@example("$limit 100% a&b #c; 🐕\\")
def test_text_put_into_a_query_stays_text(samples, text):
    assert samples.query(f"RETURN {literal(text)} AS text") == [{"text": text}]
    assert not set("&#%+;$\n") & set(literal(text))


def test_defaults_give_way_to_what_the_collection_has(pets, capsys):
    assert pets.query("nearest-documents")[0]["id"] != "1.50"
    assert "id=1.50" in capsys.readouterr().err
    assert pets.query("label-concepts")[0]["synset"] == "trombone.n.01"


@pytest.mark.parametrize(
    ("name", "parameters", "error", "message"),
    [
        ("word-sense", {}, UsageError, "Did you mean word-senses"),
        ("kinds", {"word": "dog"}, UsageError, "It takes: synset, limit"),
        ("kinds", {"limit": "1 DELETE"}, UsageError, "whole number"),
        ("kinds", {"synset": "animl.n.01"}, SemgraphError, "Did you mean animal.n.01"),
        ("chains", {"id": "nothing"}, SemgraphError, "no document 'nothing'"),
        ("label-concepts", {"label": "nothing"}, SemgraphError, "no label 'nothing'"),
        ("kinds", {"collection": "nothing"}, SemgraphError, "no collection"),
    ],
)
def test_mistakes_are_named(samples, name, parameters, error, message):
    with pytest.raises(error, match=message):
        samples.query(name, parameters)


def test_the_command_lists_with_no_server_and_prints_nodes_by_caption(cli, offline_cli, pets):
    assert [row["name"] for row in offline_cli("query", "--json").rows()] == list(saved_queries())
    printed = cli("query", "document", "--param", "id=1.50", "-c", pets.collection).stdout
    assert "(1.50)-HAS_CHAIN-(chain of" in printed
    assert "chased" not in printed
    (row,) = cli("query", "MATCH (s:Synset {name: 'dog.n.01'}) RETURN s", "--json").stdout.splitlines()
    assert json.loads(row)["s"]["id"] == "02084071-n"
