from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from semgraph.errors import UsageError
from semgraph.graph.analysis import neighbours
from semgraph.graph.retrieval import accents, answering
from semgraph.graph.retrieval.questions import read_question
from semgraph.graph.retrieval.rankings import rank

FILLER = "The committee read the minutes, and agreed to meet again after the holiday. " * 9
REPORT = f"{FILLER}A terrier dug under the fence and ran off. {FILLER}The lender raised the rate on our mortgage."
TEXTS = [
    {"id": "report", "text": f"🐕 {REPORT}", "region": "north"},
    {"id": "car", "text": "We sold the automobile last spring.", "region": "north"},
    {"id": "german", "text": "Der Hund läuft schnell über die Straße, und die Katze schläft nicht.", "region": "south"},
    {"id": "name", "text": "Zzyrqx", "region": "south"},
    {"id": "titled", "title": "Glaciers", "text": "They shrink a little more each summer.", "region": "south"},
    {"id": "blank", "text": " "},
]
PASSAGES = """
    MATCH (d:TaggedDocument {collection: $collection})-[:HAS_PASSAGE]->(p:TextPassage)
    RETURN d.id AS id, p.text AS text, substring(d.text, p.start, p.end - p.start) AS cut, p.vector AS vector
    ORDER BY id, p.start
"""


def ids(passages):
    return [passage.id for passage in passages]


def orphans(store):
    return store.query("MATCH (p:TextPassage) WHERE NOT EXISTS { (p)<-[:HAS_PASSAGE]-() } RETURN p.text")


@pytest.mark.parametrize("method", ["context", "first"])
def test_every_text_is_stored_as_passages_in_one_space(store, method):
    store.ingest(TEXTS, method=method)
    rows = store.query(PASSAGES)
    assert {row["id"] for row in rows} == {text["id"] for text in TEXTS} - {"blank"}
    of_report = [row["text"] for row in rows if row["id"] == "report"]
    assert len(of_report) > 2
    assert " ".join(of_report) == TEXTS[0]["text"]
    for row in rows:
        assert row["text"] == row["cut"]
        assert np.dot(row["vector"], store.embed(row["text"])) > 0.7


def test_words_vectors_and_senses_each_find_a_passage_and_say_so(store):
    store.ingest(TEXTS, method="first")
    dog = store.retrieve("Which dog escaped?")[0]
    assert "terrier" in dog.text == TEXTS[0]["text"][dog.start : dog.end]
    assert '"terrier" is a kind of "dog"' in dog.why
    assert '"automobile" is another word for "car"' in store.retrieve("car")[0].why
    assert 'has "mortgage"' in store.retrieve("mortgages")[0].why
    assert 'its title has "Glaciers"' in store.retrieve("glacier")[0].why
    assert [store.retrieve(word)[0].id for word in ("Katze", "zzyrqx")] == ["german", "name"]
    assert len(store.retrieve("anything", limit=500)) == len(store.query(PASSAGES))

    assert set(ids(store.retrieve("car", where="region=south"))) == {"german", "name", "titled"}
    [required] = store.retrieve("the committee's minutes", must="animal.n.01")
    assert "terrier" in required.text
    assert "required:" in required.why
    assert store.retrieve("dog", must=["text:terrier", "text:mortgage"]) == []


def test_passages_follow_their_documents(store):
    before = orphans(store)
    store.ingest(TEXTS, method="first", source="feed")
    store.ingest([{"id": "report", "text": "A heron fished."}], source="feed")
    store.remove("car")
    updated = store.query(PASSAGES)
    assert [row["text"] for row in updated if row["id"] in ("report", "car")] == ["A heron fished."]
    assert "terrier" not in " ".join(passage.text for passage in store.retrieve("terrier"))
    store.ingest([], reannotate=True, method="mssa")
    assert store.query(PASSAGES) == updated
    assert orphans(store) == before


def test_filters_come_before_the_limit_when_others_crowd_the_indexes(store, samples, monkeypatch):
    crowd = [{"id": f"otter-{n}", "text": f"Otters eat {n} fish.", "kind": "near"} for n in range(130)]
    far = [{"id": f"tax-{n}", "text": f"The violin cost {n} pounds.", "kind": "far"} for n in range(12)]
    store.ingest(crowd + far, method="first")
    question = "What do otters eat?"
    scanned = store.retrieve(question, where="kind=far")
    assert [passage.id[:3] for passage in scanned] == ["tax"] * 10
    assert [passage.id[:3] for passage in store.retrieve(question, must="violin.n.01")] == ["tax"] * 10
    assert {passage.collection for passage in samples.retrieve(question)} == {samples.collection}
    assert ids(samples.retrieve(question))[:1] == ["otters"]
    monkeypatch.setattr(neighbours, "_INDEX_ADVANTAGE", 0)
    assert store.retrieve(question, where="kind=far") == scanned


def test_titles_with_no_text_take_no_place_in_the_list(store):
    titles = [{"id": f"title-{n}", "title": "Otters", "text": ""} for n in range(25)]
    texts = [{"id": f"text-{n}", "text": f"The violin cost {n} pounds."} for n in range(20)]
    store.ingest(titles + texts, method="first")
    assert len(store.retrieve("otters", limit=20)) == 20


def test_why_quotes_the_passage_and_calls_no_word_its_own_synonym(store):
    store.ingest([{"id": "barn", "text": "🐕 It was dark. Two terriers chased the geese."}], method="first")

    def reasons(question):
        return store.retrieve(question)[0].why.split("; ")[:-1]

    assert reasons("dog") == ['"terriers" is a kind of "dog"']
    assert reasons("goose") == ['"geese" is another form of "goose"']
    assert reasons("Were the geese there?") == ['has "geese"']


def test_a_required_term_is_found_beyond_the_first_rankings(store, monkeypatch):
    store.ingest([{"id": "long", "text": FILLER * 6 + "A terrier dug under the fence. " * 15}], method="first")
    monkeypatch.setattr(answering, "_DEPTH", 2)
    [found] = store.retrieve("committee minutes", limit=1, must="dog.n.01")
    assert "terrier" in found.text


def test_a_shorter_list_is_the_start_of_a_longer_one_on_any_thread(samples):
    found = samples.retrieve("Why did prices rise?", limit=30)
    assert [passage.score for passage in found] == sorted((passage.score for passage in found), reverse=True)
    assert 0 <= found[-1].score < found[0].score <= 1
    with ThreadPoolExecutor(3) as pool:
        lists = list(pool.map(samples.retrieve, ["Why did prices rise?"] * 3, [1, 10, 25]))
    assert lists == [found[:1], found[:10], found[:25]]


@given(st.text(st.sampled_from("ab1 \n\0\"'\\/:*?~^+-!&|(){}[]<>=@.,\u3000語\ud800"), min_size=1).filter(str.strip))
@example("otters AND NOT fish OR")
@example("title:* TO [a")
@example("語" * 3000)
@example(" ".join(f"word{n}" for n in range(2000)))
def test_a_question_is_always_text(samples, question):
    assert len(samples.retrieve(question)) == 10


def test_an_operator_is_only_a_word(samples):
    assert samples.retrieve("NOT -otters")[0].id == "otters"


@pytest.mark.parametrize(("question", "limit"), [(" ", 10), (None, 10), ("a" * 20_001, 10), ("a", 0), ("a", 10**6)])
def test_wrong_requests(samples, question, limit):
    with pytest.raises(UsageError):
        samples.retrieve(question, limit)


def test_the_commands(cli, samples):
    rows = cli(
        "retrieve", "What do otters eat?", "--must", "animal", "-n", 2, "--json", "-c", samples.collection
    ).rows()
    assert [row["id"] for row in rows] == ids(samples.retrieve("What do otters eat?", 2, must="animal"))
    assert {"id", "start", "end", "text", "score", "why"} <= rows[0].keys()
    printed = cli("show", "otters", "--summary", "-c", samples.collection).stdout
    assert all(sentence.text in " ".join(printed.split()) for sentence in samples.summary("otters"))


def test_a_question_that_meets_a_writer_is_asked_again(samples, monkeypatch):
    expected = samples.retrieve("What do otters eat?")
    is_whole, torn = answering._is_whole, [False]
    monkeypatch.setattr(answering, "_is_whole", lambda row: torn.pop() if torn else is_whole(row))
    assert samples.retrieve("What do otters eat?") == expected
    assert not torn


@pytest.mark.parametrize("most_passages", [1000, 2], ids=["few accents", "many accents"])
def test_words_match_with_or_without_accents(store, monkeypatch, most_passages):
    monkeypatch.setattr(accents, "_MOST_PASSAGES", most_passages)
    store.ingest([{"id": "first", "text": "A naïve señor."}, {"id": "second", "text": "Müller."}], method="first")
    store.retrieve("cafe")
    texts = {"marked": "Two cafés read my résumé.", "plain": "A cafe read my resume.", "other": "A bistro read it."}
    store.ingest([{"id": id, "text": text} for id, text in texts.items()])
    connection, scope = store._reading(None, False)
    for typed in "cafe", "Café", "resumes", "résumé":
        question = read_question(connection, None, typed, np.array(store.embed(typed)))
        rankings = connection.reading(partial(rank, connection, scope=scope, question=question, depth=10))
        assert len(rankings.documents_by_words) == len(rankings.passages_by_words) == 2
    assert "cafés" in str(next(passage.why for passage in store.retrieve("cafe") if passage.id == "marked"))


def test_accents_are_read_again_in_a_collection_that_was_emptied_and_refilled(store):
    for text in "Two bistros opened.", "Two cafés opened.":
        store.ingest({"id": "only", "text": text}, method="first")
        connection = store.location.ready()
        spelled = connection.reading(partial(accents.spellings, connection, words=["cafe"]))
        store.remove(everything=True)
    assert "cafés" in spelled
